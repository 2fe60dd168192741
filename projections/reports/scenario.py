"""The GM's scenario: the scenes that notes were written for, and how far play has got."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.basics.names import fold
from greffe.domain.campaign.mending.rewording import Retitle, words_of
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.log.events import about
from greffe.domain.log.taken_back import is_taken_back
from greffe.domain.table import Scene
from greffe.projections.moments import Record
from greffe.projections.sessions.notes import Page

# The titles played in each finished session, by the fingerprint of its last entry.
_PLAYED: dict[str, frozenset[str]] = {}


class PlannedScene(Struct, frozen=True):
    """`played_in` is the last session that had it, or 0. It is `open` while it is on the table."""

    title: str
    notes: list[Page]
    played_in: int = 0
    open: Scene | None = None


def scenario(record: Record, pages: Iterable[Page]) -> list[PlannedScene]:
    """In the order written. An open scene that nobody prepared follows the last one played."""
    table = record.table(record.head)
    notes: dict[str, list[Page]] = {}
    for page in filter(lambda page: page.scene, pages):
        notes.setdefault(fold(page.scene), []).append(page)
    first = min((some[0].session for some in notes.values()), default=table.current_session)
    played = {title: n for n in range(first, table.session + 1) for title in _played(record, n)}
    on = {fold(scene.title): scene for scene in table.scenes if table.in_session}
    planned = [
        PlannedScene(some[0].scene, some, played.get(title, 0), on.pop(title, None))
        for title, some in notes.items()
    ]
    reached = max((n for n, scene in enumerate(planned, 1) if scene.played_in), default=0)
    improvised = [PlannedScene(scene.title, [], table.session, scene) for scene in on.values()]
    return [*planned[:reached], *improvised, *planned[reached:]]


def following_titles(written: Record, pages: list[Page]) -> list[Page]:
    """Each note under the title that its scene was given since. The record is `as_written`."""
    for entry, former, title in _retitlings(written) if any(p.scene for p in pages) else ():
        pages = [
            replace(page, scene=title)
            if page.scene and page.written < entry and fold(page.scene) == fold(former)
            else page
            for page in pages
        ]
    return pages


def _retitlings(written: Record) -> Iterator[tuple[int, str, str]]:
    """Each entry that retitled a scene, with its title before and after."""
    titles: dict[int, str] = {}
    for entry in written.filed(about(1), about(written.head)):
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
