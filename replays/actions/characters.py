"""The actions on sheets, at the table or behind the screen. No refusal shows a hidden one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Notice, Noun, Refusal, ScreenWhy, Why
from greffe.domain.campaign.characters import Add, Edit, Introduce, next_number, numbered, review
from greffe.domain.character import CharacterId, S, Sheet, Side
from greffe.domain.screen.folds import Adversary
from greffe.domain.screen.secrets import AdversaryIntroduced, AdversaryPrepared, AdversaryRevised
from greffe.projections.text.language import _
from greffe.replays.actions.action import Action
from greffe.replays.errors import GreffeError
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class AddCharacter(Action, Generic[S], frozen=True, tag="add"):
    """One, or a group of `count` adversaries. A `secret` one waits behind the screen.

    It may wait there for a prepared `scene`.
    """

    sheet: S
    count: int | None = None
    secret: bool = False
    open: bool = False
    scene: str = ""

    def submit(self, recorder: Recorder) -> Recorded:
        sheet = _sided(self.sheet, Side.FOE)
        # A number that players see must not tell of those who wait behind the screen.
        others = _on_stage(recorder) + [
            foe.sheet for foe in (recorder.hidden if self.secret else ())
        ]
        first = next_number(sheet.name, others) if self.count else 1
        if not self.secret:
            return recorder.publish(Add(sheet, self.count, self.open, first=first))
        if not sheet.npc:
            raise Refusal(Why.SECRET_PLAYER, field="secret")
        limits.check_name(self.scene, optional=True, field="scene")
        warnings = _review_hidden(recorder, self, self.count, first)
        return recorder.conceal(AdversaryPrepared(sheet, self.count, first, self.scene), warnings)


class EditCharacter(Action, Generic[S], frozen=True, tag="edit"):
    """`sheet` is the whole of it, as it is to be. `who` may be a hidden adversary."""

    who: CharacterId
    sheet: S
    retire: bool = False
    open: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        if character := recorder.table.characters.get(self.who):
            sheet = _sided(self.sheet, character.sheet.side)
            return recorder.publish(Edit(self.who, sheet, self.retire, self.open))
        foe = recorder.adversary(self.who, "who")
        if not self.sheet.npc:
            raise Refusal(Why.SECRET_PLAYER, field="sheet.npc")
        warnings = _review_hidden(recorder, self, besides=foe)
        sheet = _sided(self.sheet, foe.sheet.side)
        if sheet == foe.sheet and not self.retire:
            raise Refusal(Why.NOTHING_CHANGED)
        revision = AdversaryRevised(foe.number, sheet, self.retire)
        return recorder.conceal(revision, warnings)


class IntroduceAdversaries(Action, frozen=True, tag="introduce"):
    """Several who share an alias are numbered. It brings no portrait, and only this `about`."""

    group: tuple[CharacterId, ...]
    alias: str | None = None
    about: str | None = None
    open: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        group = (recorder.adversary(who, "group") for who in self.group)
        foes = {foe.number: foe.sheet for foe in group}
        if not (sheets := list(foes.values())):
            raise Refusal(Why.NO_SUCH_CHARACTER, field="group")
        if self.alias is not None:
            limits.check_name(self.alias, field="alias")
            start = next_number(self.alias, _on_stage(recorder))
            is_alone = len(foes) == start == 1
            sheets = [
                replace(sheet, name=name, player="", about="", portrait="")
                for place, sheet in enumerate(sheets, start)
                for name in [self.alias if is_alone else f"{self.alias} {place}"]
            ]
        if self.about is not None:
            sheets = [replace(sheet, about=self.about) for sheet in sheets]
        history, command = recorder.history, Introduce(sheets[0], tuple(sheets[1:]), self.open)
        replaced = recorder.replaced_by(command)
        who = recorder.newcomer(replaced) if replaced else ""
        first, *others = foes
        backing = AdversaryIntroduced(history.head + 1, first, who, tuple(others))
        try:
            return recorder.publish(command, backing)
        except Refusal as refusal:
            # The sheets are the screen's, and this action gives only two of their fields.
            refusal.field = {"sheet.name": "alias", "sheet.about": "about"}.get(refusal.field, "")
            raise


def _sided(sheet: S, unless_said: Side | None) -> S:
    return replace(sheet, side=unless_said) if sheet.npc and not sheet.side else sheet


def _on_stage(recorder: Recorder) -> list[Sheet]:
    return [character.sheet for character in recorder.table.active]


def _review_hidden(
    recorder: Recorder,
    action: AddCharacter[S] | EditCharacter[S],
    count: int | None = None,
    first: int = 1,
    besides: Adversary | None = None,
) -> list[Notice]:
    if action.open:
        raise Refusal(ScreenWhy.STILL_HIDDEN, field="open")
    with discreetly():
        sheets = numbered(action.sheet, count, first)
        # The last of a group has the longest name, and differs in nothing else.
        warnings = review(recorder.history.game, sheets[-1])
    taken = {fold(other.sheet.name) for other in recorder.hidden if other != besides}
    if any(fold(sheet.name) in taken for sheet in sheets):
        raise Refusal(ScreenWhy.NAME_TAKEN, field="sheet.name")
    return warnings


@contextmanager
def discreetly() -> Iterator[None]:
    """Not even a refusal may show a word from a hidden sheet."""
    try:
        yield
    except Refusal as refusal:
        if refusal.facts.get("what") is Noun.ITEM and "typed" in refusal.facts:
            message = _("This fits no one item of the hidden sheet. See: sheet --gm")
            raise GreffeError(refusal.code, message) from None
        written = (
            name for name in ("typed", "name", "what") if type(refusal.facts.get(name)) is str
        )
        refusal.facts |= dict.fromkeys(written, "…")
        raise
