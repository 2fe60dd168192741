"""An entry, opened: its card, how it came about, what can be done about it, and its proofs."""

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.forms import mending, taking_back
from greffe.cli.web.forms.model import Form
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.cli.web.pages.cards import Block, blocks
from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.characters import CharacterAdded, CharacterEdited
from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.mending.rewording import words_of
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Throw
from greffe.projections.moments import Moment
from greffe.projections.reports import feed
from greffe.projections.reports.gist import gist
from greffe.projections.reports.odds import odds_lines
from greffe.projections.reports.status import whereabouts
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone
from greffe.projections.wording import games
from greffe.projections.wording.entries import session_heading
from greffe.projections.wording.refusals import word
from greffe.projections.wording.rolls import roll_of
from greffe.projections.wording.sheets import edits, sheet_change
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.corrections import Amend
from greffe.replays.actions.seals import OpenSeal
from greffe.replays.application.audits import AuditReport
from greffe.replays.application.roles import EVERYONE, GM, Reader, Seat
from greffe.replays.application.service import Application


class Opened(Struct, frozen=True):
    """`own` is what only this reader may see. All else but the `proofs` is public."""

    where: str
    gist: str
    row: feed.FeedItem
    blocks: list[Block]
    facts: list[tuple[str, str]]
    sheets: list[Line]
    own: list[str]
    holds: bool
    proofs: list[Line]


class Mending(Struct, frozen=True):
    """`disputed` is the version of the entry that waits for a verdict.

    A roll that throws a die again has the terms of its `test`, so once overturned it `is_to_go`.
    A `fix` makes up for an overturned roll that can no longer go.
    """

    disputed: int | None
    reveal: OpenSeal | None
    forms: list[Form]
    ways: list[taking_back.Way]
    test: int | None
    is_to_go: bool
    fix: taking_back.Way | None


def for_a_reader(application: Application, reader: Reader, number: int) -> str:
    opened = _opened(application, reader, number)
    if isinstance(reader, Seat):
        return draw("for_a_seat", opened, SEAT_TEXT_LENGTH, library="entry")
    return draw("for_anyone", opened, library="entry")


def for_the_gm(application: Application, number: int) -> str:
    opened = _opened(application, GM, number)
    number = opened.row.number
    episode = application.view(GM).episode_of(number)
    moment = episode.at(number)
    last = {one: _last_word(episode, one) for one in taking_back.versions(episode, moment)}
    disputed = next((one for one, said in last.items() if isinstance(said, Disputed)), None)
    is_overturned = isinstance(ruled := last[number], Ruled) and not ruled.upheld
    ways = list(taking_back.ways(application, episode, moment))
    test = _first_test(moment)
    stands = is_overturned and not opened.row.voided
    fix = taking_back.difference(application, number) if stands and opened.row.roll else None
    offered = Mending(
        disputed,
        OpenSeal(number) if taking_back.attempt(application, OpenSeal(number)) else None,
        list(mending.forms(application, moment, is_overturned=is_overturned and not test)),
        ways,
        test,
        bool(stands and test and not fix),
        fix,
    )
    return draw("for_the_gm", opened, offered, library="entry")


def evening(application: Application, session: int | None) -> str:
    episode = application.view(EVERYONE).episode(session)
    rows = [(row, blocks(row)) for row in reversed(feed.evening(episode))]
    title = session_heading(episode.session, episode.table.session_title)
    return draw("evening", title, rows, episode.record.sessions, episode.session, library="feed")


def supposition(application: Application, number: int, action: AnyAction) -> str:
    """What an entry's dice would have given and, if it cannot be amended, the fix for that."""
    if not isinstance(action, Throw):
        raise Refusal(Why.NOT_A_ROLL)
    supposed = replace(action, dice=None)
    instead = application.view(GM).instead(number, lambda scope: supposed)
    if instead.missing:
        odds = odds_lines(instead.chances, application.game)
        return draw("said", [instead.lines()[0], *(_without_bar(line) for line in odds)])
    row = feed.row_of(instead.moment)
    remedy = taking_back.remedy_for(application, Amend(supposed, number))
    fix = taking_back.as_a_fix(application, remedy)
    says = (
        fix.says if fix else [_("There is nothing to put right on the sheets.")] if remedy else []
    )
    return draw("supposed", [(row, blocks(row))], says, fix and fix.action, library="entry")


