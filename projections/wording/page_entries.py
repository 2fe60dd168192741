"""An entry as a page words it: with no entry number, no proof and no whole sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from greffe.domain.campaign import calls, characters, scenes, sessions
from greffe.domain.campaign.free_dice import RollSealed, RollShown
from greffe.domain.campaign.house_rules import RuleChanged
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.notes import Noted
from greffe.domain.dice.ledger import ChainAnchored
from greffe.domain.log.events import Event, Reference, Struck
from greffe.projections.moments import Moment
from greffe.projections.text.dates import day_in_words
from greffe.projections.text.language import _, labelled, listing, quoted
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording import games
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.entries import in_telling_order, tell_event
from greffe.projections.wording.refusals import phrase
from greffe.projections.wording.rolls import roll_of
from greffe.projections.wording.sheets import edits

_LONGEST_NAME = 48


def page_lines(moment: Moment) -> list[Line]:
    """All that an entry says but its roll. A turning point has the tone of an alarm."""
    entry = moment.entry
    if entry.is_withheld:
        return [Line(_("Something was taken back."), Tone.QUIET)]
    if moment.is_unsure:
        return [Line(_("This followed from something that was taken back."), Tone.QUIET)]
    if isinstance(entry.command, sessions.RenewDice):
        return [Line(_("Play goes on from a backup, with new dice."))]
    lines = [line for event in in_telling_order(entry) for line in _tell(event, moment.own)]
    if added := [moment.own.name(event.who) for event in entry.all(characters.CharacterAdded)]:
        lines.append(Line(labelled(_("New in the story"), listing(added))))
    if isinstance(edit := entry.command, characters.Edit) and edit.open:
        lines.append(Line(_("{name}: the whole sheet is shown", name=moment.name(edit.who))))
    return lines


def measure(roll: RollView, game: str) -> str:
    """What a roll came to, and what it had to reach."""
    if roll.kind != "free":
        return games.pages(game).measure(roll)
    return "" if roll.target is None else against(roll)


def against(roll: RollView) -> str:
    return _("{total} against {target}", total=roll.total, target=roll.target)


def name_of(moment: Moment) -> str:
    """What a sentence or a button calls an entry."""
    if (roll := roll_of(moment)) and len(roll.who) == 1:
        return _("{name}'s roll", name=moment.name(roll.who[0]))
    text = roll.heading if roll else next((line.text for line in page_lines(moment)), "")
    if not text or moment.entry.is_withheld:
        return _("that moment")
    short = " ".join(text.split()).rstrip(".")
    return quoted(short if len(short) <= _LONGEST_NAME else f"{short[:_LONGEST_NAME].rstrip()}…")


def _tell(event: Event, moment: Moment) -> Iterable[Line]:
    match event:
        case characters.CharacterEdited(who):
            heading = Line(_("{name}: the sheet changes.", name=moment.name(who)), who=who)
            return [heading, *(Line(text, Tone.QUIET, who=who) for text in edits(moment, who))]
        case sessions.SessionStarted(date=date):
            return tell_event(replace(event, date=day_in_words(date)), moment)
        case calls.Declined(who):
            return [Line(_("{name} declines the roll.", name=moment.name(who)), who=who)]
        case scenes.Entered() if moment.entry.find(characters.CharacterAdded):
            return []
        case scenes.SceneStarted(title) if title:
            return [Line(title, Tone.HEADING), *tell_event(event, moment)[1:]]
        case sessions.SessionEnded() | Noted():
            return tell_event(event, moment)[:1]
        case RollSealed():
            return [Line(_("The GM rolls behind the screen."))]
        case RollShown():
            return [Line(_("Rolled earlier, behind the screen."), Tone.QUIET)]
        case RuleChanged(rule, value):
            name = _(games.pages(moment.game).RULES[rule])
            return [Line(dotted(_("House rule"), f"{name} → {phrase(value)}"))]
        case Fixing():
            return [Line(_("Puts an earlier mistake right."), Tone.QUIET)]
        case characters.CharacterAdded() | calls.Answered() | ChainAnchored():
            return []
        case Reference() | Struck() if not games.pages(moment.game).tell(event, moment):
            return []
    own = games.pages(moment.game).tell(event, moment)
    return tell_event(event, moment) if own is None else own
