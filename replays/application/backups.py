"""Automatic backups: the end of a session leaves a dated copy in a folder beside the campaign."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from greffe.domain.basics.notices import Notice, Why
from greffe.projections.text.lines import shown
from greffe.replays.errors import GreffeError, using
from greffe.replays.recording.results import BackupReport
from greffe.replays.storage import files
from greffe.replays.storage.connection import Datastore
from greffe.replays.storage.store import Store, check_header
from greffe.replays.storage.watch import Sight

KEPT = 5

_TIME = "%Y-%m-%d-%Hh%M"
# No copy ends as a campaign does, so none is taken for one.
_ENDING = f"{files.SUFFIX}.bak"
_DETAILS = r"-(?P<at>\d{4}-\d\d-\d\d-\d\dh\d\d)-session-(?P<session>\d+)(-\d+)?"


class Backup(Struct, frozen=True):
    """`at` is in this computer's time zone. `session` is the last one that had ended."""

    path: Path
    at: datetime
    session: int


def automatic_backups(campaign: Path) -> list[Backup]:
    """The newest first. A campaign that is lost or damaged gets all those that bear its name."""
    own, found = "", []
    with suppress(GreffeError), _opened(campaign) as store:
        own = store.table.fingerprint(1)
    for backup in _named_after(campaign):
        with suppress(GreffeError), _opened(backup.path) as store:
            if store.is_backup() and own in ("", store.table.fingerprint(1)):
                found.append(backup)
    return sorted(found, key=lambda backup: (backup.at, backup.session), reverse=True)


def write(store: Store, path: Path) -> None:
    with files.creating(path) as draft:
        store.datastore.copy_to(draft, shown_as=path)


def after_session(store: Store, session: int, now: datetime) -> BackupReport:
    """The session is already recorded, so a failure is only a warning."""
    campaign = store.datastore.path
    folder = _folder(campaign)
    try:
        with using(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        write(store, path := _free_path(campaign, session, now))
    except GreffeError:
        return BackupReport(warnings=[Notice(Why.BACKUP_FAILED, folder=shown(folder))])
    with suppress(GreffeError):
        _prune(campaign, path, session)
    return BackupReport(shown(path))


def bring_up_to_date(
    store: Store, session: int, now: datetime, has_news: Callable[[int, int], bool]
) -> BackupReport:
    """Copy the last session anew if the campaign `has_news` since the heads of its newest copy."""
    sights = (_sight_within(store, backup.path) for backup in _named_after(store.datastore.path))
    heads = max((sight.heads for sight in sights if sight), default=None)
    return after_session(store, session, now) if heads and has_news(*heads) else BackupReport()


def _prune(campaign: Path, newest: Path, session: int) -> None:
    """Only a copy whose every entry is in the new one may go, whatever its name or its date.

    That spares another campaign's, and those of evenings that a restoration left behind.
    """
    with _opened(newest) as whole:
        held = [b for b in _named_after(campaign) if _sight_within(whole, b.path)]
        replaced = [b for b in held if b.session == session and b.path != newest]
        older = [b for b in held if b.session != session]
        older.sort(key=lambda backup: backup.session, reverse=True)
        if (surplus := replaced + older[KEPT - 1 :]) and whole.is_sound():
            for backup in surplus:
                with suppress(OSError):
                    backup.path.unlink()


def _sight_within(whole: Store, path: Path) -> Sight | None:
    """None unless it is a backup whose every entry is in `whole`."""
    try:
        with _opened(path) as store:
            sight = Sight.of(store)
    except GreffeError:
        return None
    return sight if sight.is_backup and not sight.is_lost_from(whole) else None


def _folder(campaign: Path) -> Path:
    return campaign.parent / f"{campaign.stem}-backups"


def _free_path(campaign: Path, session: int, now: datetime) -> Path:
    name = f"{campaign.stem}-{now.astimezone():{_TIME}}-session-{session}"
    return files.free_path(_folder(campaign), name, _ENDING, numbered="{}-{}")


def _named_after(campaign: Path) -> list[Backup]:
    pattern = re.compile(re.escape(campaign.stem) + _DETAILS + re.escape(_ENDING), re.IGNORECASE)
    found = []
    with suppress(OSError):
        for path in _folder(campaign).iterdir():
            if named := pattern.fullmatch(path.name):
                with suppress(ValueError):
                    at = datetime.strptime(named["at"], _TIME).astimezone()
                    found.append(Backup(path, at, int(named["session"])))
    return found


@contextmanager
def _opened(path: Path) -> Iterator[Store]:
    with using(path):
        is_file = path.is_file()
    check_header(path, files.header(path) if is_file else b"")
    with closing(Datastore(path)) as datastore:
        yield Store(datastore)
