"""From a typed line to a verb's values."""
