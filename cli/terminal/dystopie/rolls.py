"""Dystopie dice: `roll`, `attack` and `defend`."""

from typing import Annotated, Any, Self, cast

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dystopie.points import PointOptions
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
from greffe.domain.dystopie.notices import DystopieNoun
from greffe.domain.dystopie.rolls import Attack, Defend, RollTest
from greffe.domain.dystopie.sheet import UsualTest
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()

Need = Annotated[
    int, option("--need -n", "N", N_("Successes needed, from 1 to 5. A bare number is the same."))
]
Power = Annotated[
    str | None,
    option("--power", "POWER", N_("A power used in the same action. Its cost buys no dice.")),
]


class TestOptions(OptionGroup, frozen=True, kw_only=True):
    """What the GM may fix before the player has a say."""

    characteristic: Annotated[str, argument("CHARACTERISTIC")]
    skill: Annotated[str | None, argument("SKILL")] = None
    edge: Annotated[
        bool, flag("--edge -e", N_("The die for good roleplay or a good position."))
    ] = False
    extra: Annotated[int, option("--extra -x", "N", N_("Dice that the GM adds or takes away."))] = 0
    manoeuvre: Annotated[
        str | None, option("--manoeuvre -m", "MANOEUVRE", N_("One from the catalogue."))
    ] = None
    label: Label = ""

    def by(self, scope: Scope, who: str) -> dict[str, Any]:
        """The fields that a test, an attack and a defence share."""
        table = table_of(scope)
        character = table.named(who)
        sheet = character.sheet
        return {
            "who": character.id,
            "characteristic": on_sheet(
                self.characteristic, sheet.characteristics, DystopieNoun.CHARACTERISTIC
            ),
            "skill": on_sheet(self.skill, sheet.skills, DystopieNoun.SKILL),
            "edge": self.edge,
            "extra": self.extra,
            "manoeuvre": on_sheet(self.manoeuvre, table.manoeuvres, DystopieNoun.MANOEUVRE),
            "label": self.label,
        }


class ThrownTest(TestOptions, frozen=True, kw_only=True):
    spent: PointOptions
    dice: Dice = None

    def by(self, scope: Scope, who: str) -> dict[str, Any]:
        return super().by(scope, who) | {"points": self.spent.points(), "dice": faces(self.dice)}


class FightTest(ThrownTest, frozen=True, kw_only=True):
    characteristic: Annotated[
        str, argument("CHARACTERISTIC", N_("Left out, the test is the one on the sheet."))
    ] = ""

    def unless_named(self, usual: UsualTest | None) -> Self:
        if self.characteristic:
            return self
        if usual is None:
            raise UsageError(
                _("The sheet has no test for this. Name a characteristic, and perhaps a skill.")
            )
        return replace(self, characteristic=usual.characteristic, skill=usual.skill or None)


@verbs.recording(
    "roll",
    N_("Make a test. In short: kade agi tir 2, or with physical dice, kade agi tir 2 1,6,7."),
    "roll kade agilite tir --need 2 --edge --corpus 1",
    number="--need",
    for_all=True,
)
def roll(scope: Scope, who: Who, test: ThrownTest, need: Need = 1, power: Power = None) -> Order:
    return RollTest(**test.by(scope, who), need=need, power=power_named(scope, power))


@verbs.recording(
    "attack",
    N_("Attack: a hit deals its margin and the weapon's damage."),
    "attack kade milicien agilite tir --weapon pistolet",
    number="--need",
)
def attack(
    scope: Scope,
    who: Who,
    target: Annotated[str, argument("TARGET")],
    test: FightTest,
    weapon: Annotated[
        str | None, option("--weapon -w", "WEAPON", N_("One on the sheet. Bare hands if left out."))
    ] = None,
    need: Need = 1,
    power: Power = None,
) -> Order:
    sheet = scope.character(who).sheet
    wielded = on_sheet(weapon, sheet.weapons, DystopieNoun.WEAPON)
    return Attack(
        **test.unless_named(sheet.weapon_tests.get(wielded)).by(scope, who),
        target=scope.who(target),
        weapon=wielded,
        need=need,
        power=power_named(scope, power),
    )


@verbs.recording(
    "defend",
    N_("Defend: the successes add to the need of the next attack this round."),
    "defend kade agilite esquive",
)
def defend(
    scope: Scope,
    who: Who,
    test: FightTest,
    against: Annotated[
        int | None,
        option(
            "--against", "N", N_("An attack already rolled, which is decided again with its dice.")
        ),
    ] = None,
) -> Order:
    usual = scope.character(who).sheet.defence
    return Defend(**test.unless_named(usual).by(scope, who), against=against)


def power_named(scope: Scope, typed: str | None) -> str:
    return on_sheet(typed, table_of(scope).powers, DystopieNoun.POWER)


def table_of(scope: Scope) -> DystopieTable:
    return cast(DystopieTable, scope.table)
