"""Refusals and warnings. Where commands are typed a hint follows, and a page gets no numbers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum

from greffe.domain.basics.notices import Notice, Noun, ScreenWhy, Why
from greffe.domain.games import GAMES
from greffe.projections.text.language import N_, _, current_hinter, hinting
from greffe.projections.wording import games, page_refusals

WORDS: Mapping[Enum, str] = {
    Why.OUT_OF_RANGE: N_("{what}: {value} is out of range. Give a number from {low} to {high}."),
    Why.TOO_LONG: N_("This {what} has {length} characters. Shorten it to {most} at most."),
    Why.TOO_MANY: N_("This list is too long ({what}). Keep it to {most} at most."),
    Why.EMPTY_TEXT: N_("This {what} is empty. Write something in it."),
    Why.UNKNOWN_NAME: N_("No {what} is called “{typed}”. Choose from: {names}."),
    Why.MISSPELT_NAME: N_("No {what} is called “{typed}”. Did you mean {nearest}?"),
    Why.NOTHING_TO_NAME: N_("No {what} is called “{typed}”: there is none yet. Add one first."),
    Why.AMBIGUOUS_NAME: N_("“{typed}” could be any of: {names}. Type more of the name."),
    Why.FORMER_NAME: N_("“{typed}” was someone else's name. If you mean {other}, type more of it."),
    Why.FORBIDDEN: N_("Only the GM can do this. A seat acts for its own character."),
    Why.NEWER_COMMAND: N_("Version {version} of the rules has no such command."),
    Why.NAMED_TWICE: N_("{name} is named twice. Once is enough."),
    Why.ALREADY_FOUNDED: N_("The campaign is already founded."),
    Why.NO_SESSION: N_("No session is open."),
    Why.SESSION_OPEN: N_("Session {session} is still open."),
    Why.NOTHING_TO_RESUME: N_("There is no earlier session to resume."),
    Why.NO_SUCH_SESSION: N_("There is no session {session} ({last} so far)."),
    Why.NO_SUCH_ENTRY: N_("There is no entry {entry}: they run from 1 to {last}."),
    Why.NO_SUCH_RULE: N_("This game has no such house rule."),
    Why.BAD_RULE_VALUE: N_("This house rule takes one of these values: {choices}."),
    Why.NO_SUCH_PICTURE: N_("The campaign does not have this picture. Choose its file again."),
    Why.NO_SUCH_CHARACTER: N_("This character is not at the table."),
    Why.NO_CHARACTERS: N_("No character yet."),
    Why.NAME_TAKEN: N_("{name} is already at the table. Choose another name."),
    Why.RETIRED: N_("{name} has retired. To bring them back, add them again."),
    Why.ADVERSARY: N_("{name} is an adversary, and this is for player characters only."),
    Why.CHANGES_SIDE: N_("{name} cannot change sides. Retire this character and add another."),
    Why.NO_SUCH_SIDE: N_("An adversary is an ally or a foe. A player character is of the party."),
    Why.NOTHING_CHANGED: N_("This changes nothing on the sheet."),
    Why.ALREADY_IN_SCENE: N_("{name} is already in the scene."),
    Why.NOT_IN_SCENE: N_("{name} is not in the scene."),
    Why.NOBODY_IN_SCENE: N_("No player character is in the scene. Name those who take part."),
    Why.ALREADY_MARKED: N_("{name} already bears the mark “{mark}”."),
    Why.NOT_MARKED: N_("{name} does not bear the mark “{mark}”."),
    Why.NO_ROUNDS: N_("This game has no rounds."),
    Why.BELOW_ZERO: N_("{name} has {value} in “{counter}”, and a counter cannot go below 0."),
    Why.SCENE_IS_ON: N_("This scene is already the one being played."),
    Why.NOT_CALLED: N_("No call is waiting for {name}."),
    Why.OTHER_TERMS: N_("This is not the roll that entry {entry} calls for."),
    Why.MORE_THAN_TERMS: N_("A call holds only terms. Dice, points and powers go with its answer."),
    Why.ALREADY_ABSENT: N_("{name} is already absent."),
    Why.GROUP_OF_PLAYERS: N_("Only adversaries come in numbered groups."),
    Why.SECRET_PLAYER: N_("Only an adversary can be secret."),
    Why.WRONG_DICE_COUNT: N_("Dice due: {due}, not {given}. Give one face for each die."),
    Why.WRONG_FACE: N_("A D{sides} has no face {face}. Give faces from 1 to {sides}."),
    Why.DRAWN_FACES_STAY: N_("Drawn dice cannot be retyped. Give no faces, to keep them."),
    Why.OTHER_SIDES: N_("The dice that are kept have other sides. Use the same kind of dice."),
    Why.BAD_NOTATION: N_("This is not dice notation. Write like 2d6+1, d%, 3d6kh2 or 5d10<=7."),
    Why.STRICT_COMPARISON: N_(
        "Dice rollers disagree on < and >. Write {including} to count that face, or {beyond}."
    ),
    Why.UNSUPPORTED_NOTATION: N_(
        "Dice rollers disagree on rerolls, and on explosions that are kept, counted or of special"
        " dice. Write like 3d6! or 4d6kh3; for the rest, roll again."
    ),
    Why.COUNTS_IN_VAIN: N_("{expression} counts dice, and none can reach that mark."),
    Why.COUNT_IN_SUM: N_("Dice rollers disagree on counts in sums. Count one pool: 5d10<=7."),
    Why.NOT_A_ROLL: N_("This needs a test or a free roll."),
    Why.NO_DICE: N_("Entry {entry} threw no dice in the open."),
    Why.TOO_MANY_OUTCOMES: N_("This roll has too many outcomes to count. Use fewer dice or sides."),
    Why.BAD_PROOF: N_("A proof that this entry rests on is wrong."),
    Why.NOTHING_TO_CORRECT: N_(
        "Corrections stop at entry {entry}: a reveal, or the start or end of a session or campaign."
    ),
    Why.ANOTHER_KIND: N_(
        "Entry {entry} is a command of another kind, and an amendment keeps the kind, secret or"
        " public."
    ),
    Why.LAST_IS_SECRET: N_("The last command is of another kind, and was made behind the screen."),
    Why.NOTE_CHANGES_SESSION: N_(
        "A note cannot move to another session. Retract it, and write it again."
    ),
    Why.RETRACTION_STAYS: N_(
        "A retraction cannot be amended. Undo it, then retract the right note."
    ),
    Why.ENTRY_VOIDED: N_("Entry {entry} was voided by entry {by}."),
    Why.NEVER_CORRECTED: N_(
        "Entry {entry} is a word, a dispute, a verdict, a strike, a plain undo or a renewal of the"
        " dice, and these stay for good."
    ),
    Why.ONE_AT_A_TIME: N_("Each roll of a group has its own entry. Amend them one by one."),
    Why.CANNOT_MOVE: N_(
        "An amendment stays in the place of entry {entry}, so it cannot come before another attack."
    ),
    Why.FROM_A_SEAT: N_("The last entry, {entry}, came from a player's seat."),
    Why.LINK_STAYS_ENDED: N_(
        "The last command ended a link, which cannot be brought back: the new one is under Seats."
        " {reach}"
    ),
    Why.NOTHING_EARLIER: N_("There is nothing else to undo."),
    Why.EARLIER_ENTRY: N_("Before it comes entry {entry}."),
    Why.EARLIER_SECRET: N_("Before it comes a command behind the screen."),
    Why.EARLIER_NOTE: N_("Before it comes the last change to note S{n}."),
    Why.IN_THE_WAY: N_("Entry {entry} is in the way: {cause}"),
    Why.WOULD_FAIL: N_("it would be refused. ({why})"),
    Why.OTHER_DICE: N_("it would need other dice."),
    Why.OTHER_OUTCOME: N_("its outcome would change."),
    Why.OTHER_TRANSFORMATION: N_("it would no longer transform the same characters."),
    Why.OTHER_FALL: N_("it would no longer bring down the same characters."),
    Why.RESTS_ON_IT: N_("it needs the same sheet or scene, as that then stood."),
    Why.QUOTES_NOBODY: N_("it quotes someone who would not be there."),
    Why.HOLDS_THE_PLACE: N_("it has since taken the same place."),
    Why.OTHER_SESSION: N_("Entry {entry} belongs to session {session}."),
    Why.TAKEN_BACK: N_("Entry {entry} was taken back, so players no longer get its words."),
    Why.NO_WORDS: N_("Entry {entry} has no note, title, label or reason to reword."),
    Why.REWORD_AGAIN: N_("A rewording is not amended."),
    Why.STRUCK: N_("Entry {entry} was struck by entry {by}, and that is final."),
    Why.NEVER_WITHHELD: N_(
        "Entry {entry} cannot be struck: the proofs need every word, dispute, verdict, seal, reveal"
        " and undo, and each session's start and end."
    ),
    Why.STILL_STANDS: N_("Entry {entry} still stands, and only what was taken back can be struck."),
    Why.NOT_A_NOTE: N_("Entry {entry} is not a note."),
    Why.ALREADY_RETRACTED: N_("Entry {entry} was already retracted, by entry {by}."),
    Why.NO_SEAL: N_("Entry {entry} holds no seal."),
    Why.ALREADY_REVEALED: N_("Entry {entry} was already revealed, by entry {by}."),
    Why.SEAL_MISMATCH: N_("The secret does not open the seal of entry {entry}."),
    Why.SEALED: N_("This depends on a number that is still sealed. Only the GM can work it out."),
    Why.SEALED_OTHERWISE: N_("An adversary's numbers are not those that were sealed."),
    Why.NOT_DISPUTED: N_("Nobody disputes entry {entry}."),
    Why.MISSING_GLYPHS: N_(
        "No font of this computer has some of the characters, such as emoji, so the PDF shows"
        " boxes. Install one that does, or use HTML."
    ),
    Why.OLDER_WORDS: N_(
        "Some entries were recorded by greffe 1.0 or 1.1, which hashed a label or a reworded text"
        " with its line. Their first words are in this log, and nowhere else: {entries}."
    ),
    Why.COUNTS_AGAIN: N_("Entry {entry}, which it replaced, counts again."),
    Why.OTHERS_STAND: N_(
        "Only this entry is undone. The same command still stands for others, in: {entries}."
        " Undo each in turn."
    ),
    Why.DICE_STAY_SPENT: N_("The dice stay on the record."),
    Why.BACKUP_FAILED: N_(
        "The session is recorded, but its automatic backup could not be written in {folder}."
        " The disk may be full, or the folder read-only. Make a backup elsewhere."
    ),
    Why.RESTORED: N_(
        "This campaign was restored from a backup, so its links and its coming dice are new."
        " Players must join again."
    ),
    Why.ENTRIES_GONE: N_(
        "Another copy took the place of the campaign's file, and the latest entries are not in it."
        " Play goes on from that copy, with new links and new dice. Players must join again."
    ),
    Why.AMEND_TO_MEND: N_("Entry {entry} can be put right with the same dice."),
    Why.MEND_GOING_FORWARD: N_(
        "Entry {entry} can no longer be amended, so put the sheets right from now on."
    ),
    ScreenWhy.STILL_HIDDEN: N_("A hidden adversary's sheet cannot be open."),
    ScreenWhy.NAME_TAKEN: N_("A hidden adversary already has this name. Choose another."),
    ScreenWhy.NO_SUCH_NOTE: N_("The notebook has no such note."),
    ScreenWhy.ALREADY_REVEALED: N_(
        "This note is already revealed, as the public note of entry {entry}."
    ),
    ScreenWhy.ANOTHER_KIND: N_("A reveal cannot replace another command."),
    ScreenWhy.NOT_A_WHISPER: N_("This note is no whisper."),
    ScreenWhy.ALREADY_SENT: N_("This whisper has reached its listeners."),
    ScreenWhy.NO_SUCH_CHARACTER: N_("This whisper names someone who is gone. Write it again."),
    ScreenWhy.WHISPER_WAITS: N_("This note is a whisper that waits."),
    ScreenWhy.SCENE_TAKEN: N_("A prepared scene already has this title. Choose another."),
    ScreenWhy.NO_SUCH_SCENE: N_("No prepared scene has this title."),
    ScreenWhy.MISSING_PICTURE: N_(
        "{place}: the picture {name} is not in this file's folder or below it."
    ),
    ScreenWhy.REMOTE_PICTURE: N_(
        "{place}: the picture {name} is on the web, and greffe fetches nothing. Save it beside"
        " the file."
    ),
    ScreenWhy.DAMAGED_PICTURE: N_("It is that of the note {id}. Add it again, to mend it."),
    ScreenWhy.DAMAGED_PORTRAIT: N_("It is a portrait. Add it again, to mend it."),
    ScreenWhy.RECORDED: N_("Recorded behind the screen."),
    ScreenWhy.PREPARED: N_("It waits for its scene."),
    ScreenWhy.SENT: N_("The whisper is sent."),
    Noun.CHARACTER: N_("character"),
    Noun.NAME: N_("name"),
    Noun.TEXT: N_("text"),
    Noun.ITEM: N_("item"),
    Noun.MARK: N_("mark"),
    Noun.DURATION: N_("Duration"),
    Noun.COUNTER: N_("counter"),
    Noun.SCENE: N_("scene"),
    Noun.GROUP: N_("Size of the group"),
    Noun.RULE: N_("house rule"),
    Noun.DICE: N_("Number of dice"),
    Noun.SIDES: N_("Number of sides"),
    Noun.KEPT: N_("Number of dice kept"),
    Noun.NUMBER: N_("Number"),
}


_is_for_a_page = ContextVar("is_for_a_page", default=False)


@contextmanager
def for_pages() -> Iterator[None]:
    """No hint and no entry's number, except for a line that is typed in a page."""
    token = _is_for_a_page.set(True)
    try:
        with hinting(None):
            yield
    finally:
        _is_for_a_page.reset(token)


def word(notice: Notice) -> str:
    cause = _(_template(notice.reason), **phrased(notice))
    hinter = current_hinter()
    return f"{cause} {hint}" if hinter and (hint := hinter(notice)) else cause


def phrased(notice: Notice) -> dict[str, str]:
    return {name: phrase(fact) for name, fact in notice.facts.items()}


def phrase(fact: object) -> str:
    match fact:
        case Enum():
            return _(_template(fact))
        case Notice():
            return word(fact)
        case bool():
            return _("yes") if fact else _("no")
        case range():
            return _("{low} to {high}", low=fact[0], high=fact[-1])
        case tuple() | list():
            return ", ".join(map(phrase, fact))
    game = game_of(fact)
    return games.messages(game).phrase(fact) if game else str(fact)


def _template(member: Enum) -> str:
    game = game_of(member)
    if _is_for_a_page.get() and not current_hinter():
        unnumbered = games.pages(game).WORDS if game else page_refusals.WORDS
        if member in unnumbered:
            return unnumbered[member]
    return (games.messages(game).WORDS if game else WORDS)[member]


def game_of(fact: object) -> str | None:
    return next((part for part in type(fact).__module__.split(".") if part in GAMES), None)
