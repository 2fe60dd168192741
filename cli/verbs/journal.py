"""Reading entries back: `log`, `search` and `replay`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import ForGm, SessionNumber, Text, flag, option
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output import terminal
from greffe.cli.output.reply import Reply
from greffe.cli.verbs.reading import asides_for, with_progress
from greffe.domain.basics.limits import check_text
from greffe.projections.describe.entries import involved
from greffe.projections.episodes.asides import Aside
from greffe.projections.episodes.episode import Episode, episodes
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import Line, Tone
from greffe.projections.views import journal
from greffe.projections.views.journal import Item
from greffe.projections.views.status import roster

verbs = Verbs()


@verbs.reading("log", N_("List entries, with their numbers."), "log --who ada --rolls")
def log(
    desk: Desk,
    session: Annotated[int | None, option("--session", "K", N_("Only this session."))] = None,
    who: Annotated[
        str | None, option("--who", "WHO", N_("Only what concerns this character."))
    ] = None,
    rolls: Annotated[bool, flag("--rolls", N_("Only rolls."))] = False,
    gm: ForGm = False,
) -> Outcome:
    history, asides = desk.history, asides_for(desk, gm)
    chosen = None if session is None else Episode(history, session)
    character = None if who is None else (chosen.table if chosen else history.now).named(who).id

    def items() -> Iterator[Item]:
        for episode in [chosen] if chosen else episodes(history):
            for item in journal.log(episode, asides):
                moment, roll = item.moment, episode.rolls.get(item.moment.number)
                if rolls and not (roll or moment.entry.command.is_roll):
                    continue
                if character is None or character in involved(moment, roll):
                    yield item

    return Reply({"entries": map(Item.keys, items())}, _or_else(items(), _("No entry fits.")))


@verbs.reading(
    "search", N_("Find entries by their words, whatever the accents."), N_('search "black cat"')
)
def search(desk: Desk, text: Text, gm: ForGm = False) -> Outcome:
    from greffe.projections.exports import database

    check_text(text)
    asides = asides_for(desk, gm)
    with closing(database.connect()) as db, with_progress(desk.history) as sessions:
        database.fill(db, sessions, asides if gm else None, searched_only=True)
        entries = database.search(db, "entries", text)
        secrets = database.search(db, "secrets", text) if gm else []
    lines = [
        Line(row["text"], Tone.QUIET if row["voided_by"] else Tone.PLAIN, margin=str(row["entry"]))
        for row in entries
    ]
    lines += [
        Line(labelled(f"{row['after']} · {row['label']}", row["text"]), Tone.SECRET, margin="GM")
        for row in secrets
    ]
    columns = ("entry", "session", "text", "voided_by")
    keys = {
        "entries": [
            {c: row[c] for c in columns} | {"voided": bool(row["voided_by"])} for row in entries
        ]
    }
    if gm:
        keys["screen"] = [{c: row[c] for c in Aside.__struct_fields__} for row in secrets]
    return Reply(keys, lines or [Line(_("No entry fits."))])


@verbs.reading("replay", N_("Play a session back, from what was recorded."), "replay 1 --step")
def replay(
    desk: Desk,
    session: SessionNumber = None,
    first: Annotated[int | None, option("--from", "N", N_("Start at this entry."))] = None,
    last: Annotated[int | None, option("--to", "N", N_("Stop after this entry."))] = None,
    step: Annotated[
        bool, flag("--step", N_("On a terminal, go forwards and back with the arrows."))
    ] = False,
    gm: ForGm = False,
) -> Outcome:
    history, asides = desk.history, asides_for(desk, gm)
    bounds = [history.entry(number).session for number in (first, last) if number is not None]
    played = [session] if session is not None else bounds or [history.sessions]
    items = [
        item
        for number in range(played[0], played[-1] + 1)
        for item in journal.replay(Episode(history, number), asides)
        if (first or 1) <= item.moment.number <= (last or history.head)
    ]
    if not items:
        raise UsageError(_("No entry lies between --from and --to in this session. See: sessions"))
    if step and not desk.as_json and terminal.is_interactive():
        from greffe.cli.prompt.stepper import step_through

        step_through(items)
        return Reply({})
    lines = [line for item in items for line in item.lines()]
    keys = {"session": played[0], "entries": map(Item.keys_with_sheets, items)}
    return Reply(keys, [*lines, Line(), *roster(items[-1].moment.after)])


def _or_else(items: Iterator[Item], nothing: str) -> Iterator[Line]:
    lines = (line for item in items for line in item.lines())
    yield next(lines, Line(nothing))
    yield from lines
