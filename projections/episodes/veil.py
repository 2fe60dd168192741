"""Drawing a veil over what was taken back: its words and names go, and its dice stay."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.characters import CharacterAdded
from greffe.domain.campaign.notes import Noted
from greffe.domain.log.taken_back import own_words, words_in
from greffe.domain.table import AnyTable
from greffe.projections.models.moments import Moment

BLANK = "…"


def veiled(moments: Sequence[Moment], taken_back: Mapping[int, int]) -> list[Moment]:
    """A session's moments, without whatever only the entries taken back have said."""
    gone = [m for m in moments if m.number in taken_back and not m.entry.find(Noted)]
    words = {word for moment in gone for word in own_words(moment.entry, moment.before)}
    strangers = {added.who for moment in gone for added in moment.entry.all(CharacterAdded)}
    if words:
        said = [m.entry.events for m in moments if m.number not in taken_back]
        words -= words_in(said) | strangers
    if not words and not strangers:
        return list(moments)
    veil = _Veil(words, strangers)
    touched = {n for moment in gone for n in range(moment.number, taken_back[moment.number] + 1)}
    return [veil.over(moment) if moment.number in touched else moment for moment in moments]


class _Veil:
    """What holds no such word stays the same object, since views tell a change by identity."""

    def __init__(self, words: Collection[str], strangers: Collection[str]) -> None:
        self._words = words
        self._strangers = strangers
        self._blanked: dict[int, tuple[object, Any]] = {}

    def over(self, moment: Moment) -> Moment:
        return replace(
            moment,
            entry=self._blank(moment.entry),
            before=self._table(moment.before),
            after=self._table(moment.after),
        )

    def _table(self, table: AnyTable) -> AnyTable:
        """Someone who was never meant to be there is not on stage, even without a name."""
        table = cast(AnyTable, self._blank(table))
        for who in table.characters.keys() & self._strangers:
            others = tuple(other for other in table.scene.cast if other != who)
            table = replace(
                table.changing(who, retired=True), scene=replace(table.scene, cast=others)
            )
        return table

    def _blank(self, value: Any) -> Any:
        if type(value) is str:
            return BLANK if value in self._words else value
        if not isinstance(value, Struct | dict | tuple):
            return value
        if id(value) not in self._blanked:
            copy = self._copy(value)
            self._blanked[id(value)] = (value, value if copy == value else copy)
        return self._blanked[id(value)][1]

    def _copy(self, value: Struct | dict[Any, Any] | tuple[Any, ...]) -> object:
        if isinstance(value, dict):
            return {self._blank(key): self._blank(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(self._blank, value))
        return replace(
            value, **{f: self._blank(getattr(value, f)) for f in value.__struct_fields__}
        )
