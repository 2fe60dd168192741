"""Dystopie sheets: `add` and `edit`."""

from typing import Annotated

from msgspec.structs import replace

from greffe.cli.dystopie.points import PointOptions
from greffe.cli.grammar.parameters import Who, all_scored, one_of, option
from greffe.cli.grammar.texts import Order
from greffe.cli.grammar.verb import Options, Verbs
from greffe.cli.verbs import characters
from greffe.cli.verbs.characters import Casting, Count, Editing, Name, given, without
from greffe.domain.basics import names
from greffe.domain.dystopie.sheet import DystopieSheet, Nature
from greffe.projections.text.language import N_
from greffe.replays.application.scope import Scope

verbs = Verbs()

_NATURES = {**{nature.value: nature for nature in Nature}, "humain": Nature.HUMAN}


class Written(Options, frozen=True, kw_only=True):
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
        list[str] | None, option("--weapon", "NAME=N", N_("A weapon and its damage."))
    ] = None
    armour: Annotated[
        int | None, option("--armour", "N", N_("Taken off the damage of each hit."))
    ] = None
    health: Annotated[
        int | None, option("--health", "N", N_("The damage at which greffe warns."))
    ] = None

    def onto(self, sheet: DystopieSheet) -> DystopieSheet:
        """A characteristic that is named on the other side moves there."""
        physical, mental = (
            all_scored(self.physical, "--physical"),
            all_scored(self.mental, "--mental"),
        )
        implants = names.revised(
            dict.fromkeys(sheet.implants), dict.fromkeys(self.implant or ()).items()
        )
        return replace(
            sheet,
            **given(velocity=self.velocity, armour=self.armour, health=self.health),
            physical=names.revised(without(sheet.physical, dict(mental)), physical),
            mental=names.revised(without(sheet.mental, dict(physical)), mental),
            skills=names.revised(sheet.skills, all_scored(self.skill, "--skill")),
            weapons=names.revised(sheet.weapons, all_scored(self.weapon, "--weapon")),
            implants=tuple(implants),
            maximum=self.maximum.points(sheet.maximum),
            nature=sheet.nature
            if self.nature is None
            else one_of(self.nature, _NATURES, "--nature"),
        )


@verbs.recording(
    "add",
    N_("Add a character or an adversary. The points given are the maximum."),
    'add Vesna --physical "Agilité=3" --skill "Tir=6" --corpus 4 --weapon "Pistolet=3"',
)
def add(scope: Scope, name: Name, written: Written, cast: Casting, count: Count = None) -> Order:
    return characters.add(written.onto(DystopieSheet(name)), cast, count)


@verbs.recording(
    "edit", N_("Add to a sheet, or change it."), 'edit kade --skill "Tir=7" --armour 1'
)
def edit(scope: Scope, who: Who, written: Written, cast: Casting, editing: Editing) -> Order:
    def revise(sheet: DystopieSheet) -> DystopieSheet:
        return written.onto(_without(sheet, editing.drop or []))

    return characters.edit(who, cast, editing, revise)


def _without(sheet: DystopieSheet, typed: list[str]) -> DystopieSheet:
    gone = characters.dropped(
        typed,
        physical=sheet.physical,
        mental=sheet.mental,
        skill=sheet.skills,
        weapon=sheet.weapons,
        implant=sheet.implants,
    )
    return replace(
        sheet,
        physical=without(sheet.physical, gone["physical"]),
        mental=without(sheet.mental, gone["mental"]),
        skills=without(sheet.skills, gone["skill"]),
        weapons=without(sheet.weapons, gone["weapon"]),
        implants=tuple(without(dict.fromkeys(sheet.implants), gone["implant"])),
    )
