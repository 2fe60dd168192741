"""The rules: commands, events and state. No I/O, clock, randomness or wording. Private."""
