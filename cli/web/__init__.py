"""`serve`: the table in a browser. The server follows the file, and holds no state of the game."""
