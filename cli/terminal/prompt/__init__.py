"""The prompt for game night."""
