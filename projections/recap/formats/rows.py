"""The record at the foot of a page: a row for each entry, and each roll's audit."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.notes import Noted
from greffe.projections.moments import Moment
from greffe.projections.reports.audit import Audit, Fact
from greffe.projections.sessions.episode import Episode
from greffe.projections.sessions.provenance import Origins, Proof
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import consequences, tell
from greffe.projections.wording.rolls import roll_of
from greffe.projections.wording.sheets import card_of

# Each amendment has a row that goes on from there. Listing them all under each is quadratic.
_SEQUEL_DEPTH = 5


class ListedEntry(Struct, frozen=True):
    """A roll unfolds into `facts`, and the `proofs` of the session's draws that gave its dice.

    Its rules are among the facts, unless they are `ruled_as` an earlier entry that spells them out.
    """

    number: int
    lines: list[Line]
    voided: bool = False
    corrected: bool = False
    roll: RollView | None = None
    facts: list[tuple[str, str]] = []
    proofs: list[Proof] = []
    claims: list[str] = []
    gist: str = ""
    ruled_as: int | None = None
    picture: str = ""


def rows(episode: Episode, origins: Origins) -> Iterator[ListedEntry]:
    arguments = _arguments(episode)
    first_ruled: dict[tuple[Fact, ...], int] = {}
    for moment in episode.moments:
        number, voided = moment.number, moment.number in episode.voided
        corrected = episode.corrected(number) is not None and not moment.entry.amends
        if moment.entry.is_withheld:
            yield ListedEntry(number, [Line(_("An entry that was taken back."), Tone.QUIET)])
        elif roll := episode.rolls.get(number):
            audit = Audit(episode, number, origins, _SEQUEL_DEPTH)
            rules = audit.rules()
            first = first_ruled.setdefault(tuple(rules), number)
            ruled_as = first if rules and first != number else None
            facts = _facts(audit, [] if voided else arguments[number]) + ([] if ruled_as else rules)
            proofs = [proof for proof in audit.proofs if proof.entry in episode.span]
            lines, claims = consequences(moment), list(audit.claims())
            yield ListedEntry(
                number, lines, voided, corrected, roll, facts, proofs, claims, audit.gist, ruled_as
            )
        else:
            picture = note.picture if (note := moment.entry.find(Noted)) else ""
            yield ListedEntry(number, tell(moment), voided, corrected, picture=picture)


def _arguments(episode: Episode) -> dict[int, list[Moment]]:
    """The disputes and verdicts over each entry, which it shares with its amendments."""
    found: dict[int, list[Moment]] = defaultdict(list)
    for moment in episode.moments:
        if amended := moment.entry.amends:
            found[moment.number] = found[amended]
    for entry in episode.touching:
        if argued := entry.find(Disputed) or entry.find(Ruled):
            found[argued.entry].append(episode.at(entry.entry))
    return found


def _facts(audit: Audit, arguments: list[Moment]) -> list[tuple[str, str]]:
    before = audit.moment.before
    cards = (card_of(before, character) for character in audit.party)
    since = {moment.number: moment for moment in (*arguments, *audit.sequels)}
    return [
        *((_("Standing"), note) for note in audit.standing()),
        *((_("As it now counts"), _in_brief(now)) for now in [audit.corrected] if now),
        *audit.facts(),
        *((_("Just before"), dotted(card.name, card.standing or card.role)) for card in cards),
        *((_("Entry {entry}", entry=n), _in_brief(since[n])) for n in sorted(since)),
    ]


def _in_brief(moment: Moment) -> str:
    """Without any dice, since the page checks only those that it draws as dice."""
    roll = roll_of(moment)
    return dotted(roll.heading, roll.verdict) if roll else tell(moment)[0].text
