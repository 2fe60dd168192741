"""The shapes in which a game describes itself to the shared projections."""
