"""Finding what an amendment replaces: a public entry, or one made behind the screen."""

from contextlib import suppress

from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending import corrections
from greffe.domain.log.entry import Command, Entry, Permanence, footing
from greffe.domain.log.steps import in_force
from greffe.domain.screen.secrets import ScreenEntry
from greffe.domain.table import AnyTable
from greffe.replays.recording.results import Obstacle
from greffe.replays.storage.history import History
from greffe.replays.storage.screen_log import ScreenLog


class Amendment:
    """It replaces `entry` or, with no number, the last command."""

    def __init__(self, history: History, screen: ScreenLog, entry: int | None) -> None:
        self.entry = entry
        self._history = history
        self._screen = screen

    def replaced_by(self, command: Command) -> int:
        """The entry whose place this public command would take."""
        if self.entry is not None:
            return self.entry
        if self.secret(over_notes=command.is_roll):
            raise Obstacle(Refusal(Why.LAST_IS_SECRET), command, None)
        return last_of_the_gm(self._history, command)

    def secret(self, *, over_notes: bool = False) -> ScreenEntry | None:
        """What it replaces, if that was made wholly behind the screen."""
        if self.entry is not None:
            return None
        since = corrections.last_live(self._history, over_notes=over_notes).entry
        return self._screen.last_live(since, over_notes=over_notes)

    def public(self) -> Entry | None:
        """What it replaces, if that is in the public log."""
        if self.entry is not None:
            return self._history.entry(self.entry)
        if self.secret():
            return None
        last = corrections.last_live(self._history)
        return None if last.command.permanence is Permanence.FINAL else last

    @cached_property
    def table_before(self) -> AnyTable:
        replaced = self._roll_in_reach() or self.public()
        if replaced and replaced.command.plays:
            # An entry out of reach is refused as such later, whatever names the command uses.
            with suppress(Refusal):
                corrections.reachable(self._history, replaced.entry)
                for step in in_force(self._history, footing(replaced)):
                    if step.entry.entry == replaced.entry:
                        return step.before
        return self._history.now

    def _roll_in_reach(self) -> Entry | None:
        """The roll that an amendment with no number would replace, were it a roll itself.

        Names are read before that is known. A roll changes none, so they hold for a note too.
        """
        if self.entry is not None:
            return None
        last = corrections.last_live(self._history, over_notes=True)
        return last if last.command.is_roll else None


def last_of_the_gm(history: History, command: Command) -> int:
    """The last entry, unless a phone sent it: the GM may have had an earlier one in mind."""
    last = corrections.last_live(history, over_notes=command.is_roll)
    if last.by is not None:
        raise Obstacle(Refusal(Why.FROM_A_SEAT, entry=last.entry), command, None)
    return last.entry
