"""What a Dystopie player can use without a roll (a power, a drug, a surge), and its cost."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct

from greffe.cli.web.forms.model import Choice, Field, action, as_json, digest
from greffe.cli.web.forms.seat import label
from greffe.domain.basics.names import fold
from greffe.domain.dystopie.fights import SURGE_COST
from greffe.domain.dystopie.points import PHYSICAL
from greffe.domain.dystopie.powers import SERVING
from greffe.domain.dystopie.sheet import Reserve
from greffe.domain.dystopie.state import SUPERFICIAL_WOUND, DystopieCharacter, DystopieTable, Habit
from greffe.domain.dystopie.wounds import SHRUG_COST
from greffe.projections.dystopie import labels
from greffe.projections.text.language import _, plural


class Resource(Struct, frozen=True):
    """A power, a drug, a wound or a further action. `payments` are the ways to pay for it."""

    id: str
    icon: str
    name: str
    effect: str
    price: str
    button: str
    action: str
    payments: tuple[Choice, ...] = ()
    extras: tuple[Field, ...] = ()


def usable(character: DystopieCharacter, serving: Iterable[Reserve]) -> dict[Reserve, int]:
    open_ = (r for r in serving if r is not Reserve.ENERGIE or character.sheet.can_use_energie)
    return {reserve: left for reserve in open_ if (left := character.points.of(reserve))}


def surge(character: DystopieCharacter) -> Resource | None:
    payments = _payments(character, Reserve, SURGE_COST)
    if character.is_down or not payments:
        return None
    return Resource(
        id="surge",
        icon="zap",
        name=_("One more action"),
        effect="",
        price=_price(payments, SURGE_COST),
        button=_("Act again"),
        action=action("dystopie.surge", who=character.id),
        payments=payments,
    )


def wound(table: DystopieTable, character: DystopieCharacter) -> Iterator[Resource]:
    """The latest superficial one, which is the only one that a point can ignore."""
    most = SUPERFICIAL_WOUND.on(table)
    slight = [one.damage for one in character.wounds if not one.ignored and one.damage <= most]
    if slight and (payments := _payments(character, PHYSICAL, SHRUG_COST)):
        was = character.damage
        yield Resource(
            id="shrug",
            icon="bandage",
            name=_("Superficial wound"),
            effect=_("Damage goes from {was} to {left}", was=was, left=was - slight[-1]),
            price=_price(payments, SHRUG_COST),
            button=_("Ignore the wound"),
            action=action("dystopie.shrug", who=character.id),
            payments=payments,
        )


def powers(table: DystopieTable, character: DystopieCharacter) -> Iterator[Resource]:
    """Those that can be paid for: of the sheet or, where no sheet lists any, of the catalogue."""
    any_listed = any(other.sheet.powers for other in table.active)
    listed = set(map(fold, character.sheet.powers))
    for name, power in table.powers.items():
        is_known = fold(name) in listed or not any_listed
        if is_known and (payments := _payments(character, SERVING[power.kind], power.cost)):
            yield Resource(
                id=f"use-{digest(name)}",
                icon="sparkles",
                name=name,
                effect=_("Without a roll"),
                price=_price(payments, power.cost),
                button=_("Use it"),
                action=action("dystopie.use", who=character.id, power=name, points={}),
                payments=payments,
                extras=(label(),),
            )


def drugs(table: DystopieTable, character: DystopieCharacter) -> Iterator[Resource]:
    for name, drug in table.drugs.items():
        habit = character.habits.get(name, Habit())
        dose = habit.doses + 1
        if habit.addicted:
            price = ""
        elif dose >= drug.addiction:
            price = _("Brings addiction")
        else:
            price = _("Dose {dose} of {most}", dose=dose, most=drug.addiction)
        effects = (
            drug.extra and _("dice {n}", n=f"{drug.extra:+}"),
            drug.recovery and _("recovery {n}", n=f"{drug.recovery:+}"),
            plural("{n} scene", "{n} scenes", drug.scenes),
        )
        yield Resource(
            id=f"dose-{digest(name)}",
            icon="pill",
            name=name,
            effect=" · ".join(effect for effect in effects if effect),
            price=price,
            button=_("Take a dose"),
            action=action("dystopie.dose", who=character.id, drug=name),
        )


def _payments(
    character: DystopieCharacter, serving: Iterable[Reserve], cost: int
) -> tuple[Choice, ...]:
    """Every way to make up the cost, starting with the one that leans on the first reserve."""
    reserves = usable(character, serving)
    splits = product(*(range(min(left, cost), -1, -1) for left in reserves.values()))
    ways = (
        {reserve: part for reserve, part in zip(reserves, split, strict=True) if part}
        for split in splits
        if sum(split) == cost
    )
    return tuple(
        Choice(as_json(way), " + ".join(f"{n} {labels.RESERVES[r]}" for r, n in way.items()))
        for way in ways
    )


def _price(payments: tuple[Choice, ...], cost: int) -> str:
    return payments[0].label if len(payments) == 1 else plural("{n} point", "{n} points", cost)
