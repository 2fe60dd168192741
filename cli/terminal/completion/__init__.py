"""What could come next in a command, for the prompt and for shells."""

COMPLETION_VARIABLE = "_GREFFE_COMPLETE"
