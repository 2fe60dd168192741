"""The actions that put an entry right."""

from typing import Generic

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Notice, Refusal, Why, blaming
from greffe.domain.campaign.mending import corrections, strikes
from greffe.domain.campaign.mending.rewording import new_words, rewording
from greffe.domain.log.entry import Command, Entry, Permanence
from greffe.domain.log.taken_back import sequels
from greffe.domain.screen.housekeeping import KeyIssued
from greffe.domain.screen.secrets import ScreenEntry, SecretChanged, SecretNoted, SecretUndone
from greffe.replays.actions.action import A, Action, submit
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded
from greffe.replays.storage.screen_log import ScreenLog


class Undo(Action, frozen=True, tag="undo"):
    """With no `entry` it takes back the last command, public or secret.

    Just after a link was ended, that is not what the GM has in mind, unless they ask for the
    `earlier` one.
    """

    entry: int | None = None
    why: str = ""
    earlier: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        if self.entry is not None:
            with blaming("entry"):
                recorder.history.entry(self.entry)
            return recorder.publish(corrections.Undo(self.why, self.entry))
        public = corrections.last_live(recorder.history)
        secret = recorder.screen.last_live(public.entry)
        ended = None if self.earlier else _last_ending(recorder.screen)
        if ended and (ended.entry > secret.entry if secret else ended.after >= public.entry):
            raise (
                _before_secret(self, recorder.screen, secret)
                if secret
                else _before_entry(self, public)
            )
        if secret is None:
            return recorder.publish(corrections.Undo(self.why))
        limits.check_text(self.why, optional=True, field="why")
        parts = recorder.screen.command_of(secret)
        undone = (SecretUndone(part.entry, part.event.bookmark, self.why) for part in parts)
        return replace(recorder.conceal_all(undone), undid_a_secret=True)


class Amend(Action, Generic[A], frozen=True, tag="amend"):
    """An action that takes the place of an entry, or else of the last command."""

    action: A
    entry: int | None = None
    keeps_label: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        recorder = recorder.for_amendment(self.entry)
        if self.keeps_label and isinstance(self.action, Command):
            return recorder.publish(_with_former_label(self.action, recorder))
        return submit(self.action, recorder)


class Reword(Action, frozen=True, tag="reword"):
    entry: int
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.publish(rewording(recorder.history, self.entry, self.text))


class Strike(Action, frozen=True, tag="strike"):
    entry: int

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.publish(strikes.strike_of(recorder.history, self.entry))


def _with_former_label(command: Command, recorder: Recorder) -> Command:
    """The label as it now reads, so that words which were reworded away do not come back."""
    if getattr(command, "label", None) != "" or not (number := recorder.replaced_by(command)):
        return command
    reading = recorder.reading
    first = getattr(reading.entry(number).command, "label", "")
    return replace(command, label=new_words(reading, sequels(reading, number)).get(number, first))


def _last_ending(behind: ScreenLog) -> ScreenEntry | None:
    """The entry of the last `unseat`."""
    unseatings = (
        entry
        for entry in reversed(behind.housekeeping())
        if isinstance(entry.event, KeyIssued) and entry.event.unseats
    )
    return next(unseatings, None)


def _before_entry(undo: Undo, public: Entry) -> Refusal:
    if public.command.permanence is Permanence.FINAL:
        return Refusal(Why.LINK_STAYS_ENDED, reach=Why.NOTHING_EARLIER)
    reach = Notice(Why.EARLIER_ENTRY, entry=public.entry)
    return Refusal(Why.LINK_STAYS_ENDED, reach=reach, remedies=[replace(undo, entry=public.entry)])


def _before_secret(undo: Undo, behind: ScreenLog, secret: ScreenEntry) -> Refusal:
    """Players may be looking, so it gives no more than a note's number."""
    reach = Notice(Why.EARLIER_SECRET)
    if isinstance(event := secret.event, SecretNoted | SecretChanged):
        note = event.note if isinstance(event, SecretChanged) else secret.entry
        reach = Notice(Why.EARLIER_NOTE, n=behind.note_number(note))
    return Refusal(Why.LINK_STAYS_ENDED, reach=reach, remedies=[replace(undo, earlier=True)])
