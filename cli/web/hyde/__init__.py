"""The controls of Hyde 1888, for the GM and for a seat."""

TITLE_FONT = ("Playfair Display", 700)
