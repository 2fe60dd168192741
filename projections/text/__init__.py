"""Text: the reader's language, the French of what is typed, and lines that have no look yet."""
