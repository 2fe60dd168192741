"""Manoeuvres, powers and drugs: defining them, and using them."""

from collections.abc import Mapping
from typing import Annotated, cast

from msgspec.structs import asdict

from greffe.cli.reply import Reply
from greffe.cli.terminal.commands.characters import Name
from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dystopie.points import PointOptions
from greffe.cli.terminal.dystopie.rolls import power_named, table_of
from greffe.cli.terminal.parsing.parameters import Who, argument, on_sheet, one_of, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.dystopie.catalogue import DefineDrug, DefineManoeuvre, DefinePower
from greffe.domain.dystopie.drugs import Dose, Wean
from greffe.domain.dystopie.notices import DystopieNoun
from greffe.domain.dystopie.powers import UsePower
from greffe.domain.dystopie.state import (
    Drug,
    DystopieTable,
    Manoeuvre,
    ManoeuvreKind,
    Power,
    PowerKind,
)
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import Line
from greffe.replays.application.scope import Scope

verbs = Verbs()

Extra = Annotated[int, option("--extra", "N", N_("Dice that it adds or takes away."))]
Damage = Annotated[int, option("--damage", "N", N_("Damage that it adds or takes away."))]
DrugName = Annotated[str, argument("DRUG")]

_DOSES_TO_ADDICTION = 3


@verbs.recording(
    "define manoeuvre",
    N_("Put a manoeuvre in the catalogue."),
    'define manoeuvre "Tir visé" --kind shooting --extra -1 --damage 2',
)
def define_manoeuvre(
    scope: Scope,
    name: Name,
    kind: Annotated[str, option("--kind", "|".join(ManoeuvreKind), N_("Its kind."))],
    extra: Extra = 0,
    damage: Damage = 0,
) -> Order:
    chosen = one_of(kind, ManoeuvreKind, "--kind", {"corps à corps": ManoeuvreKind.MELEE})
    return DefineManoeuvre(name, Manoeuvre(chosen, extra, damage))


@verbs.recording(
    "define power",
    N_("Put a power in the catalogue."),
    "define power Lecture --kind psyconscience --cost 2",
)
def define_power(
    scope: Scope,
    name: Name,
    kind: Annotated[str, option("--kind", "|".join(PowerKind), N_("Its kind."))],
    cost: Annotated[int, option("--cost", "N", N_("The points that it takes."))],
    extra: Extra = 0,
    damage: Damage = 0,
) -> Order:
    chosen = one_of(kind, PowerKind, "--kind", {"cybernétique": PowerKind.CYBER})
    return DefinePower(name, Power(chosen, cost, extra, damage))


@verbs.recording(
    "define drug", N_("Put a drug in the catalogue."), "define drug Flash --extra 1 --scenes 2"
)
def define_drug(
    scope: Scope,
    name: Name,
    extra: Extra = 0,
    recovery: Annotated[
        int, option("--recovery", "N", N_("Points that it adds to each step of rest."))
    ] = 0,
    scenes: Annotated[
        int, option("--scenes", "N", N_("How many scenes a dose lasts; 1 if left out."))
    ] = 1,
    addiction: Annotated[
        int, option("--addiction", "N", N_("The dose at which it takes hold; 3 if left out."))
    ] = _DOSES_TO_ADDICTION,
) -> Order:
    return DefineDrug(name, Drug(extra, recovery, scenes, addiction))


@verbs.reading("catalogue", N_("List the manoeuvres, powers and drugs."), "catalogue")
def catalogue(context: Context) -> Reply:
    table = cast(DystopieTable, context.view().table)
    shelves: dict[str, Mapping[str, Manoeuvre | Power | Drug]] = {
        "manoeuvres": table.manoeuvres,
        "powers": table.powers,
        "drugs": table.drugs,
    }
    keys = {
        shelf: [{"name": name, **asdict(item)} for name, item in items.items()]
        for shelf, items in shelves.items()
    }
    lines = [Line(describe(*item)) for items in shelves.values() for item in items.items()]
    return Reply(keys, lines or [Line(_("The catalogue is empty. See: define --help"))])


@verbs.recording(
    "use", N_("Use a power, and pay its cost."), "use nyx lecture --spiritus 1 --energie 1"
)
def use(
    scope: Scope,
    who: Who,
    power: Annotated[str, argument("POWER")],
    spent: PointOptions,
    label: Annotated[str, option("--for -p", "TEXT", N_("What the power is used for."))] = "",
) -> Order:
    return UsePower(scope.who(who), power_named(scope, power), spent.points(), label)


@verbs.recording("dose", N_("Take a dose of a drug."), "dose kade flash")
def dose(scope: Scope, who: Who, drug: DrugName) -> Order:
    return Dose(scope.who(who), on_sheet(drug, table_of(scope).drugs, DystopieNoun.DRUG))


@verbs.recording(
    "wean", N_("End an addiction, and start the count of doses again."), "wean kade flash"
)
def wean(scope: Scope, who: Who, drug: DrugName) -> Order:
    return Wean(scope.who(who), on_sheet(drug, table_of(scope).drugs, DystopieNoun.DRUG))
