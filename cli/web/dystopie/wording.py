"""What the GM's forms call the actions of Dystopie, and their fields."""

from greffe.cli.web.forms.field_specs import FieldSpec
from greffe.cli.web.forms.model import named
from greffe.cli.web.forms.wording import FieldSpecs, others
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.text.language import N_

TITLES = {
    "dystopie.roll": N_("Make a test"),
    "dystopie.attack": N_("Attack"),
    "dystopie.defend": N_("Defend"),
    "dystopie.fight": N_("Roll initiative"),
    "dystopie.fight.end": N_("End the fight"),
    "dystopie.next": N_("Next turn"),
    "dystopie.delay": N_("Delay"),
    "dystopie.act": N_("An action without a roll"),
    "dystopie.surge": N_("One more action, for a point"),
    "dystopie.wound": N_("Wound"),
    "dystopie.heal": N_("Heal"),
    "dystopie.shrug": N_("Ignore a wound, for a point"),
    "dystopie.rest": N_("Rest"),
    "dystopie.restore": N_("Give points back"),
    "dystopie.drain": N_("Take points away"),
    "dystopie.define.manoeuvre": N_("New manoeuvre"),
    "dystopie.define.power": N_("New power"),
    "dystopie.define.drug": N_("New drug"),
    "dystopie.use": N_("Use a power"),
    "dystopie.dose": N_("Take a dose"),
    "dystopie.wean": N_("End an addiction"),
}
THROWS = ("dystopie.roll", "dystopie.attack", "dystopie.defend")
LEFT_TO_ANSWER = ("points", "power", "dice")

FIELDS: FieldSpecs = {
    **{reserve: FieldSpec(name) for reserve, name in RESERVES.items()},
    "characteristic": FieldSpec(
        N_("Characteristic"), lambda stage: named(stage.character.sheet.characteristics)
    ),
    "skill": FieldSpec(N_("Skill"), lambda stage: named(stage.character.sheet.skills)),
    "weapon": FieldSpec(N_("Weapon"), lambda stage: named(stage.character.sheet.weapons)),
    "manoeuvre": FieldSpec(
        N_("Manoeuvre"), lambda stage: named(stage.table.manoeuvres), seldom=True
    ),
    "power": FieldSpec(N_("Power"), lambda stage: named(stage.table.powers)),
    "drug": FieldSpec(N_("Drug"), lambda stage: named(stage.table.drugs)),
    "target": FieldSpec(N_("Target"), others),
    "dystopie.delay:after": FieldSpec(N_("Plays after"), others),
    "edge": FieldSpec(N_("Die for good play")),
    "extra": FieldSpec(N_("Extra dice"), seldom=True),
    "need": FieldSpec(N_("Successes needed"), usual=range(1, 6)),
    "against": None,
    "action": FieldSpec(N_("Action")),
    "steps": FieldSpec(N_("Steps of rest")),
    "damage": FieldSpec(N_("Damage"), usual=range(1, 7)),
    "kind": FieldSpec(N_("Kind")),
    "cost": FieldSpec(N_("Cost")),
    "dystopie.define.drug:extra": FieldSpec(N_("Extra dice"), initial=0),
    "recovery": FieldSpec(N_("Recovery"), initial=0),
    "scenes": FieldSpec(N_("Scenes"), initial=1),
    "addiction": FieldSpec(N_("Doses to addiction"), initial=3),
}
