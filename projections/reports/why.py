"""The entries by which a character's gauge or points got where they are."""

from collections.abc import Iterator

from msgspec import Struct

from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment, Record
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, dotted, indented
from greffe.projections.wording.cards import Meter
from greffe.projections.wording.entries import entry_keys, tell
from greffe.projections.wording.sheets import card_of, sheet_keys


def what_moved(record: Record, who: CharacterId) -> list[Moment]:
    """The live entries that moved a character's meters, since a session found them all at rest."""
    moments: list[Moment] = []
    for session in range(record.sessions, 0, -1):
        episode = Episode(record, session)
        moments[:0] = (moment for moment in episode.live if _moves(moment, who))
        table = next((m.after for m in episode.moments if m.entry.find(SessionStarted)), None)
        if table is None or (character := table.characters.get(who)) is None:
            break
        if _meters(table, character) == _meters(table, table.newcomer(who, character.sheet)):
            break
    return moments


class Movements(Struct, frozen=True):
    table: AnyTable
    character: AnyCharacter
    moments: list[Moment]

    def keys(self) -> dict[str, object]:
        sheet = sheet_keys(self.table, self.character)
        return {"sheet": sheet, "entries": map(entry_keys, self.moments)}

    def lines(self) -> Iterator[Line]:
        who, card = self.character.id, card_of(self.table, self.character)
        for moment in self.moments:
            first, *rest = tell(moment)
            own = [line for line in rest if line.who == who and line.tone is not Tone.QUIET]
            yield from indented([first, *own], moment.number)
        if not self.moments:
            yield Line(_("Nothing has moved them yet."))
        yield Line(dotted(card.name, card.standing), Tone.HEADING)


def _moves(moment: Moment, who: CharacterId) -> bool:
    before, after = moment.before.characters.get(who), moment.after.characters.get(who)
    if before is None or after is None or before is after:
        return False
    return _meters(moment.before, before) != _meters(moment.after, after)


def _meters(table: AnyTable, character: AnyCharacter) -> tuple[Meter, ...]:
    return card_of(table, character).meters
