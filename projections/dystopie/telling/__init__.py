"""The sentences of a Dystopie story."""
