"""The words of Dystopie."""

from collections.abc import Mapping
from enum import Enum

from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.dystopie.sheet import Reserve
from greffe.projections.dystopie import labels
from greffe.projections.text.language import N_

TITLE = "Dystopie"

WORDS: Mapping[Enum, str] = {
    DystopieWhy.NOT_ON_SHEET: N_("{name} has no “{item}” on the sheet. Add it first."),
    DystopieWhy.NOT_DEFINED: N_("“{item}” is not in the catalogue. Add it first."),
    DystopieWhy.NOT_ENOUGH_POINTS: N_(
        "{name} has {left} {reserve} left, not {amount}. Spend fewer; points come back with rest."
    ),
    DystopieWhy.WRONG_RESERVE: N_("{reserve} cannot pay for this. Spend from: {serving}."),
    DystopieWhy.ENERGIE_CLOSED: N_(
        "{name} cannot spend Énergie, which is for an Éveillé, a Transfiguré or a bearer of"
        " implants. Spend other points."
    ),
    DystopieWhy.POWER_TOO_DEAR: N_(
        "This power costs {cost}, and {name} has {left} left ({serving}). Points come back with"
        " rest."
    ),
    DystopieWhy.WRONG_COST: N_("The cost in points is {cost}, not {given}."),
    DystopieWhy.NO_POINTS_NAMED: N_("No points are named. Give at least one."),
    DystopieWhy.POOL_SIZE: N_("Dice due: {due}, not {given} ({pool}). Give one face for each die."),
    DystopieWhy.ONE_DIE_EACH: N_("Dice due: {due}, not {given}. Give one for each fighter named."),
    DystopieWhy.NO_FIGHT: N_("No fight is running."),
    DystopieWhy.NO_FIGHTERS: N_("The scene has nobody to bring into a fight. Name the fighters."),
    DystopieWhy.ALREADY_FIGHTING: N_("{name} is already in the fight. Name only the latecomers."),
    DystopieWhy.NOT_FIGHTING: N_("{name} is not in the fight."),
    DystopieWhy.SAME_PLACE: N_("This would leave {name} at the same place in the order."),
    DystopieWhy.ATTACKS_ONESELF: N_("{name} cannot be their own target."),
    DystopieWhy.NOT_ATTACKED: N_("Entry {entry} is no attack on {name}."),
    DystopieWhy.UNHURT: N_("{name} has no wound to heal."),
    DystopieWhy.NO_SUPERFICIAL_WOUND: N_(
        "{name} has no superficial wound ({most} or less) to ignore."
    ),
    DystopieWhy.NOT_USING: N_("{name} has taken no “{item}” to be weaned from."),
    DystopieWhy.POOL_UNDER_NEED: N_("A pool of {size} cannot give the {need} successes needed."),
    DystopieWhy.OUT_OF_TURN: N_("{name} acts out of turn: it is {turn} to play."),
    DystopieWhy.NO_SIMPLE_ACTION: N_("{name} had no simple action left this round."),
    DystopieWhy.NO_COMPLEX_ACTION: N_(
        "{name} had no complex action left this round. One point buys another."
    ),
    DystopieWhy.OUTSIDE_THE_FIGHT: N_("{name} is not in the fight's order."),
    DystopieWhy.HEALTH_REACHED: N_("{name} is down: damage {damage}, health {health}."),
    DystopieWhy.REST_IN_FIGHT: N_("A fight is still running."),
    DystopieWhy.ENERGIE_UNUSABLE: N_(
        "This Énergie can be spent only by an Éveillé, a Transfiguré or a bearer of implants."
    ),
    DystopieWhy.POINTS_OVER_MAXIMUM: N_("{name} regains no point beyond the maximum."),
    DystopieWhy.ACTS_WHILE_DOWN: N_("{name} is down, and acts all the same."),
    DystopieWhy.NO_WEAPON_NAMED: N_(
        "{name} attacks bare-handed. For a weapon ({weapons}), correct the attack."
    ),
    DystopieWhy.OTHER_WEAPON_KIND: N_(
        "“{manoeuvre}” is for another kind of weapon than “{weapon}”."
    ),
    DystopieWhy.POWER_NOT_ON_SHEET: N_("{name} has no power “{item}” on the sheet."),
    DystopieWhy.TEST_OFF_SHEET: N_(
        "A weapon's test or the usual defence names something that is not on the sheet."
    ),
    DystopieNoun.CHARACTERISTIC: N_("characteristic"),
    DystopieNoun.SKILL: N_("skill"),
    DystopieNoun.WEAPON: N_("weapon"),
    DystopieNoun.MANOEUVRE: N_("manoeuvre"),
    DystopieNoun.POWER: N_("power"),
    DystopieNoun.DRUG: N_("drug"),
    DystopieNoun.VELOCITY: N_("Vélocité"),
    DystopieNoun.ARMOUR: N_("Armour"),
    DystopieNoun.HEALTH: N_("Health"),
    DystopieNoun.NEED: N_("Successes needed"),
    DystopieNoun.EXTRA: N_("Extra dice"),
    DystopieNoun.DAMAGE: N_("Damage"),
    DystopieNoun.COST: N_("Cost"),
    DystopieNoun.RECOVERY: N_("Recovery"),
    DystopieNoun.SCENES: N_("Scenes"),
    DystopieNoun.ADDICTION: N_("Doses to addiction"),
    DystopieNoun.STEPS: N_("Steps"),
    **{reserve: labels.RESERVES[reserve] for reserve in Reserve},
}

HOUSE_RULES: Mapping[str, str] = {
    "untrained-skill": N_("The score that a test with no skill is rolled against (0 to 9)."),
    "margin": N_("excess: the successes beyond the need; all: every success."),
    "rest-points": N_("The points that each step of rest gives back to each pool."),
    "superficial-wound": N_("The worst wound that still counts as superficial."),
    "withdrawal-dice": N_("The dice that an addict loses when not under the drug."),
    "skip-fallen": N_("Whether next passes over the fighters who are down."),
}


phrase = labels.pool
