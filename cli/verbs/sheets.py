"""Where things stand: `status`, `sessions`, `sheet` and `why`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

from greffe.cli.desk import Desk, Outcome
from greffe.cli.grammar import Verbs
from greffe.cli.parameters import ForGm, Who, argument, option
from greffe.cli.reply import Reply
from greffe.domain.table import AnyCharacter, AnyTable
from greffe.projections import games
from greffe.projections.cards import card_of, sheet_keys, sheet_lines
from greffe.projections.language import N_, _, labelled, listing, plural
from greffe.projections.lines import Line, Tone, dotted, indented
from greffe.projections.status import status_keys, status_lines

if TYPE_CHECKING:
    from greffe.projections.journal import SessionRow

verbs = Verbs()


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
        if hidden := [character.name for character in _waiting(desk, table, history.head)]:
            advice.append(labelled(_("Not introduced yet"), listing(hidden)))
        keys |= {"advice": advice, "hidden_adversaries": hidden}
        lines += [Line(), Line(_("Behind the screen"), Tone.HEADING)]
        lines += indented(Line(text, Tone.SECRET) for text in advice or [_("Nothing is pending.")])
    return Reply(keys, lines)


@verbs.reading(
    "sessions", N_("List the sessions, with their anchors and fingerprints."), "sessions"
)
def sessions(desk: Desk) -> Outcome:
    from greffe.projections.journal import session_rows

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
    public = table = history.table(number)
    for character in _waiting(desk, table, number) if gm else ():
        table = table.with_character(character)
    shown = table.active if who is None else [table.named(who)]
    sheets, lines = [], []
    for character in shown:
        hidden = character.id not in public.characters
        sheets.append(sheet_keys(table, character))
        lines += [Line(), *sheet_lines(card_of(table, character))]
        if gm:
            secrets = _secrets(desk, character, hidden)
            sheets[-1] |= {"hidden": hidden, "secrets": secrets}
            lines += [Line(text, Tone.SECRET, margin="GM") for text in secrets]
    keys = {"sheets": sheets} if who is None else sheets[0]
    return Reply(keys, lines[1:] or [Line(_("No character yet. To add one, see: add --help"))])


@verbs.reading("why", N_("Show how a character's gauge or pools got where they are."), "why ada")
def why(desk: Desk, who: Who) -> Outcome:
    from greffe.projections.journal import road, road_lines
    from greffe.projections.telling import entry_keys

    character = desk.character(who)
    moments = road(desk.history, character.id)
    card = card_of(desk.table, character)
    lines = list(road_lines(moments, character.id)) or [Line(_("Nothing has moved them yet."))]
    keys = {"sheet": sheet_keys(desk.table, character), "entries": map(entry_keys, moments)}
    return Reply(keys, [*lines, Line(dotted(card.name, card.standing), Tone.HEADING)])


def _waiting(desk: Desk, table: AnyTable, at: int) -> list[AnyCharacter]:
    from greffe.projections.behind import waiting

    return waiting(desk.campaign.screen_at(at), table)


def _secrets(desk: Desk, character: AnyCharacter, hidden: bool) -> list[str]:
    from greffe.projections.behind import secrets_of

    return [_("Not introduced yet")] if hidden else secrets_of(desk.campaign.screen, character)


def _session_lines(rows: Iterable["SessionRow"]) -> Iterator[Line]:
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
