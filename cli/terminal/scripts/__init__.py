"""Files of commands, the demo's included."""
