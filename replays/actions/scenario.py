"""The actions that arrange the prepared scenes. Like all else in them, their titles are secret."""

from collections.abc import Iterator, Sequence
from typing import Literal

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Refusal, ScreenWhy
from greffe.domain.campaign.mending import corrections
from greffe.domain.character import CharacterId
from greffe.domain.screen.scenario import Imported, Outlined
from greffe.domain.screen.secrets import (
    AdversaryMoved,
    Secret,
    SecretMoved,
    SecretRetracted,
    WhisperSent,
)
from greffe.projections.reports.scenario import Plan, PlannedScene, plan
from greffe.projections.screen import GmSecrets
from greffe.projections.text.language import _
from greffe.replays.actions.action import Action
from greffe.replays.actions.corrections import Undo
from greffe.replays.actions.notebook import still_secret
from greffe.replays.errors import GreffeError
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded
from greffe.replays.storage.reading import Reading


class PlanScene(Action, frozen=True, tag="scene.plan"):
    """A scene with nothing in it yet, after the others."""

    title: str

    def submit(self, recorder: Recorder) -> Recorded:
        plan = plan_of(recorder)
        _check_free(plan, self.title)
        return recorder.conceal_all([Outlined(plan.name, (*plan.titles, self.title))])


class MoveScene(Action, frozen=True, tag="scene.move"):
    """It goes just `before` another or, if none is named, to the end."""

    title: str
    before: str = ""

    def submit(self, recorder: Recorder) -> Recorded:
        plan = plan_of(recorder)
        moved, titles = _scene(plan, self.title).title, list(plan.titles)
        place = titles.index(_scene(plan, self.before).title) if self.before else len(titles)
        earlier, later = titles[:place], titles[place:]
        order = (*_without(earlier, moved), moved, *_without(later, moved))
        return recorder.conceal_all([Outlined(plan.name, order)])


class RenameScene(Action, frozen=True, tag="scene.rename"):
    title: str
    to: str

    def submit(self, recorder: Recorder) -> Recorded:
        plan = plan_of(recorder)
        scene = _scene(plan, self.title)
        if fold(self.to) != fold(scene.title):
            _check_free(plan, self.to, "to")
        titles = tuple(self.to if title == scene.title else title for title in plan.titles)
        moves = list(_moves(recorder, scene, self.to))
        return recorder.conceal_all([*moves, Outlined(plan.name, titles)])


class DropScene(Action, frozen=True, tag="scene.drop"):
    """Its notes go with it. What was told, and its adversaries, are left with no scene."""

    title: str

    def submit(self, recorder: Recorder) -> Recorded:
        plan, notebook = plan_of(recorder), recorder.screen.notebook()
        scene = _scene(plan, self.title)
        untold = (notebook[page.number] for page in scene.notes if not page.is_told)
        dropped = [SecretRetracted(note.entry, note.noted.session) for note in untold]
        outline = Outlined(plan.name, _without(plan.titles, scene.title))
        return recorder.conceal_all([*_moves(recorder, scene, ""), *dropped, outline])


class MoveNote(Action, frozen=True, tag="note.move"):
    """To a scene, or out of any. It goes just `before` or `after` a note there, or to the end."""

    number: int
    scene: str = ""
    before: int | None = None
    after: int | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_name(self.scene, optional=True, field="scene")
        still_secret(recorder, self.number)
        scene, notebook = plan_of(recorder).scene(self.scene), recorder.screen.notebook()
        order = [page.number for page in (scene.notes if scene else ())]
        order = [number for number in order if number != self.number]
        if (beside := self.before or self.after) is None:
            order.append(self.number)
        elif beside in order:
            order.insert(order.index(beside) + (not self.before), self.number)
        else:
            raise Refusal(ScreenWhy.NO_SUCH_NOTE, field="before" if self.before else "after")
        return recorder.conceal_all(
            SecretMoved(notebook[number].entry, notebook[number].noted.session, self.scene, place)
            for place, number in enumerate(order, 1)
            if number == self.number or notebook[number].noted.place != place
        )


class MoveAdversaries(Action, frozen=True, tag="adversaries.move"):
    group: tuple[CharacterId, ...]
    scene: str = ""

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_name(self.scene, optional=True, field="scene")
        foes = [recorder.adversary(who, "group") for who in self.group]
        return recorder.conceal_all(AdversaryMoved(foe.number, self.scene) for foe in foes)


class UndoSecret(Action, frozen=True, tag="undo.secret"):
    """An undo that says what it is for, so that it never takes back a roll that came meanwhile."""

    what: Literal["import", "outline", "retraction", "sending"]

    def submit(self, recorder: Recorder) -> Recorded:
        last = recorder.screen.last_live(corrections.last_live(recorder.history).entry)
        parts = recorder.screen.command_of(last) if last else ()
        if not any(isinstance(part.event, _TRACES[self.what]) for part in parts):
            raise GreffeError("changed", _("Something else has happened since, so this stays."))
        return Undo(earlier=True).submit(recorder)


_TRACES: dict[str, type[Secret]] = {
    "import": Imported,
    "outline": Outlined,
    "retraction": SecretRetracted,
    "sending": WhisperSent,
}

ACTIONS = (PlanScene, MoveScene, RenameScene, DropScene, MoveNote, MoveAdversaries, UndoSecret)


def plan_of(recorder: Recorder) -> Plan:
    return plan(Reading(recorder.history, as_written=True), GmSecrets(recorder.screen))


def _scene(plan: Plan, title: str) -> PlannedScene:
    if (scene := plan.scene(title)) is None:
        raise Refusal(ScreenWhy.NO_SUCH_SCENE, field="title")
    return scene


def _check_free(plan: Plan, title: str, field: str = "title") -> None:
    limits.check_name(title, field=field)
    if plan.scene(title):
        raise Refusal(ScreenWhy.SCENE_TAKEN, field=field)


def _without(titles: Sequence[str], title: str) -> tuple[str, ...]:
    return tuple(other for other in titles if other != title)


def _moves(recorder: Recorder, scene: PlannedScene, title: str) -> Iterator[Secret]:
    notebook = recorder.screen.notebook()
    for note in (notebook[page.number] for page in scene.notes):
        yield SecretMoved(note.entry, note.noted.session, title, note.noted.place)
    numbers = {foe.id: foe.number for foe in recorder.screen.adversaries()}
    yield from (AdversaryMoved(numbers[role.id], title) for role in scene.adversaries)
