"""Dystopie sheets: `add` and `edit`."""

from collections.abc import Collection, Iterable
from typing import Annotated

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.terminal.commands import characters
from greffe.cli.terminal.commands.characters import Casting, Count, Editing, Name, given, without
from greffe.cli.terminal.dystopie.points import PointOptions
from greffe.cli.terminal.dystopie.rolls import table_of
from greffe.cli.terminal.parsing.parameters import Who, all_scored, detailed, one_of, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import OptionGroup, Verbs
from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal
from greffe.domain.dystopie.notices import DystopieNoun
from greffe.domain.dystopie.sheet import DystopieSheet, Nature, UsualTest, WeaponKind
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()

_NATURES = {
    "humaine": Nature.HUMAN,
    "éveillée": Nature.EVEILLE,
    "awakened": Nature.EVEILLE,
    "transfigurée": Nature.TRANSFIGURE,
    "transfigured": Nature.TRANSFIGURE,
}
_WEAPON_KINDS = {"corps à corps": WeaponKind.MELEE}


class DystopieFields(OptionGroup, frozen=True, kw_only=True):
    physical: Annotated[
        list[str] | None,
        option("--physical", "NAME=N", N_("A physical characteristic, from 1 to 5.")),
    ] = None
    mental: Annotated[
        list[str] | None, option("--mental", "NAME=N", N_("A mental characteristic, from 1 to 5."))
    ] = None
    skill: Annotated[list[str] | None, option("--skill", "NAME=N", N_("A skill, from 2 to 9."))] = (
        None
    )
    velocity: Annotated[int | None, option("--velocity", "N", N_("Added to initiative."))] = None
    maximum: PointOptions
    nature: Annotated[
        str | None, option("--nature", "|".join(Nature), N_("The last two may spend Énergie."))
    ] = None
    implant: Annotated[
        list[str] | None, option("--implant", "TEXT", N_("Its bearer may spend Énergie."))
    ] = None
    weapon: Annotated[
        list[str] | None,
        option(
            "--weapon",
            "NAME=N",
            N_("A weapon and its damage, then its kind and test: 3,shooting,Agilité/Tir."),
        ),
    ] = None
    defence: Annotated[
        str | None,
        option(
            "--defence", "CHARACTERISTIC/SKILL", N_("The usual defence. Empty, it is taken off.")
        ),
    ] = None
    power: Annotated[list[str] | None, option("--power", "POWER", N_("A power of their own."))] = (
        None
    )
    gear: Annotated[
        list[str] | None, option("--gear", "TEXT", N_("Something that they carry."))
    ] = None
    armour: Annotated[
        int | None, option("--armour", "N", N_("Taken off the damage of each hit."))
    ] = None
    health: Annotated[
        int | None, option("--health", "N", N_("The damage at which greffe warns."))
    ] = None

    def onto(self, sheet: DystopieSheet, catalogue: Collection[str]) -> DystopieSheet:
        """A characteristic that is named on the other side moves there."""
        physical, mental = (
            all_scored(self.physical, "--physical"),
            all_scored(self.mental, "--mental"),
        )
        powers = (_spelled(power, catalogue) for power in self.power or ())
        sheet = replace(
            sheet,
            **given(velocity=self.velocity, armour=self.armour, health=self.health),
            physical=names.revised(without(sheet.physical, dict(mental)), physical),
            mental=names.revised(without(sheet.mental, dict(physical)), mental),
            skills=names.revised(sheet.skills, all_scored(self.skill, "--skill")),
            implants=_with(sheet.implants, self.implant or ()),
            gear=_with(sheet.gear, self.gear or ()),
            powers=_with(sheet.powers, powers),
            maximum=self.maximum.points(sheet.maximum),
            nature=sheet.nature
            if self.nature is None
            else one_of(self.nature, Nature, "--nature", _NATURES),
        )
        if self.defence is not None:
            defence = _usual(sheet, self.defence, "--defence") if self.defence else None
            sheet = replace(sheet, defence=defence)
        return _armed(sheet, self.weapon or [])


