"""Deciding an entry, and the later ones again when it corrects the past. No replay comes here."""
