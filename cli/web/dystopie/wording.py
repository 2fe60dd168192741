"""What the GM's forms call the actions of Dystopie, and their fields."""

from greffe.cli.web.forms.blanks import Blank
from greffe.cli.web.forms.model import named
from greffe.cli.web.forms.wording import Blanks, others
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

BLANKS: Blanks = {
    **{reserve: Blank(name) for reserve, name in RESERVES.items()},
    "characteristic": Blank(
        N_("Characteristic"), lambda stage: named(stage.character.sheet.characteristics)
    ),
    "skill": Blank(N_("Skill"), lambda stage: named(stage.character.sheet.skills)),
    "weapon": Blank(N_("Weapon"), lambda stage: named(stage.character.sheet.weapons)),
    "manoeuvre": Blank(N_("Manoeuvre"), lambda stage: named(stage.table.manoeuvres), seldom=True),
    "power": Blank(N_("Power"), lambda stage: named(stage.table.powers)),
    "drug": Blank(N_("Drug"), lambda stage: named(stage.table.drugs)),
    "target": Blank(N_("Target"), others),
    "dystopie.delay:after": Blank(N_("Plays after"), others),
    "edge": Blank(N_("Die for good play")),
    "extra": Blank(N_("Extra dice"), seldom=True),
    "need": Blank(N_("Successes needed"), usual=range(1, 6)),
    "against": None,
    "action": Blank(N_("Action")),
    "steps": Blank(N_("Steps of rest")),
    "damage": Blank(N_("Damage"), usual=range(1, 7)),
    "kind": Blank(N_("Kind")),
    "cost": Blank(N_("Cost")),
    "dystopie.define.drug:extra": Blank(N_("Extra dice"), initial=0),
    "recovery": Blank(N_("Recovery"), initial=0),
    "scenes": Blank(N_("Scenes"), initial=1),
    "addiction": Blank(N_("Doses to addiction"), initial=3),
}
