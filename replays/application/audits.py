"""What `audit` and `verify` find, as answers."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Throw
from greffe.domain.log.events import Opened
from greffe.projections.moments import Moment
from greffe.projections.reports.audit import Audit
from greffe.projections.reports.odds import odds_keys, odds_lines
from greffe.projections.sessions.asides import Aside, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, labelled, plural
from greffe.projections.text.lines import Line, Tone, section
from greffe.projections.wording.entries import entry_keys, tell
from greffe.replays.application.scope import Scope
from greffe.replays.checking import verify as checking
from greffe.replays.checking.audit import Supposition, check_entry
from greffe.replays.checking.problems import Problem
from greffe.replays.errors import GreffeError, UnreadableLog
from greffe.replays.storage.opening import LogFile
from greffe.replays.storage.reading import Reading


class Failed(Struct, frozen=True):
    """The first problem of a log. `context` holds the other keys of the question that met it."""

    entry: int
    line: int
    code: str
    message: str
    context: dict[str, object]

    @classmethod
    def of(cls, problem: Problem, file: LogFile, context: dict[str, object]) -> "Failed":
        code = problem.fault.name.lower()
        line = checking.line_number(file, problem.entry)
        return cls(problem.entry, line, code, checking.describe(problem, file), context)

    @classmethod
    def unreadable(cls, error: UnreadableLog) -> "Failed":
        unknown = dict.fromkeys(
            ("entries", "fingerprint", "fingerprint_entry", "withheld", "covers_from")
        )
        return cls(error.line, error.line, "unreadable", error.message, {**unknown})

    @property
    def failure(self) -> str:
        return _(
            "The log does NOT verify, at entry {entry} (line {line} of a players' log).",
            entry=self.entry,
            line=self.line,
        )

    def keys(self) -> dict[str, object]:
        problem = {"entry": self.entry, "code": self.code, "message": self.message}
        return {"ok": False, **self.context, "problems": [problem]}

    def lines(self) -> list[Line]:
        return [Line(self.message, Tone.BAD)]


class AuditReport(Struct, frozen=True):
    """`aside` is the entry's hidden half, for a reader who may see it."""

    audit: Audit
    aside: Aside | None

    def keys(self) -> dict[str, object]:
        keys = {"ok": True, "problems": [], **self.audit.keys()}
        return keys | ({"screen": [self.aside]} if self.aside else {})

    def lines(self) -> Iterator[Line]:
        yield from self.audit.lines()
        yield from (Line(), self.aside.line) if self.aside else ()
        moment = self.audit.moment
        decided = _("Decided again from its command, dice and prior state: same result.")
        if moment.entry.is_withheld:
            decided = _("A later entry takes it back, so players get only its hash and its kind.")
        elif moment.is_unsure:
            decided = _("Its dice hold. If it still counts, a later correction decided it again.")
        claims = [
            Line(decided, Tone.GOOD),
            *map(Line, self.audit.claims()),
            Line(
                _(
                    "Only a fingerprint kept by a player proves the log unaltered. A seated phone"
                    " checks its own; a terminal does it with: verify --fingerprint"
                )
            ),
        ]
        yield from section(_("What is proved"), claims)


class Instead(Struct, frozen=True):
    """A supposed roll. If `missing` dice were never thrown, it has `chances` and no result."""

    moment: Moment
    missing: int
    chances: Mapping[str, Fraction]

    def keys(self) -> dict[str, object]:
        if self.missing:
            return odds_keys(self.chances) | {"missing": self.missing}
        keys = entry_keys(self.moment)
        return {"roll": keys["roll"], "events": keys["events"]}

    def lines(self) -> list[Line]:
        if not self.missing:
            return tell(self.moment)
        missing = plural(
            "{n} more die would be due. The odds:",
            "{n} more dice would be due. The odds:",
            self.missing,
        )
        return [Line(missing), *odds_lines(self.chances, self.moment.game)]


