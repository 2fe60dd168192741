"""What to type after a refusal or a warning of Dystopie."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.dystopie.notices import DystopieWhy
from greffe.domain.dystopie.points import Restore
from greffe.domain.dystopie.wounds import Heal, Hurt
from greffe.projections.text.language import N_, _, as_typed

HINTS: Mapping[Enum, str] = {
    DystopieWhy.NOT_ON_SHEET: N_("Use: edit"),
    DystopieWhy.NOT_DEFINED: N_("Use: define"),
    DystopieWhy.WRONG_COST: N_("Pay with: {options}"),
    DystopieWhy.NO_POINTS_NAMED: N_("Add --spiritus, --corpus or --energie."),
    DystopieWhy.NO_FIGHT: N_("Start one with: fight WHO…"),
    DystopieWhy.NO_FIGHTERS: N_("To end a fight, use: fight --end"),
    DystopieWhy.NOT_FIGHTING: N_("Bring them in with: fight WHO"),
    DystopieWhy.ATTACKS_ONESELF: N_("For a mishap, use: wound"),
    DystopieWhy.NOT_ATTACKED: N_("See: log --rolls"),
    DystopieWhy.UNHURT: N_("See: sheet"),
    DystopieWhy.NO_SUPERFICIAL_WOUND: N_("A worse one takes: heal"),
    DystopieWhy.NOT_USING: N_("See: sheet"),
    DystopieWhy.NO_COMPLEX_ACTION: N_("Use: surge"),
    DystopieWhy.OUTSIDE_THE_FIGHT: N_("Add them with: fight"),
    DystopieWhy.REST_IN_FIGHT: N_("End it with: fight --end"),
    DystopieWhy.ENERGIE_UNUSABLE: N_("Add --nature eveille or transfigure, or an --implant."),
    DystopieWhy.NO_WEAPON_NAMED: N_("Amend it with --weapon."),
    DystopieWhy.TEST_OFF_SHEET: N_("Use: edit"),
    DystopieWhy.POWER_NOT_ON_SHEET: N_("Add it with: edit --power"),
}


def spelled(fix: Hurt | Heal | Restore, name: str) -> str:
    facts = {"name": name, "entry": fix.fixes}
    if isinstance(fix, Hurt):
        return _("wound {name} {n} --fixes {entry}", n=fix.damage, **facts)
    if isinstance(fix, Heal):
        return _("heal {name} {n} --fixes {entry}", n=fix.damage, **facts)
    points = " ".join(f"--{reserve} {n}" for reserve, n in fix.points.named.items())
    return _("restore {name} {points} --fixes {entry}", points=as_typed(points), **facts)
