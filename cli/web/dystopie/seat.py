"""A Dystopie player's controls."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.dystopie import resources
from greffe.cli.web.forms.model import Choice, Control, Field, Form, action, fields, named
from greffe.cli.web.forms.seat import label, other_dice, physical_dice
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.cli.web.pages.feed import FEED_LENGTH
from greffe.cli.web.pages.player import Player, Stages
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.basics.names import numbered
from greffe.domain.character import CharacterId, Side
from greffe.domain.dystopie.fights import SIDES, ActionKind, NextTurn, RollInitiative, Surge
from greffe.domain.dystopie.points import MENTAL, PHYSICAL
from greffe.domain.dystopie.pools import Origin
from greffe.domain.dystopie.rolls import Attack, Defend, Outcome, Result, RollTest
from greffe.domain.dystopie.sheet import DystopieSheet, Reserve, UsualTest
from greffe.domain.dystopie.state import UNTRAINED_SKILL, DystopieCharacter, DystopieTable
from greffe.projections.dystopie import labels
from greffe.projections.reports.feed import FeedItem
from greffe.projections.reports.odds import Odds
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording.dice import RollView
from greffe.replays.application.view import View

PREVIEWED = (RollTest, Attack, Defend)
_LIBRARY = "dystopie/seat"


class Purse(Struct, frozen=True):
    """A reserve with points left, and the characteristics to which they add dice."""

    key: str
    name: str
    left: int
    top: int
    serves: tuple[str, ...]


class Hand(Struct, frozen=True):
    """What a character may make a pool of."""

    who: CharacterId
    characteristics: tuple[tuple[str, int], ...]
    skills: tuple[tuple[str, int], ...]
    untrained: int
    purses: tuple[Purse, ...]
    dice: tuple[Field, ...]
    power: tuple[Field, ...]
    others: tuple[Field, ...]


class Weapon(Struct, frozen=True):
    """Bare hands have no name."""

    name: str
    damage: int
    test: UsualTest | None


class Target(Struct, frozen=True):
    who: CharacterId
    name: str
    stem: str
    number: str
    is_friend: bool
    portrait: str


class Assault(Struct, frozen=True):
    """The attacks that can be made, and the one that is offered first."""

    weapons: tuple[Weapon, ...]
    weapon: Weapon
    targets: tuple[Target, ...]
    target: CharacterId | None

    @property
    def has_a_foe(self) -> bool:
        return not all(target.is_friend for target in self.targets)


def stages(player: Player) -> Stages:
    table = player.view.table
    assert isinstance(table, DystopieTable)
    who, fight = player.who, table.fight
    character = table.characters[who]
    powers = tuple(resources.powers(table, character))
    hand, assault = _hand(table, character, powers, player.drawn_only), _assault(player, table)
    defence = character.sheet.defence or _test_of(_last(player, Defend), character.sheet)
    call = threat = turn = ending = ""
    if called := player.called:
        shown = prospect(player.view, called.test)
        call = draw("called", called, hand, shown, library=_LIBRARY)
    if against := table.open_attack(who):
        roll = _roll_in(player.rows, against)
        attacker = table.characters[roll.who[0]].sheet if roll else None
        threat = draw("threat", against, attacker, roll, hand, defence, library=_LIBRARY)
    offered = surge = None
    if fight and fight.turn == who:
        ending, left = stamp(table, "fight", "turn"), fight.left_to(who).complex
        # Once the last adversary has fallen, the page must not invite a blow at a companion.
        if left > 0 and assault and assault.has_a_foe and not character.is_down:
            offered, assault = assault, None
        surge = None if left > 0 else resources.surge(character)
        occasion = f"{_turn_began(player)}-{left}"
        turn = redraw("turn", occasion, ending, hand, offered, surge, library=_LIBRARY)
    order = (
        tuple((table.characters[one].name, one == fight.turn) for one in fight.fighters)
        if fight
        else ()
    )
    things = tuple(resources.wound(table, character))
    if not character.is_down:
        things += (*powers, *resources.drugs(table, character))
    rarer = (_act(who), other_dice()) if fight and who in fight.fighters else (other_dice(),)
    rest = (hand, assault, defence, bool(against), order, things, rarer)
    return Stages(
        call=call,
        threat=threat,
        result=_result(player, ending, surge),
        turn=turn,
        rest=redraw("rest", *rest, library=_LIBRARY),
    )


def prospect(view: View, roll: RollTest | Attack | Defend) -> str:
    odds = view.prospect(roll)
    result = odds.moment.entry.find(Result)
    assert result, "only a roll is supposed"
    pool = result.pool
    bought = sum(share.count for share in pool.shares if share.origin is Origin.POINTS)
    chance = _dodging(view, roll, odds) if isinstance(roll, Defend) else odds.success
    shares = () if chance is None else ((Tone.GOOD, chance), (Tone.BAD, 1 - chance))
    made_of = labels.pool(pool).rpartition(" = ")[0]
    aim = _("to dodge it all") if isinstance(roll, Defend) else _("to succeed")
    return draw("prospect", pool, bought, made_of, chance, aim, shares, library=_LIBRARY)


def _dodging(view: View, defence: Defend, odds: Odds) -> float | None:
    """The chance that the attack falls short, once this defence adds to what it needs."""
    rows = view.feed(None, FEED_LENGTH).rows if defence.against else []
    attack = _roll_in(rows, defence.against)
    if attack is None or attack.target is None:
        return None
    spare = sum(die.counts for die in attack.dice) - attack.target
    return float(sum(p for successes, p in odds.chances.items() if int(successes) > spare))


def _result(player: Player, ending: str, surge: resources.Resource | None) -> str:
    """It lasts until the turn passes, or a further action is bought."""
    row, surged = player.result, player.lately.latest(Surge, player.who)
    if row is None or row.number <= max(_turn_began(player), surged.entry if surged else 0):
        return ""
    return redraw("result", _with_its_upshot(player, row), ending, surge, library=_LIBRARY)


def _with_its_upshot(player: Player, row: FeedItem) -> FeedItem:
    """A defence against an attack is told by what that attack has now come to."""
    defence = player.lately.latest(Defend, player.who)
    against = defence and defence.entry == row.number and _last(player, Defend).against
    if not (row.roll and against and (attack := _roll_in(player.rows, against))):
        return row
    if attack.outcome == Outcome.FAILURE:
        verdict, tone, lines = _("Dodged"), Tone.GOOD, []
    else:
        damage = Line(_("damage {n}", n=attack.keys["damage"]), Tone.BAD)
        verdict, tone, lines = _("It still hits"), Tone.BAD, [damage]
    return replace(row, roll=replace(row.roll, verdict=verdict, tone=tone), lines=lines)


def _roll_in(rows: Iterable[FeedItem], entry: int | None) -> RollView | None:
    return next((row.roll for row in rows if row.number == entry), None)


def _turn_began(player: Player) -> int:
    entries = map(player.lately.latest, (RollInitiative, NextTurn))
    return max((entry.entry for entry in entries if entry), default=0)


def _hand(
    table: DystopieTable,
    character: DystopieCharacter,
    powers: Iterable[resources.Resource],
    drawn_only: bool,
) -> Hand:
    sheet = character.sheet
    purses = (
        Purse(
            reserve.value,
            labels.RESERVES[reserve],
            left,
            sheet.maximum.of(reserve),
            tuple(sheet.physical) * (reserve in PHYSICAL)
            + tuple(sheet.mental) * (reserve in MENTAL),
        )
        for reserve, left in resources.usable(character, Reserve).items()
    )
    manoeuvre = Field(Control.MENU, "manoeuvre", _("Manoeuvre"), named(table.manoeuvres))
    priced = tuple(
        Choice(one.name, f"{one.name} ({one.price})" if one.price else one.name) for one in powers
    )
    return Hand(
        who=character.id,
        characteristics=tuple(sheet.characteristics.items()),
        skills=tuple(sheet.skills.items()),
        untrained=UNTRAINED_SKILL.on(table),
        purses=tuple(purses),
        dice=physical_dice(SIDES, drawn_only=drawn_only),
        power=fields(Field(Control.MENU, "power", _("Power"), priced)),
        others=fields(manoeuvre, label()),
    )


def _act(who: CharacterId) -> Form:
    kinds = (Choice(ActionKind.SIMPLE, _("Simple")), Choice(ActionKind.COMPLEX, _("Complex")))
    blanks = (
        Field(Control.ONE, "action", _("Action"), kinds, required=True),
        Field(Control.TEXT, "text", _("Text"), most=SEAT_TEXT_LENGTH, required=True),
    )
    act = action("dystopie.act", who=who)
    return Form("act", act, _("An action without a roll"), blanks, _("Send"))


def _assault(player: Player, table: DystopieTable) -> Assault | None:
    sheet, last = table.characters[player.who].sheet, _last(player, Attack)
    scene = table.scene_of(player.who) or table.scene
    near = (table.characters[who] for who in (table.fight.fighters if table.fight else scene.cast))
    targets = [
        Target(one.id, one.name, *numbered(one.name), is_friend, one.sheet.portrait)
        for one in near
        if one.id != player.who and not one.is_down
        for is_friend in [one.is_player or one.side is Side.ALLY]
    ]
    if not targets:
        return None
    targets.sort(key=lambda target: target.is_friend)
    weapons = {
        name: Weapon(
            name,
            damage,
            sheet.weapon_tests.get(name)
            or (_test_of(last, sheet) if last and last.weapon == name else None),
        )
        for name, damage in (sheet.weapons | {"": 0}).items()
    }
    weapon = weapons[last.weapon if last and last.weapon in weapons else next(iter(weapons))]
    foes = [target.who for target in targets if not target.is_friend]
    target = last.target if last and last.target in foes else foes[0] if len(foes) == 1 else None
    return Assault(tuple(weapons.values()), weapon, tuple(targets), target)


def _last(player: Player, kind: type) -> Any:
    entry = player.lately.latest(kind, player.who)
    return entry and entry.command


def _test_of(roll: Attack | Defend | None, sheet: DystopieSheet) -> UsualTest | None:
    """The test of an earlier roll, if the sheet still has it."""
    if roll and roll.characteristic in sheet.characteristics and roll.skill in ("", *sheet.skills):
        return UsualTest(roll.characteristic, roll.skill)
    return None
