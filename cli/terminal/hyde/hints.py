"""What to type after a refusal or a warning of Hyde 1888."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.hyde.emotions import Down, Up
from greffe.domain.hyde.notices import HydeWhy
from greffe.projections.text.language import N_, _

HINTS: Mapping[Enum, str] = {
    HydeWhy.IS_HYDE: N_("To end the form early, use: revert"),
    HydeWhy.NOT_HYDE: N_("See: status"),
    HydeWhy.TWO_DICE_DUE: N_("Type them like: --dice 3,4"),
    HydeWhy.THREE_DICE_DUE: N_("Type them like: --dice 3,4,5"),
    HydeWhy.VISION_IS_MENTAL: N_("Roll mental."),
    HydeWhy.AGAINST_ONESELF: N_("Name another after --vs."),
    HydeWhy.NOT_ON_SHEET: N_("Use: edit"),
    HydeWhy.NEVER_TRANSFORMED: N_("For another secret, use: note --secret"),
    HydeWhy.THREE_ACTS_WRITTEN: N_("For more, use: note --secret"),
    HydeWhy.NO_HIDDEN_ACT: N_("Write one with: hide"),
    HydeWhy.ADVERSARY_TRIGGER: N_("Leave out --trigger."),
    HydeWhy.PLAYER_RECURRING: N_("Add --npc."),
    HydeWhy.NO_TRIGGER: N_("Choose one with: edit WHO --trigger"),
    HydeWhy.WALK_ON: N_("Use: edit WHO --rank sbire"),
    HydeWhy.OUTSIDE_THE_RANK: N_("To keep them, leave out --rank."),
    HydeWhy.PARTIAL_COST: N_("Use: up WHO --why TEXT"),
    HydeWhy.MEMORY_EARNED: N_("Write it down with: note"),
    HydeWhy.ACTS_TO_WRITE: N_("Use: hide"),
}


def spelled(fix: Up | Down, name: str) -> str:
    if isinstance(fix, Up):
        return _("up {name} {n} --fixes {entry}", name=name, n=fix.steps, entry=fix.fixes)
    return _("down {name} {n} --fixes {entry}", name=name, n=fix.steps, entry=fix.fixes)
