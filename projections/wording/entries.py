"""An entry in words: the same lines for a command's result, the log and a replay."""

from msgspec.structs import replace

from greffe.domain.campaign import calls, characters, counters, cuts, marks, scenes, sessions
from greffe.domain.campaign.free_dice import FreeRolled, RollSealed, RollShown
from greffe.domain.campaign.house_rules import RuleChanged
from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.campaign.mending.disputes import Disputed, Ruled
from greffe.domain.campaign.mending.rewording import Retitled, Reworded
from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.campaign.seals import SealOpened
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown, WordGiven
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Event, Inserted, Opened, Retracted, Struck, Voided
from greffe.domain.table import Scene
from greffe.projections.moments import Moment
from greffe.projections.text.language import _, as_typed, labelled, listing, plural, quoted
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording import games
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.rolls import roll_keys, roll_of, source_of
from greffe.projections.wording.sheets import changed_standings, lasting, sheet_change, sheet_opened

# A new scene is announced before what it ends; an entrance, after what caused it.
_TELLING_ORDER: dict[object, int] = {
    sessions.SessionStarted: -2,
    scenes.SceneStarted: -1,
    scenes.Entered: 1,
    calls.Answered: 2,
    Inserted: 2,
    Fixing: 2,
}


def tell(moment: Moment) -> list[Line]:
    roll = roll_of(moment)
    return [roll.line, *consequences(moment)] if roll else consequences(moment)


def consequences(moment: Moment) -> list[Line]:
    """All that an entry says but its roll."""
    entry = moment.entry
    if entry.is_withheld:
        lines = [Line(_("An entry that was taken back."), Tone.QUIET)]
    elif moment.is_unsure:
        lines = [Line(_("Decided on an entry that is withheld."), Tone.QUIET)]
    else:
        lines = [line for e in in_telling_order(entry) for line in tell_event(e, moment.own)]
        if isinstance(edit := entry.command, characters.Edit) and edit.open:
            lines += sheet_opened(moment.own, edit.who)
    if moment.is_reworded and entry.by:
        lines.append(Line(_("Reworded by the GM."), Tone.QUIET))
    if isinstance(entry.command, sessions.RenewDice):
        lines.insert(0, Line(_("Play goes on from a backup, with new dice and no word given yet.")))
    if entry.amends:
        lines.append(Line(_("Replaces entry {entry}.", entry=entry.amends), Tone.QUIET))
    for step in changed_steps(moment):
        lines.append(Line(_("Entry {entry} is decided again:", entry=step.number), Tone.QUIET))
        told = tell(replace(step, entry=replace(step.entry, amends=None)))
        lines += (replace(line, text=f"  {line.text}") for line in told)
    return lines


def in_telling_order(entry: Entry) -> list[Event]:
    return sorted(entry.events, key=lambda event: _TELLING_ORDER.get(type(event), 0))


def signed(name: str, moment: Moment) -> str:
    """Whose words an entry has, so that nobody takes the GM's for a player's."""
    if moment.is_reworded and moment.entry.by:
        return _("{name}, reworded by the GM", name=name)
    return name


def changed_steps(moment: Moment) -> list[Moment]:
    return [step for step in moment.steps if step.is_changed]


def entry_keys(moment: Moment) -> dict[str, object]:
    """The JSON of an entry, as a recorded command prints it."""
    entry = moment.entry
    keys: dict[str, object] = {
        "entry": entry.entry,
        "session": entry.session,
        "at": entry.at,
        "command": entry.command,
        "events": entry.events,
        "amends": entry.amends,
        "by": entry.by,
        "withheld": entry.is_withheld,
        "reworded": moment.is_reworded,
        "fingerprint": moment.fingerprint,
    }
    if roll := roll_of(moment):
        keys["roll"] = roll_keys(roll, source_of(moment))
    if entry.again:
        keys["decided_again"] = list(map(_step_keys, changed_steps(moment)))
    if anchored := entry.find(ChainAnchored):
        keys["anchor"] = anchored.anchor
    return keys | games.entries(moment.game).keys(moment)


