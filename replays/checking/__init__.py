"""Deciding recorded entries again, to verify a log or audit one entry."""
