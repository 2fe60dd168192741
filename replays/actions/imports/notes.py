"""The notes of an import: its clues, pictures and texts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import count

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.screen import secrets
from greffe.domain.screen.folds import SecretNote
from greffe.domain.screen.scenario import Brought
from greffe.domain.screen.secrets import Secret
from greffe.projections.reports.scenario import Plan
from greffe.replays.actions.imports.cast import Cast
from greffe.replays.actions.imports.context import ImportContext, digest
from greffe.replays.importing.documents import Piece

_RESEMBLANCE, _COMPARED = 0.6, 500


class Notes:
    """`scene_of` has the title of today for each note that is in a scene, by its screen entry."""

    def __init__(self, context: ImportContext, plan: Plan, cast: Cast) -> None:
        self._context, self._screen, self._cast = context, context.recorder.screen, cast
        notebook = self._screen.notebook()
        self._notes = {note.entry: note for note in notebook.values()}
        self._numbers = count(self._screen.notes_written(self._screen.head) + 1)
        self._became: dict[int, Brought] = {}
        self.scene_of = {
            notebook[page.number].entry: scene.title
            for scene in plan.scenes.values()
            for page in scene.notes
        }

    def brought(self, pieces: Sequence[Piece]) -> tuple[Brought, ...]:
        return tuple(self._became[id(piece)] for piece in pieces if id(piece) in self._became)

    def update(
        self, pieces: Sequence[Piece], titles: Mapping[str, str], was: Sequence[Brought]
    ) -> Iterator[Secret]:
        pairs, left = paired(pieces, was)
        places: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        for piece, old in pairs:
            scene = titles.get(piece.scene, piece.scene)
            place = next(places[scene])
            about = self._cast.number_of(piece.about) if piece.about else None
            note = self._notes.get(old.entry) if old else None
            if old and note and about not in (None, note.noted.about):
                left.append(old)  # Whom it was about has been prepared anew.
                old = None
            elif note and note.noted.place not in (0, place) and self._is_in(note, scene):
                yield secrets.SecretMoved(note.entry, note.noted.session, scene, place)
            if not (old := old or self._told_before(piece, left)):
                if piece.figure and not piece.figure.hash:
                    continue  # A missing picture leaves only its place, for when it is found.
                yield self._noted(piece, scene, place, about)
                old = Brought(self._screen.head, _digest_of(piece), _name_of(piece))
            self._became[id(piece)] = old
        for note in filter(None, (self._notes.get(old.entry) for old in left)):
            if not note.revealed_in:
                yield secrets.SecretRetracted(note.entry, note.noted.session)
                self.scene_of.pop(note.entry, None)
                self._context.tally.removed += 1

    def _is_in(self, note: SecretNote, scene: str) -> bool:
        return fold(self.scene_of.get(note.entry, "")) == fold(scene)

    def _told_before(self, piece: Piece, left: list[Brought]) -> Brought | None:
        """Take out the revealed note that this piece only moves or rewords, if there is one."""
        for old in left:
            if (note := self._notes.get(old.entry)) and note.revealed_in:
                texts = (note.noted.text[:_COMPARED], piece.text[:_COMPARED])
                if piece.figure:
                    is_alike = bool(piece.figure.hash) and piece.figure.hash == note.noted.picture
                else:
                    is_alike = SequenceMatcher(None, *texts).ratio() >= _RESEMBLANCE
                if is_alike:
                    left.remove(old)
                    return replace(old, digest=_digest_of(piece))
        return None

    def _noted(self, piece: Piece, scene: str, place: int, about: int | None) -> Secret:
        text, genre, picture = piece.text, piece.genre, self._context.kept(piece.figure)
        self._context.tally.pictures += bool(picture)
        self._context.tally.clues += not (picture or genre)
        self._context.tally.notes += bool(genre)
        self.scene_of[self._screen.head + 1] = scene
        return secrets.SecretNoted(
            text,
            self._context.recorder.history.now.current_session,
            about=about,
            scene=scene,
            number=next(self._numbers),
            picture=picture,
            genre=genre,
            markdown=not (piece.figure or piece.about or piece.defines),
            title=piece.title,
            place=place,
            defines=piece.defines,
        )


def paired(
    pieces: Sequence[Piece], was: Sequence[Brought]
) -> tuple[list[tuple[Piece, Brought | None]], list[Brought]]:
    """Each piece with what it became, if it has not changed. Then all that is left of `was`.

    A picture that is missing this time counts as unchanged.
    """
    by_digest, pairs = defaultdict(list), []
    for old in was:
        by_digest[old.digest].append(old)
    for piece in pieces:
        same = by_digest[_digest_of(piece)]
        if not same and piece.figure and not piece.figure.hash:
            same = next((by_digest[old.digest] for old in was if old.name == _name_of(piece)), [])
        pairs.append((piece, same.pop(0) if same else None))
    return pairs, [old for olds in by_digest.values() for old in olds]


def _name_of(piece: Piece) -> str:
    return piece.figure.name[: limits.NAME_LENGTH] if piece.figure else ""


def _digest_of(piece: Piece) -> str:
    original, about = piece.figure and piece.figure.original, piece.about and piece.about.sheet.name
    title = "" if piece.defines else piece.title  # Its words are greffe's, in some language.
    return digest(piece.defines or piece.text, piece.scene, piece.genre, title, original, about)
