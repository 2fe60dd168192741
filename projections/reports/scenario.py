"""The GM's scenario: the scenes that were prepared, and how far play has got."""

from collections.abc import Callable, Iterator
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.names import fold
from greffe.domain.campaign.mending.rewording import Retitle, words_of
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.log.taken_back import is_taken_back
from greffe.domain.table import Scene
from greffe.projections.moments import Record
from greffe.projections.sessions.asides import Role, Secrets
from greffe.projections.sessions.notes import NoteView

# The titles played in each finished session, by the fingerprint of its last entry.
_PLAYED: dict[str, frozenset[str]] = {}


class PlannedScene(Struct, frozen=True):
    """`played_in` is the last session that had it, or 0. It is `open` while it is on the table."""

    title: str
    notes: list[NoteView]
    adversaries: list[Role]
    played_in: int = 0
    open: Scene | None = None


class Plan(Struct, frozen=True):
    """All that is prepared for a scene, by the scene's folded title and in order."""

    name: str
    scenes: dict[str, PlannedScene]

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(scene.title for scene in self.scenes.values())

    def scene(self, title: str) -> PlannedScene | None:
        return self.scenes.get(fold(title))


def plan(written: Record, secrets: Secrets) -> Plan:
    """The outline's scenes come first, then any other in the order written."""
    outline, today = secrets.outline(), _titles_today(written)
    scenes: dict[str, PlannedScene] = {}

    def scene(title: str, placed: int) -> PlannedScene:
        title = today(title, placed)
        return scenes.setdefault(fold(title), PlannedScene(title, [], []))

    for title in outline.scenes:
        scene(title, outline.placed)
    for note in secrets.scene_notes(written):
        (own := scene(note.scene, note.placed)).notes.append(replace(note, scene=own.title))
    for role in filter(lambda role: role.scene, secrets.roles()):
        scene(role.scene, role.placed).adversaries.append(role)
    for own in scenes.values():
        own.notes.sort(key=lambda note: note.place or inf)
    return Plan(outline.name, scenes)


def scenario(record: Record, plan: Plan) -> list[PlannedScene]:
    """An open scene that nobody prepared follows the last one played."""
    table = record.table(record.head)
    sessions = (note.session for scene in plan.scenes.values() for note in scene.notes)
    first = min(sessions, default=table.current_session)
    played = {title: n for n in range(first, table.session + 1) for title in _played(record, n)}
    on = {fold(scene.title): scene for scene in table.scenes if table.in_session}
    planned = [
        replace(scene, played_in=played.get(title, 0), open=on.pop(title, None))
        for title, scene in plan.scenes.items()
    ]
    reached = max((n for n, scene in enumerate(planned, 1) if scene.played_in), default=0)
    improvised = [PlannedScene(one.title, [], [], table.session, one) for one in on.values()]
    return [*planned[:reached], *improvised, *planned[reached:]]


def following_titles(written: Record, notes: list[NoteView]) -> list[NoteView]:
    """Each note under the title that its scene was given since. The record is `as_written`."""
    today = _titles_today(written)
    return [replace(p, scene=today(p.scene, p.placed)) if p.scene else p for p in notes]


def _titles_today(written: Record) -> Callable[[str, int], str]:
    """What has become of a title that was written after an entry."""
    retitlings = cache(lambda: list(_retitlings(written)))

    def today(title: str, placed: int) -> str:
        for entry, former, later in retitlings():
            if placed < entry and fold(title) == fold(former):
                title = later
        return title

    return today


def _retitlings(written: Record) -> Iterator[tuple[int, str, str]]:
    """Each entry that retitled a scene, with its title before and after."""
    titles: dict[int, str] = {}
    for entry in written.retitlings():
        if isinstance(change := entry.command, Retitle) and not is_taken_back(written, entry.entry):
            opener = written.entry(change.entry)
            if (shown := opener.find(SceneShown)) and shown.title:
                yield entry.entry, titles.get(opener.entry, words_of(opener.command)), change.text
                titles[opener.entry] = change.text


def _played(record: Record, session: int) -> frozenset[str]:
    span = record.span(session)
    if session == record.sessions:
        return frozenset(_titles(record, span))
    if (last := record.fingerprint(span[-1])) not in _PLAYED:
        _PLAYED[last] = frozenset(_titles(record, span))
    return _PLAYED[last]


def _titles(record: Record, span: range) -> Iterator[str]:
    """It steps back from scene to scene, and so reads none of the entries between them."""
    number = span[-1]
    while number in span:
        scenes = record.table(number).scenes
        yield from (fold(scene.title) for scene in scenes)
        opener = scenes[0].entry
        while opener in span and (amended := record.entry(opener).amends):
            opener = amended
        number = opener - 1
