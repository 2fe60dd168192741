"""What every rule leans on: stored shapes, refusals, limits, hashes, the matching of names."""
