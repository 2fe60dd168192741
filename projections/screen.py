"""The one projection that sees behind the screen. It gives each reader their own secrets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Protocol

from msgspec.structs import replace

from greffe.domain.basics.lazy import cached_property
from greffe.domain.campaign.characters import CharacterAdded
from greffe.domain.campaign.free_dice import RollSealed, SecretRoll
from greffe.domain.campaign.seals import Sealed
from greffe.domain.character import AnyCharacter, CharacterId, Side
from greffe.domain.log.taken_back import is_taken_back
from greffe.domain.screen.folds import Adversary, SecretNote, hidden_id, prepared_in
from greffe.domain.screen.scenario import Outlined
from greffe.domain.screen.secrets import AdversaryPrepared, ScreenEntry, SecretKept
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment, Record
from greffe.projections.sessions.asides import Aside, AsideKind, Outline, Role, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import NoteView, note_id, whisper_label
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import dotted
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import involved
from greffe.projections.wording.rolls import free_roll
from greffe.projections.wording.sheets import card_of

_Naming = Callable[[CharacterId], str]


class Screen(Protocol):
    def notes(self, session: int) -> Sequence[SecretNote]:
        """A session's secret notes and whispers, but for those taken back."""

    def notebook(self) -> Mapping[int, SecretNote]:
        """Those of every session, by S number."""

    def whispers(self) -> Sequence[SecretNote]:
        """The notes of every session that have listeners, in the story's order."""

    def sealing(self, entries: range) -> Iterator[int]:
        """Those of these entries that have a secret under a seal, the latest first."""

    def entry(self, number: int) -> ScreenEntry: ...

    def kept(self, entry: int) -> SecretKept:
        """The secret under an entry's seal."""

    def adversaries(self) -> Sequence[Adversary]: ...

    def outline(self) -> tuple[Outlined, int]: ...


class Whispers(Secrets):
    """What was whispered to one character: not its S number, nor who else heard it."""

    def __init__(self, behind: Screen, to: CharacterId) -> None:
        self._behind = behind
        self._to = to

    def of(self, episode: Episode) -> list[Aside]:
        heard = filter(self._heard, self._behind.notes(episode.session))
        return [_aside(note, [self._to], episode) for note in heard]

    def notebook(self, record: Record) -> list[NoteView]:
        heard = list(filter(self._heard, self._behind.whispers()))
        name = _names(heard, record)
        return [_view(note, [self._to], name) for note in heard]

    def shows(self, picture: str) -> bool:
        heard = filter(self._heard, self._behind.whispers())
        return any(note.noted.picture == picture for note in heard)

    def _heard(self, note: SecretNote) -> bool:
        return self._to in note.noted.listeners and not note.waits


