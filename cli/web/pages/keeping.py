"""What was drawn for one table, and still holds for the next. Most entries touch one character."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, CharacterId

T = TypeVar("T")


class Kept:
    """Each thing in it may rest on what everyone shares, and on one character's own part."""

    def __init__(self, table: AnyTable, earlier: "Kept | None" = None) -> None:
        self._table = table
        self._made: dict[tuple[Hashable, CharacterId | None], Any] = {}
        if earlier and (stale := touched(earlier._table, table)) is not None:
            self._made = {key: made for key, made in earlier._made.items() if key[1] not in stale}

    def __call__(self, name: Hashable, who: CharacterId | None, make: Callable[[], T]) -> T:
        if (name, who) not in self._made:
            self._made[name, who] = make()
        return cast(T, self._made[name, who])


def touched(before: AnyTable, after: AnyTable) -> set[CharacterId] | None:
    """Those whose own part of the table differs, or None if what everyone shares does."""
    everyone = after.characters.keys()
    found: set[CharacterId] = set()
    for field in after.__struct_fields__:
        if (old := getattr(before, field)) is (new := getattr(after, field)) or old == new:
            continue
        if field not in after.by_character or not (keys := old.keys() | new.keys()) <= everyone:
            return None
        found.update(who for who in keys if old.get(who) != new.get(who))
    fallen = game_named(after.game).fallen
    if before.characters.keys() != everyone or fallen(before) != fallen(after):
        return None
    pairs = ((before.characters[who], after.characters[who]) for who in found)
    return found if all((a.sheet, a.retired) == (b.sheet, b.retired) for a, b in pairs) else None
