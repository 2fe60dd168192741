"""The verbs of Dystopie."""
