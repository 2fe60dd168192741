"""The words of Hyde 1888."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.hyde.notices import HydeNoun, HydeWhy
from greffe.domain.hyde.sheet import Trait
from greffe.projections.hyde import labels
from greffe.projections.text.language import N_

TITLE = "Hyde 1888"

WORDS: Mapping[Enum, str] = {
    HydeWhy.IS_HYDE: N_("{name} is Hyde: the gauge stays at 8."),
    HydeWhy.NOT_HYDE: N_("{name} is not Hyde."),
    HydeWhy.ALREADY_PROLONGED: N_("{name} is already Hyde for a second scene, which is the most."),
    HydeWhy.JOKER_SPENT: N_(
        "{name} has spent the Joker of this scene (entry {entry}). It comes back with the next"
        " scene."
    ),
    HydeWhy.NO_TEST_YET: N_(
        "{name} has made no test in this scene. Roll first, then use the Joker."
    ),
    HydeWhy.JOKER_ON_CRITICAL: N_(
        "{name} had a critical success (entry {entry}), which no Joker can better. Keep it."
    ),
    HydeWhy.ONE_JOKER_DIE: N_("A Joker throws 1 die again, not {given}. Give one face."),
    HydeWhy.TWO_DICE_DUE: N_("This test takes 2 dice, not {given}."),
    HydeWhy.THREE_DICE_DUE: N_("This test takes 3 dice, not {given}, because of: {edges}."),
    HydeWhy.VISION_IS_MENTAL: N_("A vision of Jekyll calls for a Mental test."),
    HydeWhy.AGAINST_ONESELF: N_("{name} cannot be their own opponent."),
    HydeWhy.NOT_ON_SHEET: N_("{name} has no “{item}” on the sheet. Add it first."),
    HydeWhy.ALREADY_WORN_SO: N_("{name} already wore “{item}” that way."),
    HydeWhy.NEVER_TRANSFORMED: N_("{name} has never been Hyde, so has no act to hide."),
    HydeWhy.THREE_ACTS_WRITTEN: N_("{name} already has the 3 acts of this transformation."),
    HydeWhy.NO_HIDDEN_ACT: N_("{name} has no hidden act to reveal."),
    HydeWhy.ADVERSARY_TRIGGER: N_("An adversary has no gauge, so no trigger."),
    HydeWhy.PLAYER_RECURRING: N_("Only an adversary can be recurring."),
    HydeWhy.NO_RANK: N_("Traits that add up to less than 6 or more than 30 give no rank."),
    HydeWhy.WEAK_RECURRING: N_("A recurring adversary should be Guerrier at least (9 in traits)."),
    HydeWhy.NO_TRIGGER: N_("{name} has no trigger yet."),
    HydeWhy.WALK_ON: N_(
        "{name} is a walk-on, with no numbers to roll with or against. Give them traits or a rank."
    ),
    HydeWhy.NOT_A_WALK_ON: N_("Only an adversary with no traits can be a walk-on."),
    HydeWhy.OUTSIDE_THE_RANK: N_(
        "The traits of this rank add up to {sums}. Change them, or give no rank."
    ),
    HydeWhy.JOKER_IN_VAIN: N_("No face of that die could have bettered the outcome."),
    HydeWhy.OUT_OF_REACH: N_("No dice can reach {target}: the best total is {best}."),
    HydeWhy.PARTIAL_COST: N_("A partial success has a cost, often +1 Emotion."),
    HydeWhy.MEMORY_EARNED: N_("{name} earns a memory of Jekyll."),
    HydeWhy.VISION_SPENT: N_("A vision has already calmed someone in this scenario: no relief."),
    HydeWhy.MANY_TRANSFORMATIONS: N_(
        "That makes {count} transformations in this session. The rules advise one, or two at most."
    ),
    HydeWhy.HYDE_UNMOVED: N_("{name} is Hyde: the gauge stays at 8."),
    HydeWhy.ACTS_TO_WRITE: N_("{name}: hidden acts still to write: {count}."),
    HydeWhy.ACTS_FORGONE: N_(
        "{name}: acts of the last transformation that were never written: {count}."
    ),
    HydeWhy.TEST_AFTER_REVEAL: N_("{name} learns of it: this calls for a charged Mental test."),
    HydeNoun.TRAIT: N_("trait"),
    HydeNoun.TRIGGER: N_("trigger"),
    HydeNoun.GEAR: N_("piece of gear"),
    HydeNoun.ASSET: N_("talent, hobby or trade"),
    HydeNoun.BONUS: N_("Bonus"),
    HydeNoun.DIFFICULTY: N_("Difficulty"),
    HydeNoun.STEPS: N_("Steps"),
    HydeNoun.DIE: N_("Position of the die"),
    Trait.MENTAL: N_("Mental"),
    Trait.PHYSIQUE: N_("Physique"),
    Trait.SOCIAL: N_("Social"),
}

HOUSE_RULES: Mapping[str, str] = {
    "critical-failure-raises": N_("Any critical failure raises the gauge by 1."),
    "partial-raises": N_("A partial success raises the gauge by 1."),
    "rises-stack": N_("One result can raise the gauge for two causes at once."),
    "contagion-chains": N_("A transformation by contagion spreads in its turn."),
    "gauge-after-hyde": N_("Where the gauge stands when the Hyde form ends (0 to 7)."),
    "criticals-stand": N_("5 or less and 15 or more are critical, whatever the target."),
}


phrase = labels.edge
