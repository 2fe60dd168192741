"""What one reader may ask of a campaign. This is the only door to the screen."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from greffe.domain.basics import limits, names
from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.campaign.calls import called_in
from greffe.domain.campaign.mending.rewording import new_words, words_of
from greffe.domain.campaign.mending.withholding import standing_for
from greffe.domain.campaign.proposals import Proposal
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.log.entry import Entry, Throw
from greffe.domain.log.taken_back import voids
from greffe.domain.table import AnyTable
from greffe.projections.exports import search
from greffe.projections.moments import Moment
from greffe.projections.reports import (
    fairness,
    feed,
    listings,
    notebook,
    odds,
    scenario,
    sessions,
    status,
    why,
)
from greffe.projections.reports.calls import CallView, call_view
from greffe.projections.reports.sheets import Sheets, sheets_of
from greffe.projections.screen import GmSecrets, Whispers
from greffe.projections.sessions.asides import Aside, AsideKind, Secrets
from greffe.projections.sessions.episode import Episode, episodes
from greffe.projections.text.language import _
from greffe.replays.application import audits, exports, players_version
from greffe.replays.application.hidden_names import subject
from greffe.replays.application.roles import Everyone, Gm, Reader, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.checking.audit import Supposition
from greffe.replays.errors import GreffeError
from greffe.replays.storage import files
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import CampaignFile, LogFile
from greffe.replays.storage.reading import Reading

if TYPE_CHECKING:
    from greffe.projections.book.model import Book
    from greffe.projections.recap.brief import Brief
    from greffe.projections.recap.desk import Desk
    from greffe.projections.recap.model import Recap

# Is told how much work there is, and gives what to call as it gets done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], object]]]
Which = int | Literal["all"] | None


def unwatched(total: int) -> AbstractContextManager[Callable[[int], object]]:
    return nullcontext(lambda done: None)


class View:
    """Each answer has `keys`, its JSON, and `lines`, its words."""

    def __init__(
        self, file: LogFile, reader: Reader, verified: Callable[[], LogFile], progress: Progress
    ) -> None:
        self.reader = reader
        self._file = file
        self._verified = verified
        self._progress = progress
        self._now: tuple[tuple[History, int, int], AnyTable] | None = None
        self.secrets = self._secrets_at(None)

    @property
    def table(self) -> AnyTable:
        """A page asks for it dozens of times."""
        read = (self._file.history, self._file.history.head, self.screen_entries)
        if self._now is None or self._now[0] != read:
            self._now = (read, self._story.now)
        return self._now[1]

    @property
    def entries(self) -> int:
        return self._story.head

    @property
    def scope(self) -> Scope:
        """For a command that is only supposed."""
        return Scope(self.table, entry=self._story.entry)

    def calls(self) -> list[CallView]:
        """The open calls, oldest first, but for those whose roll the rules would now refuse."""
        history, found = self._story, []
        for number in sorted(self.table.calls.values()):
            with suppress(Refusal):
                test = called_in(history.entry(number))
                if not test.label:  # No reference leads to words that it was given later.
                    later = new_words(history, history.about(number))
                    test = replace(test, label=later.get(number, ""))
                found.append(call_view(number, self.prospect(test)))
        return found

    @property
    def fingerprint(self) -> str:
        return self._story.fingerprint(self.entries)

    def status(self) -> status.Status:
        table, head = self.table, self.entries
        waiting = [character.name for character in self.secrets.waiting(table)]
        if not self.secrets.is_gm:
            return status.Status(table, head, self.fingerprint, calls=self.calls())
        prepared = notebook.for_this_scene(table, self.notes().all)
        return status.Status(table, head, self.fingerprint, waiting, prepared, self.calls())

    def notes(self, about: str | None = None) -> notebook.Notebook:
        notes = scenario.following_titles(self._record, self.secrets.notebook(self._story))
        if about is not None:
            who = subject(about, self.table, notebook.subjects(self.table, self.secrets, notes))
            notes = [note for note in notes if note.subject == who]
        return notebook.Notebook(notes)

    def plan(self) -> scenario.Plan:
        return scenario.plan(self._record, self.secrets)

    def scenario(self) -> list[scenario.PlannedScene]:
        return scenario.scenario(self._story, self.plan())

    def picture(self, picture: str) -> bytes | None:
        """A JPEG, if this reader may see it now. A players' log holds none."""
        if not isinstance(self._file, CampaignFile):
            return None
        album, story = self._file.store.album, self._story
        entries = (story.history.entry(n) for n in album.entries(picture) if n <= story.head)
        public = (story.text(reference) for entry in entries for reference in entry.texts)
        is_shown = picture in public or self.secrets.shows(picture)
        return album.picture(picture) if is_shown else None

    def proposals(self, ticket: str = "") -> list[Proposal]:
        """All for the GM, its own for a seat, and for any other phone the one with its ticket."""
        if not isinstance(self._file, CampaignFile):
            return []
        known = self._file.screen.proposals()
        match self.reader:
            case Everyone():
                return [one for one in known if (one.who, one.ticket) == (None, ticket)]
            case Seat(who):
                return [one for one in known if one.who == who]
            case Gm():
                seats = {None, *(player.id for player in self.table.players)}
                return [one for one in known if one.who in seats]

    def proposed_portrait(self, ticket: str) -> bytes | None:
        """The JPEG that came with this player's last proposal."""
        for one in self.proposals(ticket):
            if one.sheet.portrait != (one.was.portrait if one.was else ""):
                return self._file.campaign().store.album.picture(one.sheet.portrait)
        return None

    def brief(self) -> "Brief":
        from greffe.projections.recap.brief import brief

        return brief(self._story, self.secrets, self.notes().all)

    def sessions(self) -> sessions.Sessions:
        played = range(1, self.table.session + 1)
        return sessions.Sessions([sessions.session_row(self._story, n) for n in played])

    def sheets(self, at: int | None = None, who: str | None = None) -> Sheets:
        number = self.entries if at is None else at
        self._story.history.require(number)
        return Sheets(sheets_of(self._table_at(number), self._secrets_at(at), who, self.picture))

    def why(self, who: str) -> why.Movements:
        character = self.table.named(who)
        return why.Movements(self.table, character, why.what_moved(self._story, character.id))

    def log(
        self, session: int | None = None, who: str | None = None, *, rolls: bool = False
    ) -> listings.Listing:
        history = self._record
        chosen = None if session is None else Episode(history, session)
        character = None if who is None else (chosen or self).table.named(who).id
        return listings.Listing(
            lambda: (
                item
                for episode in ([chosen] if chosen else episodes(history))
                for item in listings.log(episode, self.secrets)
                if listings.concerns(episode, item, character, rolls)
            )
        )

    def replay(self, session: int | None, first: int | None, last: int | None) -> listings.Replay:
        history = self._story
        bounds = [history.entry(number).session for number in (first, last) if number is not None]
        played = [session] if session is not None else bounds or [history.sessions]
        items = [
            item
            for number in range(played[0], played[-1] + 1)
            for item in listings.replay(Episode(history, number), self.secrets)
            if (first or 1) <= item.moment.number <= (last or history.head)
        ]
        return listings.Replay(played[0], items)

    def search(self, text: str, latest: int = 0) -> search.Matches:
        from greffe.replays.application import searching

        limits.check_search(text)
        story, query = self._story, search.Query(text, latest)
        with self._progress(story.head) as advance:
            return searching.search(self._file, story, self.secrets, query, advance)

    def prospect(self, command: Throw) -> odds.Odds:
        """`odds`, but with no chances where they would rest on a number that is sealed."""
        supposed = Supposition(self._story, self.table, command)
        return odds.Odds(supposed.moment, supposed.odds() if supposed.has_odds else {})

    def odds(self, command: Throw) -> odds.Odds:
        supposed = Supposition(self._story, self.table, command)
        return odds.Odds(supposed.moment, supposed.odds())

    def fairness(self, who: str | None = None) -> fairness.Fairness:
        character = None if who is None else self.table.named(who).id
        with self._every_session() as played:
            return fairness.Fairness(fairness.tallies(played, character))

    def moment(self, number: int) -> Moment:
        """An entry as it now reads."""
        return self.episode_of(number).at(number)

    def episode(self, session: int | None) -> Episode:
        return Episode(self._story, self._story.sessions if session is None else session)

    def episode_of(self, number: int) -> Episode:
        return self.episode(self._story.entry(number).session)

    def latest_entries(self, count: int) -> list[Entry]:
        """Those of the last so many that were not undone or replaced, the newest first."""
        entries = list(map(self._story.entry, range(1, self.entries + 1)[-count:]))
        void = voids(entries)
        return [entry for entry in reversed(entries) if entry.entry not in void]

    def feed(self, since: int | None, length: int) -> feed.News:
        return feed.news(self._story, since, length)

    def desk(self) -> "Desk":
        from greffe.projections.recap.desk import Desk

        return Desk(self._story, self.secrets)

    @property
    def screen_entries(self) -> int:
        return self._file.campaign().screen.head if self.secrets.is_gm else 0

    def audit(self, entry: int) -> audits.AuditReport | audits.Failed:
        # It is about to be checked, so a fault in a players' log is the audit's own finding.
        found = audits.audit(self._file, self._written(self._file), entry, self.secrets)
        if isinstance(found, audits.AuditReport) and (own := self._own_words(found.audit.moment)):
            return replace(found, aside=own)
        return found

    def instead(self, entry: int, command: Callable[[Scope], Throw]) -> audits.Instead:
        """What an entry's dice would have given with another command, made at that time."""
        return audits.instead(self._story, self.moment(entry), command)

    def verify(self, fingerprint: str = "") -> audits.Verified | audits.Failed:
        with self._progress(self._file.history.head) as advance:
            return audits.verify(self._file, fingerprint, advance)

    def recap(self, session: Which = None, *, story_only: bool = False) -> "Recap":
        from greffe.projections.recap.compose import compose

        history = self._story
        character = self._last_seen(self.reader.who) if isinstance(self.reader, Seat) else None
        if session == "all":
            with self._every_session() as played:
                recap = compose(history, played, self.secrets, character, self.picture)
            # The GM's episodes have their seals lifted, and so cannot tell what the players know.
            read = [] if self.secrets.is_gm else [story.episode for story in recap.stories]
            recap = replace(recap, book=partial(self.book, read))
        else:
            recap = compose(history, [self.episode(session)], self.secrets, character, self.picture)
        return recap.story_alone() if story_only else recap

    def book(self, already_read: Sequence[Episode] = ()) -> "Book":
        from greffe.projections.book.compose import compose

        played = already_read or episodes(self._verified().reading)
        who = self.reader.who if isinstance(self.reader, Seat) else None
        lift = self._file.campaign().screen.lift if self.secrets.is_gm else None
        return compose(played, self.secrets, self.notes().all, who, lift)

    def export(self, form: exports.Format, path: Path, delimiter: str = ",") -> exports.Exported:
        history = self._story.history
        if form == "log":
            if self.secrets.is_gm:
                message = _("The players' log never holds secrets. Leave out --gm, or use: backup")
                raise GreffeError("secret_log", message)
            with self._progress(history.head) as advance:
                return exports.write_log(history, path, advance)
        with self._every_session() as played:
            return exports.write_rows(history, played, self.secrets, form, path, delimiter)

    def log_lines(self, after: int) -> Iterator[bytes]:
        """The players' log after an entry, whoever reads."""
        return chain.from_iterable(players_version.pages(self._story.history, max(after, 0)))

    def older_words(self) -> list[Notice]:
        return players_version.older_words(self._story.history)

    def save(self, document: str | bytes, path: Path) -> None:
        """Write something made from this view, as privately as its reader needs."""
        with files.replacing(path, self._file.path, private=self.secrets.is_gm) as draft:
            draft.write_bytes(document.encode() if isinstance(document, str) else document)

    def seat(self, typed: str, session: Which = None) -> Seat:
        """A player character, by their name of today, of that session, or of any other."""
        now = then = self.table
        if isinstance(session, int):
            then = Episode(self._story, session).table
        fit = names.fit(typed, (character.name for character in now.characters.values()))
        if len(former := now.once_named(typed, fit)) == 1:
            character = self._last_seen(former.pop())
        else:
            character = (now if fit else then).named(typed)
        if not character.is_player:
            raise Refusal(Why.ADVERSARY, name=character.name)
        return Seat(character.id)

    @property
    def _story(self) -> Reading:
        """The log as it now reads: reworded, and without the words that were taken back."""
        return self._for_the_reader(self._verified().reading)

    @property
    def _record(self) -> Reading:
        """The same, except that the GM gets every word as it was first written."""
        return self._written(self._verified())

    def _written(self, file: LogFile) -> Reading:
        reading = Reading(file.history, as_written=True) if self.secrets.is_gm else file.reading
        return self._for_the_reader(reading)

    def _for_the_reader(self, reading: Reading) -> Reading:
        return reading.lifting(self._file.campaign().screen.lift) if self.secrets.is_gm else reading

    def _own_words(self, moment: Moment) -> Aside | None:
        """What this seat wrote, where the GM has put other words and not taken them back."""
        if not moment.is_reworded or not moment.entry.by or self.reader != Seat(moment.entry.by):
            return None
        stored = self._file.history.entry(moment.number)
        if standing_for(self._file.history, stored, words_of(stored.command)) is None:
            return None
        written = Reading(self._file.history, as_written=True).entry(moment.number)
        return Aside(AsideKind.NOTE, moment.number, _("You wrote"), words_of(written.command))

    def _table_at(self, number: int) -> AnyTable:
        """An earlier table may hold names that were taken back since."""
        record = self._record
        if number == record.head or record.as_written:
            return record.table(number)
        return self.moment(number).after

    def _secrets_at(self, number: int | None) -> Secrets:
        match self.reader:
            case Everyone():
                return Secrets()
            case Seat(who):
                return Whispers(self._file.campaign().screen, who)
            case Gm():
                campaign = self._file.campaign()
                return GmSecrets(campaign.screen if number is None else campaign.screen_at(number))

    def _last_seen(self, who: CharacterId) -> AnyCharacter:
        history = self._story
        for session in range(history.sessions, 0, -1):
            if character := history.table(history.span(session)[-1]).characters.get(who):
                found: AnyCharacter = character
                return found
        raise Refusal(Why.NO_SUCH_CHARACTER)

    @contextmanager
    def _every_session(self) -> Iterator[Iterator[Episode]]:
        with self._progress(self.entries) as advance:

            def counted() -> Iterator[Episode]:
                for episode in episodes(self._story):
                    yield episode
                    advance(len(episode.span))

            yield counted()
