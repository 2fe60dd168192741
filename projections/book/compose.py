"""Composing a book from what stands in the public record, and from its reader's secrets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.table import AnyTable
from greffe.projections.book.facts import Finding, findings, from_the_notebook
from greffe.projections.book.mentions import Mentions
from greffe.projections.book.model import Behind, Book, Fact, Kind, Person, Place
from greffe.projections.moments import BLANK, Moment
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.language import _
from greffe.projections.wording.sheets import card_of, changed_characters

# Gives a table the sealed values that only the GM sees.
Lift = Callable[[AnyTable], AnyTable]


class _Trail(Struct):
    """What is gathered on someone. `table` is the last that they were on."""

    table: AnyTable
    came: int
    last_seen: int
    is_hidden: bool = False
    names: dict[str, None] = {}
    seen: dict[Place, None] = {}
    facts: list[Fact] = []
    hints: list[Fact] = []
    secrets: list[Fact] = []


def compose(
    episodes: Iterable[Episode],
    secrets: Secrets,
    notes: Sequence[NoteView],
    reader: CharacterId | None,
    lift: Lift | None,
) -> Book:
    """The episodes are the players' own, whoever reads: so the GM sees what they know."""
    gathering = _Gathering(secrets, notes)
    for episode in episodes:
        gathering.read(episode)
    facts = gathering.share_out()
    trails = sorted(gathering.trails.items(), key=lambda one: -one[1].last_seen)
    people = [_person(who, trail, secrets, lift) for who, trail in trails]
    return Book(next((one for one in people if one.id == reader), None), people, facts)


class _Gathering:
    def __init__(self, secrets: Secrets, notes: Sequence[NoteView]) -> None:
        self.trails: dict[CharacterId, _Trail] = {}
        self._secrets = secrets
        self._found: list[Finding] = []
        self._subjects = {note.revealed_in: note.subject for note in notes if note.revealed_in}
        self._notes: dict[int, list[NoteView]] = defaultdict(list)
        for note in notes:
            if not note.defines and not (note.revealed_in and secrets.is_gm):
                self._notes[note.session].append(note)

    def read(self, episode: Episode) -> None:
        outside = Place(episode.session)
        scenes: dict[int, Place] = {}
        for moment in episode.live:
            scene, place = moment.after.scene, outside
            if moment.after.in_session:
                place = scenes.setdefault(
                    scene.entry, Place(outside.session, scene.title, scene.entry)
                )
            self._follow(moment, place)
            self._found += findings(moment, place)
        for note in self._notes[episode.session]:
            then = episode.at(note.after).after
            is_played = then.in_session and (note.is_told or not note.scene)
            place = scenes.get(then.scene.entry, outside) if is_played else outside
            fact = from_the_notebook(note, place, is_gm=self._secrets.is_gm)
            self._found.append((fact, {note.subject}, f"{note.speaker}. {note.text}"))
        if episode.session == episode.record.sessions:
            self._close(episode)

    def share_out(self) -> list[Fact]:
        """Only at the end, since a note may name someone long before they are met."""
        trails = self.trails
        known = [(one.came, name, who) for who, one in trails.items() for name in one.names]
        real = self._secrets.real_names().items()
        unknown = [(trails[who].came, name, who) for who, name in real if who in trails]
        # Lest what is behind the screen decide what the players are said to know.
        public = Mentions(one for one in known if not trails[one[2]].is_hidden)
        whole = Mentions(known + unknown) if self._secrets.is_gm else None
        self._found.sort(key=lambda one: one[0].place.session)
        for fact, concerned, words in self._found:
            named = concerned | public.named_in(words, fact.entry)
            meant = whole.named_in(words, fact.entry) if whole else set()
            if fact.is_public:
                meant.add(self._subjects.get(fact.entry, ""))
            for who in (named | meant) & trails.keys():
                trail = trails[who]
                if self._secrets.is_gm and not fact.is_public:
                    trail.secrets.append(fact)
                else:
                    (trail.facts if who in named else trail.hints).append(fact)
        return [fact for fact, _concerned, _words in self._found]

    def _follow(self, moment: Moment, place: Place) -> None:
        before, table = moment.before, moment.after
        for character in changed_characters(before, table):
            trail = self._meet(character, table, moment.number)
            trail.table = table
        for who in table.scene.cast if place.entry and moment.entry.command.plays else ():
            if present := self.trails.get(who):
                present.seen[place] = None
                present.last_seen = moment.number

    def _meet(self, character: AnyCharacter, table: AnyTable, entry: int) -> _Trail:
        trail = self.trails.setdefault(character.id, _Trail(table, entry, entry))
        if character.name != BLANK:
            trail.names[character.name] = None
        return trail

    def _close(self, last: Episode) -> None:
        table, head = last.table, last.span[-1]
        for character in table.characters.values():
            trail = self._meet(character, table, head)
            trail.table = table
            trail.secrets += _sealed(character, last, self._secrets)
        for foe in self._secrets.waiting(table):
            self._meet(foe, table.with_character(foe), head).is_hidden = True


def _sealed(character: AnyCharacter, last: Episode, secrets: Secrets) -> Iterator[Fact]:
    for aside in secrets.sealed(character):
        place = Place(last.record.entry(aside.after).session)
        yield Fact(Kind.SECRET, aside.after, place, aside.text, label=_("Under seal"))


def _person(who: CharacterId, trail: _Trail, secrets: Secrets, lift: Lift | None) -> Person:
    character = trail.table.characters[who]
    card, about = card_of(trail.table, character), character.sheet.about
    behind = None
    if lift:
        lifted = lift(trail.table)
        sheet = [f for f in card_of(lifted, lifted.characters[who]).facts if f not in card.facts]
        real_name = secrets.real_names().get(who, "")
        behind = Behind(real_name * (real_name != card.name), sheet, trail.hints, trail.secrets)
    return Person(
        id=who,
        card=replace(card, facts=tuple(f for f in card.facts if f != (_("About"), about))),
        about=about,
        is_player=character.is_player,
        is_hidden=trail.is_hidden,
        former_names=[name for name in trail.names if name != card.name],
        seen=list(trail.seen),
        facts=trail.facts,
        behind=behind,
    )
