"""One recap model, told from the log and handed to a format; and the brief."""
