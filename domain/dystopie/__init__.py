"""The rules of Dystopie."""
