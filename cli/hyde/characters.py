"""Hyde 1888 sheets: `add`, `edit` and `wear`."""

from typing import Annotated

from msgspec.structs import replace

from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import Who, all_scored, argument, flag, option, scored
from greffe.cli.grammar.texts import Order
from greffe.cli.grammar.verb import Options, Verbs
from greffe.cli.hyde import choices
from greffe.cli.verbs import characters
from greffe.cli.verbs.characters import Casting, Editing, Name, given
from greffe.domain.basics import names
from greffe.domain.hyde.gear import Wear
from greffe.domain.hyde.notices import HydeNoun
from greffe.domain.hyde.sheet import Gear, HydeSheet, Trait
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()

_TALENT_BONUS = 1


class Written(Options, frozen=True, kw_only=True):
    mental: Annotated[
        int | None, option("--mental", "N", N_("A trait. A new character needs all three."))
    ] = None
    physique: Annotated[int | None, option("--physique", "N", N_("A trait."))] = None
    social: Annotated[int | None, option("--social", "N", N_("A trait."))] = None
    trigger: Annotated[
        str | None, option("--trigger", "TRIGGER", N_("Haine, Amour, Rire, Peur or Honte."))
    ] = None
    gear: Annotated[
        list[str] | None,
        option(
            "--gear",
            "NAME=N",
            N_('Adds to Défense. "cape=1,mental=-1" has a penalty while visible.'),
        ),
    ] = None
    talent: Annotated[
        list[str] | None, option("--talent", "NAME=N", N_("A talent and its bonus, 1 if left out."))
    ] = None
    hobby: Annotated[
        list[str] | None,
        option("--hobby", "NAME[=N]", N_("Gives advantage, and any bonus written.")),
    ] = None
    trade: Annotated[str | None, option("--trade", "NAME", N_("Gives advantage."))] = None
    recurring: Annotated[
        bool | None, flag("--recurring/--not-recurring", N_("An adversary who will be back."))
    ] = None

    def onto(self, sheet: HydeSheet) -> HydeSheet:
        return replace(
            sheet,
            **given(mental=self.mental, physique=self.physique, social=self.social),
            **given(trade=self.trade, recurring=self.recurring),
            trigger=sheet.trigger if self.trigger is None else choices.trigger(self.trigger),
            gear=names.revised(sheet.gear, [_gear(typed, sheet) for typed in self.gear or ()]),
            talents=names.revised(
                sheet.talents, all_scored(self.talent, "--talent", _TALENT_BONUS)
            ),
            hobbies=names.revised(sheet.hobbies, all_scored(self.hobby, "--hobby", 0)),
        )


@verbs.recording(
    "add",
    N_("Add a character or an adversary."),
    N_('add Nell --mental 2 --physique 2 --social 3 --trigger Peur --talent "Locks=2"'),
)
def add(scope: Scope, name: Name, written: Written, cast: Casting) -> Order:
    if missing := [f"--{trait}" for trait in Trait if getattr(written, trait) is None]:
        raise UsageError(
            _("A new character needs all three traits. Add: {options}", options=", ".join(missing))
        )
    return characters.add(written.onto(HydeSheet(name, mental=0, physique=0, social=0)), cast)


@verbs.recording("edit", N_("Add to a sheet, or change it."), "edit theo --trigger Honte")
def edit(scope: Scope, who: Who, written: Written, cast: Casting, editing: Editing) -> Order:
    def revise(sheet: HydeSheet) -> HydeSheet:
        return written.onto(_without(sheet, editing.drop or []))

    return characters.edit(who, cast, editing, revise)


@verbs.recording(
    "wear",
    N_("Show or hide a piece of gear, such as Crispin's pèlerine."),
    "wear crispin pelerine --visible",
)
def wear(
    scope: Scope,
    who: Who,
    gear: Annotated[str, argument("GEAR")],
    visible: Annotated[
        bool | None, flag("--visible/--hidden", N_("How it is worn from now on."))
    ] = None,
) -> Order:
    if visible is None:
        raise UsageError(_("{parameter} is missing.", parameter="--visible | --hidden"))
    character = scope.character(who)
    return Wear(character.id, names.pick(gear, character.sheet.gear, HydeNoun.GEAR), visible)


def _gear(typed: str, sheet: HydeSheet) -> tuple[str, Gear]:
    """`cape=1,mental=-1`. A piece that is on the sheet keeps the effects that are not named."""
    name, equals, rest = typed.partition("=")
    bonus, *effects = rest.split(",")
    old = next(
        (item for known, item in sheet.gear.items() if names.fold(known) == names.fold(name)),
        Gear(),
    )
    name, defence = scored(name + equals + bonus, "--gear", old.defence)
    changes = {choices.trait(trait): value for trait, value in all_scored(effects, "--gear")}
    return name, Gear(
        defence, {trait: n for trait, n in (old.while_visible | changes).items() if n}
    )


def _without(sheet: HydeSheet, typed: list[str]) -> HydeSheet:
    trade = [sheet.trade] if sheet.trade else []
    gone = characters.dropped(
        typed, gear=sheet.gear, talent=sheet.talents, hobby=sheet.hobbies, trade=trade
    )
    return replace(
        sheet,
        gear=characters.without(sheet.gear, gone["gear"]),
        talents=characters.without(sheet.talents, gone["talent"]),
        hobbies=characters.without(sheet.hobbies, gone["hobby"]),
        trade="" if gone["trade"] else sheet.trade,
    )
