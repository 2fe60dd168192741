"""Initiative, turns, and each round's simple and complex actions."""

from enum import StrEnum
from typing import ClassVar

from msgspec.structs import replace

from greffe.domain.basics.limits import check_count, check_text
from greffe.domain.basics.notices import Noun, Refusal
from greffe.domain.campaign import marks, scenes, sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.points import Purpose, spend
from greffe.domain.dystopie.sheet import Points, Reserve
from greffe.domain.dystopie.state import (
    SKIP_FALLEN,
    Actions,
    DystopieDecision,
    DystopieTable,
    Fight,
    Fighter,
)
from greffe.domain.dystopie.wounds import warn_of_fall
from greffe.domain.log.entry import Command, OwnCommand, Throw
from greffe.domain.log.events import Event

SIDES = 10
SURGE_COST = 1


class ActionKind(StrEnum):
    SIMPLE = "simple"
    COMPLEX = "complex"


class InitiativeRolled(Event, frozen=True, tag="dystopie.initiative_rolled"):
    """A fight begins or, if one is running, these fighters slot into it."""

    fighters: tuple[Fighter, ...]

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        # No sort, which would undo a delay. A full tie goes to whoever was named first.
        order = list(table.fight.order if table.fight else ())
        for fighter in self.fighters:
            slower = (place for place, other in enumerate(order) if other.speed < fighter.speed)
            order.insert(next(slower, len(order)), fighter)
        if table.fight:
            return replace(table, fight=replace(table.fight, order=tuple(order)))
        return _at_turn(table, Fight(tuple(order), order[0].who))


class TurnPassed(Event, frozen=True, tag="dystopie.turn_passed"):
    who: CharacterId
    round: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        fight = table.running_fight()
        table = table.without_choice(fight.fighters)
        if self.round == fight.round:
            return _at_turn(table, replace(fight, turn=self.who))
        return _at_turn(replace(table, guards={}), Fight(fight.order, self.who, self.round))


class Delayed(Event, frozen=True, tag="dystopie.delayed"):
    who: CharacterId
    after: CharacterId

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        fight = table.running_fight()
        order = list(fight.order)
        moved = order.pop(fight.fighters.index(self.who))
        order.insert([fighter.who for fighter in order].index(self.after) + 1, moved)
        return replace(table, fight=replace(fight, order=tuple(order)))


class DefenceOffered(Event, frozen=True, tag="dystopie.defence_offered"):
    """They may defend against this entry's hit, until the turn passes or their action is spent."""

    who: CharacterId

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        attacks = table.characters[self.who].open_attacks
        return table.changing(self.who, open_attacks=(*attacks, entry))


class ActionTaken(Event, frozen=True, tag="dystopie.action_taken"):
    who: CharacterId
    action: ActionKind

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        left = table.running_fight().left_to(self.who)
        if self.action is ActionKind.SIMPLE:
            table = table.without_choice([self.who])
            return _with_actions(table, self.who, Actions(max(left.simple - 1, 0), left.complex))
        return _with_actions(table, self.who, Actions(left.simple, max(left.complex - 1, 0)))


class Acted(Event, frozen=True, tag="dystopie.acted"):
    who: CharacterId
    action: ActionKind
    text: str


class Surged(Event, frozen=True, tag="dystopie.surged"):
    who: CharacterId

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        left = table.running_fight().left_to(self.who)
        return _with_actions(table, self.who, Actions(left.simple, left.complex + 1))


class FighterLeft(Event, frozen=True, tag="dystopie.fighter_left"):
    who: CharacterId

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        fight = table.running_fight()
        order = tuple(fighter for fighter in fight.order if fighter.who != self.who)
        return replace(table.without_choice([self.who]), fight=replace(fight, order=order))


class FightEnded(Event, frozen=True, tag="dystopie.fight_ended"):
    rounds: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(table.without_choice(table.characters), fight=None, guards={})


def _at_turn(table: DystopieTable, fight: Fight) -> DystopieTable:
    borne = tuple(table.characters[fight.turn].countdowns)
    return replace(table, fight=replace(fight, borne=borne))


def _with_actions(table: DystopieTable, who: CharacterId, left: Actions) -> DystopieTable:
    fight = table.running_fight()
    return replace(table, fight=replace(fight, actions={**fight.actions, who: left}))


class RollInitiative(Throw, frozen=True, tag="dystopie.fight"):
    """With nobody named, all in the scene who are not fighting yet."""

    group: tuple[CharacterId, ...]

    def decide(self, decision: DystopieDecision) -> None:
        table = decision.table
        table.require_session()
        check_count(Noun.CHARACTER, self.group, field="group")
        named = self.group or (_bystanders(table) if decision.version >= 2 else ())
        if not (group := table.each_once(named, "group")):
            raise Refusal(DystopieWhy.NO_FIGHTERS, field="group")
        if self.dice is not None and len(self.dice) != len(group):
            raise Refusal(
                DystopieWhy.ONE_DIE_EACH, due=len(group), given=len(self.dice), field="dice"
            )
        for character in group:
            if table.fight and character.id in table.fight.fighters:
                raise Refusal(DystopieWhy.ALREADY_FIGHTING, name=character.name, field="group")
            scenes.bring_in(decision, character.id)
            sealed_sheets.read(decision, character.id, "velocity")
        group = decision.table.each_once(named, "group")
        dice = decision.throw([SIDES] * len(group), self.dice)
        fighters = (
            Fighter(character.id, face + character.sheet.velocity, character.sheet.velocity)
            for character, face in zip(group, dice, strict=True)
        )
        decision.record(InitiativeRolled(tuple(fighters)))


class NextTurn(Command, frozen=True, tag="dystopie.next"):
    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return table.fight is not None and table.fight.turn == who

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        _end_turn(decision)


