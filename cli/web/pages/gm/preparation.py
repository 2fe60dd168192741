"""What the GM prepares: scenes and their notes, and house rules, beside the book's tables."""

from collections.abc import Iterator

from msgspec import Struct

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import Choice, as_json
from greffe.cli.web.pages.rendering import draw
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, RuleValue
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


def preparation(view: View) -> str:
    table, own = view.table, gm.controls(view.table.game)
    scenes = [scene for scene in view.scenario() if scene.notes]
    loose = [page for page in view.notes().pages if not page.scene]
    rules = (list(house_rules(table)), own.references(table))
    return draw("prep", table, scenes, loose, *rules, library="panels")


def house_rules(table: AnyTable) -> Iterator[Setting]:
    for rule in game_named(table.game).house_rules:
        text = _(games.pages(table.game).RULES[rule.name])
        choices = [Choice(as_json(one), _in_words(one)) for one in rule.choices]
        yield Setting(rule.name, text, as_json(rule.on(table)), choices, _in_words(rule.default))


def _in_words(value: RuleValue) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return as_typed(phrase(value)).capitalize()
