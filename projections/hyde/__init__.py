"""How Hyde 1888 reads."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greffe.projections import games
    from greffe.projections.hyde import reckoning, sheets, story, telling, wording

    # The modules are loaded by name, so this is where mypy holds them to their protocols.
    _parts: tuple[games.Wording, games.Telling, games.Sheets, games.Reckoning, games.Story]
    _parts = (wording, telling, sheets, reckoning, story)
