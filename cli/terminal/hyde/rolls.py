"""Hyde 1888 dice: `roll` and `joker`."""

from typing import Annotated, Any

from msgspec.structs import asdict

from greffe.cli.terminal.hyde import choices
from greffe.cli.terminal.parsing.parameters import (
    Dice,
    Label,
    Who,
    argument,
    faces,
    flag,
    on_sheet,
    option,
)
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import OptionGroup, Verbs
from greffe.domain.hyde.joker import SpendJoker
from greffe.domain.hyde.notices import HydeNoun
from greffe.domain.hyde.rolls import RollTest
from greffe.projections.text.language import N_
from greffe.replays.application.scope import Scope

verbs = Verbs()

TraitName = Annotated[
    str, argument("TRAIT", N_("mental, physique or social; a first letter will do."))
]


class Circumstances(OptionGroup, frozen=True, kw_only=True):
    dd: Annotated[
        int | None,
        option("--dd", "N", N_("The difficulty. A bare number after the trait is the same.")),
    ] = None
    versus: Annotated[
        str | None, option("--vs", "WHO", N_("Against this character's Défense."))
    ] = None
    bonus: Annotated[int, option("--bonus -b", "N", N_("The GM's bonus or penalty."))] = 0
    using: Annotated[
        list[str] | None, option("--using -u", "ASSET", N_("A talent, hobby or trade that helps."))
    ] = None
    advantage: Annotated[bool, flag("--adv -a", N_("Advantage: the best two of three dice."))] = (
        False
    )
    disadvantage: Annotated[
        bool, flag("--dis", N_("Disadvantage: the worst two of three dice."))
    ] = False
    charged: Annotated[bool, flag("--charged -c", N_("Charged by the character's trigger."))] = (
        False
    )
    combat: Annotated[bool, flag("--combat", N_("A combat test."))] = False
    vision: Annotated[bool, flag("--vision", N_("Before a vision of Jekyll."))] = False


@verbs.recording(
    "roll",
    N_("Make a test. In short: ada m 9, or with physical dice, ada m 9 3,4."),
    N_('roll ada mental --dd 9 --charged --for "keep calm"'),
    number="--dd",
    rest="--vs",
    for_all=True,
)
def roll(
    scope: Scope,
    who: Who,
    trait: TraitName,
    test: Circumstances,
    dice: Dice = None,
    label: Label = "",
) -> RollTest:
    character = scope.character(who)
    named = choices.trait(trait)
    versus = None if test.versus is None else scope.who(test.versus)
    using = (on_sheet(name, character.sheet.assets, HydeNoun.ASSET) for name in test.using or ())
    terms: dict[str, Any] = asdict(test) | {"versus": versus, "using": tuple(using)}
    return RollTest(character.id, named, **terms, label=label, dice=faces(dice))


@verbs.recording(
    "joker",
    N_("Throw one die of a character's latest test again, for +2 on the gauge."),
    "joker ada --dice 6",
    number="--dice",
)
def joker(
    scope: Scope,
    who: Who,
    die: Annotated[
        int | None, option("--die", "1|2|3", N_("Which die, by position. The lowest if left out."))
    ] = None,
    dice: Annotated[
        str | None, option("--dice -d", "FACE", N_("The new face of a physical die."))
    ] = None,
) -> Order:
    return SpendJoker(scope.who(who), die, dice=faces(dice))
