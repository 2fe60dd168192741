"""A player's own editor, and what a proposal would change, in words."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from greffe.cli.web import limits
from greffe.cli.web.forms import editing
from greffe.cli.web.forms.draft import Cell, Changes, Draft, Row
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.proposals import Proposal
from greffe.domain.character import CharacterId, Sheet
from greffe.domain.table import AnyTable
from greffe.projections.text.language import _, labelled
from greffe.projections.wording.sheets import card_of
from greffe.replays.application.view import View

_LIBRARY = "proposals"


class Summary(Struct, frozen=True):
    """A proposal in words. It `is_overtaken` if the sheet has since changed in the same place."""

    number: int
    name: str
    player: str
    portrait: str
    is_new: bool
    told: tuple[str, ...]
    is_overtaken: bool = False


def drafted(
    table: AnyTable, who: CharacterId | None, changes: Changes, models: Collection[CharacterId]
) -> tuple[Draft, Sheet]:
    """A seat's own sheet or else a new one, which starts with the words of its `models`."""
    draft = Draft(changes)
    if who:
        sheet = editing.edited(table, table.player(who).sheet, draft)
    else:
        known = [one.sheet for one in table.players if one.id in models]
        sheet = editing.edited(table, editing.of(table).blank(known), draft, known)
    for other in table.active:
        if other.id != who and fold(other.name) == fold(sheet.name):
            draft.blame(Refusal(Why.NAME_TAKEN, name=other.name, field="name"))
    about, most = draft.cells["about"], limits.SEAT_TEXT_LENGTH
    if about.is_changed and len(about.text) > most:
        about.fault = _("A seat's text has at most {most} characters.", most=most)
    return draft, sheet


def editor(
    table: AnyTable,
    who: CharacterId | None,
    draft: Draft,
    sheet: Sheet,
    last: Proposal | None,
    ticket: str,
) -> str:
    character, outcome = table.player(who) if who else None, last.outcome if last else None
    return draw("editor", table, draft, sheet, character, outcome, ticket, library=_LIBRARY)


def waiting(table: AnyTable, proposal: Proposal, ticket: str) -> str:
    return draw("waiting", summary(table, proposal), ticket, library=_LIBRARY)


def standing(view: View) -> str:
    """For a seat's page: the way to the editor, and what became of its last proposal."""
    states = [one.outcome or "waiting" for one in view.proposals()]
    return redraw("standing", states[0] if states else "", library=_LIBRARY)


def summary(table: AnyTable, proposal: Proposal) -> Summary:
    sheet = proposal.sheet_at(table)
    if proposal.who is None or proposal.was is None:
        card = card_of(table, table.newcomer("", sheet))
        told = (card.role, *(labelled(*fact) for fact in card.facts))
        facts = tuple(filter(None, told))
        return Summary(proposal.number, sheet.name, sheet.player, sheet.portrait, True, facts)
    held = table.characters[proposal.who].sheet
    told = tuple(difference(table, held, sheet))
    is_overtaken = len(told) < len(list(difference(table, proposal.was, proposal.sheet)))
    return Summary(
        proposal.number, held.name, held.player, sheet.portrait, False, told, is_overtaken
    )


def difference(table: AnyTable, old: Sheet, new: Sheet) -> Iterator[str]:
    """Read off the editor's own cells, so that nothing which a player can change goes untold."""
    before, after = Draft({}), Draft({})
    editing.edited(table, old, before)
    editing.edited(table, new, after)
    for name, cell in after.cells.items():
        if cell.value == before.cells[name].value:
            continue
        if name == "portrait":
            yield _("A new portrait") if cell.value else _("No more portrait")
        elif name == "about":
            yield labelled(cell.label, cell.value or "–")
        else:
            yield labelled(cell.label, _became(before.cells[name], cell))
    for name, title in editing.of(table).titles().items():
        if told := ", ".join(_rows(before.lists[name], after.lists[name])):
            yield labelled(title, told)


def _rows(before: list[Row], after: list[Row]) -> Iterator[str]:
    old = {row.key: row for row in before}
    for row in after:
        if (was := old.pop(row.key, None)) is None:
            held = (cell for cell in row.cells.values() if cell.value not in ("", "0"))
            parts = (f"{c.label.removeprefix(row.name.text)} {_shown(c)}".strip() for c in held)
            figures = ", ".join(parts)
            yield f"+ {row.name.text} ({figures})" if figures else f"+ {row.name.text}"
            continue
        for name, cell in row.cells.items():
            if cell.value != was.cells[name].value:
                yield f"{cell.label} {_became(was.cells[name], cell)}"
    yield from (f"− {row.name.text}" for row in old.values())


def _became(old: Cell, new: Cell) -> str:
    return f"{_shown(old)} → {_shown(new)}"


def _shown(cell: Cell) -> str:
    chosen = (choice.label for choice in cell.choices if choice.value == cell.value)
    return next(chosen, cell.value) if cell.value else "–"
