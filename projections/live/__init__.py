"""What the live pages show of an evening as it happens."""
