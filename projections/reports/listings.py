"""Listings of entries: the answers to `log` and `replay`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.character import CharacterId
from greffe.projections.moments import Moment
from greffe.projections.reports.status import on_stage, roster
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, indented
from greffe.projections.wording.entries import entry_keys, involved, tell
from greffe.projections.wording.sheets import sheet_keys


class Item(Struct, frozen=True):
    """An entry as a listing shows it."""

    moment: Moment
    asides: Sequence[Aside] = ()
    voided_by: int | None = None
    retracted: bool = False
    struck_by: int | None = None
    corrected: bool = False

    def lines(self) -> Iterator[Line]:
        told = tell(self.moment)
        if self.voided_by:
            told = [replace(line, tone=Tone.QUIET) for line in told]
            told.append(Line(_("Voided by entry {entry}.", entry=self.voided_by), Tone.WARNING))
        elif self.corrected:
            told.append(
                Line(
                    _("Decided again since. See: audit {entry}", entry=self.moment.number),
                    Tone.WARNING,
                )
            )
        elif self.retracted and not self.struck_by:
            told.append(Line(_("Retracted."), Tone.WARNING))
        if self.struck_by:
            told.append(Line(_("Struck by entry {entry}.", entry=self.struck_by), Tone.WARNING))
        yield from indented(told, self.moment.number)
        yield from (aside.line for aside in self.asides)

    def keys(self) -> dict[str, object]:
        keys = entry_keys(self.moment)
        keys |= {
            "voided": self.voided_by is not None,
            "voided_by": self.voided_by,
            "retracted": self.retracted,
            "struck_by": self.struck_by,
            "corrected": self.corrected,
        }
        if self.asides:
            keys["screen"] = self.asides
        return keys

    def keys_with_sheets(self) -> dict[str, object]:
        table = self.moment.after
        return self.keys() | {"sheets": [sheet_keys(table, c) for c in on_stage(table)]}


def log(episode: Episode, secrets: Secrets) -> Iterator[Item]:
    """Every entry, with what has become of it."""
    placed = defaultdict(list)
    for aside in secrets.of(episode):  # One that was written later follows the last entry.
        placed[min(aside.after, episode.span[-1])].append(aside)
    for moment in episode.moments:
        n = moment.number
        voided_by, struck_by = episode.voided.get(n), episode.struck.get(n)
        yield Item(
            moment,
            placed.get(n, ()),
            voided_by,
            retracted=n in episode.retracted or bool(struck_by and not voided_by),
            struck_by=struck_by,
            corrected=episode.corrected(n) is not None,
        )


def replay(episode: Episode, secrets: Secrets) -> Iterator[Item]:
    """Every entry as it happened: a void shows only when its turn comes."""
    for item in log(episode, secrets):
        yield Item(item.moment, item.asides)


class Listing(Struct, frozen=True):
    """The log may be long, so its items are read as they are listed, while the file is open."""

    items: Callable[[], Iterator[Item]]

    def keys(self) -> dict[str, object]:
        return {"entries": map(Item.keys, self.items())}

    def lines(self) -> Iterator[Line]:
        lines = (line for item in self.items() for line in item.lines())
        yield next(lines, Line(_("No entry fits.")))
        yield from lines


class Replay(Struct, frozen=True):
    session: int
    items: list[Item]

    def keys(self) -> dict[str, object]:
        return {"session": self.session, "entries": map(Item.keys_with_sheets, self.items)}

    def lines(self) -> Iterator[Line]:
        for item in self.items:
            yield from item.lines()
        yield Line()
        yield from roster(self.items[-1].moment.after)


def concerns(episode: Episode, item: Item, who: CharacterId | None, rolls_only: bool) -> bool:
    if who is None and not rolls_only:
        return True
    moment, roll = item.moment, episode.rolls.get(item.moment.number)
    if rolls_only and not (roll or moment.entry.command.is_roll):
        return False
    return who is None or who in involved(moment, roll)
