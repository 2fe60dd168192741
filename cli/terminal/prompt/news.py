"""What phones, pages and other terminals record while the prompt is open."""

from greffe.cli.terminal.dispatch.context import Context
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line, Tone
from greffe.replays.recording.results import Recorded, warning_lines


class Newsfeed:
    """Players may be looking at the prompt, so it tells only what they may read."""

    def __init__(self) -> None:
        self._table_head: int | None = None
        self._screen_head: int | None = None
        self._replacements = 0
        self._passed: set[str] = set()
        # Not numbers: those of a script that was rolled back go to other entries.
        self._own_fingerprints: set[str] = set()

    def leave_out(self, recorded: Recorded) -> None:
        """The prompt has answered its own command already."""
        for result in recorded.results or [recorded]:
            if result.moment:
                self._own_fingerprints.add(result.moment.fingerprint)

    def gather(self, context: Context) -> list[Line]:
        """What came since the last call. The first call only finds its place."""
        return [*self._replacement(context), *self._entries(context), *self._passed_notes(context)]

    def _replacement(self, context: Context) -> list[Line]:
        """It is dealt with at once: nobody else may know that the file has gone back."""
        application = context.application
        if not application.is_campaign or application.watch.replacements == self._replacements:
            return []
        notice = application.resume()
        self._replacements = application.watch.replacements
        self._table_head = self._screen_head = None
        self._passed.clear()
        return warning_lines([notice])

    def _entries(self, context: Context) -> list[Line]:
        view, lines = context.view(), []
        if self._table_head is not None and self._table_head < view.entries:
            lines = [
                line
                for item in view.replay(None, self._table_head + 1, view.entries).items
                if item.moment.fingerprint not in self._own_fingerprints
                for line in item.lines()
            ]
        self._table_head = view.entries
        self._own_fingerprints.clear()
        return lines

    def _passed_notes(self, context: Context) -> list[Line]:
        application, since = context.application, self._screen_head
        head, fresh = application.screen_entries, set()
        if application.is_campaign and (since is None or application.has_secret_news(since)):
            passed = {note.id for note in context.view(gm=True).notes().all if note.passed}
            fresh = passed - self._passed
            self._passed |= passed
        self._screen_head = head
        if since is None or not fresh:
            return []
        return [Line(_("A passed note waits in: notes --gm"), Tone.WARNING, margin="!")]
