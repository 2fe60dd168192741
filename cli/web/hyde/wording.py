"""What the GM's forms call the actions of Hyde 1888, and their fields."""

from greffe.cli.web.forms.field_specs import FieldSpec
from greffe.cli.web.forms.model import named
from greffe.cli.web.forms.wording import FieldSpecs, either, others, players
from greffe.projections.text.language import N_, _

TITLES = {
    "hyde.roll": N_("Make a test"),
    "hyde.joker": N_("Joker"),
    "hyde.wear": N_("Show or hide gear"),
    "hyde.up": N_("Raise the gauge"),
    "hyde.down": N_("Lower the gauge"),
    "hyde.resist": N_("An act against the trigger"),
    "hyde.humanity": N_("Shared humanity"),
    "hyde.prolong": N_("One more scene as Hyde"),
    "hyde.revert": N_("Human again"),
    "hyde.hide": N_("Write a hidden act"),
}
THROWS = ("hyde.roll", "hyde.joker")
LEFT_TO_ANSWER = ("dice",)

FIELDS: FieldSpecs = {
    "trait": FieldSpec(N_("Trait")),
    "dd": FieldSpec(N_("Difficulty"), usual=(7, 9, 11, 13, 15)),
    "versus": FieldSpec(N_("Against"), others, seldom=True),
    "bonus": FieldSpec(N_("Bonus"), seldom=True),
    "using": FieldSpec(N_("Using"), lambda stage: named(stage.character.sheet.assets)),
    "advantage": FieldSpec(N_("Advantage")),
    "disadvantage": FieldSpec(N_("Disadvantage")),
    "charged": FieldSpec(N_("Charged")),
    "combat": FieldSpec(N_("In combat"), seldom=True),
    "vision": FieldSpec(N_("Vision"), seldom=True),
    "die": FieldSpec(N_("Another die than the lowest"), lambda stage: named("123"), seldom=True),
    "steps": FieldSpec(N_("Steps"), initial=1),
    "hyde.humanity:group": FieldSpec(N_("Who"), players),
    "hyde.wear:gear": FieldSpec(N_("Gear"), lambda stage: named(stage.character.sheet.gear)),
    "visible": FieldSpec(N_("How it is worn"), lambda stage: either(_("Visible"), _("Hidden"))),
}
