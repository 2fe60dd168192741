"""The rows that the spreadsheet and the database are made of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.notes import Noted
from greffe.domain.campaign.scenes import SceneShown
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.moments import Moment
from greffe.projections.reports.sessions import session_row
from greffe.projections.sessions.asides import WRITTEN, Aside
from greffe.projections.sessions.episode import Episode
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import tell
from greffe.projections.wording.rolls import roll_of, source_of
from greffe.projections.wording.sheets import card_of, changed_characters, sheet_keys

Columns = dict[str, object]


def roll_row(episode: Episode, moment: Moment, roll: RollView) -> Columns:
    return {
        "entry": moment.number,
        "session": episode.session,
        "scene": moment.after.scene.title,
        "at": moment.entry.at,
        "character": ", ".join(map(moment.name, roll.who)),
        "kind": roll.kind,
        "subject": roll.subject,
        "label": roll.label,
        "opponent": moment.name(roll.opponent) if roll.opponent else "",
        "dice": " ".join(str(die.face) for die in roll.dice),
        "total": roll.total,
        "target": roll.target,
        "outcome": roll.outcome,
        "source": source_of(moment),
        "voided": moment.number in episode.voided,
    }


def searched_rows(episode: Episode, asides: Sequence[Aside]) -> dict[str, list[Columns]]:
    """A session's words, by table. An entry that is withdrawn keeps its row, but not its text."""
    entries: list[Columns] = [
        {
            "entry": moment.number,
            "session": episode.session,
            "at": moment.entry.at,
            "command": moment.entry.command.kind,
            "text": "" if moment.entry.is_withheld else "\n".join(map(str, tell(moment))),
            "voided_by": episode.voided.get(moment.number),
            "amends": moment.entry.amends,
            "fingerprint": moment.fingerprint,
        }
        for moment in map(episode.as_told, episode.moments)
    ]
    secrets = [
        {column: getattr(aside, column) for column in WRITTEN} | {"session": episode.session}
        for aside in asides
    ]
    return {"entries": entries} | ({"secrets": secrets} if secrets else {})


def detail_rows(episode: Episode) -> dict[str, list[Columns]]:
    """The rest of a session's rows, by table."""
    found: dict[str, list[Columns]] = defaultdict(list, sessions=[_session(episode)])
    seen: set[str] = set()
    for moment in map(episode.as_told, episode.moments):
        if roll := episode.rolls.get(moment.number):
            seen |= {*roll.who, *filter(None, [roll.opponent])} - episode.table.characters.keys()
        if not moment.entry.is_withheld:
            for table, row in _entry_rows(episode, moment):
                found[table].append({"entry": moment.number} | row)
        seen |= _changed(moment)
    found["characters"] = [_character(episode, who) for who in sorted(seen)]
    return found


def _session(episode: Episode) -> Columns:
    if not episode.table.session:
        return {"number": episode.session}
    row = session_row(episode.record, episode.session)
    columns = ("number", "date", "title", "anchor", "seeded", "fingerprint")
    return {column: getattr(row, column) for column in columns}


def _entry_rows(episode: Episode, moment: Moment) -> Iterator[tuple[str, Columns]]:
    entry, stands = moment.entry, episode.stands(moment)
    if stands and (scene := entry.find(SceneShown)) and scene.is_new:
        yield "scenes", {"session": episode.session, "title": scene.title}
    for place, event in enumerate(entry.events, 1):
        facts = msgspec.json.encode(event).decode()
        yield "events", {"place": place, "type": event.__struct_config__.tag, "facts": facts}
        match event:
            case Noted(text, speaker, past):
                yield (
                    "notes",
                    {"session": past or episode.session, "speaker": speaker, "text": text},
                )
            case Disputed(about, text, by):
                yield "disputes", {"about": about, "by": by, "text": text}
            case Ruled(about, upheld, text):
                yield "verdicts", {"about": about, "upheld": upheld, "text": text}
    if roll := roll_of(moment):
        yield from _roll_rows(episode, moment, roll)
    if stands:
        yield from (("changes", row) for row in _changes(moment))


def _roll_rows(episode: Episode, moment: Moment, roll: RollView) -> Iterator[tuple[str, Columns]]:
    row = roll_row(episode, moment, roll)
    del row["at"]
    roller = roll.who[0] if len(roll.who) == 1 else None
    yield "rolls", row | {"character": roller, "opponent": roll.opponent}
    if thrown := moment.entry.find(DiceThrown):
        for place, (sides, face) in enumerate(zip(thrown.sides, thrown.faces, strict=True), 1):
            yield "dice", {"place": place, "sides": sides, "face": face}


def _changed(moment: Moment) -> set[str]:
    return {character.id for character in changed_characters(moment.before, moment.after)}


def _changes(moment: Moment) -> Iterator[Columns]:
    for who in sorted(_changed(moment) & moment.before.characters.keys()):
        old = {m.key: m.value for m in card_of(moment.before, moment.before.characters[who]).meters}
        for meter in card_of(moment.after, moment.after.characters[who]).meters:
            if (before := old.get(meter.key, 0)) != meter.value:
                yield {"character": who, "meter": meter.key, "before": before, "after": meter.value}


def _character(episode: Episode, who: str) -> Columns:
    """A character as the session last saw them. One whose addition was undone is only an id."""
    if who not in episode.table.characters:
        return {"id": who}
    table = episode.table
    sheet = sheet_keys(table, table.characters[who])
    columns = {column: sheet[column] for column in ("id", "name", "player", "npc")}
    return columns | {"sheet": msgspec.json.encode(sheet).decode()}
