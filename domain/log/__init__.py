"""The log: its entries and events, what became of each, and the fold into tables."""
