"""Commands that may name a hidden adversary. No refusal names one, or repeats what was typed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain import screen
from greffe.domain.basics import names
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.campaign.characters import Edit, Introduce, identity, review
from greffe.domain.log.places import Places
from greffe.domain.table import Sheet
from greffe.projections.text.language import _
from greffe.replays.application.recorder import Recorder
from greffe.replays.application.results import Recorded
from greffe.replays.errors import GreffeError


class PrepareAdversary(Struct, frozen=True):
    """A new hidden adversary or, given its `number`, a change to one."""

    sheet: Sheet
    number: int | None = None
    retire: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        with discreetly():
            warnings = review(recorder.history.game, self.sheet)
        for other in recorder.hidden:
            if other.number == self.number and other.sheet == self.sheet and not self.retire:
                raise Refusal(Why.NOTHING_CHANGED)
            if other.number != self.number and fold(other.sheet.name) == fold(self.sheet.name):
                message = _("A hidden adversary already has this name. Choose another.")
                raise GreffeError("name_taken", message)
        if self.number is None:
            return recorder.conceal(screen.AdversaryPrepared(self.sheet), warnings)
        revision = screen.AdversaryRevised(self.number, self.sheet, self.retire)
        return recorder.conceal(revision, warnings)


class IntroduceAdversary(Struct, frozen=True):
    typed: str
    alias: str | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        adversary = _hidden(self.typed, recorder.hidden)
        sheet: Any = adversary.sheet
        public = sheet if self.alias is None else replace(sheet, name=self.alias)
        history, command = recorder.history, Introduce(public)
        replaced = recorder.replaced_by(command)
        who = identity(Places(history.entry).of(replaced)[0]) if replaced else ""
        backing = screen.AdversaryIntroduced(history.head + 1, adversary.number, who)
        return recorder.publish(command, backing)


class Revise(Struct, frozen=True):
    """A change to the sheet that `typed` names, on the table or else behind the screen."""

    typed: str
    change: Callable[[Any], Sheet]
    retire: bool = False
    secret: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        table = recorder.table
        public = names.fit(self.typed, (character.name for character in table.characters.values()))
        if table.once_named(self.typed, names.WHOLE_WORDS):
            public = names.WHOLE_NAME
        hidden = names.fit(self.typed, (foe.sheet.name for foe in recorder.hidden))
        active = names.fit(self.typed, (character.name for character in table.active))
        if self.secret or (hidden > active and hidden >= public):
            adversary = _hidden(self.typed, recorder.hidden)
            with discreetly():
                sheet = self.change(adversary.sheet)
            return PrepareAdversary(sheet, adversary.number, self.retire).submit(recorder)
        once_hidden = names.fit(self.typed, recorder.screen.adversary_names())
        if 0 < hidden == active < names.WHOLE_NAME or once_hidden > public > 0:
            message = _("This could be more than one character. Type more of the name.")
            raise GreffeError("ambiguous_name", message)
        character = table.named(self.typed)
        return recorder.publish(Edit(character.id, self.change(character.sheet), self.retire))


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
        raise Refusal(refusal.reason, **refusal.facts | dict.fromkeys(written, "…")) from None


def _hidden(typed: str, foes: Iterable[screen.Adversary]) -> screen.Adversary:
    found = names.best(typed, ((foe.sheet.name, foe) for foe in foes))
    if len(found) > 1:
        raise GreffeError(
            "ambiguous_name", _("Several hidden adversaries fit. Type more of the name.")
        )
    if not found:
        raise GreffeError("unknown_name", _("No hidden adversary has this name. See: sheet --gm"))
    return found[0][1]
