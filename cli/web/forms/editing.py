"""The cells of a sheet, for the GM's editor and a player's alike."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.forms.draft import Draft
from greffe.cli.web.forms.model import Choice, Shortcut
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.characters import review
from greffe.domain.character import Sheet, Side
from greffe.domain.games import game_named, part_of
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _
from greffe.projections.wording.refusals import word


class Shelf(Struct, frozen=True):
    """A part of a game's catalogue. Each item has its figures, and opens its own form."""

    title: str
    adding: Shortcut
    items: Sequence[tuple[Shortcut, str]]


class GameSheets(Protocol):
    """The game's `sheet.html` then draws the draft, with the macros `head` and `body`."""

    def blank(self, known: Sequence[Any]) -> Any:
        """What a new sheet starts with, in a campaign that has these."""

    def edited(self, draft: Draft, sheet: Any, known: Sequence[Any]) -> Sheet:
        """The sheet as the draft would have it. `known` is empty, unless the sheet is a blank."""

    def titles(self) -> dict[str, str]:
        """The heading of each of a draft's lists."""

    def catalogue(self, table: Any) -> Sequence[Shelf]: ...


def of(table: AnyTable) -> GameSheets:
    sheets: GameSheets = part_of(table.game, "greffe.cli.web.{game}.sheet")
    return sheets


def edited(table: AnyTable, held: Sheet, draft: Draft, known: Sequence[Sheet] = ()) -> Sheet:
    name = draft.cell("name", _("Name"), held.name).text
    about = draft.cell("about", _("Description"), held.about)
    portrait = draft.cell("portrait", _("Portrait"), held.portrait).value
    sheet = replace(held, name=name, portrait=portrait)
    sheet = replace(sheet, about=about.text if about.is_changed else held.about)
    if held.npc:
        sides = (Choice(Side.FOE, _("Foe")), Choice(Side.ALLY, _("Ally")))
        side = draft.cell("side", _("Side"), held.side, sides).value
        sheet = replace(sheet, side=Side(side) if side else None)
    else:
        sheet = replace(sheet, player=draft.cell("player", _("Player"), held.player).text)
    sheet = of(table).edited(draft, sheet, known)
    try:
        # A name that is still to come is no fault yet, and must not hide the others.
        warnings = review(game_named(table.game), replace(sheet, name=name or "…"))
        draft.warnings = [word(notice) for notice in warnings] if name else []
    except Refusal as refusal:
        draft.blame(refusal)
    return sheet
