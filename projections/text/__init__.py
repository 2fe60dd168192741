"""Text: the reader's language, and lines that have no look yet."""
