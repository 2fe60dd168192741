"""The controls of Dystopie, for the GM and for a seat."""

TITLE_FONT = ("Chakra Petch", 600)
PERSONAL_FIELDS = ()
