"""The table's display: where play is, its picture, the latest roll, and how everyone stands."""

from collections.abc import Sequence

from greffe.cli.web.pages.cast import card_of
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.basics.names import numbered
from greffe.domain.character import CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.handouts import scenery, setting_of
from greffe.projections.reports.status import whereabouts
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.projections.wording.entries import scene_title
from greffe.replays.actions.links import Keys

_LIBRARY = "display_parts"


def parts(
    table: AnyTable, calls: Sequence[CallView], feed: Feed, status: ServerStatus, keys: Keys
) -> dict[str, str]:
    link, is_local = f"{status.link(keys.table)}join", status.reach == "local"
    is_awaited, is_full = not table.in_session, status.connected.issuperset(keys.seats.values())
    code = redraw("join_code", link, is_local, is_awaited, library=_LIBRARY)
    has_ended = table.session and not table.in_session
    shown = scenery(table, feed.handouts)
    return {
        "scenery": redraw("scenery", shown.picture, library=_LIBRARY) if shown else "",
        "caption": redraw("caption", shown, library=_LIBRARY).strip() if shown else "",
        "where": redraw("where", *_whereabouts(table), library=_LIBRARY),
        "party": draw("party", [_member(table, who) for who in _cast(table)], library=_LIBRARY),
        "latest": _latest(table, feed),
        "calls": redraw("called", tuple(calls), library=_LIBRARY) if calls else "",
        "replay": redraw("replay", table.session, library=_LIBRARY) if has_ended else "",
        "code": "" if is_full or (is_local and not is_awaited) else code,
    }


def _whereabouts(table: AnyTable) -> tuple[str, str]:
    if table.in_session and (title := table.scene.title or table.session_title):
        return table.scenario or table.name, title
    return whereabouts(table), table.name


def _latest(table: AnyTable, feed: Feed) -> str:
    """The scene's last roll or reading, and what has been said or done after it.

    A picture clears them away, so that it is first seen whole.
    """
    since = min(scene.entry for scene in table.scenes) if table.in_session else None
    here = (one for one in feed.handouts if one.setting == setting_of(table))
    shown = {one.number: one for one in here if one.picture or one.is_reading}
    standing = [
        row
        for row in (drawn.row for drawn in reversed(feed.rows.values()))
        if row.number in shown or (since and row.number > since and not row.voided)
    ]
    main = next((row for row in standing if row.roll or row.number in shown), None)
    after = next((row for row in standing[:1] if row is not main and not table.calls), None)
    return draw("latest", main, after, library=_LIBRARY).strip()


def _cast(table: AnyTable) -> list[CharacterId]:
    order = games.sheets(table.game).turns(table)
    staged = [who for scene in table.scenes for who in scene.cast] if table.in_session else []
    return list(dict.fromkeys([*order, *staged] or [player.id for player in table.players]))


def _member(table: AnyTable, who: CharacterId) -> str:
    card, scene = card_of(table, who), table.scene_of(who)
    is_here = scene is table.scene or not table.in_session
    elsewhere = "" if is_here else scene_title(scene) if scene else _("Elsewhere")
    has_the_turn = who == games.sheets(table.game).whose_turn(table)
    return redraw("member", card, *numbered(card.name), has_the_turn, elsewhere, library=_LIBRARY)
