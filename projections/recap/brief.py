"""The brief: where play left off, for whoever comes back to the table a week later."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.mending.disputes import Disputed
from greffe.domain.log.entry import Entry
from greffe.domain.table import AnyTable
from greffe.projections.moments import Record
from greffe.projections.recap.beats import Beat
from greffe.projections.recap.games import story_of
from greffe.projections.recap.highlights import in_a_line, worth_recalling
from greffe.projections.recap.preparation import Preparation, preparation
from greffe.projections.recap.shared_beats import story_beats, summary_of
from greffe.projections.reports import status
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import Line, Tone, dotted, section
from greffe.projections.text.markup import plain
from greffe.projections.wording import games
from greffe.projections.wording.entries import tell

_TURNING_POINTS = 8
_LAST_WORDS = 3


class Reminder(Struct, frozen=True):
    entry: int
    text: str


class LastScene(Struct, frozen=True):
    session: int
    title: str
    cast: list[str]


class Brief(Struct, frozen=True):
    """A dispute's `entry` is the one disputed. `preparation` is None for all but the GM."""

    table: AnyTable
    scene: LastScene | None
    mattered: list[Reminder]
    disputes: list[Reminder]
    threads: list[str]
    preparation: Preparation | None

    def keys(self) -> dict[str, object]:
        keys = status.status_keys(self.table) | {
            "last_scene": self.scene,
            "mattered": self.mattered,
            "disputes": self.disputes,
            "threads": self.threads,
        }
        return keys | (self.preparation.keys() if self.preparation else {})

    def lines(self) -> Iterator[Line]:
        table = self.table
        yield status.headline(table)
        yield Line(status.whereabouts(table), Tone.HEADING)
        if self.scene:
            cast = self.scene.cast and _("With {names}.", names=listing(self.scene.cast))
            yield Line(labelled(_("Last scene"), dotted(self.scene.title or _("Opening"), cast)))
        yield from section(_("What mattered"), _numbered(self.mattered))
        situation = games.sheets(table.game).situation(table)[0]
        standing = [*situation[:1], *status.roster(table), *situation[1:]]
        yield from section(_("Where everyone stands"), standing)
        yield from section(_("Open disputes"), _numbered(self.disputes))
        yield from section(_("Open threads"), map(Line, self.threads))
        if self.preparation:
            yield from self.preparation.lines()


def brief(record: Record, secrets: Secrets, notebook: Sequence[NoteView]) -> Brief:
    table = record.table(record.head)
    episode = Episode(record, record.sessions)
    told = story_beats(episode)
    if not told and episode.session > 1:  # Just opened: the story is still the last session's.
        episode = Episode(record, episode.session - 1)
        told = story_beats(episode)
    episode_of = cache(partial(Episode, record))
    disputes = [
        Reminder(disputed, str(tell(episode_of(entry.session).at(entry.entry))[0]))
        for disputed, entry in open_disputes(record)
    ]
    recalled = worth_recalling(told, _TURNING_POINTS, _LAST_WORDS)
    disputed = [dispute.entry for dispute in disputes]
    return Brief(
        table=table,
        scene=_last_scene(table if table.scene.title else episode.table),
        mattered=[
            *(Reminder(s.entry, _unmarked(s).text) for s in [summary_of(episode)] if s),
            *(Reminder(beat.entry, in_a_line(_unmarked(beat))) for beat in recalled),
        ],
        disputes=disputes,
        threads=story_of(table.game).threads(table, episode.live),
        preparation=preparation(record, secrets, notebook, disputed) if secrets.is_gm else None,
    )


def _unmarked(beat: Beat) -> Beat:
    return replace(beat, text=plain(beat.text), markdown=False) if beat.markdown else beat


def _last_scene(table: AnyTable) -> LastScene | None:
    cast = [table.characters[who].name for who in table.scene.cast]
    return LastScene(table.session, table.scene.title, cast) if table.session else None


def open_disputes(record: Record) -> list[tuple[int, Entry]]:
    """Each open dispute, after the entry that it disputes. Those of one entry stay together."""
    raised: dict[int, list[Entry]] = {}
    for entry in record.open_disputes():
        for dispute in entry.all(Disputed):
            raised.setdefault(dispute.entry, []).append(entry)
    return [(disputed, entry) for disputed, entries in raised.items() for entry in entries]


def _numbered(items: Iterable[Reminder]) -> list[Line]:
    return [Line(item.text, margin=str(item.entry)) for item in items]
