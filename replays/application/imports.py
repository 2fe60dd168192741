"""Importing: the files are read first, and the lock is taken only to record them."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from greffe.domain.basics.notices import Notice
from greffe.projections.text.language import _, labelled, listing, plural
from greffe.projections.text.lines import Line, Tone
from greffe.replays.actions.imports.action import Import
from greffe.replays.actions.imports.context import Tally
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.importing.delivery import Delivery, Progress, delivered
from greffe.replays.recording.results import warning_keys, warning_lines


class ImportReport(Struct, frozen=True):
    """Only counts, since players may be looking."""

    tally: Tally
    warnings: list[Notice]
    dry_run: bool

    def keys(self) -> dict[str, object]:
        keys = {"entry": None, "events": [], **asdict(self.tally), "dry_run": self.dry_run}
        return keys | warning_keys(self.warnings)

    def lines(self) -> list[Line]:
        if not self.counts:
            told = _("Nothing in it is new.")
        elif self.dry_run:
            told = _("It would bring {counts}. Nothing was recorded.", counts=listing(self.counts))
        else:
            told = labelled(_("Behind the screen"), f"{listing(self.counts)}.")
        removed = plural(
            "{n} note or adversary is no longer in the file as it was, and goes.",
            "{n} notes or adversaries are no longer in the file as they were, and go.",
            self.tally.removed,
        )
        gone = [Line(removed, Tone.QUIET)] if self.tally.removed else []
        return [Line(told), *gone, *warning_lines(self.warnings)]

    @property
    def counts(self) -> list[str]:
        tally = self.tally
        worded = (
            tally.scenes and plural("{n} scene", "{n} scenes", tally.scenes),
            tally.clues and plural("{n} clue", "{n} clues", tally.clues),
            tally.pictures and plural("{n} picture", "{n} pictures", tally.pictures),
            tally.adversaries and plural("{n} adversary", "{n} adversaries", tally.adversaries),
            tally.notes and plural("{n} other text", "{n} other texts", tally.notes),
        )
        return [words for words in worded if isinstance(words, str)]


def bring(
    application: Application, path: Path, progress: Progress, *, dry_run: bool
) -> ImportReport:
    application.require_campaign()
    with delivered(path, application.game, progress) as delivery:
        return record(application, delivery, dry_run=dry_run)


def record(application: Application, delivery: Delivery, *, dry_run: bool) -> ImportReport:
    action = Import(delivery, Tally(), dry_run)
    recorded = application.tried(action) if dry_run else application.record(GM, action)
    return ImportReport(action.tally, recorded.warnings, dry_run)
