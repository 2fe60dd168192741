"""The guide for GMs and players: a page of each in each language, and their pictures."""
