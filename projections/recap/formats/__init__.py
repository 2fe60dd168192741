"""A renderer for each format, and what the page adds to the story."""
