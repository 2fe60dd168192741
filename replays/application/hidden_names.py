"""What a name that the GM types stands for, where it may be a hidden adversary's.

No refusal names one, or repeats what was typed.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from greffe.domain.basics import limits, names
from greffe.domain.basics.notices import Refusal
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.screen.folds import Adversary
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError
from greffe.replays.recording.recorder import Recorder


class HiddenNames:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def introduced(self, words: Sequence[str]) -> tuple[CharacterId, ...]:
        hidden = self._recorder.hidden
        named = (foe for name in _whole_names(words, hidden) for foe in _group(name, hidden))
        return tuple(foe.id for foe in named)

    def edited(self, typed: str, *, secret: bool) -> AnyCharacter:
        """Someone at the table, or else behind the screen."""
        table, foes = self._recorder.table, self._recorder.hidden
        public = names.fit(typed, (character.name for character in table.characters.values()))
        if table.once_named(typed, names.WHOLE_WORDS):
            public = names.WHOLE_NAME
        hidden = names.fit(typed, (foe.sheet.name for foe in foes))
        active = names.fit(typed, (character.name for character in table.active))
        if secret or (hidden > active and hidden >= public):
            foe = _hidden(typed, foes)
            return cast(AnyCharacter, table.newcomer(foe.id, foe.sheet))
        once_hidden = names.fit(typed, self._recorder.screen.adversary_names())
        if 0 < hidden == active < names.WHOLE_NAME or once_hidden > public > 0:
            raise _ambiguous()
        return cast(AnyCharacter, table.named(typed))

    def subject(self, typed: str) -> CharacterId:
        """Adversaries also go by their real names, but for those who have come and gone."""
        table, foes = self._recorder.table, self._recorder.screen.adversaries()
        known = (foe for foe in foes if foe.who is None or foe.who in table.characters)
        return subject(typed, table, [(foe.sheet.name, foe.id) for foe in known])


@contextmanager
def without_echo() -> Iterator[None]:
    """What was typed for a name may be a secret in the wrong place, so no refusal repeats it."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts["typed"] = "…"
        raise


def subject(typed: str, table: AnyTable, unseen: Sequence[tuple[str, CharacterId]]) -> CharacterId:
    """Whom a name fits best, on the table or among those that only the screen knows."""
    limits.check_name(typed)
    public = names.fit(typed, (character.name for character in table.characters.values()))
    hidden = names.fit(typed, (name for name, _who in unseen))
    found: set[CharacterId] = set()
    if hidden >= public:
        found.update(who for _name, who in names.best(typed, unseen))
    if public >= hidden:
        with without_echo():
            found.add(table.named(typed).id)
    if len(found) > 1:
        raise _ambiguous()
    return found.pop()


def _ambiguous() -> GreffeError:
    message = _("This could be more than one character. Type more of the name.")
    return GreffeError("ambiguous_name", message)


def _whole_names(words: Sequence[str], foes: Sequence[Adversary]) -> list[str]:
    """Each name in one piece, or `introduce espion 2` would give away the other spies too."""
    known = [foe.sheet.name for foe in foes]
    whole = list(words[:1])
    for word in words[1:]:
        if word.isdecimal() or names.fit(f"{whole[-1]} {word}", known):
            whole[-1] += f" {word}"
        else:
            whole.append(word)
    return whole


def _group(typed: str, foes: Sequence[Adversary]) -> list[Adversary]:
    """The adversary that a name fits best or, if they differ only by a number, all of them."""
    found = names.best(typed, ((foe.sheet.name, foe) for foe in foes))
    groups = {(stem, bool(number)) for stem, number in (names.numbered(n) for n, _foe in found)}
    if len(groups) == 1 and groups.pop()[1]:
        return [foe for _name, foe in found]
    return [_hidden(typed, foes)]


def _hidden(typed: str, foes: Iterable[Adversary]) -> Adversary:
    found = names.best(typed, ((foe.sheet.name, foe) for foe in foes))
    if len(found) > 1:
        raise GreffeError(
            "ambiguous_name", _("Several hidden adversaries fit. Type more of the name.")
        )
    if not found:
        raise GreffeError("unknown_name", _("No hidden adversary has this name. See: sheet --gm"))
    return found[0][1]
