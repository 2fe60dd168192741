"""The GM's desk: the tasks that wait, and the writing box."""

from collections.abc import Iterator

from greffe.cli.web.forms import gm
from greffe.cli.web.forms.model import Task, at_once, drawer, shortcut
from greffe.cli.web.pages.rendering import draw
from greffe.projections.text.language import _
from greffe.projections.text.lines import dotted
from greffe.replays.actions.notebook import RetractNote
from greffe.replays.application.view import View


def desk(view: View) -> str:
    return draw("desk", list(_tasks(view)), library="desk")


def writing(view: View) -> str:
    return draw("writing", view.table, view.desk().sealed_rolls, library="desk")


def _tasks(view: View) -> Iterator[Task]:
    table, found = view.table, view.desk()
    for note in found.passed:
        writers = (player.id for player in table.players if player.name == note.speaker)
        answers = (shortcut(_("Whisper"), "note.secret", to=[who]) for who in writers)
        throw_away = at_once(_("Throw away"), RetractNote(note.number))
        title = _("A note from {name}", name=note.speaker)
        yield Task(title, note.text, (*answers, throw_away), secret=True, urgent=True)
    for objection in found.disputes:
        dispute, roller = objection.dispute, table.characters.get(objection.roller or "")
        look = drawer(_("Look at it"), "entry", entry=dispute.entry)
        about = dotted(_("A dispute"), roller and _("{name}'s roll", name=roller.name))
        yield Task(about, dotted(dispute.by, dispute.text), (look,), urgent=True)
    yield from gm.controls(table.game).tasks(table, view.secrets)