class Verified(Struct, frozen=True):
    report: checking.Report

    def keys(self) -> dict[str, object]:
        return {"ok": True, **_extent(self.report), "problems": []}

    def lines(self) -> Iterator[Line]:
        report = self.report
        entries = plural("{n} entry", "{n} entries", report.entries)
        yield Line(
            _("The log verifies: {entries}, chained and decided again.", entries=entries), Tone.GOOD
        )
        counts = {
            _("Draws that follow from their anchor"): report.drawn,
            _("Throws of physical dice, which nothing can prove"): report.declared,
            _("Entries without their words, taken back or reworded"): len(report.withheld),
            _("Opened seals that hold"): report.seals_opened,
            _("Sessions with a chosen seed, whose dice could be foreseen"): report.seeded_sessions,
        }
        yield from (
            Line(labelled(what, count), margin="") for what, count in counts.items() if count
        )
        if report.screen_checked:
            yield Line(_("The screen is whole, and holds every seed and sealed secret."), margin="")
        yield Line(labelled(_("Fingerprint"), report.fingerprint))
        if report.kept_at is None:
            warning = _(
                "Without --fingerprint, a log cut short or consistently rewritten cannot be caught."
            )
            yield Line(warning, Tone.WARNING)
        elif (first := report.covers_from or 1) > 1:
            warning = _(
                "It passes through the fingerprint given, at entry {entry}. Because of a withheld"
                " line, that proves nothing before entry {first}.",
                entry=report.kept_at,
                first=first,
            )
            yield Line(warning, Tone.MIXED)
        else:
            yield Line(
                _(
                    "It passes through the fingerprint given: nothing up to entry {entry} has"
                    " changed.",
                    entry=report.kept_at,
                ),
                Tone.GOOD,
            )


def audit(file: LogFile, record: Reading, number: int, secrets: Secrets) -> AuditReport | Failed:
    if problem := check_entry(file, number):
        return Failed.of(problem, file, {"entry": number})
    episode = Episode(record, record.history.entry(number).session)
    return AuditReport(Audit(episode, number), secrets.under(episode.at(number)))


def instead(record: Reading, moment: Moment, command: Callable[[Scope], Throw]) -> Instead:
    number = moment.number
    if (thrown := moment.entry.find(DiceThrown)) is None:
        raise Refusal(Why.NO_DICE, entry=number)
    table = moment.before
    for opened in moment.entry.all(Opened):
        table = opened.apply(table, number) if table.characters[opened.who].hides else table
    scope = Scope(table, entry=record.entry)
    supposed = Supposition(record, table, command(scope), thrown)
    if not (supposed.missing or supposed.has_a_result):
        raise Refusal(Why.SEALED)
    chances = supposed.odds() if supposed.missing else {}
    return Instead(supposed.moment, supposed.missing, chances)


def fingerprint_in(pasted: str) -> str | None:
    """Or its first 16 digits or more, without any label, spaces, dashes or quotes that came too."""
    label, colon, rest = (text := unicodedata.normalize("NFKC", pasted).lower()).partition(":")
    digits = "".join(filter(str.isalnum, rest if colon and re.search("[g-z]", label) else text))
    return digits if re.fullmatch("[0-9a-f]{16,64}", digits) else None


def verify(file: LogFile, kept: str, advance: Callable[[int], object]) -> Verified | Failed:
    report = checking.verify(file, kept, advance)
    return Failed.of(report.problem, file, _extent(report)) if report.problem else Verified(report)


def require_verified(file: LogFile) -> None:
    if problem := checking.verify(file).problem:
        advice = _("{path} does not verify. Ask for the log again.", path=file.path)
        raise GreffeError("bad_log", f"{checking.describe(problem, file)}\n{advice}")


def _extent(report: checking.Report) -> dict[str, object]:
    return {
        "entries": report.entries,
        "fingerprint": report.fingerprint,
        "fingerprint_entry": report.kept_at,
        "withheld": len(report.withheld),
        "covers_from": report.covers_from,
    }