@verbs.recording(
    "add",
    N_("Add a character or an adversary. The points given are the maximum."),
    'add Vesna --physical "Agilité=3" --skill "Tir=6" --corpus 4 --weapon "Pistolet=3"',
)
def add(
    scope: Scope, name: Name, written: DystopieFields, cast: Casting, count: Count = None
) -> Order:
    sheet = written.onto(DystopieSheet(name), table_of(scope).powers)
    return characters.add(scope, sheet, cast, count)


@verbs.recording(
    "edit", N_("Add to a sheet, or change it."), 'edit kade --skill "Tir=7" --armour 1'
)
def edit(scope: Scope, who: Who, written: DystopieFields, cast: Casting, editing: Editing) -> Order:
    def revise(sheet: DystopieSheet) -> DystopieSheet:
        return written.onto(_without(sheet, editing.drop or []), table_of(scope).powers)

    return characters.edit(scope, who, cast, editing, revise)


def _spelled(power: str, catalogue: Collection[str]) -> str:
    """A sheet may list a power before it is defined."""
    return (
        names.pick(power, catalogue, DystopieNoun.POWER) if names.fit(power, catalogue) else power
    )


def _with(items: Iterable[str], more: Iterable[str]) -> tuple[str, ...]:
    return tuple(names.revised(dict.fromkeys(items), dict.fromkeys(more).items()))


def _armed(sheet: DystopieSheet, typed: list[str]) -> DystopieSheet:
    """A weapon that is given again keeps the kind and the test that are left out."""
    marked = list(map(detailed, typed))
    scores = all_scored([weapon for weapon, _details in marked], "--weapon")
    weapons = names.revised(sheet.weapons, scores)
    kinds, tests = dict(sheet.weapon_kinds), dict(sheet.weapon_tests)
    for (_weapon, details), (name, _damage) in zip(marked, scores, strict=True):
        for detail in filter(str.strip, details):
            weapon = names.pick(name, weapons, DystopieNoun.WEAPON)
            if "/" in detail:
                tests[weapon] = _usual(sheet, detail, "--weapon")
            else:
                kinds[weapon] = one_of(detail, WeaponKind, "--weapon", _WEAPON_KINDS)
    return replace(sheet, weapons=weapons, weapon_kinds=kinds, weapon_tests=tests)


def _usual(sheet: DystopieSheet, typed: str, option_name: str) -> UsualTest:
    """`Agilité/Tir`, or `Agilité/` untrained. A refusal names nothing: the sheet may be hidden."""
    characteristic, _slash, skill = map(str.strip, typed.partition("/"))
    try:
        return UsualTest(
            names.pick(characteristic, sheet.characteristics, DystopieNoun.CHARACTERISTIC),
            skill and names.pick(skill, sheet.skills, DystopieNoun.SKILL),
        )
    except Refusal:
        message = _(
            "In {option}, a test is a characteristic and a skill of the sheet, written like"
            " Agilité/Tir.",
            option=option_name,
        )
        raise UsageError(message) from None


def _without(sheet: DystopieSheet, typed: list[str]) -> DystopieSheet:
    gone = characters.dropped(
        typed,
        physical=sheet.physical,
        mental=sheet.mental,
        skill=sheet.skills,
        weapon=sheet.weapons,
        implant=sheet.implants,
        gear=sheet.gear,
        power=sheet.powers,
    )
    sheet = replace(
        sheet,
        physical=without(sheet.physical, gone["physical"]),
        mental=without(sheet.mental, gone["mental"]),
        skills=without(sheet.skills, gone["skill"]),
        weapons=without(sheet.weapons, gone["weapon"]),
        implants=tuple(without(dict.fromkeys(sheet.implants), gone["implant"])),
        gear=tuple(without(dict.fromkeys(sheet.gear), gone["gear"])),
        powers=tuple(without(dict.fromkeys(sheet.powers), gone["power"])),
        weapon_kinds=without(sheet.weapon_kinds, gone["weapon"]),
    )
    # A usual test goes with its weapon, its characteristic or its skill.
    tests = without(sheet.weapon_tests, gone["weapon"])
    return replace(
        sheet,
        weapon_tests={weapon: test for weapon, test in tests.items() if sheet.allows(test)},
        defence=sheet.defence if sheet.defence and sheet.allows(sheet.defence) else None,
    )
