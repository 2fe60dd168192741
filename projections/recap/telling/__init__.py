"""Telling: how entries become the sentences, scenes and reminders of a story."""
