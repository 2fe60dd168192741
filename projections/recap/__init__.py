"""One recap model, told from the log and handed to a format; the brief, and the GM's desk."""
