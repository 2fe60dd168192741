"""How Hyde 1888 reads."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greffe.projections.hyde import audit, entries, messages, sheets, story
    from greffe.projections.recap.games import Story
    from greffe.projections.wording import games

    # The modules are loaded by name, so this is where mypy holds them to their protocols.
    _parts: tuple[games.GameMessages, games.GameEntries, games.GameSheets, games.GameAudit, Story]
    _parts = (messages, entries, sheets, audit, story)
