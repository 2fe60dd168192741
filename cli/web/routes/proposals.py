"""The routes by which a player proposes a sheet, and the GM answers."""

from typing import Annotated, cast

import msgspec
from msgspec import Meta, Struct
from starlette.responses import HTMLResponse, Response

from greffe.cli.web import limits
from greffe.cli.web.forms import editing
from greffe.cli.web.forms.draft import Change, Draft
from greffe.cli.web.live.engine import Engine
from greffe.cli.web.live.submissions import action_in
from greffe.cli.web.pages import proposals, rendering
from greffe.cli.web.refusals import too_many
from greffe.cli.web.routes.register import Routes, Visit, json
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.proposals import Outcome, Proposal
from greffe.domain.character import CharacterId, Sheet
from greffe.projections.text.language import _
from greffe.replays.actions.characters import AddCharacter
from greffe.replays.actions.proposals import Accept, Drop, Propose
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.application.view import View
from greffe.replays.errors import GreffeError

routes = Routes()


class Making(Struct, frozen=True):
    """A phone's unsent changes, under a `ticket` of its own choosing.

    `models` are the characters who were there when it began, so that one who is accepted
    meanwhile adds no row to it.
    """

    ticket: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    changes: Annotated[dict[str, Change], Meta(max_length=limits.PROPOSED_CELLS)] = {}
    models: frozenset[CharacterId] = frozenset()


class Answer(Struct, frozen=True):
    """`changes` are the GM's own, over what was proposed."""

    proposal: int
    accept: bool = True
    changes: dict[str, Change] = {}


@routes.add("GET", "propose", "seat", "table")
async def page(visit: Visit) -> Response:
    def drawn(application: Application) -> str:
        application.require_campaign()
        view = application.view(visit.reader)
        return rendering.page("propose", table=view.table, head=view.entries, who=visit.who)

    return HTMLResponse(await visit.read(drawn))


@routes.add("POST", "proposals/draft", "seat", "table")
async def draft(visit: Visit) -> Response:
    making = await visit.body(Making)

    def drawn(application: Application) -> dict[str, object]:
        view = application.view(visit.reader)
        table, ticket, last = view.table, making.ticket, _last(view, making)
        if last and last.outcome is Outcome.ACCEPTED and last.ticket == ticket:
            return {"state": "accepted", "key": last.key or None}
        _recall_portrait(visit, view, ticket)
        if last and last.outcome is None:
            return {"state": "waiting", "html": proposals.waiting(table, last, ticket)}
        models = making.models if making.changes else [player.id for player in table.players]
        draft, sheet = proposals.drafted(table, visit.who, making.changes, models)
        _check_portrait(visit, ticket, draft)
        html = proposals.editor(table, visit.who, draft, sheet, last, ticket)
        return {"state": "editing", "html": html, "models": sorted(models)}

    return json(await visit.read(drawn))


@routes.add("POST", "proposals", "seat", "table")
async def propose(visit: Visit) -> Response:
    making = await _sent(visit)

    def record(engine: Engine) -> None:
        with engine.deciding(visit.key, visit.reader) as view:
            last = _last(view, making)
            if last and last.ticket == making.ticket and last.outcome is Outcome.ACCEPTED:
                return
            draft, sheet = proposals.drafted(view.table, visit.who, making.changes, making.models)
            _recall_portrait(visit, view, making.ticket)
            pictures = _check_portrait(visit, making.ticket, draft)
            sheet = _sound(view, draft, sheet)
            _check_limits(engine, visit.who, draft, sheet, last)
            if not (last and last.outcome is None and last.sheet == sheet):
                action = Propose(making.ticket, sheet, visit.who)
                engine.application.record(GM, action, pictures=pictures)

    await visit.room.run(record)
    return json({})


@routes.add("POST", "proposals/withdrawal", "seat", "table")
async def withdraw(visit: Visit) -> Response:
    making = await _sent(visit)

    def record(engine: Engine) -> None:
        with engine.deciding(visit.key, visit.reader) as view:
            if (last := _last(view, making)) and last.outcome is None:
                engine.application.record(GM, Drop(last, Outcome.WITHDRAWN))

    await visit.room.run(record)
    return json({})


@routes.add("POST", "proposals/answer", "gm")
async def answer(visit: Visit) -> Response:
    given = await visit.body(Answer)

    def record(engine: Engine) -> dict[str, object]:
        with engine.deciding(visit.key, GM) as view:
            waiting = {one.number: one for one in view.proposals() if one.outcome is None}
            if (proposal := waiting.get(given.proposal)) is None:
                raise GreffeError("changed", _("This proposal is no longer waiting."))
            if not given.accept:
                return engine.application.record(GM, Drop(proposal, Outcome.DECLINED)).keys()
            draft = Draft(given.changes)
            sheet = editing.edited(view.table, proposal.sheet_at(view.table), draft)
            accept = Accept(proposal, _sound(view, draft, sheet))
            pictures = filter(None, [engine.trays[visit.key].get(sheet.portrait)])
            return engine.application.record(GM, accept, pictures=pictures).keys()

    return json(await visit.room.run(record))


async def _sent(visit: Visit) -> Making:
    if not visit.site.buckets[visit.reader].take():
        raise too_many()
    return await visit.body(Making)


def _last(view: View, making: Making) -> Proposal | None:
    return next(iter(view.proposals(making.ticket)), None)


def _check_portrait(visit: Visit, ticket: str, draft: Draft) -> list[bytes]:
    """A player names only a picture that they sent: a hash must not open someone else's."""
    if not (cell := draft.cells["portrait"]).is_changed or not cell.value:
        return []
    if jpeg := visit.room.engine.trays[visit.key].get(cell.value, ticket):
        return [jpeg]
    cell.value, cell.fault = "", _("Choose the portrait again.")
    return []


def _recall_portrait(visit: Visit, view: View, ticket: str) -> None:
    """One that was proposed is in the file, and so outlives the tray."""
    if jpeg := view.proposed_portrait(ticket):
        visit.room.engine.trays[visit.key].put(jpeg, ticket)


def _sound(view: View, draft: Draft, sheet: Sheet) -> Sheet:
    """With its texts tidied, as those of any action are."""
    if fault := draft.fault or ("" if sheet.name else _("Give this sheet a name.")):
        raise GreffeError("bad_sheet", fault)
    adding = action_in(view.table.game, msgspec.to_builtins(AddCharacter(sheet)))
    return cast("AddCharacter[Sheet]", adding).sheet


def _check_limits(
    engine: Engine, who: CharacterId | None, draft: Draft, sheet: Sheet, last: Proposal | None
) -> None:
    if len(msgspec.json.encode(sheet)) > limits.PROPOSED_BYTES:
        raise GreffeError("too_large", _("This sheet is too long. Shorten it."))
    if who and not draft.told:
        raise Refusal(Why.NOTHING_CHANGED)
    known = engine.application.view(GM, refresh=False).proposals()
    others = sum(one.who is None and one.outcome is None and one != last for one in known)
    if who is None and others >= limits.WAITING_PROPOSALS:
        raise too_many()
