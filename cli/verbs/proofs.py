"""Settling doubts: `audit` and `verify`."""

import re
from collections.abc import Iterator
from typing import Annotated

from greffe.cli.dispatch.context import Desk, Outcome
from greffe.cli.dispatch.runner import supposed_roll
from greffe.cli.grammar import words
from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.parameters import EntryNumber, ForGm, option
from greffe.cli.grammar.verb import Verbs
from greffe.cli.output import terminal
from greffe.cli.output.reply import Reply
from greffe.domain.dice.ledger import DiceThrown
from greffe.projections.describe.entries import entry_keys, tell
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.moments import Moment
from greffe.projections.screen import Secrets
from greffe.projections.text.language import N_, _, labelled, plural
from greffe.projections.text.lines import Line, Tone
from greffe.projections.views.audit import Audit, section
from greffe.projections.views.odds import odds_keys, odds_lines
from greffe.replays.checking.audit import Supposition, check_entry
from greffe.replays.checking.verify import SHORTEST_FINGERPRINT, Report, describe, problem_keys
from greffe.replays.checking.verify import verify as verify_book
from greffe.replays.errors import GreffeError, UnreadableLog

verbs = Verbs()


@verbs.reading(
    "audit",
    N_("Explain an entry, decide it again, and say what is proved."),
    'audit 12 --instead "roll theo physique --dd 9 --bonus 1"',
)
def audit(
    desk: Desk,
    entry: EntryNumber,
    instead: Annotated[
        str | None,
        option(
            "--instead", "COMMAND", N_("What the same dice would have given with this command.")
        ),
    ] = None,
    gm: ForGm = False,
) -> Outcome:

    book = desk.unchecked_book
    secrets = Secrets(desk.campaign.screen) if gm else None
    if problem := check_entry(book, entry):
        keys = {"ok": False, "entry": entry, "problems": [problem_keys(problem, book)]}
        return Reply(
            keys, [Line(describe(problem, book), Tone.BAD)], failure=_failure(problem.entry)
        )
    audit = Audit(Episode(book.history, book.history.entry(entry).session), entry)
    keys, lines = {"ok": True, "problems": [], **audit.keys()}, list(audit.lines())
    if secrets and (aside := secrets.under(audit.moment)):
        keys["screen"] = [aside.keys]
        lines += [Line(), aside.line]
    claims = [
        Line(_("Decided again from its command, dice and prior state: same result."), Tone.GOOD),
        *map(Line, audit.claims()),
        Line(
            _("Only a fingerprint kept by a player proves the log unaltered: verify --fingerprint")
        ),
    ]
    lines += section(_("What is proved"), claims)
    if instead is not None:
        keys["instead"], supposed = _instead(desk, audit.moment, instead)
        lines += section(labelled(_("Instead, recording nothing"), instead), supposed)
    return Reply(keys, lines)


@verbs.reading("verify", N_("Check the whole log: its chain, dice, seals and rules."), "verify")
def verify(
    desk: Desk,
    fingerprint: Annotated[
        str | None,
        option(
            "--fingerprint", "HEX", N_("One that a player kept, or its first 16 digits or more.")
        ),
    ] = None,
) -> Outcome:
    kept = "".join((fingerprint or "").lower().split())
    if fingerprint is not None and not re.fullmatch(f"[0-9a-f]{{{SHORTEST_FINGERPRINT},64}}", kept):
        raise UsageError(_("A fingerprint has 64 digits from 0 to f. Give the first 16 at least."))
    try:
        book = desk.unchecked_book
    except UnreadableLog as error:
        problem = {"entry": error.line, "code": "unreadable", "message": error.message}
        unknown = dict.fromkeys(("entries", "fingerprint", "fingerprint_entry"))
        return Reply(
            {"ok": False, **unknown, "problems": [problem]},
            [Line(error.message, Tone.BAD)],
            failure=_failure(error.line),
        )
    with terminal.progress(book.history.head) as advance:
        report = verify_book(book, kept, advance)
    keys = {
        "ok": report.problem is None,
        "entries": report.entries,
        "fingerprint": report.fingerprint,
        "fingerprint_entry": report.kept_at,
        "problems": [problem_keys(report.problem, book)] if report.problem else [],
    }
    if report.problem:
        lines = [Line(describe(report.problem, book), Tone.BAD)]
        return Reply(keys, lines, failure=_failure(report.problem.entry))
    return Reply(keys, _findings(report))


def _failure(entry: int) -> str:
    return _(
        "The log does NOT verify, at entry {entry} (line {entry} of a players' log).", entry=entry
    )


def _instead(desk: Desk, moment: Moment, typed: str) -> tuple[dict[str, object], list[Line]]:

    if (thrown := moment.entry.find(DiceThrown)) is None:
        raise GreffeError(
            "no_dice",
            _("Entry {entry} threw no dice in the open. See: log --rolls", entry=moment.number),
        )
    desk.supposed = moment.before
    history = desk.unchecked_book.history
    supposed = Supposition(history, moment.before, supposed_roll(desk, words.split(typed)), thrown)
    if not supposed.missing:
        keys = entry_keys(supposed.moment)
        return {"roll": keys["roll"], "events": keys["events"]}, tell(supposed.moment)
    chances = supposed.roll.odds(supposed.known)
    missing = plural(
        "{n} more die would be due. The odds:",
        "{n} more dice would be due. The odds:",
        supposed.missing,
    )
    return odds_keys(chances) | {"missing": supposed.missing}, [
        Line(missing),
        *odds_lines(chances, desk.game),
    ]


def _findings(report: Report) -> Iterator[Line]:
    entries = plural("{n} entry", "{n} entries", report.entries)
    yield Line(
        _("The log verifies: {entries}, chained and decided again.", entries=entries), Tone.GOOD
    )
    counts = {
        _("Draws that follow from their anchor"): report.drawn,
        _("Throws of physical dice, which nothing can prove"): report.declared,
        _("Opened seals that hold"): report.seals_opened,
        _("Sessions with a chosen seed, whose dice could be foreseen"): report.seeded_sessions,
    }
    yield from (Line(labelled(what, count), margin="") for what, count in counts.items() if count)
    if report.screen_checked:
        yield Line(_("The screen is whole, and holds every seed and sealed secret."), margin="")
    yield Line(labelled(_("Fingerprint"), report.fingerprint))
    if report.kept_at is None:
        warning = _(
            "Without --fingerprint, a log cut short or consistently rewritten cannot be caught."
        )
        yield Line(warning, Tone.WARNING)
    else:
        yield Line(
            _(
                "It passes through the fingerprint given: nothing up to entry {entry} has changed.",
                entry=report.kept_at,
            ),
            Tone.GOOD,
        )
