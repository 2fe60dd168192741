"""How Dystopie reads."""
