"""One recap model, and a renderer for each format."""
