"""The Sheets tab: everyone's name, beside one sheet that is edited in place."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.forms import editing
from greffe.cli.web.forms.draft import Changes, Draft
from greffe.cli.web.forms.model import shortcut
from greffe.cli.web.pages.proposals import Summary, summary
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics import limits
from greffe.domain.basics.names import fold, numbered
from greffe.domain.campaign.proposals import Proposal
from greffe.domain.character import AnyCharacter, CharacterId, Sheet, Side
from greffe.domain.table import AnyTable
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.replays.actions.characters import AddCharacter, EditCharacter
from greffe.replays.application.view import View

# What is shown is a character's id, one of these, `_COPY` and an adversary's id, or
# `_PROPOSAL` and a proposal's number.
_PLAYER, _ADVERSARY, _CATALOGUE, _COPY = "new-player", "new-adversary", "catalogue", "copy-"
_PROPOSAL = "proposal-"


class Editor(Struct, frozen=True):
    """`character` is None for a sheet that is not made yet. `offers` are its rarer actions."""

    draft: Draft
    sheet: Sheet
    saving: Struct | None
    is_secret: bool
    character: AnyCharacter | None = None
    seen: str = ""
    offers: dict[str, object] = {}
    proposal: Summary | None = None


def tab(view: View, shown: str, changes: Changes, unsaved: Collection[str]) -> str:
    table, hidden = view.table, view.secrets.waiting(view.table)
    cast = {one.id: one for one in (*table.players, *table.active, *hidden)}
    shelves, draft = editing.of(table).catalogue(table), Draft(changes)
    others = (_PLAYER, _ADVERSARY, *(_COPY + who for who in cast if cast[who].sheet.npc))
    proposed = {f"{_PROPOSAL}{one.number}": one for one in view.proposals() if not one.outcome}
    if shown not in (*cast, *others, *proposed, *([_CATALOGUE] if shelves else [])):
        shown, draft = next((player.id for player in table.players), _PLAYER), Draft({})
    editor = None
    if shown in cast:
        editor = _existing(table, cast[shown], draft)
    elif shown in proposed:
        editor = _proposed(table, proposed[shown], draft)
    elif shown != _CATALOGUE:
        editor = _new(table, cast, shown, draft)
    listed = (list(cast.values()), view.secrets.real_names(), unsaved)
    return draw("tab", table, *listed, shown, editor, shelves, library="sheets")


def _existing(table: AnyTable, character: AnyCharacter, draft: Draft) -> Editor:
    who, held, is_hidden = character.id, character.sheet, character.id not in table.characters
    sheet = editing.edited(table, held, draft)
    offers: dict[str, object] = {"retire": EditCharacter(who, held, retire=True)}
    if is_hidden:
        offers["introduce"] = shortcut(_("Introduce"), "introduce", {"group": [who]}, about="")
    elif character.is_sealed:
        offers["open"] = EditCharacter(who, held, open=True)
    if held.npc:
        offers["copy"] = _COPY + who
    seen = stamp(table.with_character(character), "characters", who, "sheet")
    is_secret = is_hidden or character.is_sealed
    return Editor(draft, sheet, EditCharacter(who, sheet), is_secret, character, seen, offers)


def _proposed(table: AnyTable, proposal: Proposal, draft: Draft) -> Editor:
    sheet = editing.edited(table, proposal.sheet_at(table), draft)
    character = table.characters[proposal.who] if proposal.who else None
    return Editor(draft, sheet, None, True, character, proposal=summary(table, proposal))


def _new(
    table: AnyTable, cast: dict[CharacterId, AnyCharacter], shown: str, draft: Draft
) -> Editor:
    if shown == _PLAYER:
        # A player's sheet is public, so it borrows no word from a secret one.
        known = [one.sheet for one in table.active if not one.is_sealed]
        sheet = editing.edited(table, editing.of(table).blank(known), draft, known)
        return Editor(draft, sheet, AddCharacter(sheet), is_secret=False)
    known = [one.sheet for one in cast.values()]
    if shown == _ADVERSARY:
        blank = replace(editing.of(table).blank(known), npc=True, side=Side.FOE)
        sheet = editing.edited(table, blank, draft, known)
    else:
        model = cast[shown.removeprefix(_COPY)].sheet
        sheet = editing.edited(table, replace(model, name=_next_name(model.name, known)), draft)
    many = draft.number("count", _("How many"), 1, (1, limits.SCORE)).number
    is_hidden = bool(draft.cell("secret", _("Hidden until it is introduced"), True).value)
    group = replace(sheet, name=numbered(sheet.name)[0]) if many > 1 else sheet
    adding = AddCharacter(group, many if many > 1 else None, is_hidden)
    return Editor(draft, sheet, adding, is_secret=True)


def _next_name(name: str, sheets: Sequence[Sheet]) -> str:
    taken = {fold(sheet.name) for sheet in sheets}
    names = (f"{numbered(name)[0]} {place}" for place in count(2))
    return next(one for one in names if fold(one) not in taken)
