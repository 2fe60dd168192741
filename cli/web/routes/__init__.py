"""The routes under a link, and which links may take each."""