def _step_keys(step: Moment) -> dict[str, object]:
    keys: dict[str, object] = {"entry": step.number, "events": step.entry.events}
    return keys | ({"roll": roll_keys(roll, source_of(step))} if (roll := roll_of(step)) else {})


def involved(moment: Moment, roll: RollView | None) -> set[str]:
    """The characters that an entry is about."""
    found = {*roll.who, roll.opponent} if roll else set()
    for event in moment.entry.events:
        found |= {getattr(event, "who", None), getattr(event, "speaker", None)}
    return {who for who in found if who}


def session_heading(number: int, title: str) -> str:
    return dotted(_("Session {number}", number=number), title)


def scene_title(scene: Scene) -> str:
    return scene.title or _("Opening")


def counter_line(move: counters.CounterMoved, moment: Moment) -> str:
    character = moment.after.characters[move.who]
    name = counters.spelling(character, move.label)
    return dotted(character.name, f"{name} {move.before} → {move.after}", move.why)


def anchor_label(anchored: ChainAnchored) -> str:
    return _("Dice anchor (from a chosen seed)") if anchored.seeded else _("Dice anchor")


def captioned(text: str, picture: str) -> str:
    """A note's words, where its picture cannot be shown."""
    return dotted(_("A picture"), text) if picture else text


def spoken_line(text: str, speaker: str) -> str:
    return labelled(speaker, quoted(text)) if speaker else text


def tell_event(event: Event, moment: Moment) -> list[Line]:
    if isinstance(event, DiceThrown | FreeRolled | SealOpened | Opened | marks.MarkShortened):
        return []
    return _of_characters(event, moment) or _of_time(event, moment) or _of_the_record(event, moment)


def _of_characters(event: Event, moment: Moment) -> list[Line]:
    match event:
        case characters.CharacterAdded(who) | characters.CharacterEdited(who):
            return sheet_change(moment, who)
        case characters.CharacterRetired(who):
            text = _("{name} leaves the campaign.", name=moment.name(who))
        case marks.Marked(who, mark, lasts):
            mark = lasting(mark, lasts)
            text = _("{name} bears a mark: {mark}", name=moment.name(who), mark=mark)
        case marks.Unmarked(who, mark):
            text = _("{name} loses a mark: {mark}", name=moment.name(who), mark=mark)
        case marks.MarkLapsed(who):
            mark = event.mark_on(moment.before)
            text = _("The mark of {name} lapses: {mark}", name=moment.name(who), mark=mark)
        case counters.CounterMoved(who):
            text = counter_line(event, moment)
        case calls.Called(who):
            terms = games.entries(moment.game).called(calls.called_in(moment.entry), moment)
            text = labelled(_("The GM asks {name} for a roll", name=moment.name(who)), terms)
        case calls.Declined(who, call):
            text = _(
                "{name} declines the call of entry {entry}.", name=moment.name(who), entry=call
            )
        case scenes.Excused(who):
            text = _("{name} is absent from now on.", name=moment.name(who))
        case scenes.Entered(who):
            text = _("{name} enters the scene.", name=moment.name(who))
        case scenes.Left(who):
            text = _("{name} leaves the scene.", name=moment.name(who))
        case _:
            return []
    return [Line(text, who=who)]


