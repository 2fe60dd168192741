"""What the board shows of one character. All of it can be hashed, so that few are redrawn."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from greffe.cli.web.forms.gm import opening
from greffe.cli.web.forms.model import Shortcut
from greffe.cli.web.pages.gm.board import Person, person
from greffe.domain.basics.names import fold
from greffe.domain.character import Side
from greffe.domain.dystopie.points import MENTAL, PHYSICAL
from greffe.domain.dystopie.sheet import Reserve
from greffe.domain.dystopie.state import SUPERFICIAL_WOUND, DystopieCharacter, DystopieTable
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.dystopie.sheets import states
from greffe.replays.application.view import View


class Score(Struct, frozen=True):
    name: str
    value: int
    sealed: bool = False


class Stock(Struct, frozen=True):
    """A reserve. Its points buy dice for the characteristics that it `serves`."""

    key: str
    name: str
    left: int
    top: int
    usable: int
    serves: tuple[str, ...]
    sealed: bool


class Abilities(Struct, frozen=True):
    """What a character's pools may be made of. A power's value is its cost."""

    characteristics: tuple[Score, ...]
    skills: tuple[Score, ...]
    weapons: tuple[Score, ...]
    powers: tuple[Score, ...]
    manoeuvres: tuple[str, ...]
    stocks: tuple[Stock, ...]
    sealed: bool


class Card(Struct, frozen=True):
    """`shrugs` are the reserves that could pay to ignore a wound now."""

    person: Person
    side: Side | None
    abilities: Abilities
    damage: int
    health: int | None
    health_sealed: bool
    is_down: bool
    states: tuple[str, ...]
    drugs: tuple[str, ...]
    shrugs: tuple[Stock, ...]
    rarer: tuple[Shortcut, ...]
    in_session: bool


def card_of(view: View, table: DystopieTable, character: DystopieCharacter) -> Card:
    abilities = _abilities(table, character)
    most = SUPERFICIAL_WOUND.on(table)
    is_grazed = any(not wound.ignored and wound.damage <= most for wound in character.wounds)
    return Card(
        person(view, character),
        character.side,
        abilities,
        character.damage,
        character.sheet.health,
        is_sealed(character, "health"),
        character.is_down,
        tuple(states(table, character)),
        tuple(table.drugs),
        tuple(one for one in abilities.stocks if is_grazed and one.usable and one.key in PHYSICAL),
        tuple(_rarer(table, character)),
        table.in_session,
    )


def is_sealed(character: DystopieCharacter, field: str, name: str = "") -> bool:
    """Whether players have yet to learn a fixed field, or the item of that name in a list."""
    sealing = character.sealing
    if sealing is None or not character.is_sealed or not (name or field in sealing.fixed):
        return False
    return all(value.place != (field, name) for value in sealing.opened.values())


def _abilities(table: DystopieTable, character: DystopieCharacter) -> Abilities:
    def scores(field: str, held: Mapping[str, int]) -> tuple[Score, ...]:
        return tuple(Score(name, n, is_sealed(character, field, name)) for name, n in held.items())

    sheet = character.sheet
    any_listed = any(other.sheet.powers for other in table.active)
    own = set(map(fold, sheet.powers))
    costs = {n: power.cost for n, power in table.powers.items() if fold(n) in own or not any_listed}
    return Abilities(
        scores("physical", sheet.physical) + scores("mental", sheet.mental),
        scores("skills", sheet.skills),
        scores("weapons", sheet.weapons),
        scores("powers", costs),
        tuple(table.manoeuvres),
        tuple(_stock(character, reserve) for reserve in sheet.maximum.named),
        character.is_sealed,
    )


def _stock(character: DystopieCharacter, reserve: Reserve) -> Stock:
    sheet, left = character.sheet, character.points.of(reserve)
    return Stock(
        reserve.value,
        RESERVES[reserve],
        left,
        sheet.maximum.of(reserve),
        left if reserve is not Reserve.ENERGIE or sheet.can_use_energie else 0,
        (
            *(sheet.physical if reserve in PHYSICAL else ()),
            *(sheet.mental if reserve in MENTAL else ()),
        ),
        is_sealed(character, reserve.field),
    )


def _rarer(table: DystopieTable, character: DystopieCharacter) -> Iterator[Shortcut]:
    if not table.in_session or not character.sheet.characteristics:
        return
    fight = table.fight
    if fight is None or fight.turn != character.id:
        yield opening(table.game, "dystopie.attack", who=character.id)
    if fight:
        yield opening(table.game, "dystopie.defend", who=character.id)
        yield opening(table.game, "dystopie.act", who=character.id)
