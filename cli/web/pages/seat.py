"""A player's page."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import digest
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.cli.web.pages.cast import card_of
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.player import Called, Lately, Player, Stages, game_seat
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.table import AnyTable, CharacterId
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.feed import FeedItem
from greffe.projections.reports.handouts import scenery
from greffe.projections.reports.stamps import stamp
from greffe.projections.reports.status import whereabouts
from greffe.replays.application.view import View

_LIBRARY = "seat_parts"


def notebook(view: View) -> str:
    """A whisper's name lasts as long as its words, whatever becomes of the others."""
    said: Counter[str] = Counter()
    named = []
    for page in view.notes().pages:
        said[name := digest(page.session, page.text + page.picture)] += 1
        named.append((f"whisper-{name}-{said[name]}", page))
    return draw("whispers", named[::-1], library=_LIBRARY).strip()


def parts(
    view: View,
    who: CharacterId,
    calls: Sequence[CallView],
    feed: Feed,
    lately: Lately,
    status: ServerStatus,
) -> dict[str, str]:
    table = view.table
    card, place = card_of(table, table.characters[who]), whereabouts(table)
    if table.in_session:
        place = (table.scene_of(who) or table.scene).title or place
        rows = [drawn.row for drawn in feed.rows.values()]
        called, result = _called(view, who, calls), _result(table, who, rows)
        player = Player(view, who, called, result, rows, lately, status.drawn_only)
        stages = game_seat(table.game).stages(player)
    else:
        stages = Stages(rest=redraw("closed", library=_LIBRARY))
    others = (card_of(table, one) for one in table.players if one.id != who)
    shown = scenery(table, feed.handouts)
    documents = tuple(one for one in reversed(feed.handouts) if one.is_document)
    return {
        **asdict(stages),
        "me": redraw("me", card, place, shown and shown.picture, library=_LIBRARY),
        "writing": redraw("writing", table.in_session, SEAT_TEXT_LENGTH, library=_LIBRARY),
        "sheet": redraw("sheet", card, library=_LIBRARY),
        "party": "".join(redraw("companion", other, library=_LIBRARY) for other in others),
        "recaps": redraw("keepsakes", documents, table.session, library=_LIBRARY),
    }


def _called(view: View, who: CharacterId, calls: Sequence[CallView]) -> Called | None:
    call = next((call for call in calls if call.who == who), None)
    return Called(call, called_test(view, who), stamp(view.table, "calls", who)) if call else None


def _result(table: AnyTable, who: CharacterId, rows: Sequence[FeedItem]) -> FeedItem | None:
    since = (table.scene_of(who) or table.scene).entry
    for row in reversed(rows):
        roll = row.roll if row.number > since and not row.voided else None
        if roll and (row.by == who or (roll.who == (who,) and roll.verdict)):
            return row
    return None
