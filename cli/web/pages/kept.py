"""Sparing the work on what an entry has left alone, which for most entries is nearly all."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

from msgspec.structs import asdict

from greffe.domain.character import CharacterId
from greffe.domain.games import part_of
from greffe.domain.table import AnyTable
from greffe.projections.text.language import spoken

T = TypeVar("T")


class Kept:
    """What was last made about each character, in each language."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[list[object], object, Any]] = {}

    def clear(self) -> None:
        self._last.clear()

    def made(self, table: AnyTable, who: CharacterId, rest: object, make: Callable[[], T]) -> T:
        """`make` is called again once the table has changed for them, or the `rest` that it reads.

        A fold keeps the very objects that it does not change, so they are told by identity.
        """
        name, grounds = (who, spoken()), _grounds(table, who)
        last = self._last.get(name)
        if last is None or last[1] != rest or not _are_the_same(last[0], grounds):
            last = self._last[name] = (grounds, rest, make())
        made: T = last[2]
        return made


def _grounds(table: AnyTable, who: CharacterId) -> list[object]:
    fields = asdict(table)
    for name in part_of(table.game, "greffe.cli.web.{game}").PERSONAL_FIELDS:
        fields[name] = fields[name].get(who)
    return [*fields.pop("characters").values(), *fields.values()]


def _are_the_same(these: list[object], those: list[object]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))
