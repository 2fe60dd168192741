"""Forms: commands with blanks to fill. A page turns one into words, and so holds no rule."""
