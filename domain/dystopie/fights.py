"""Initiative, turns, and each round's simple and complex actions."""

from enum import StrEnum

from msgspec.structs import replace

from greffe.domain.basics.limits import check_count, check_text
from greffe.domain.basics.notices import Noun, Refusal
from greffe.domain.campaign import marks, scenes, sealed_sheets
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
from greffe.domain.log.entry import Command, Throw
from greffe.domain.log.events import Event
from greffe.domain.table import CharacterId

SIDES = 10
SURGE_COST = 1


class ActionKind(StrEnum):
    SIMPLE = "simple"
    COMPLEX = "complex"


class InitiativeRolled(Event, frozen=True, tag="dystopie.initiative_rolled"):
    """A fight begins or, if one is running, these fighters slot into it."""

    fighters: tuple[Fighter, ...]

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        # The sort is stable, so a full tie goes to whoever was named first.
        everyone = (table.fight.order if table.fight else ()) + self.fighters
        order = tuple(
            sorted(everyone, key=lambda fighter: (-fighter.initiative, -fighter.velocity))
        )
        return replace(
            table,
            fight=replace(table.fight, order=order) if table.fight else Fight(order, order[0].who),
        )


class TurnPassed(Event, frozen=True, tag="dystopie.turn_passed"):
    who: CharacterId
    round: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        fight = table.running_fight()
        if self.round == fight.round:
            return replace(table, fight=replace(fight, turn=self.who))
        return replace(table, fight=Fight(fight.order, self.who, self.round), guards={})


class ActionTaken(Event, frozen=True, tag="dystopie.action_taken"):
    who: CharacterId
    action: ActionKind

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        left = table.running_fight().left_to(self.who)
        if self.action is ActionKind.SIMPLE:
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
        return replace(table, fight=replace(fight, order=order))


class FightEnded(Event, frozen=True, tag="dystopie.fight_ended"):
    rounds: int

    def apply(self, table: DystopieTable, entry: int) -> DystopieTable:
        return replace(table, fight=None, guards={})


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
        _pass_turn(decision)


class EndFight(Command, frozen=True, tag="dystopie.fight.end"):
    def decide(self, decision: DystopieDecision) -> None:
        decision.record(FightEnded(decision.table.running_fight().round))
        marks.close_fight(decision)


class Act(Command, frozen=True, tag="dystopie.act"):
    who: CharacterId
    action: ActionKind
    text: str

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return self.who == who

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        decision.table.character(self.who)
        check_text(self.text, field="text")
        scenes.take_part(decision, self.who)
        decision.record(Acted(self.who, self.action, self.text))
        take_action(decision, self.who, self.action)


class Surge(Command, frozen=True, tag="dystopie.surge"):
    """One point buys a further complex action this round."""

    who: CharacterId
    points: Points

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return self.who == who

    def decide(self, decision: DystopieDecision) -> None:
        decision.table.require_session()
        character = decision.table.character(self.who)
        if self.who not in decision.table.running_fight().fighters:
            raise Refusal(DystopieWhy.NOT_FIGHTING, name=character.name, field="who")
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
    decision.record(ActionTaken(who, action))


def warn_if_down(decision: DystopieDecision, who: CharacterId) -> None:
    if (character := decision.table.characters[who]).is_down:
        decision.warn(DystopieWhy.ACTS_WHILE_DOWN, name=character.name)


def end_any_fight(decision: DystopieDecision) -> None:
    if fight := decision.table.fight:
        decision.record(FightEnded(fight.round))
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
        _pass_turn(decision, leaving=who)
    decision.record(FighterLeft(who))


def _bystanders(table: DystopieTable) -> tuple[CharacterId, ...]:
    fighting = table.fight.fighters if table.fight else []
    return tuple(c.id for c in table.active if c.id in table.scene.cast and c.id not in fighting)


def _pass_turn(decision: DystopieDecision, leaving: CharacterId | None = None) -> None:
    """If all are down, nobody is passed over."""
    table = decision.table
    fight = table.running_fight()
    after = fight.fighters.index(fight.turn) + 1
    turns = [
        *(TurnPassed(who, fight.round) for who in fight.fighters[after:]),
        *(TurnPassed(who, fight.round + 1) for who in fight.fighters[:after] if who != leaving),
    ]
    standing = (turn for turn in turns if not table.characters[turn.who].is_down)
    decision.record(next(standing, turns[0]) if SKIP_FALLEN.on(table) else turns[0])
    if decision.table.running_fight().round > fight.round:
        marks.close_round(decision)
