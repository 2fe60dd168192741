"""A Hyde 1888 GM's controls."""

from collections.abc import Iterator, Mapping, Sequence

from greffe.cli.web.forms.gm import Reference, opening
from greffe.cli.web.forms.model import Action, Control, Field, Form, Shortcut, Task, fixed, shortcut
from greffe.domain.hyde.acts import Pace, pace
from greffe.domain.hyde.joker import joker_is_open
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import ACTS_PER_TRANSFORMATION, HydeCharacter, HydeTable
from greffe.projections.hyde import references as book
from greffe.projections.hyde.sheets import pace_of, pacing
from greffe.projections.reports.stamps import stamp
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import N_, _
from greffe.projections.text.lines import dotted

TITLES: Mapping[str, str] = {
    "joker": N_("Joker"),
    "wear": N_("Show or hide gear"),
    "up": N_("Raise the gauge"),
    "down": N_("Lower the gauge"),
    "resist": N_("An act against the trigger"),
    "humanity": N_("Shared humanity"),
    "prolong": N_("One more scene as Hyde"),
    "revert": N_("Human again"),
    "hide": N_("Write a hidden act"),
}
USUAL: Mapping[str, Sequence[int]] = {"--dd": (7, 9, 11, 13, 15)}


def stamped(verb: str, who: str) -> tuple[str, ...]:
    if verb in ("hide", "prolong", "revert"):
        return ("characters", who, "transformation")
    return ("tests", who) if verb == "joker" else ()


def tests(table: HydeTable, character: HydeCharacter) -> Iterator[Shortcut]:
    for trait in () if character.sheet.walk_on else Trait:
        label = f"{trait.title()} {character.sheet.score(trait)}"
        yield shortcut(label, "roll", who=character.id).filling(trait=trait)


def on_card(table: HydeTable, character: HydeCharacter) -> Iterator[Action]:
    who = character.id
    if character.is_hyde:
        yield from (opening(table.game, verb, who=who) for verb in ("revert", "prolong"))
    elif character.is_player:
        why = _("the GM's ruling")
        yield shortcut("−1", "down", who=who).filling(steps=1, why=why)
        yield shortcut("+1", "up", who=who).filling(steps=1, why=why)
    if joker_is_open(table, who):
        yield opening(table.game, "joker", who=who)


def on_stage(table: HydeTable) -> Iterator[Action]:
    yield from (opening(table.game, verb) for verb in ("humanity", "chapter end"))


def tasks(table: HydeTable, secrets: Secrets) -> Iterator[Task]:
    for character in table.players:
        if character.acts_to_write:
            yield _act_to_write(table, character)
    for character in table.characters.values():
        for act, sealed in zip(character.hidden_acts, secrets.sealed(character), strict=True):
            reveal = opening(table.game, "reveal", what=act.entry)
            title, is_due = (
                dotted(character.name, pace_of(table, act)),
                pace(table, act) is Pace.DUE,
            )
            yield Task(title, sealed.text, (reveal,), secret=True, urgent=is_due)
    for character in table.players:
        if not character.sheet.trigger:
            choose = shortcut(_("Choose"), "edit", who=character.id, only="trigger")
            yield Task(dotted(character.name, _("no trigger chosen yet")), actions=(choose,))
    yield Task(_("The book's pacing"), "\n".join(pacing(table)))


def catalogue(table: HydeTable) -> Task | None:
    return None


def references(table: HydeTable) -> list[Reference]:
    return book.tables(table)


def _act_to_write(table: HydeTable, character: HydeCharacter) -> Task:
    place = ACTS_PER_TRANSFORMATION - character.acts_to_write + 1
    act = Field(Control.PROSE, _("Act {place} of 3", place=place), required=True)
    seen = stamp(table, *stamped("hide", character.id))
    form = Form(
        f"hide-{character.id}", "hide", "", (fixed(character.name), act), _("Seal it"), seen=seen
    )
    title = _("What did {name} do as Hyde?", name=character.name)
    return Task(title, actions=(form,), secret=True, urgent=True)
