"""Finding the verb that a line names, and running it."""
