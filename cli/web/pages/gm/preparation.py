"""What the GM prepares: scenes and their notes, and house rules, beside the book's tables."""

from collections.abc import Iterator

from msgspec import Struct

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import Choice, as_json, digest
from greffe.cli.web.pages.gm.scenes import Band, Item, bands, items
from greffe.cli.web.pages.rendering import draw
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, RuleValue
from greffe.projections.reports.scenario import PlannedScene
from greffe.projections.text.language import _, as_typed
from greffe.projections.wording import games
from greffe.projections.wording.refusals import phrase
from greffe.replays.application.view import View


class Setting(Struct, frozen=True):
    """A house rule in plain words. Its `value` and its `choices` are JSON."""

    name: str
    text: str
    value: str
    choices: list[Choice]
    default: str


class Planned(Struct, frozen=True):
    scene: PlannedScene
    items: list[Item]
    bands: list[Band]

    @property
    def key(self) -> str:
        return digest(self.scene.title)

    def count(self, *kinds: str) -> int:
        return sum(item.kind in kinds for item in self.items)


def preparation(view: View) -> str:
    table, own = view.table, gm.controls(view.table.game)
    plan, roles = view.plan(), view.secrets.roles()
    scenes = [
        Planned(scene, items(scene.notes), bands(scene.adversaries))
        for scene in view.scenario()
        if plan.scene(scene.title)
    ]
    loose = items(note for note in view.notes().all if not note.scene)
    hidden = [role for role in roles if not role.is_introduced]
    unplaced = bands(role for role in hidden if not role.scene)
    written = (plan.name or table.scenario, scenes, loose, unplaced, table.players, bool(hidden))
    return draw("prep", written, list(house_rules(table)), own.references(table), library="panels")


def house_rules(table: AnyTable) -> Iterator[Setting]:
    for rule in game_named(table.game).house_rules:
        text = _(games.pages(table.game).RULES[rule.name])
        choices = [Choice(as_json(one), _in_words(one)) for one in rule.choices]
        yield Setting(rule.name, text, as_json(rule.on(table)), choices, _in_words(rule.default))


def _in_words(value: RuleValue) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return as_typed(phrase(value)).capitalize()
