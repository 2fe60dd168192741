"""How near a roll came to what it needed. No sentence has a person for its subject."""

from greffe.projections.text.language import _


def how_near(need: int, made: int, figures: str = "") -> str:
    """`figures` says both numbers, for a game that counts something other than a total."""
    figures = figures or _("It needed {need}, and made {made}", need=need, made=made)
    if made < need:
        return _("{figures}: {gap} short.", figures=figures, gap=need - made)
    if made > need:
        return _("{figures}: {gap} to spare.", figures=figures, gap=made - need)
    return _("{figures}: just enough.", figures=figures)