def rehearsal(application: Application, action: AnyAction) -> str:
    """What an action would do. It never shows dice still to come."""
    try:
        recorded = application.tried(action)
    except Refusal as refusal:
        if not (fix := taking_back.as_a_fix(application, next(iter(refusal.remedies), None))):
            raise
        says = [_("Too much has followed from it to amend it. The difference:"), *fix.says]
        return draw("supposed", [], says, fix.action, library="entry")
    if recorded.has_drawn:
        later = _("This draws new dice, which show once it is recorded.")
        return draw("said", [Line(later, Tone.QUIET)])
    moments = [one.moment for one in recorded.results or (recorded,) if one.moment]
    rows = [feed.row_of(moment) for moment in moments if not feed.corrects(moment)]
    says = [
        *(line.text for moment in moments for line in _sheets(moment)),
        *taking_back.changes(application, recorded),
        *map(word, recorded.warnings),
    ]
    return draw("supposed", [(row, blocks(row)) for row in rows], says, None, library="entry")


def _opened(application: Application, reader: Reader, number: int) -> Opened:
    """A correction opens on what it corrects."""
    audit, public = application.view(reader).audit(number), application.view(EVERYONE)
    episode = public.episode_of(number)
    while earlier := feed.corrects(episode.at(number)):
        number = earlier
        episode = episode if number in episode.span else public.episode_of(number)
    moment = episode.at(number)
    row, told = feed.as_it_stands(episode, moment), episode.as_told(moment).own
    own = []
    if isinstance(audit, AuditReport):
        if audit.aside:
            own.append(labelled(audit.aside.label, audit.aside.text))
        written = words_of(audit.audit.moment.entry.command)
        if reader == GM and written and written != words_of(moment.entry.command):
            own.append(labelled(_("As first written"), written))
    if reader == GM and not row.voided and (edited := moment.entry.find(CharacterEdited)):
        whole, shown = application.view(GM).moment(number).own, list(edits(told, edited.who))
        own += (text for text in edits(whole, edited.who) if text not in shown)
    return Opened(
        whereabouts(moment.after),
        "" if row.voided else gist(episode, number),
        row,
        blocks(row)[::-1],
        _facts(told),
        [] if row.voided else _sheets(told),
        own,
        isinstance(audit, AuditReport),
        list(audit.lines()),
    )


def _facts(moment: Moment) -> list[tuple[str, str]]:
    if moment.entry.is_withheld or (roll := roll_of(moment)) is None:
        return []
    thrown = moment.entry.find(DiceThrown)
    faces = ", ".join(str(die.face) for die in roll.dice)
    source = _("read off physical dice") if thrown and thrown.declared else _("drawn by greffe")
    facts = [
        (_("Dice"), f"{faces} ({source})"),
        *games.pages(moment.game).terms(moment),
        (_("Rule"), games.audit(moment.game).rule(moment)),
    ]
    return [(label, text) for label, text in facts if text]


def _sheets(moment: Moment) -> list[Line]:
    added = moment.entry.all(CharacterAdded)
    return [line for event in added for line in sheet_change(moment.own, event.who)]


def _first_test(moment: Moment) -> int | None:
    """The entry whose dice this roll keeps, but for the one that it throws again."""
    dice = roll.dice if (roll := roll_of(moment)) else ()
    return next((die.entry for die in dice if die.entry != moment.number), None)


def _last_word(episode: Episode, number: int) -> Disputed | Ruled | None:
    events = (event for entry in episode.record.about(number) for event in entry.events)
    said = [event for event in events if isinstance(event, Disputed | Ruled)]
    return said[-1] if said else None


def _without_bar(line: Line) -> Line:
    return replace(line, text=" ".join(line.text.replace("█", "").split()))
