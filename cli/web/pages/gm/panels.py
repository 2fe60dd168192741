"""The panels that the GM's page asks for when it shows them."""

from collections.abc import Callable, Iterator
from itertools import groupby

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import (
    Choice,
    Control,
    Field,
    Form,
    Task,
    action,
    as_json,
    at_once,
    drawer,
    shortcut,
)
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.names import numbered
from greffe.domain.campaign.calls import Decline
from greffe.domain.decision import HouseRule
from greffe.domain.games import game_named
from greffe.domain.table import AnyTable, RuleValue
from greffe.projections.reports.stamps import stamp
from greffe.projections.sessions.notes import Page, whisper_label
from greffe.projections.text.language import _, as_typed, listing
from greffe.projections.text.lines import dotted
from greffe.projections.wording import games
from greffe.projections.wording.entries import spoken_line
from greffe.projections.wording.refusals import phrase, word
from greffe.projections.wording.sheets import card_of
from greffe.replays.actions.notebook import RetractNote, SendWhisper
from greffe.replays.application.view import View

_MOST_CHIPS = 10


def desk(view: View) -> str:
    tasks = sorted(_tasks(view), key=lambda task: not task.urgent)
    return draw("tasks", tasks, library="screen")


def prep(view: View) -> str:
    table, game = view.table, view.table.game
    adding = (
        gm.opening(game, "add", sheet={"npc": False}),
        shortcut(_("New adversary"), "add", sheet={"npc": True}, secret=False),
        shortcut(_("New hidden adversary"), "add", sheet={"npc": True}, secret=True, open=False),
        gm.opening(game, "scenario"),
    )
    cast = [(c.id, card_of(table, c), (gm.opening(game, "edit", who=c.id),)) for c in table.active]
    hidden = [
        (foe.id, card_of(table, foe), (gm.opening(game, "edit", who=foe.id, open=False),))
        for foe in view.secrets.waiting(table)
    ]
    pages = sorted(view.notes().pages, key=lambda page: (not page.scene, page.scene))
    notebook = [
        (scene, [_note(table, page) for page in some])
        for scene, some in groupby(pages, lambda page: page.scene)
    ]
    writing = (shortcut(_("New clue or secret note"), "note.secret", to=[]),)
    catalogue = gm.controls(game).catalogue(table)
    return draw("prep", adding, cast, hidden, writing, notebook, catalogue, library="panels")


def rules(view: View) -> str:
    table = view.table
    forms = [_house_rule(table, rule) for rule in game_named(table.game).house_rules]
    return draw("rules", gm.controls(table.game).references(table), forms, library="panels")


def afterwards(view: View) -> str:
    sessions, warnings = view.sessions().rows[::-1], list(map(word, view.older_words()))
    return draw("afterwards", sessions, view.table.players, warnings, library="panels")


PANELS: dict[str, Callable[[View], str]] = {
    "desk": desk,
    "prep": prep,
    "rules": rules,
    "afterwards": afterwards,
}


def _tasks(view: View) -> Iterator[Task]:
    table, game, found = view.table, view.table.game, view.desk()
    for call in view.calls():
        seen = stamp(table, "calls", call.who)
        ways = (
            drawer(_("Roll"), "answer", who=call.who),
            at_once(_("Withdraw"), Decline(call.who), seen),
        )
        terms = dotted(call.heading, *(text for _label, text in call.terms))
        yield Task(_("{name} is to roll", name=call.name), terms, ways, urgent=True)
    for page in found.passed:
        writers = (player.id for player in table.players if player.name == page.speaker)
        answers = (shortcut(_("Whisper"), "note.secret", to=[who]) for who in writers)
        throw_away = at_once(_("Throw away"), RetractNote(_number(page)))
        title = _("A note from {name}", name=page.speaker)
        yield Task(title, page.text, (*answers, throw_away), secret=True, urgent=True)
    for dispute in found.disputes:
        look = drawer(_("Look at it"), "entry", entry=dispute.entry)
        yield Task(_("A dispute"), dispute.text, (look,), urgent=True)
    yield from (_note(table, page, _("For this scene")) for page in found.clues)
    for _stem, members in groupby(view.secrets.waiting(table), lambda foe: numbered(foe.name)[0]):
        group = {foe.id: foe.name for foe in members}
        introduce = gm.opening(game, "introduce", {"group": list(group)})
        yield Task(_("Not introduced yet"), listing(group.values()), (introduce,), secret=True)
    for roll in found.sealed_rolls:
        look = drawer(_("Look at it"), "entry", entry=roll.after)
        yield Task(roll.label, roll.text, (look,), secret=True)
    yield from (_note(table, page) for page in found.latest)
    yield from gm.controls(game).tasks(table, view.secrets)


def _note(table: AnyTable, page: Page, heading: str = "") -> Task:
    title = dotted(
        page.id,
        heading,
        page.passed and _("Passed to the GM"),
        page.to and whisper_label(page.to, waits=page.waits),
        page.about and _("About {name}", name=page.about),
        page.revealed_in and _("Revealed in entry {entry}", entry=page.revealed_in),
    )
    number = _number(page)
    actions = (
        at_once(_("Send"), SendWhisper(number))
        if page.waits
        else shortcut(_("Reveal"), "note.reveal", number=number),
        shortcut(_("Reword"), "note.reword", number=number),
        shortcut(_("Retract"), "note.retract", number=number),
    )
    return Task(
        title,
        spoken_line(page.text, page.speaker),
        () if page.revealed_in else actions,
        secret=True,
    )


def _number(page: Page) -> int:
    return int(page.id.removeprefix("S"))


def _house_rule(table: AnyTable, rule: HouseRule[RuleValue]) -> Form:
    name, value = as_typed(rule.name).replace("-", " ").capitalize(), phrase(rule.on(table))
    most, now = len(rule.choices) - 1, as_json(rule.on(table))
    field = Field(Control.NUMBER, "value", name, (), now, "json", most, required=True)
    if len(rule.choices) <= _MOST_CHIPS:
        choices = tuple(Choice(as_json(one), as_typed(phrase(one))) for one in rule.choices)
        field = Field(Control.ONE, "value", name, choices, now, "json", required=True)
    explained = _(games.messages(table.game).HOUSE_RULES[rule.name])
    default = _("default {value}", value=as_typed(phrase(rule.default)))
    title, change = dotted(name, as_typed(value)), action("rules", rule=rule.name)
    return Form(
        f"rule-{rule.name}", change, title, (field,), _("Record"), f"{explained} ({default})"
    )
