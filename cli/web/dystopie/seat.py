"""A Dystopie player's controls."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from greffe.cli.web.forms.model import (
    Choice,
    Control,
    Field,
    Form,
    action,
    as_json,
    cast,
    fields,
    named,
)
from greffe.cli.web.forms.seat import label, physical_dice
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.domain.basics.names import fold
from greffe.domain.dystopie.fights import SIDES, ActionKind
from greffe.domain.dystopie.points import PHYSICAL
from greffe.domain.dystopie.sheet import Reserve
from greffe.domain.dystopie.state import SUPERFICIAL_WOUND, DystopieCharacter, DystopieTable
from greffe.projections.dystopie import labels
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _


def answer(table: DystopieTable, character: DystopieCharacter) -> tuple[Field, ...]:
    return (*points(character, folded=False), _power(table, character), physical_dice(SIDES))


def forms(table: DystopieTable, character: DystopieCharacter) -> Iterator[Form]:
    fight = table.fight
    fighting = fight is not None and character.id in fight.fighters
    my_turn = fight is not None and fight.turn == character.id
    if my_turn:
        seen = stamp(table, "fight", "turn")
        yield Form("next", action("dystopie.next"), _("End my turn"), seen=seen)
    if not fighting:
        yield replace(roll(table, character), open=True)
    if assault := attack(table, character):
        yield replace(assault, open=my_turn and _has_foe(table, character))
    yield defend(table, character)
    if fighting:
        yield roll(table, character)
        yield _act(character)
        yield from _for_one_point(character, "surge", _("One more action, for a point"), Reserve)
    most = SUPERFICIAL_WOUND.on(table)
    if any(not wound.ignored and wound.damage <= most for wound in character.wounds):
        yield from _for_one_point(character, "shrug", _("Ignore a wound, for a point"), PHYSICAL)
    if powers := _powers(table, character):
        power = Field(Control.ONE, "power", _("Power"), powers, required=True)
        blanks = (power, *points(character), label())
        yield Form("use", _own("use", character, points={}), _("Use a power"), blanks, _("Use it"))
    if table.drugs:
        drug = Field(Control.ONE, "drug", _("Drug"), named(table.drugs), required=True)
        yield Form("dose", _own("dose", character), _("Take a dose"), (drug,), _("Take it"))


def roll(table: DystopieTable, character: DystopieCharacter) -> Form:
    blanks = fields(*_test(table, character), _power(table, character))
    return Form(
        "roll",
        _own("roll", character),
        _("A roll of your own"),
        blanks,
        _("Roll"),
    )


def attack(table: DystopieTable, character: DystopieCharacter) -> Form | None:
    if not (others := _targets(table, character)):
        return None
    weapons = character.sheet.weapons
    others.sort(key=lambda other: other.is_player == character.is_player)
    blanks = fields(
        Field(Control.ONE, "target", _("Target"), cast(others), required=True),
        Field(
            Control.ONE, "weapon", _("Weapon"), _scored(weapons.items()), next(iter(weapons), "")
        ),
        *_test(table, character),
        _power(table, character),
    )
    return Form("attack", _own("attack", character), _("Attack"), blanks, _("Roll"))


def defend(table: DystopieTable, character: DystopieCharacter) -> Form:
    blanks = fields(*_test(table, character))
    return Form("defend", _own("defend", character), _("Defend"), blanks, _("Roll"))


def abilities(character: DystopieCharacter) -> tuple[Field, ...]:
    sheet = character.sheet
    scores = _scored(sheet.characteristics.items())
    return fields(
        Field(Control.ONE, "characteristic", _("Characteristic"), scores, required=True),
        Field(Control.ONE, "skill", _("Skill"), _scored(sheet.skills.items())),
    )


def points(character: DystopieCharacter, *, folded: bool = True) -> Iterator[Field]:
    for reserve, left in _usable(character, Reserve).items():
        path, name = f"points.{reserve}", labels.RESERVES[reserve]
        yield Field(Control.NUMBER, path, name, type="integer", most=left, folded=folded)


def _own(name: str, character: DystopieCharacter, **fixed: object) -> str:
    return action(f"dystopie.{name}", who=character.id, **fixed)


def _targets(table: DystopieTable, character: DystopieCharacter) -> list[DystopieCharacter]:
    scene = table.scene_of(character.id) or table.scene
    near = (table.characters[who] for who in (table.fight.fighters if table.fight else scene.cast))
    return [other for other in near if other is not character and not other.is_down]


def _has_foe(table: DystopieTable, character: DystopieCharacter) -> bool:
    """Once the last adversary has fallen, the page must not invite a blow at a companion."""
    return any(not other.is_player for other in _targets(table, character))


def _test(table: DystopieTable, character: DystopieCharacter) -> tuple[Field, ...]:
    manoeuvres = named(table.manoeuvres)
    return (
        *abilities(character),
        *points(character),
        Field(Control.MENU, "manoeuvre", _("Manoeuvre"), manoeuvres, folded=True),
        label(),
        physical_dice(SIDES),
    )


def _act(character: DystopieCharacter) -> Form:
    kinds = (Choice(ActionKind.SIMPLE, _("Simple")), Choice(ActionKind.COMPLEX, _("Complex")))
    blanks = (
        Field(Control.ONE, "action", _("Action"), kinds, required=True),
        Field(Control.TEXT, "text", _("Text"), most=SEAT_TEXT_LENGTH, required=True),
    )
    return Form(
        "act",
        _own("act", character),
        _("An action without a roll"),
        blanks,
        _("Send"),
    )


def _for_one_point(
    character: DystopieCharacter, name: str, title: str, serving: Iterable[Reserve]
) -> Iterator[Form]:
    if usable := _usable(character, serving):
        choices = tuple(Choice(as_json({one: 1}), labels.RESERVES[one]) for one in usable)
        reserve = Field(Control.ONE, "points", _("Reserve"), choices, type="json", required=True)
        yield Form(name, _own(name, character), title, (reserve,), _("Spend it"))


def _usable(character: DystopieCharacter, serving: Iterable[Reserve]) -> dict[Reserve, int]:
    open_ = (r for r in serving if r is not Reserve.ENERGIE or character.sheet.can_use_energie)
    return {reserve: left for reserve in open_ if (left := character.points.of(reserve))}


def _power(table: DystopieTable, character: DystopieCharacter) -> Field:
    return Field(Control.MENU, "power", _("Power"), _powers(table, character), folded=True)


def _powers(table: DystopieTable, character: DystopieCharacter) -> tuple[Choice, ...]:
    """Those on the sheet or, where no sheet lists any, the whole catalogue."""
    any_listed = any(other.sheet.powers for other in table.active)
    own = set(map(fold, character.sheet.powers))
    return tuple(
        Choice(name, _("{power} (cost {cost})", power=name, cost=power.cost))
        for name, power in table.powers.items()
        if fold(name) in own or not any_listed
    )


def _scored(scores: Iterable[tuple[str, int]]) -> tuple[Choice, ...]:
    return tuple(Choice(name, f"{name} {score}") for name, score in scores)
