"""What every rule leans on: stored shapes, refusals, limits and the matching of names."""
