"""The controls of Dystopie, for the GM and for a seat."""
