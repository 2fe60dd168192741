"""The action itself: which import each file brings up to date, and the order of the scenes."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import PurePosixPath

from msgspec.structs import replace

from greffe.domain.basics.names import fold
from greffe.domain.screen.scenario import Imported, Outlined
from greffe.domain.screen.secrets import Secret
from greffe.replays.actions.action import Action
from greffe.replays.actions.imports.cast import Cast
from greffe.replays.actions.imports.context import ImportContext, Tally
from greffe.replays.actions.imports.notes import Notes, paired
from greffe.replays.actions.scenario import plan_of
from greffe.replays.importing.delivery import Delivery
from greffe.replays.importing.documents import Document
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded


class Import(Action, frozen=True, tag="import"):
    """No link can send it, since it holds what was read from files. It fills in its `tally`."""

    delivery: Delivery
    tally: Tally
    dry_run: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        context = ImportContext(recorder, self.delivery, self.tally, self.dry_run)
        recorder.conceal_all(_Importer(context).secrets())
        return Recorded(None, self.delivery.warnings)


class _Importer:
    def __init__(self, context: ImportContext) -> None:
        self._context = context
        self._plan = plan_of(context.recorder)
        self._imports = context.recorder.screen.imports()
        self._cast = Cast(context)
        self._notes = Notes(context, self._plan, self._cast)
        self._order = list(self._plan.titles)

    def secrets(self) -> Iterator[Secret]:
        delivery = self._context.delivery
        earlier = [self._earlier(document) for document in delivery.documents]
        taken = {fold(title) for other in self._imports.values() for title in other.scenes}
        for document, (number, was) in zip(delivery.documents, earlier, strict=True):
            written = _own_titles(document.scenes, taken)
            titles = written | self._renamed(document, written, was)
            yield from self._cast.update(document.foes, titles, was.adversaries)
            yield from self._notes.update(document.pieces, titles, was.notes)
            now = Imported(
                _stem(document),
                document.name,
                tuple(written.values()),
                self._notes.brought(document.pieces),
                tuple(map(self._cast.brought, document.foes)),
            )
            self._put_in_order(now.scenes, list(titles.values()), was)
            if now != replace(was, updates=None):
                yield replace(now, updates=number)
        outline = Outlined(delivery.name or self._plan.name, tuple(self._order))
        if outline != Outlined(self._plan.name, self._plan.titles):
            yield outline

    def _earlier(self, document: Document) -> tuple[int | None, Imported]:
        """The same scenario has the same name, or the same file's name and something in common."""
        own = {*map(fold, document.scenes), *(fold(foe.sheet.name) for foe in document.foes)}
        for number, was in reversed(self._imports.items()):
            known = {*map(fold, was.scenes), *(fold(foe.name) for foe in was.adversaries)}
            has_its_name = fold(was.name) == fold(document.name)
            is_its_file = was.file == _stem(document)
            if (has_its_name and (was.name or is_its_file)) or (is_its_file and own & known):
                return number, self._imports.pop(number)
        return None, Imported("")

    def _renamed(
        self, document: Document, written: dict[str, str], was: Imported
    ) -> dict[str, str]:
        """A scene that the GM has given another title is found by the notes that it has kept."""
        return {
            piece.scene: title
            for piece, old in paired(document.pieces, was.notes)[0]
            if old and piece.scene in written and not self._plan.scene(written[piece.scene])
            if (title := self._notes.scene_of.get(old.entry))
        }

    def _put_in_order(self, written: Sequence[str], today: Sequence[str], was: Imported) -> None:
        """The GM's order stands until the file's own changes. What the GM dropped stays so."""
        if written == was.scenes:
            return
        known, in_use = set(map(fold, self._order)), set(map(fold, self._notes.scene_of.values()))
        own = [
            title
            for first, title in zip(written, today, strict=True)
            if fold(title) in known | in_use or first not in was.scenes
        ]
        placed = set(map(fold, own)) | set(map(fold, was.scenes)) - in_use
        start = next((n for n, title in enumerate(self._order) if fold(title) in placed), None)
        others = [title for title in self._order if fold(title) not in placed]
        start = len(others) if start is None else start
        self._order = [*others[:start], *own, *others[start:]]
        self._context.tally.scenes += sum(fold(title) not in known for title in own)


def _own_titles(scenes: Sequence[str], taken: set[str]) -> dict[str, str]:
    """A title that another file has gets a number. They are all `taken` afterwards."""
    titles = {}
    for title in scenes:
        others = (f"{title} {number}" for number in count(2))
        titles[title] = next(one for one in chain([title], others) if fold(one) not in taken)
        taken.add(fold(titles[title]))
    return titles


def _stem(document: Document) -> str:
    return fold(PurePosixPath(document.file).stem)
