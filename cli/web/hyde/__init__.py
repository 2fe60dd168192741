"""The controls of Hyde 1888, for the GM and for a seat."""

TITLE_FONT = ("Playfair Display", 700)
# Those of the table, by character, that show on no card or seat but that character's.
PERSONAL_FIELDS = ("tests",)
