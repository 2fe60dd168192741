"""Recording: from a request to its entries, and to what it answers."""