class Delay(Command, frozen=True, tag="dystopie.delay"):
    """For the rest of the fight. The actions left this round stay as they are."""

    since: ClassVar[int] = 3

    who: CharacterId
    after: CharacterId

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        fight = decision.table.running_fight()
        place, other = _place(decision, self.who, "who"), _place(decision, self.after, "after")
        if other in (place, place - 1):
            name = decision.table.characters[self.who].name
            raise Refusal(DystopieWhy.SAME_PLACE, name=name, field="after")
        is_playing = fight.turn == self.who
        if is_playing and other < place:  # Their new place comes only in the next round.
            _end_turn(decision)
        decision.record(Delayed(self.who, self.after))
        if is_playing and other > place:
            _pass_turn(decision, place)


class EndFight(Command, frozen=True, tag="dystopie.fight.end"):
    def decide(self, decision: DystopieDecision) -> None:
        decision.table.running_fight()
        end_any_fight(decision)


class Act(OwnCommand, frozen=True, tag="dystopie.act"):
    action: ActionKind
    text: str

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        decision.table.character(self.who)
        check_text(self.text, field="text")
        scenes.take_part(decision, self.who)
        decision.record(Acted(self.who, self.action, self.text))
        take_action(decision, self.who, self.action)


class Surge(OwnCommand, frozen=True, tag="dystopie.surge"):
    """One point buys a further complex action this round."""

    points: Points

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        _place(decision, self.who, "who")
        decision.record(Surged(self.who))
        spend(decision, self.who, self.points, Purpose.SURGE, tuple(Reserve), SURGE_COST)


def take_action(decision: DystopieDecision, who: CharacterId, action: ActionKind) -> None:
    """Count an action against the round. Going over, or out of turn, is the GM's to allow."""
    warn_if_down(decision, who)
    if (fight := decision.table.fight) is None:
        return
    characters = decision.table.characters
    name, left = characters[who].name, fight.left_to(who)
    if who not in fight.fighters:
        decision.warn(DystopieWhy.OUTSIDE_THE_FIGHT, name=name)
        return
    if action is ActionKind.SIMPLE and not left.simple:
        decision.warn(DystopieWhy.NO_SIMPLE_ACTION, name=name)
    if action is ActionKind.COMPLEX and not left.complex:
        decision.warn(DystopieWhy.NO_COMPLEX_ACTION, name=name)
    if action is ActionKind.COMPLEX and fight.turn != who:
        decision.warn(DystopieWhy.OUT_OF_TURN, name=name, turn=characters[fight.turn].name)
    _record_closing(decision, ActionTaken(who, action))


def offer_defence(decision: DystopieDecision, who: CharacterId) -> None:
    """To a player character who has just been hit, before the wound."""
    fight, character = decision.table.fight, decision.table.characters[who]
    if decision.version < 3 or fight is None or not character.is_player or character.is_down:
        return
    if who in fight.fighters and fight.left_to(who).simple:
        decision.record(DefenceOffered(who))


def warn_if_down(decision: DystopieDecision, who: CharacterId) -> None:
    if (character := decision.table.characters[who]).is_down:
        decision.warn(DystopieWhy.ACTS_WHILE_DOWN, name=character.name)


def end_any_fight(decision: DystopieDecision) -> None:
    if fight := decision.table.fight:
        _record_closing(decision, FightEnded(fight.round))
        marks.close_fight(decision)


def withdraw(decision: DystopieDecision, who: CharacterId) -> None:
    """Whoever leaves the scene leaves the fight."""
    fight = decision.table.fight
    if fight is None or who not in fight.fighters:
        return
    if len(fight.order) == 1:
        end_any_fight(decision)
        return
    if fight.turn == who:
        _end_turn(decision, leaving=who)
    _record_closing(decision, FighterLeft(who))


def _record_closing(decision: DystopieDecision, event: Event) -> None:
    """An event that may close a choice to defend, and so let a fall be told."""
    choosing = [c.id for c in decision.table.characters.values() if c.open_attacks]
    decision.record(event)
    for who in choosing:
        warn_of_fall(decision, who)


def _place(decision: DystopieDecision, who: CharacterId, field: str) -> int:
    character = decision.table.character(who, field)
    fighters = decision.table.running_fight().fighters
    if who not in fighters:
        raise Refusal(DystopieWhy.NOT_FIGHTING, name=character.name, field=field)
    return fighters.index(who)


def _bystanders(table: DystopieTable) -> tuple[CharacterId, ...]:
    fighting = table.fight.fighters if table.fight else []
    return tuple(c.id for c in table.active if c.id in table.scene.cast and c.id not in fighting)


def _end_turn(decision: DystopieDecision, leaving: CharacterId | None = None) -> None:
    fight = decision.table.running_fight()
    _pass_turn(decision, fight.fighters.index(fight.turn) + 1, leaving)
    if decision.version >= 3:
        marks.close_turn(decision, fight.turn, fight.borne)
    elif decision.table.running_fight().round > fight.round:
        marks.close_round(decision)


def _pass_turn(decision: DystopieDecision, place: int, leaving: CharacterId | None = None) -> None:
    _record_closing(decision, turn_from(decision.table, place, leaving))


def turn_from(table: DystopieTable, place: int, leaving: CharacterId | None = None) -> TurnPassed:
    """Whoever is next from this place on. If all are down, nobody is passed over."""
    fight = table.running_fight()
    turns = [
        *(TurnPassed(who, fight.round) for who in fight.fighters[place:]),
        *(TurnPassed(who, fight.round + 1) for who in fight.fighters[:place] if who != leaving),
    ]
    standing = (turn for turn in turns if not table.characters[turn.who].is_overcome)
    return next(standing, turns[0]) if SKIP_FALLEN.on(table) else turns[0]
