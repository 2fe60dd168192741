"""Rewording: other words for a note, a title, a label or a reason. It takes nothing back."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Refusal, Why, blaming
from greffe.domain.campaign.calls import Call
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.decision import AnyDecision
from greffe.domain.log import prose
from greffe.domain.log.entry import Command, Entry, Past, Permanence, footing
from greffe.domain.log.events import Reference
from greffe.domain.log.steps import in_force
from greffe.domain.log.taken_back import is_taken_back, require_live
from greffe.domain.table import AnyTable

# The fields that can be reworded. A command that has several is reworded in the first.
WORDINGS = ("title", "text", "label", "why")


class Reworded(Reference, frozen=True, tag="entry.reworded"):
    text: str


class Retitled(Reference, frozen=True, tag="entry.retitled"):
    text: str

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return retitled(table, self.entry, self.text)


class Reword(Command, frozen=True, tag="reword"):
    """Like a note, it can be taken back at any time."""

    since: ClassVar[int] = 2
    permanence: ClassVar[Permanence] = Permanence.NOTE
    plays: ClassVar[bool] = False
    is_writing: ClassVar[bool] = True

    entry: int
    text: str

    def decide(self, decision: AnyDecision) -> None:
        limits.check_text(self.text, field="text")
        _check_target(decision, self.entry, title=False)
        decision.record(Reworded(self.entry, self.text))


class Retitle(Command, frozen=True, tag="retitle"):
    """A title may still be on the table, so this one plays."""

    since: ClassVar[int] = 2
    is_writing: ClassVar[bool] = True

    entry: int
    text: str

    def decide(self, decision: AnyDecision) -> None:
        limits.check_name(self.text, field="text")
        _check_target(decision, self.entry, title=True)
        decision.record(Retitled(self.entry, self.text))


def rewording(past: Past, number: int, text: str) -> Reword | Retitle:
    """The command that rewords an entry which still stands."""
    with blaming("entry"):
        entry = past.entry(number)
        require_live(past, number)
    if is_taken_back(past, number):
        raise Refusal(Why.TAKEN_BACK, entry=number, field="entry")
    if isinstance(entry.command, Reword | Retitle):
        return rewording(past, entry.command.entry, text)
    if (shown := entry.find(SceneShown)) and not shown.is_new:
        return rewording(past, _opener(past, number), text)
    # Words are reworded where they are stored, and so for every entry that refers to them.
    number = prose.owner_of(words_of(entry.command)) or number
    if wording_of(entry.command) != "title":
        return Reword(number, text)
    limits.check_name(text, field="text")
    return Retitle(number, text)


def _opener(past: Past, cut: int) -> int:
    """The entry that opened the scene to which a cut returned."""
    steps = in_force(past, footing(past.entry(cut)))
    table = next(step.after for step in steps if step.entry.entry == cut)
    if not table.scene.title:
        raise Refusal(Why.NO_WORDS, entry=cut, field="entry")
    return table.scene.entry


def wording_of(command: Command) -> str | None:
    """The field that holds a command's words."""
    fields = _worded(command).__struct_fields__
    return next((field for field in WORDINGS if field in fields), None)


def words_of(command: Command) -> str:
    """The text that a rewording would replace."""
    field = wording_of(command)
    return getattr(_worded(command), field) if field else ""


def _worded(command: Command) -> Command:
    test: Command = command.test if isinstance(command, Call) else command
    return test


def new_words(past: Past, touching: Iterable[Entry]) -> dict[int, str]:
    """The words that these entries now give to others."""
    return {
        command.entry: command.text
        for entry in touching
        if isinstance(command := entry.command, Reword | Retitle)
        and not is_taken_back(past, entry.entry)
    }


def retitled(table: AnyTable, entry: int, title: str) -> AnyTable:
    """The table with another title for the session, scene or scenario that an entry began."""
    if entry == table.session_entry:
        return replace(table, session_title=title)
    if entry == table.scenario_entry:
        return replace(table, scenario=title)
    scenes = (table.scene, *table.beside)
    scene, *beside = (replace(s, title=title) if s.entry == entry else s for s in scenes)
    return replace(table, scene=scene, beside=tuple(beside))


def _check_target(decision: AnyDecision, number: int, *, title: bool) -> None:
    if decision.amends:
        raise Refusal(Why.REWORD_AGAIN, entry=number)
    target = decision.earlier(number)
    field = wording_of(target.command)
    worded = field is not None and (field == "title") == title
    if not target.is_withheld and (not worded or isinstance(target.command, Reword | Retitle)):
        raise Refusal(Why.NO_WORDS, entry=number, field="entry")
