"""One thing in words and as JSON: an entry, a roll, a card, a refusal."""
