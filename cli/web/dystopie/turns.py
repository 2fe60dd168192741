"""What the board offers in a fighter's turn: weapons, targets, and defences that may still come."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from greffe.cli.web.dystopie.cards import is_sealed
from greffe.domain.character import CharacterId, Side
from greffe.domain.dystopie.fights import ActionKind, FightEnded, TurnPassed
from greffe.domain.dystopie.rolls import Attack, Attacked, Defend, Outcome
from greffe.domain.dystopie.sheet import UsualTest, WeaponKind
from greffe.domain.dystopie.state import DystopieCharacter, DystopieTable
from greffe.domain.log.entry import Entry
from greffe.projections.text.language import _, labelled, listing


class Weapon(Struct, frozen=True):
    """Bare hands have no name. With no `test`, the GM is asked for one."""

    name: str
    damage: int
    is_shot: bool
    test: UsualTest | None
    sealed: bool


class Target(Struct, frozen=True):
    id: CharacterId
    name: str
    is_likely: bool


class Turn(Struct, frozen=True):
    """`targets` has the standing enemies first, and `aim` is the one that starts chosen."""

    weapons: tuple[Weapon, ...]
    targets: tuple[Target, ...]
    aim: CharacterId
    caution: str


class Hit(Struct, frozen=True):
    """An attack that its target may still defend against."""

    entry: int
    damage: int
    test: UsualTest | None
    caution: str


def turn_of(table: DystopieTable, fighter: DystopieCharacter, lately: Sequence[Entry]) -> Turn:
    """`lately` has the latest entry first, here and below."""
    commands = (entry.command for entry in lately)
    attacks = [one for one in commands if isinstance(one, Attack) and one.who == fighter.id]
    targets = _targets(table, fighter)
    likely = [target.id for target in targets if target.is_likely]
    last = [attack.target for attack in attacks[:1] if attack.target in likely]
    aim = next(iter(last + likely), "")
    warning = caution(table, fighter, ActionKind.COMPLEX)
    return Turn(tuple(_weapons(fighter, attacks)), targets, aim, warning)


def caution(table: DystopieTable, fighter: DystopieCharacter, action: ActionKind) -> str:
    """What the rules will say of this action once it is taken, which is the GM's to allow."""
    fight, name = table.fight, fighter.name
    if fight is None or fighter.id not in fight.fighters:
        return ""
    left = fight.left_to(fighter.id)
    if action is ActionKind.SIMPLE:
        return "" if left.simple else _("{name} has no simple action left this round.", name=name)
    if not left.complex:
        return _("{name} has no complex action left this round.", name=name)
    return "" if fight.turn == fighter.id else _("It is not {name}'s turn.", name=name)


def still_choosing(table: DystopieTable) -> str:
    """Those whose choice to defend ends with the turn."""
    names = [one.name for one in table.players if one.open_attacks]
    return labelled(_("Still choosing"), listing(names)) if names else ""


def hits(table: DystopieTable, lately: Sequence[Entry]) -> dict[CharacterId, Hit]:
    """The rules say which a player may answer. The GM may answer this turn's for an adversary."""
    answered = {entry.command.against for entry in lately if isinstance(entry.command, Defend)}
    found: dict[CharacterId, Hit] = {}
    for entry in lately:
        if entry.entry < table.session_entry or entry.find(TurnPassed) or entry.find(FightEnded):
            break
        attack = entry.find(Attacked)
        if attack is None or attack.outcome is not Outcome.SUCCESS or entry.entry in answered:
            continue
        target = table.characters.get(attack.target)
        if target is None or not target.sheet.characteristics:
            continue
        if not target.is_player or entry.entry in target.open_attacks:
            warning = caution(table, target, ActionKind.SIMPLE)
            hit = Hit(entry.entry, attack.damage, target.usual_defence, warning)
            found.setdefault(target.id, hit)
    return found


def _weapons(fighter: DystopieCharacter, attacks: Sequence[Attack]) -> Iterator[Weapon]:
    """Each has its own test or else the last one used with it, if the sheet still allows that."""
    sheet = fighter.sheet
    for name, damage in (sheet.weapons or {"": 0}).items():
        used = (UsualTest(one.characteristic, one.skill) for one in attacks if one.weapon == name)
        tests = (sheet.weapon_tests.get(name), *used)
        test = next((test for test in tests if test and sheet.allows(test)), None)
        shown = [("weapons", name), ("skills", test.skill if test else "")]
        sealed = any(is_sealed(fighter, *place) for place in shown) if name else fighter.is_sealed
        is_shot = sheet.weapon_kinds.get(name) is WeaponKind.SHOOTING
        yield Weapon(name, damage, is_shot, test, sealed)


def _targets(table: DystopieTable, fighter: DystopieCharacter) -> tuple[Target, ...]:
    fighting = table.running_fight().fighters
    others = [
        one
        for one in table.active
        if one is not fighter and (one.id in fighting or table.scene_of(one.id))
    ]
    standing = [one for one in others if not one.is_down and one.id in fighting]
    enemies = [one for one in standing if is_with_party(one) != is_with_party(fighter)]
    near = [one for one in enemies if table.scene_of(one.id) is table.scene_of(fighter.id)]
    likely = {one.id for one in near or enemies}
    others.sort(key=lambda one: (one.id not in likely, one.is_down))
    return tuple(Target(one.id, one.name, one.id in likely) for one in others)


def is_with_party(character: DystopieCharacter) -> bool:
    return character.side in (Side.PARTY, Side.ALLY)
