"""Commands that may name a hidden adversary. No refusal names one, or repeats what was typed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain import screen
from greffe.domain.basics import limits, names
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.campaign.characters import Edit, Introduce, numbered, review
from greffe.domain.table import Sheet
from greffe.projections.text.language import _
from greffe.replays.application.recording.recorder import Recorder
from greffe.replays.application.recording.results import Recorded
from greffe.replays.errors import GreffeError


class PrepareAdversary(Struct, frozen=True):
    """A new hidden adversary, `count` of them or, given its `number`, a change to one."""

    sheet: Sheet
    number: int | None = None
    retire: bool = False
    count: int | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        with discreetly():
            sheets = numbered(self.sheet, self.count)
            # The last of a group has the longest name, and differs in nothing else.
            warnings = review(recorder.history.game, sheets[-1])
        taken = {fold(sheet.name) for sheet in sheets}
        for other in recorder.hidden:
            if other.number == self.number and other.sheet == self.sheet and not self.retire:
                raise Refusal(Why.NOTHING_CHANGED)
            if other.number != self.number and fold(other.sheet.name) in taken:
                message = _("A hidden adversary already has this name. Choose another.")
                raise GreffeError("name_taken", message)
        if self.number is None:
            return recorder.conceal(screen.AdversaryPrepared(self.sheet, self.count), warnings)
        revision = screen.AdversaryRevised(self.number, self.sheet, self.retire)
        return recorder.conceal(revision, warnings)


class IntroduceAdversaries(Struct, frozen=True):
    """Several who share an alias are numbered under it, and have only the description given."""

    typed: Sequence[str]
    alias: str | None = None
    about: str | None = None
    open: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        hidden = recorder.hidden
        named = (foe for name in _whole_names(self.typed, hidden) for foe in _group(name, hidden))
        foes = {foe.number: foe.sheet for foe in named}
        sheets = list(foes.values())
        if self.alias is not None:
            limits.check_name(self.alias)
            sheets = [
                replace(sheet, name=name, player="", about="")
                for place, sheet in enumerate(sheets, 1)
                for name in [f"{self.alias} {place}" if len(foes) > 1 else self.alias]
            ]
        if self.about is not None:
            sheets = [replace(sheet, about=self.about) for sheet in sheets]
        history, command = recorder.history, Introduce(sheets[0], tuple(sheets[1:]), self.open)
        replaced = recorder.replaced_by(command)
        who = recorder.newcomer(replaced) if replaced else ""
        first, *others = foes
        backing = screen.AdversaryIntroduced(history.head + 1, first, who, tuple(others))
        return recorder.publish(command, backing)


class Revise(Struct, frozen=True):
    """A change to the sheet that `typed` names, on the table or else behind the screen."""

    typed: str
    change: Callable[[Any], Sheet]
    retire: bool = False
    secret: bool = False
    open: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        table = recorder.table
        public = names.fit(self.typed, (character.name for character in table.characters.values()))
        if table.once_named(self.typed, names.WHOLE_WORDS):
            public = names.WHOLE_NAME
        hidden = names.fit(self.typed, (foe.sheet.name for foe in recorder.hidden))
        active = names.fit(self.typed, (character.name for character in table.active))
        if self.secret or (hidden > active and hidden >= public):
            adversary = _hidden(self.typed, recorder.hidden)
            if self.open:
                raise still_hidden()
            with discreetly():
                sheet = self.change(adversary.sheet)
            return PrepareAdversary(sheet, adversary.number, self.retire).submit(recorder)
        once_hidden = names.fit(self.typed, recorder.screen.adversary_names())
        if 0 < hidden == active < names.WHOLE_NAME or once_hidden > public > 0:
            message = _("This could be more than one character. Type more of the name.")
            raise GreffeError("ambiguous_name", message)
        character = table.named(self.typed)
        sheet = self.change(character.sheet)
        return recorder.publish(Edit(character.id, sheet, self.retire, self.open))


def still_hidden() -> GreffeError:
    message = _("A hidden adversary's sheet cannot be open. To show it, use: introduce --open")
    return GreffeError("still_hidden", message)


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


def _whole_names(words: Sequence[str], foes: Sequence[screen.Adversary]) -> list[str]:
    """Each name in one piece, or `introduce espion 2` would give away the other spies too."""
    known = [foe.sheet.name for foe in foes]
    whole = list(words[:1])
    for word in words[1:]:
        if word.isdecimal() or names.fit(f"{whole[-1]} {word}", known):
            whole[-1] += f" {word}"
        else:
            whole.append(word)
    return whole


def _group(typed: str, foes: Sequence[screen.Adversary]) -> list[screen.Adversary]:
    """The adversary that a name fits best or, if they differ only by a number, all of them."""
    found = names.best(typed, ((foe.sheet.name, foe) for foe in foes))
    groups = {(stem, bool(number)) for stem, number in (names.numbered(n) for n, _foe in found)}
    if len(groups) == 1 and groups.pop()[1]:
        return [foe for _name, foe in found]
    return [_hidden(typed, foes)]


def _hidden(typed: str, foes: Iterable[screen.Adversary]) -> screen.Adversary:
    found = names.best(typed, ((foe.sheet.name, foe) for foe in foes))
    if len(found) > 1:
        raise GreffeError(
            "ambiguous_name", _("Several hidden adversaries fit. Type more of the name.")
        )
    if not found:
        raise GreffeError("unknown_name", _("No hidden adversary has this name. See: sheet --gm"))
    return found[0][1]
