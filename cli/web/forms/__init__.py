"""Forms: actions with fields left to fill. A page merges the two, and so holds no rule."""
