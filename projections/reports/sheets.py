"""Sheets, with whatever their reader may see behind them."""

from collections.abc import Iterator
from functools import reduce

from msgspec import Struct

from greffe.domain.basics import names
from greffe.domain.character import AnyCharacter
from greffe.domain.table import AnyTable
from greffe.projections.pictures import Album, no_pictures
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.sheets import card_of, sheet_keys, sheet_lines


class Behind(Struct, frozen=True):
    """The GM's side of a sheet."""

    hidden: bool
    real_name: str | None
    sealed: list[Aside]

    def lines(self) -> Iterator[Line]:
        notes = [_("Not introduced yet")] if self.hidden else []
        if self.real_name:
            notes.append(labelled(_("Known behind the screen as"), self.real_name))
        yield from (Line(note, Tone.SECRET, margin=_("GM")) for note in notes)
        yield from (aside.line for aside in self.sealed)


class SheetView(Struct, frozen=True):
    table: AnyTable
    character: AnyCharacter
    behind: Behind | None = None
    album: Album = no_pictures

    def keys(self) -> dict[str, object]:
        keys = sheet_keys(self.table, self.character)
        if gm := self.behind:
            keys |= {"hidden": gm.hidden, "real_name": gm.real_name, "screen": gm.sealed}
        return keys

    def lines(self) -> Iterator[Line]:
        yield from sheet_lines(card_of(self.table, self.character))
        yield from self.behind.lines() if self.behind else ()


class Sheets(Struct, frozen=True):
    sheets: list[SheetView]

    def keys(self) -> dict[str, object]:
        return {"sheets": [sheet.keys() for sheet in self.sheets]}

    def lines(self) -> list[Line]:
        lines = [line for sheet in self.sheets for line in (Line(), *sheet.lines())]
        return lines[1:] or [Line(_("No character yet. To add one, see: add --help"))]


def sheets_of(
    public: AnyTable, secrets: Secrets, typed: str | None, album: Album = no_pictures
) -> list[SheetView]:
    """Everyone's, or the one that is named. A real name finds its bearer too."""
    table = reduce(type(public).with_character, secrets.waiting(public), public)
    real = {who: name for who, name in secrets.real_names().items() if who in table.characters}

    def view(character: AnyCharacter) -> SheetView:
        hidden = character.id not in public.characters
        behind = Behind(hidden, real.get(character.id), secrets.sealed(character))
        return SheetView(table, character, behind if secrets.is_gm else None, album)

    if typed is None:
        return list(map(view, table.active))
    by_real_name = {who for _name, who in names.best(typed, ((n, w) for w, n in real.items()))}
    shown = (character.name for character in table.characters.values())
    if len(by_real_name) == 1 and names.fit(typed, real.values()) > names.fit(typed, shown):
        return [view(table.characters[by_real_name.pop()])]
    return [view(table.named(typed))]
