"""A player's page."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import digest
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.cli.web.pages.cast import card_of
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.player import Called, Lately, Player, Stages, game_seat
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.feed import FeedItem
from greffe.projections.reports.handouts import scenery
from greffe.projections.reports.stamps import stamp
from greffe.projections.reports.status import whereabouts
from greffe.projections.text.lines import Tone
from greffe.projections.wording import games
from greffe.replays.application.view import View

_LIBRARY = "seat_parts"


def notebook(view: View) -> str:
    """A whisper's name lasts as long as its words, whatever becomes of the others."""
    said: Counter[str] = Counter()
    named = []
    for note in view.notes().all:
        said[name := digest(note.session, note.text + note.picture)] += 1
        named.append((f"whisper-{name}-{said[name]}", note))
    return draw("whispers", named[::-1], library=_LIBRARY).strip()


def parts(
    view: View,
    who: CharacterId,
    calls: Sequence[CallView],
    feed: Feed,
    lately: Lately,
    status: ServerStatus,
    kept: Kept,
) -> dict[str, str]:
    table, rows = view.table, [drawn.row for drawn in feed.rows.values()]
    call = next((call for call in calls if call.who == who), None)
    called = Called(call, called_test(view, who), stamp(table, "calls", who)) if call else None
    result = _result(table, who, rows) if table.in_session else None
    player = Player(view, who, called, result, rows, lately, status.drawn_only)
    shown = scenery(table, feed.handouts)
    picture = shown.picture if shown else None
    rest = (called, result, feed.rewrites, lately.last_for(who), status.drawn_only, picture)
    return kept.made(table, who, rest, lambda: _drawn(player, picture))


def _drawn(player: Player, picture: str | None) -> dict[str, str]:
    table, who = player.view.table, player.who
    card, place = card_of(table, who), whereabouts(table)
    if table.in_session:
        place = (table.scene_of(who) or table.scene).title or place
        stages = game_seat(table.game).stages(player)
    else:
        stages = Stages(rest=redraw("closed", library=_LIBRARY))
    others = (card_of(table, one.id) for one in table.players if one.id != who)
    return {
        **asdict(stages),
        "me": redraw("me", card, place, picture, library=_LIBRARY),
        "writing": redraw("writing", table.in_session, SEAT_TEXT_LENGTH, library=_LIBRARY),
        "sheet": redraw("sheet", card, library=_LIBRARY),
        "party": "".join(redraw("companion", other, library=_LIBRARY) for other in others),
        "recaps": redraw("recaps", table.session, library=_LIBRARY),
    }


def edition(table: AnyTable, feed: Feed) -> str:
    """It changes when the notebook has news. A correction or a whisper has a part of its own."""
    rows = (drawn.row for drawn in reversed(feed.rows.values()))
    latest = next((row.number for row in rows if _is_noteworthy(row)), 0)
    people = [(one.sheet, one.marks, one.retired) for one in table.characters.values()]
    is_fighting = games.sheets(table.game).whose_turn(table) is not None
    return digest(latest, table.scene, people, is_fighting)


def _is_noteworthy(row: FeedItem) -> bool:
    is_a_deed = bool(row.roll and (row.roll.label or row.roll.opponent))
    is_a_turn = bool(row.flashes) or any(line.tone is Tone.ALARM for line in row.lines)
    return row.is_said or is_a_deed or is_a_turn


def _result(table: AnyTable, who: CharacterId, rows: Sequence[FeedItem]) -> FeedItem | None:
    since = (table.scene_of(who) or table.scene).entry
    for row in reversed(rows):
        roll = row.roll if row.number > since and not row.voided else None
        if roll and (row.by == who or (roll.who == (who,) and roll.verdict)):
            return row
    return None
