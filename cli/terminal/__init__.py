"""The terminal: typed words, in a shell, a script or the prompt, become actions and questions."""
