"""What the GM's forms call the actions of Hyde 1888, and their fields."""

from greffe.cli.web.forms.blanks import Blank
from greffe.cli.web.forms.model import named
from greffe.cli.web.forms.wording import Blanks, either, others, players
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

BLANKS: Blanks = {
    "trait": Blank(N_("Trait")),
    "dd": Blank(N_("Difficulty"), usual=(7, 9, 11, 13, 15)),
    "versus": Blank(N_("Against"), others, seldom=True),
    "bonus": Blank(N_("Bonus"), seldom=True),
    "using": Blank(N_("Using"), lambda stage: named(stage.character.sheet.assets)),
    "advantage": Blank(N_("Advantage")),
    "disadvantage": Blank(N_("Disadvantage")),
    "charged": Blank(N_("Charged")),
    "combat": Blank(N_("In combat"), seldom=True),
    "vision": Blank(N_("Vision"), seldom=True),
    "die": Blank(N_("Another die than the lowest"), lambda stage: named("123"), seldom=True),
    "steps": Blank(N_("Steps"), initial=1),
    "hyde.humanity:group": Blank(N_("Who"), players),
    "hyde.wear:gear": Blank(N_("Gear"), lambda stage: named(stage.character.sheet.gear)),
    "visible": Blank(N_("How it is worn"), lambda stage: either(_("Visible"), _("Hidden"))),
}
