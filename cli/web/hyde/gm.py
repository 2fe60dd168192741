"""A Hyde 1888 GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.gm import Reference, opening
from greffe.cli.web.forms.model import Control, Field, Form, Offer, Shortcut, Task, action, shortcut
from greffe.domain.hyde.acts import Pace, pace
from greffe.domain.hyde.joker import joker_is_open
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import ACTS_PER_TRANSFORMATION, HydeCharacter, HydeTable
from greffe.projections.hyde import references as book
from greffe.projections.hyde.sheets import pace_of, pacing
from greffe.projections.reports.stamps import stamp
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("hyde.hide", "hyde.prolong", "hyde.revert"):
        return ("characters", who, "transformation")
    return ("tests", who) if kind == "hyde.joker" else ()


def tests(table: HydeTable, character: HydeCharacter) -> Iterator[Shortcut]:
    for trait in () if character.sheet.walk_on else Trait:
        label = f"{trait.title()} {character.sheet.score(trait)}"
        yield shortcut(label, "hyde.roll", {"trait": trait}, who=character.id)


def on_card(table: HydeTable, character: HydeCharacter) -> Iterator[Offer]:
    who = character.id
    if character.is_hyde:
        yield from (opening(table.game, kind, who=who) for kind in ("hyde.revert", "hyde.prolong"))
    elif character.is_player:
        ruling = {"why": _("the GM's ruling")}
        yield shortcut("−1", "hyde.down", ruling, who=who)
        yield shortcut("+1", "hyde.up", ruling, who=who)
    if joker_is_open(table, who):
        yield opening(table.game, "hyde.joker", who=who)


def on_stage(table: HydeTable) -> Iterator[Offer]:
    yield from (opening(table.game, kind) for kind in ("hyde.humanity", "chapter.end"))


def tasks(table: HydeTable, secrets: Secrets) -> Iterator[Task]:
    for character in table.players:
        if character.acts_to_write:
            yield _act_to_write(table, character)
    for character in table.characters.values():
        for act, sealed in zip(character.hidden_acts, secrets.sealed(character), strict=True):
            reveal = opening(table.game, "reveal", entry=act.entry)
            title, is_due = (
                dotted(character.name, pace_of(table, act)),
                pace(table, act) is Pace.DUE,
            )
            yield Task(title, sealed.text, (reveal,), secret=True, urgent=is_due)
    for character in table.players:
        if not character.sheet.trigger:
            choose = shortcut(_("Choose"), "edit", who=character.id)
            yield Task(dotted(character.name, _("no trigger chosen yet")), offers=(choose,))
    yield Task(_("The book's pacing"), "\n".join(pacing(table)))


def catalogue(table: HydeTable) -> Task | None:
    return None


def references(table: HydeTable) -> list[Reference]:
    return book.tables(table)


def _act_to_write(table: HydeTable, character: HydeCharacter) -> Task:
    place = ACTS_PER_TRANSFORMATION - character.acts_to_write + 1
    act = Field(Control.PROSE, "text", _("Act {place} of 3", place=place), required=True)
    seen = stamp(table, *stamped("hyde.hide", character.id))
    hiding = action("hyde.hide", who=character.id)
    form = Form(f"hide-{character.id}", hiding, "", (act,), _("Seal it"), seen=seen)
    title = _("What did {name} do as Hyde?", name=character.name)
    return Task(title, offers=(form,), secret=True, urgent=True)