def _of_time(event: Event, moment: Moment) -> list[Line]:
    match event:
        case characters.CampaignFounded(name=name):
            return [Line(dotted(name, games.messages(moment.game).TITLE), Tone.HEADING)]
        case sessions.SessionStarted(session, date, title=title, resumed=resumed):
            heading = dotted(session_heading(session, title), date, resumed and _("resumed"))
            return [Line(heading, Tone.HEADING)]
        case sessions.SessionEnded(session):
            return [
                Line(_("Session {number} ends.", number=session), Tone.HEADING),
                Line(labelled(_("Fingerprint for the players to keep"), moment.fingerprint)),
            ]
        case scenes.SceneStarted(title, cast):
            company = _company(cast, moment)
            return (
                [Line(labelled(_("Scene"), title), Tone.HEADING), company] if title else [company]
            )
        case cuts.SceneCut():
            scene = moment.after.scene
            heading = labelled(_("Cut to") if event.is_new else _("Back to"), scene_title(scene))
            return [Line(heading, Tone.HEADING), _company(scene.cast, moment)]
        case scenes.ChapterEnded(title):
            return [Line(dotted(_("End of the chapter"), title), Tone.HEADING)]
        case scenes.ScenarioStarted(title):
            return [Line(labelled(_("Scenario"), title), Tone.HEADING)]
    return []


def _company(cast: tuple[str, ...], moment: Moment) -> Line:
    names = listing(map(moment.name, cast))
    return Line(_("With {names}.", names=names) if cast else _("Nobody is here yet."))


def _of_the_record(event: Event, moment: Moment) -> list[Line]:
    match event:
        case Noted(text, speaker, past_session):
            text = captioned(text, event.picture)
            name = moment.name(speaker) if speaker else ""
            if name and event.genre is Genre.MEMORY:
                name = _("{name} remembers", name=name)
            text = spoken_line(text, name)
            if event.summary:
                number = past_session or moment.entry.session
                text = labelled(_("Summary of session {number}", number=number), text)
            elif past_session:
                text = labelled(_("Added to session {number}", number=past_session), text)
            if event.after:
                told = _("Told after entry {entry}.", entry=event.after)
                return [Line(text), Line(told, Tone.QUIET)]
        case Reworded(entry, text) | Retitled(entry, text):
            reworded = _("Entry {entry} is reworded", entry=entry)
            text = labelled(reworded, text) if text else f"{reworded}."
        case Struck(entries):
            text = plural(
                "Entry {entries} is taken back for good.",
                "Entries {entries} are taken back for good.",
                len(entries),
                entries=listing(map(str, sorted(entries))),
            )
        case Inserted(entry):
            return [Line(_("Counts as made just before entry {entry}.", entry=entry), Tone.QUIET)]
        case calls.Answered(call=call):
            return [Line(_("Called in entry {entry}.", entry=call), Tone.QUIET)]
        case Fixing(entry):
            return [Line(_("Puts entry {entry} right.", entry=entry), Tone.QUIET)]
        case Retracted(entry):
            text = _("The note of entry {entry} is retracted.", entry=entry)
        case ChainAnchored(anchor):
            text = labelled(anchor_label(event), anchor)
        case WordGiven(by=by):
            text = _("A word is mixed into every later draw of the session.")
            text = labelled(by, text) if by else text
        case RollSealed(seal):
            text = labelled(_("A secret roll, sealed"), seal[:16])
        case RollShown(entry):
            text = _("This is the secret roll of entry {entry}. Its seal holds.", entry=entry)
        case RuleChanged(rule, value):
            from greffe.projections.wording.refusals import phrase

            text = _("House rule: {rule} is now {value}.", rule=rule, value=as_typed(phrase(value)))
        case Voided() if moment.entry.amends:
            return []
        case Voided(entry, why=why):
            undone = Line(dotted(_("Entry {entry} is undone", entry=entry), why), Tone.MIXED)
            return [undone, *changed_standings(moment)]
        case Disputed(entry, text, by):
            who = by or _("A player")
            text = labelled(_("{name} disputes entry {entry}", name=who, entry=entry), text)
        case Ruled(entry, True, text):
            text = labelled(_("Verdict on entry {entry}, upheld", entry=entry), text)
        case Ruled(entry, False, text):
            text = labelled(_("Verdict on entry {entry}, overturned", entry=entry), text)
        case _:
            return list(games.entries(moment.game).tell(event, moment))
    return [Line(text)]
