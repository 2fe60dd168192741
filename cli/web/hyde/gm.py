"""A Hyde 1888 GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.gm import Reference
from greffe.cli.web.forms.model import Shortcut, Task, shortcut
from greffe.domain.hyde.acts import Pace, pace
from greffe.domain.hyde.state import ACTS_PER_TRANSFORMATION, HiddenAct, HydeCharacter, HydeTable
from greffe.projections.hyde import references as book
from greffe.projections.hyde.sheets import acts_to_write
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _, labelled


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("hyde.hide", "hyde.prolong", "hyde.revert"):
        return ("characters", who, "transformation")
    return ("tests", who) if kind == "hyde.joker" else ()


def tasks(table: HydeTable, secrets: Secrets) -> Iterator[Task]:
    """A card has the rest: the acts of one who is still Hyde, and those that are not yet due."""
    for character in table.players:
        if character.acts_to_write and not (table.in_session and character.is_hyde):
            title = _("What did {name} do as Hyde?", name=character.name)
            yield Task(title, offers=(_write(character),), secret=True, urgent=True)
    for character in table.characters.values():
        for act, sealed in zip(character.hidden_acts, secrets.sealed(character), strict=True):
            if pace(table, act) is Pace.DUE or character.retired:
                title = _("{name}'s hidden act · now is the time", name=character.name)
                yield Task(title, sealed.text, (reveal(act),), secret=True, urgent=True)


def cautions(table: HydeTable, kind: str, who: str) -> Iterator[Task]:
    for character in table.players if kind == "session.end" else ():
        if unwritten := character.acts_to_write:
            title = labelled(character.name, acts_to_write(unwritten))
            yield Task(title, offers=(_write(character),))


def _write(character: HydeCharacter) -> Shortcut:
    return shortcut(next_act(character), "hyde.hide", who=character.id)


def next_act(character: HydeCharacter) -> str:
    place = ACTS_PER_TRANSFORMATION - character.acts_to_write + 1
    return _("Write act {place} of 3", place=place)


def reveal(act: HiddenAct) -> Shortcut:
    """It cannot be taken back, so its form shows the effect first."""
    return shortcut(_("Reveal to everyone"), "reveal", entry=act.entry)


def references(table: HydeTable) -> list[Reference]:
    return book.tables(table)
