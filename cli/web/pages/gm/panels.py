"""The panels that the GM's page asks for when it shows them."""

from collections.abc import Callable, Iterator
from itertools import groupby

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import (
    Choice,
    Control,
    Field,
    Form,
    Shortcut,
    Task,
    at_once,
    fixed,
    shortcut,
)
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.names import numbered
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
from greffe.replays.application.view import View

_MOST_CHIPS = 10


def desk(view: View) -> str:
    tasks = sorted(_tasks(view), key=lambda task: not task.urgent)
    return draw("tasks", tasks, library="screen")


def prep(view: View) -> str:
    table, game = view.table, view.table.game
    adding = (
        gm.opening(game, "add", npc="", secret="", count="", rank="", recurring=""),
        _adversary(_("New adversary"), secret=""),
        _adversary(_("New hidden adversary"), secret="yes"),
        gm.opening(game, "scenario"),
    )
    cast = [
        (c.id, card_of(table, c), (gm.opening(game, "edit", who=c.id, secret=""),))
        for c in table.active
    ]
    hidden = [
        (foe.id, card_of(table, foe), (gm.opening(game, "edit", who=foe.id, secret="yes"),))
        for foe in view.secrets.waiting(table)
    ]
    pages = sorted(view.notes().pages, key=lambda page: (not page.scene, page.scene))
    notebook = [
        (scene, [_note(table, page) for page in some])
        for scene, some in groupby(pages, lambda page: page.scene)
    ]
    writing = (shortcut(_("New clue or secret note"), "note", secret="yes", to="", after=""),)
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


def _adversary(title: str, secret: str) -> Shortcut:
    return shortcut(title, "add", heading=title, npc="yes", secret=secret, player="", trigger="")


def _tasks(view: View) -> Iterator[Task]:
    table, game, found = view.table, view.table.game, view.desk()
    for call in view.calls():
        seen = stamp(table, "calls", call.who)
        ways = (
            shortcut(_("Roll"), "answer", who=call.who),
            at_once(_("Withdraw"), "decline", call.name, seen=seen),
        )
        terms = dotted(call.heading, *(text for _label, text in call.terms))
        yield Task(_("{name} is to roll", name=call.name), terms, ways, urgent=True)
    for page in found.passed:
        answer = shortcut(_("Whisper"), "note", to=page.speaker, secret="", after="")
        actions = (answer, at_once(_("Throw away"), "retract", page.id))
        title = _("A note from {name}", name=page.speaker)
        yield Task(title, page.text, actions, secret=True, urgent=True)
    for dispute in found.disputes:
        look = shortcut(_("Look at it"), "amend", entry=dispute.entry)
        yield Task(_("A dispute"), dispute.text, (look,), urgent=True)
    yield from (_note(table, page, _("For this scene")) for page in found.clues)
    hidden = (foe.name for foe in view.secrets.waiting(table))
    for _stem, members in groupby(hidden, lambda name: numbered(name)[0]):
        introduce = gm.opening(game, "introduce").filling(who="\n".join(group := list(members)))
        yield Task(_("Not introduced yet"), listing(group), (introduce,), secret=True)
    for roll in found.sealed_rolls:
        look = shortcut(_("Look at it"), "amend", entry=roll.after)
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
    actions = (
        at_once(_("Send"), "send", page.id)
        if page.waits
        else gm.opening(table.game, "reveal", what=page.id),
        gm.opening(table.game, "reword", what=page.id),
        gm.opening(table.game, "retract", what=page.id),
    )
    return Task(
        title,
        spoken_line(page.text, page.speaker),
        () if page.revealed_in else actions,
        secret=True,
    )


def _house_rule(table: AnyTable, rule: HouseRule[RuleValue]) -> Form:
    name, value = as_typed(rule.name).replace("-", " ").capitalize(), phrase(rule.on(table))
    field = Field(Control.NUMBER, name, value=value, most=len(rule.choices) - 1, required=True)
    if len(rule.choices) <= _MOST_CHIPS:
        choices = tuple(Choice(phrase(one), as_typed(phrase(one))) for one in rule.choices)
        field = Field(Control.ONE, name, "", choices, value, required=True)
    explained = _(games.messages(table.game).HOUSE_RULES[rule.name])
    default = _("default {value}", value=as_typed(phrase(rule.default)))
    title, blanks = dotted(name, as_typed(value)), (fixed(rule.name), field)
    return Form(
        f"rule-{rule.name}", "rules", title, blanks, _("Record"), f"{explained} ({default})"
    )