class GmSecrets(Secrets):
    """All that the screen holds."""

    is_gm = True

    def __init__(self, behind: Screen) -> None:
        self._behind = behind

    def of(self, episode: Episode) -> list[Aside]:
        asides = [aside for moment in episode.live if (aside := self.under(moment))]
        notes = self._behind.notes(episode.session)
        asides += [_aside(note, note.noted.listeners, episode) for note in notes]
        asides += [
            _prepared(foe, episode.table) for n in episode.span for foe in self._prepared.get(n, ())
        ]
        return sorted(asides, key=lambda aside: aside.after)

    def notebook(self, record: Record) -> list[NoteView]:
        return self._notes(record, lambda note: True)

    def notes_of(self, session: int, record: Record) -> list[NoteView]:
        return self._notes(record, lambda note: note.occasion.session == session)

    def scene_notes(self, record: Record) -> list[NoteView]:
        return self._notes(record, lambda note: bool(note.noted.scene))

    def _notes(self, record: Record, is_wanted: Callable[[SecretNote], bool]) -> list[NoteView]:
        wanted = {number: note for number, note in self._notebook.items() if is_wanted(note)}
        name, found = _names(wanted.values(), record), []
        for number, note in wanted.items():
            subject, about = self._subject(note, name)
            shown = replace(
                _view(note, note.noted.listeners, name),
                id=note_id(number),
                subject=subject,
                about=about,
                scene=note.noted.scene,
                placed=note.placed,
                place=note.noted.place,
                title=note.noted.title,
                defines=bool(note.noted.defines),
            )
            found.append(shown)
        return found

    def shows(self, picture: str) -> bool:
        return True

    def outline(self) -> Outline:
        outlined, after = self._behind.outline()
        return Outline(outlined.name, outlined.scenes, after)

    def roles(self) -> list[Role]:
        return [
            Role(
                foe.id,
                foe.sheet.name,
                foe.scene,
                foe.placed,
                bool(foe.who),
                foe.sheet.portrait,
                foe.sheet.side is Side.ALLY,
            )
            for foe in self._foes
        ]

    def under(self, moment: Moment) -> Aside | None:
        number = moment.number
        if moment.entry.find(RollSealed):
            return self._roll_aside(number)
        if moment.entry.find(Sealed):
            label = _(
                "Under seal, for {name}", name=listing(map(moment.name, involved(moment, None)))
            )
            return Aside(AsideKind.SEALED, number, label, self._behind.kept(number).secret)
        added = (event.who for event in moment.entry.all(CharacterAdded))
        if real_names := listing(self._real_names[who] for who in added if who in self._real_names):
            return Aside(AsideKind.NAME, number, _("Known behind the screen as"), real_names)
        return None

    def roll(self, moment: Moment) -> RollView | None:
        return self._roll(moment.number) if moment.entry.find(RollSealed) else None

    def latest_rolls(self, record: Record) -> Iterator[Aside]:
        for number in self._behind.sealing(record.span(record.sessions)):
            if record.entry(number).find(RollSealed) and not is_taken_back(record, number):
                yield self._roll_aside(number)

    def sealed(self, character: AnyCharacter) -> list[Aside]:
        return [
            Aside(AsideKind.SEALED, n, _("Entry {entry}", entry=n), self._behind.kept(n).secret)
            for n in character.seals
        ]

    def waiting(self, table: AnyTable) -> list[AnyCharacter]:
        hidden = (foe for foe in self._foes if foe.introduced_in is None)
        return [table.newcomer(foe.id, foe.sheet) for foe in hidden]

    def real_names(self) -> dict[CharacterId, str]:
        return self._real_names

    def _roll(self, number: int) -> RollView:
        return free_roll(SecretRoll.read(self._behind.kept(number).secret).result(), number)

    def _roll_aside(self, number: int) -> Aside:
        return Aside(AsideKind.ROLL, number, _("Secret roll"), str(self._roll(number).line))

    def _subject(self, note: SecretNote, name: _Naming) -> tuple[CharacterId, str]:
        """Whom a note is about, and their name. An adversary gets a new id when introduced."""
        about = note.noted.about
        if not isinstance(about, int):
            return (about, name(about)) if about else ("", "")
        if foe := next((foe for foe in self._foes if foe.number == about), None):
            return foe.id, foe.sheet.name
        entry, place = prepared_in(about)
        retired = self._behind.entry(entry).event
        last = retired.sheets[place].name if isinstance(retired, AdversaryPrepared) else ""
        return hidden_id(about), last

    @cached_property
    def _notebook(self) -> Mapping[int, SecretNote]:
        return self._behind.notebook()

    @cached_property
    def _foes(self) -> Sequence[Adversary]:
        return self._behind.adversaries()

    @cached_property
    def _real_names(self) -> dict[CharacterId, str]:
        return {foe.who: foe.sheet.name for foe in self._foes if foe.who}

    @cached_property
    def _prepared(self) -> dict[int, list[Adversary]]:
        prepared = defaultdict(list)
        for foe in self._foes:
            prepared[foe.after].append(foe)
        return prepared


def _prepared(foe: Adversary, table: AnyTable) -> Aside:
    card = card_of(table, table.newcomer("", foe.sheet))
    text = dotted(card.name, card.role, *(labelled(*fact) for fact in card.facts))
    return Aside(
        AsideKind.ADVERSARY,
        foe.after,
        _("Prepared behind the screen"),
        text,
        is_preparation=bool(foe.scene),
    )


def _aside(note: SecretNote, to: Sequence[CharacterId], episode: Episode) -> Aside:
    after, noted = note.occasion.after, note.noted
    name = partial(episode.name, at=after)
    is_heard = bool(to) and not note.waits
    own = _("Passed to the GM") if noted.passed else _("Secret note")
    return Aside(
        AsideKind.WHISPER if is_heard else AsideKind.NOTE,
        after,
        whisper_label(map(name, to), waits=note.waits) if to else own,
        noted.text,
        name(noted.speaker) if noted.speaker else "",
        to[0] if is_heard else None,
        noted.picture,
        noted.genre,
        noted.markdown,
        is_preparation=not is_heard
        and bool(noted.scene or noted.markdown or noted.title or noted.defines),
    )


def _view(note: SecretNote, to: Sequence[CharacterId], name: _Naming) -> NoteView:
    noted = note.noted
    return NoteView(
        text=noted.text,
        session=note.occasion.session,
        after=note.occasion.after,
        speaker=name(noted.speaker) if noted.speaker else "",
        to=tuple(map(name, to)),
        revealed_in=note.revealed_in,
        passed=noted.passed,
        waits=note.waits,
        picture=noted.picture,
        genre=noted.genre,
        markdown=noted.markdown,
    )


def _names(notes: Iterable[SecretNote], record: Record) -> _Naming:
    """Today's name or, for someone whom the table has forgotten, the one their last note knew."""
    today = record.table(record.head).characters
    last_named = {
        who: note.after
        for note in sorted(notes, key=lambda note: note.after)
        for who in (note.noted.speaker, note.noted.about, *note.noted.listeners)
    }
    return cache(
        lambda who: today[who].name if who in today else record.moment(last_named[who]).name(who)
    )
