"""Where things stand: `status`, `sessions`, `sheet` and `why`."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.grammar.parameters import ForGm, Who, argument, option
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output.reply import Reply
from greffe.domain.basics import names
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections import games, screen
from greffe.projections.describe.cards import card_of, sheet_keys, sheet_lines
from greffe.projections.describe.entries import entry_keys
from greffe.projections.text.language import N_, _, labelled, listing, plural
from greffe.projections.text.lines import Line, Tone, dotted, indented
from greffe.projections.views.sessions import SessionRow, session_rows
from greffe.projections.views.status import status_keys, status_lines
from greffe.projections.views.why import what_moved, why_lines

verbs = Verbs()

_Shown = tuple[dict[str, object], list[Line]]


@verbs.reading(
    "status", N_("Show the table now. For the GM, also what is still to do."), "status --gm"
)
def status(desk: Desk, gm: ForGm = False) -> Outcome:
    history, table = desk.history, desk.table
    fingerprint = history.fingerprint(history.head)
    keys = status_keys(table) | {"entries": history.head, "fingerprint": fingerprint}
    count = plural("{n} entry", "{n} entries", history.head)
    lines = [*status_lines(table), Line(), Line(dotted(count, fingerprint), Tone.QUIET)]
    if gm:
        advice = games.sheets(table.game).advice(table)
        foes = desk.campaign.screen.adversaries()
        if hidden := [character.name for character in screen.waiting(foes, table)]:
            advice.append(labelled(_("Not introduced yet"), listing(hidden)))
        keys |= {"advice": advice, "hidden_adversaries": hidden}
        lines += [Line(), Line(_("Behind the screen"), Tone.HEADING)]
        lines += indented(Line(text, Tone.SECRET) for text in advice or [_("Nothing is pending.")])
    return Reply(keys, lines)


@verbs.reading(
    "sessions", N_("List the sessions, with their anchors and fingerprints."), "sessions"
)
def sessions(desk: Desk) -> Outcome:
    rows = list(session_rows(desk.history))
    return Reply({"sessions": rows}, _session_lines(rows) if rows else [Line(_("No session yet"))])


@verbs.reading(
    "sheet", N_("Show sheets, now or as they stood after an entry."), "sheet ada --at 12"
)
def sheet(
    desk: Desk,
    who: Annotated[str | None, argument("WHO")] = None,
    at: Annotated[
        int | None, option("--at", "N", N_("As they stood just after this entry."))
    ] = None,
    gm: ForGm = False,
) -> Outcome:
    history = desk.history
    number = history.head if at is None else at
    history.require(number)
    table = history.table(number)
    sheets = _gm_sheets(desk, table, number, who) if gm else _sheets(table, _chosen(table, who))
    lines = [line for _keys, own in sheets for line in (Line(), *own)]
    keys = {"sheets": [keys for keys, _lines in sheets]} if who is None else sheets[0][0]
    return Reply(keys, lines[1:] or [Line(_("No character yet. To add one, see: add --help"))])


@verbs.reading("why", N_("Show how a character's gauge or pools got where they are."), "why ada")
def why(desk: Desk, who: Who) -> Outcome:
    character = desk.character(who)
    moments = what_moved(desk.history, character.id)
    card = card_of(desk.table, character)
    lines = list(why_lines(moments, character.id)) or [Line(_("Nothing has moved them yet."))]
    keys = {"sheet": sheet_keys(desk.table, character), "entries": map(entry_keys, moments)}
    return Reply(keys, [*lines, Line(dotted(card.name, card.standing), Tone.HEADING)])


def _chosen(table: AnyTable, who: str | None) -> list[AnyCharacter]:
    return table.active if who is None else [table.named(who)]


def _sheets(table: AnyTable, characters: list[AnyCharacter]) -> list[_Shown]:
    return [(sheet_keys(table, c), list(sheet_lines(card_of(table, c)))) for c in characters]


def _gm_sheets(desk: Desk, public: AnyTable, at: int, who: str | None) -> list[_Shown]:
    """With the hidden adversaries, and any real name, which finds its bearer too."""
    kept = desk.campaign.screen_at(at)
    foes = kept.adversaries()
    table = reduce(type(public).with_character, screen.waiting(foes, public), public)
    real = {c: name for c, name in screen.real_names(foes).items() if c in table.characters}
    every_name = [
        *((c.name, c.id) for c in table.characters.values()),
        *((n, c) for c, n in real.items()),
    ]
    found = {identity for _name, identity in names.best(who or "", every_name)}
    characters = [table.characters[found.pop()]] if len(found) == 1 else _chosen(table, who)
    sheets = _sheets(table, characters)
    for character, (keys, lines) in zip(characters, sheets, strict=True):
        hidden, sealed = character.id not in public.characters, screen.sealed_for(kept, character)
        keys |= {"hidden": hidden, "real_name": real.get(character.id), "screen": sealed}
        notes = [_("Not introduced yet")] if hidden else []
        if character.id in real:
            notes.append(labelled(_("Known behind the screen as"), real[character.id]))
        lines += [Line(note, Tone.SECRET, margin="GM") for note in notes]
        lines += [aside.line for aside in sealed]
    return sheets


def _session_lines(rows: Iterable[SessionRow]) -> Iterator[Line]:
    for row in rows:
        span = _("entries {first} to {last}", first=row.first, last=row.last)
        yield Line(
            dotted(row.date, row.title, span, row.seeded and _("seeded")),
            Tone.HEADING,
            margin=str(row.number),
        )
        yield Line(labelled(_("Dice anchor"), row.anchor), margin="")
        yield Line(
            labelled(_("Fingerprint"), row.fingerprint or _("still being played")), margin=""
        )
