"""Hyde 1888 sheets: `add`, `edit` and `wear`."""

from typing import Annotated

from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.terminal.commands import characters
from greffe.cli.terminal.commands.characters import Casting, Count, Editing, Name, given
from greffe.cli.terminal.hyde import choices
from greffe.cli.terminal.parsing.parameters import (
    Who,
    all_scored,
    argument,
    detailed,
    flag,
    one_of,
    option,
    scored,
)
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import OptionGroup, Verbs
from greffe.domain.basics import names
from greffe.domain.hyde.gear import Wear
from greffe.domain.hyde.notices import HydeNoun
from greffe.domain.hyde.sheet import Gear, HydeSheet, Rank, Trait, traits_for
from greffe.projections.text.language import N_, _
from greffe.replays.application.scope import Scope

verbs = Verbs()

_TALENT_BONUS = 1


class HydeFields(OptionGroup, frozen=True, kw_only=True):
    mental: Annotated[
        int | None, option("--mental", "N", N_("A trait. A new character needs all three."))
    ] = None
    physique: Annotated[int | None, option("--physique", "N", N_("A trait."))] = None
    social: Annotated[int | None, option("--social", "N", N_("A trait."))] = None
    rank: Annotated[
        str | None,
        option("--rank", "|".join(Rank), N_("Gives an adversary traits that add up to this rank.")),
    ] = None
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
        traits = self._traits(sheet)
        return replace(
            sheet,
            **{trait.value: score for trait, score in traits.items()},
            walk_on=sheet.walk_on and not traits,
            **given(trade=self.trade, recurring=self.recurring),
            trigger=sheet.trigger if self.trigger is None else choices.trigger(self.trigger),
            gear=names.revised(sheet.gear, [_gear(typed, sheet) for typed in self.gear or ()]),
            talents=names.revised(
                sheet.talents, all_scored(self.talent, "--talent", _TALENT_BONUS)
            ),
            hobbies=names.revised(sheet.hobbies, all_scored(self.hobby, "--hobby", 0)),
        )

    def _traits(self, sheet: HydeSheet) -> dict[Trait, int]:
        """Those that change. A sheet that has none takes all three, unless it stays a walk-on."""
        traits = {trait: n for trait in Trait if (n := getattr(self, trait)) is not None}
        if self.rank is not None:
            if not sheet.npc:
                raise UsageError(_("Only an adversary has a rank. Leave out --rank."))
            return traits_for(one_of(self.rank, Rank, "--rank"), traits)
        missing = ", ".join(f"--{trait}" for trait in Trait if trait not in traits)
        if sheet.walk_on and missing and (traits or not sheet.npc):
            raise UsageError(
                _("A new character needs all three traits. Add: {options}", options=missing)
            )
        return traits


@verbs.recording(
    "add",
    N_("Add a character or an adversary."),
    N_('add Nell --mental 2 --physique 2 --social 3 --trigger Peur --talent "Locks=2"'),
)
def add(scope: Scope, name: Name, written: HydeFields, cast: Casting, count: Count = None) -> Order:
    blank = HydeSheet(name, npc=cast.npc, mental=0, physique=0, social=0, walk_on=True)
    return characters.add(scope, written.onto(blank), cast, count)


@verbs.recording("edit", N_("Add to a sheet, or change it."), "edit theo --trigger Honte")
def edit(scope: Scope, who: Who, written: HydeFields, cast: Casting, editing: Editing) -> Order:
    def revise(sheet: HydeSheet) -> HydeSheet:
        return written.onto(_without(sheet, editing.drop or []))

    return characters.edit(scope, who, cast, editing, revise)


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
    piece, effects = detailed(typed, choices.TRAITS)
    name, _bonus = scored(piece, "--gear", 0)
    old = next(
        (item for known, item in sheet.gear.items() if names.fold(known) == names.fold(name)),
        Gear(),
    )
    name, defence = scored(piece, "--gear", old.defence)
    changes = {choices.trait(trait): n for trait, n in all_scored(effects, "--gear", signed=True)}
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
