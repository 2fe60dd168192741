"""One button takes an entry back, and another brings it back, by whatever the rules still allow."""

from collections.abc import Iterator
from typing import cast

from msgspec import Struct

from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.mending.rewording import Retitled, Reworded, words_of
from greffe.domain.campaign.notes import Note, Retract, is_note
from greffe.projections.moments import BLANK, Moment
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _
from greffe.projections.wording.effects import effects
from greffe.projections.wording.page_entries import name_of
from greffe.replays.actions.action import AnyAction, Several
from greffe.replays.actions.corrections import Reword, Strike, Undo
from greffe.replays.application.service import Application
from greffe.replays.errors import GreffeError
from greffe.replays.recording.results import Recorded


class Way(Struct, frozen=True):
    """An action that works now, and what it will do."""

    label: str
    action: AnyAction
    says: list[str]


def attempt(application: Application, action: AnyAction) -> Recorded | None:
    try:
        return application.tried(action)
    except (Refusal, GreffeError):
        return None


def changes(application: Application, recorded: Recorded) -> list[str]:
    moments = [one.moment for one in recorded.results or (recorded,) if one.moment]
    return list(effects(application.table, moments[-1].after)) if moments else []


def is_fix(action: object) -> bool:
    if isinstance(action, Several):
        return all(map(is_fix, action.actions))
    return getattr(action, "fixes", None) is not None


def remedy_for(application: Application, action: AnyAction) -> AnyAction | None:
    """What the rules offer in place of a correction that they refuse."""
    try:
        application.tried(action)
    except Refusal as refusal:
        return cast("AnyAction | None", next(iter(refusal.remedies), None))
    return None


def as_a_fix(application: Application, remedy: object) -> Way | None:
    action = cast(AnyAction, remedy)
    if not is_fix(action) or not (fixed := attempt(application, action)):
        return None
    return Way(_("Put the sheets right from now on"), action, changes(application, fixed))


def difference(application: Application, number: int) -> Way | None:
    """The fix for all that an entry did, if it can no longer be undone."""
    return as_a_fix(application, remedy_for(application, Undo(number)))


def ways(application: Application, episode: Episode, moment: Moment) -> Iterator[Way]:
    number = moment.number
    if by := episode.taken_back.get(number):
        if not episode.at(by).entry.amends:
            again = _again(moment)
            yield from _first(application, _("Bring it back"), iter([(Undo(by), [again])]))
        final = [_("It can never be brought back, by you or by anyone.")]
        yield from _first(application, _("Take back for good"), iter([(Strike(number), final)]))
        return
    if moment.is_reworded and words_of(moment.entry.command) == BLANK:
        yield from _first(application, _("Bring it back"), _unerasings(episode, number))
    yield from _first(application, _("Take it back"), _takings(application, episode, moment))


_Candidates = Iterator[tuple[AnyAction, list[str]]]


def _first(application: Application, label: str, candidates: _Candidates) -> Iterator[Way]:
    for action, says in candidates:
        if recorded := attempt(application, action):
            yield Way(label, action, [says[0], *changes(application, recorded), *says[1:]])
            return


def _takings(application: Application, episode: Episode, moment: Moment) -> _Candidates:
    """The most thorough first."""
    number, command = moment.number, moment.entry.command
    kept = _("The players keep the dice and the result, crossed out, but not the words.")
    gone = _("The players no longer get its words, on their phones or in a recap.")
    if _has_a_picture(moment):
        gone = _("The picture leaves the display, the phones and the recaps, with any caption.")
    undone = [_("It will be as if it had not happened."), kept if command.is_roll else gone]
    if is_note(moment.entry):
        if not moment.entry.amends:
            yield Undo(number), undone
        yield Retract(number), undone
        return
    # Undoing only an amendment would bring back what it replaced.
    yield _together([Undo(one) for one in versions(episode, moment)]), undone
    remedy = remedy_for(application, Undo(number))
    if isinstance(remedy, Several) and isinstance(later := remedy.actions[0], Undo) and later.entry:
        too = _("What followed from it goes too: {what}.", what=name_of(episode.at(later.entry)))
        undos = [later, *(Undo(one) for one in versions(episode, moment))]
        yield _together([*undos]), [undone[0], too, undone[1]]
    steps: list[AnyAction] = []
    says = [_("It is too late to undo it, so the players keep what happened.")]
    if remedy and is_fix(remedy):
        steps += remedy.actions if isinstance(remedy, Several) else [remedy]
        says.append(_("The sheets are put right from now on."))
    if words_of(command) not in ("", BLANK):
        steps.append(Reword(number, BLANK))
        says.append(gone)
    if steps:
        yield _together(steps), says


def versions(episode: Episode, moment: Moment) -> Iterator[int]:
    """An entry, then each one that it replaces."""
    number: int | None = moment.number
    while number is not None:
        yield number
        number = episode.at(number).entry.amends


def _unerasings(episode: Episode, number: int) -> _Candidates:
    rewordings = [
        later.entry
        for later in episode.touching
        if (reworded := later.find(Reworded) or later.find(Retitled))
        and reworded.entry == number
        and later.entry not in episode.taken_back
    ]
    for erasing in rewordings[-1:]:
        says = [_("The players get its words again.")]
        yield Undo(erasing), says
        yield Strike(erasing), says


def _has_a_picture(moment: Moment) -> bool:
    return isinstance(note := moment.entry.command, Note) and bool(note.picture)


def _again(moment: Moment) -> str:
    if _has_a_picture(moment):
        return _("The players get the picture again.")
    return _("It counts again, and the players get its words again.")


def _together(actions: list[AnyAction]) -> AnyAction:
    return Several(tuple(actions)) if len(actions) > 1 else actions[0]
