"""What the recap and the live pages share."""
