"""This game's characters on the GM's board: cards between fights, and one turn order in them."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from greffe.cli.web.dystopie import turns
from greffe.cli.web.dystopie.cards import Card, card_of
from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import as_json
from greffe.cli.web.pages.kept import Kept
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.fights import turn_from
from greffe.domain.dystopie.state import DystopieCharacter, DystopieTable, Fight
from greffe.projections.reports.stamps import stamp
from greffe.replays.application.view import View

_LIBRARY = "dystopie/board"
# A few rounds of a large fight, in which to find each fighter's last target and tests.
_REMEMBERED_ENTRIES = 80


class Waiting(Struct, frozen=True):
    """A call, with the `answer` that rolls it."""

    heading: str
    characteristic: str
    success: float | None
    answer: str
    seen: str


class Pick(Struct, frozen=True):
    id: CharacterId
    name: str
    is_ticked: bool


def draw_cast(view: View, cast: Sequence[DystopieCharacter], kept: Kept) -> str:
    table = view.table
    assert isinstance(table, DystopieTable)
    fighting = table.fight.fighters if table.fight else []
    everyone = {one.id: one for one in (*cast, *(table.characters[who] for who in fighting))}
    cards = {
        who: kept.made(table, who, None, partial(card_of, view, table, one))
        for who, one in everyone.items()
    }
    calls = _calls(view)
    drawn = {
        who: _redraw("card", cards[who], calls.get(who)) for who in cards if who not in fighting
    }
    joining = _picks(table, (one for one in table.active if one.id not in fighting))
    if table.fight:
        order = _order(view, table, table.fight, cards, calls)
        aside = list(drawn.values())
        return draw("fight", *order, _redraw("joining", joining, None), aside, library=_LIBRARY)
    party = _picks(table, (one for one in cast if one.is_player))
    panes = [_redraw("resting", party)]
    if table.in_session:
        foes = tuple(one.id for one in table.active if not turns.is_with_party(one))
        panes += (_redraw("joining", joining, foes), _everyone_rolls(table, party))
    players = [html for who, html in drawn.items() if cards[who].person.is_player]
    others = [html for who, html in drawn.items() if not cards[who].person.is_player]
    return draw("calm", table.in_session, panes, players, others, library=_LIBRARY)


def _order(
    view: View,
    table: DystopieTable,
    fight: Fight,
    cards: dict[CharacterId, Card],
    calls: dict[CharacterId, Waiting],
) -> tuple[str, list[str]]:
    """The fight's heading, and its rows."""
    lately = view.latest_entries(_REMEMBERED_ENTRIES)
    hits = tuple(
        (cards[who], hit, stamp(table, "characters", who, "wounds"))
        for who, hit in turns.hits(table, lately).items()
        if who in cards
    )
    turn = turns.turn_of(table, table.characters[fight.turn], lately)
    place = fight.fighters.index(fight.turn) + 1
    later = fight.fighters[place:]
    rows = [
        _redraw(
            "fighter",
            cards[one.who],
            one.initiative,
            fight.left_to(one.who),
            calls.get(one.who),
            *((turn, hits) if one.who == fight.turn else (None, ())),
            tuple((who, cards[who].person.name) for who in later if one.who == fight.turn),
        )
        for one in fight.order
    ]
    coming = table.characters[turn_from(table, place).who].name
    heading = _redraw(
        "heading",
        cards[fight.turn].person.name,
        fight.round,
        coming,
        turns.still_choosing(table),
        stamp(table, "fight", "order"),
    )
    return heading, rows


def _calls(view: View) -> dict[CharacterId, Waiting]:
    found = {}
    for call in view.calls():
        test, seen = called_test(view, call.who), stamp(view.table, "calls", call.who)
        found[call.who] = Waiting(
            call.heading, test.characteristic, call.success, as_json(test), seen
        )
    return found


def _picks(table: DystopieTable, group: Iterable[DystopieCharacter]) -> tuple[Pick, ...]:
    """Those in the scene start ticked or, between sessions, all do."""
    return tuple(
        Pick(one.id, one.name, one.id in table.scene.cast or not table.in_session) for one in group
    )


def _everyone_rolls(table: DystopieTable, party: tuple[Pick, ...]) -> str:
    """Whoever lacks the skill rolls without one."""
    sheets = {pick.id: table.characters[pick.id].sheet for pick in party}
    names = dict.fromkeys(name for sheet in sheets.values() for name in sheet.characteristics)
    skills = {
        skill: as_json({who: {"skill": skill} for who in sheets if skill in sheets[who].skills})
        for sheet in sheets.values()
        for skill in sheet.skills
    }
    return _redraw("everyone", party, tuple(names), tuple(skills.items()))


def _redraw(macro: str, *data: Hashable) -> str:
    return redraw(macro, *data, library=_LIBRARY)
