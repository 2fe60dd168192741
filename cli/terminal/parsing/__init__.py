"""From a typed line to a verb's values. Only this room knows typer's insides."""
