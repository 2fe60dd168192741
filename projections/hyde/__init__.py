"""How Hyde 1888 reads."""
