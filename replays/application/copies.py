"""Telling what a file from elsewhere is, and taking a copy of a campaign into a folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from greffe.projections.text.language import _
from greffe.replays.application.service import Application
from greffe.replays.checking.problems import Fault
from greffe.replays.checking.verify import describe, verify
from greffe.replays.errors import GreffeError, UnreadableLog, using
from greffe.replays.storage import files
from greffe.replays.storage.opening import CampaignFile, open_file

_ENDINGS = re.compile(r"(\.greffe|\.bak)+$", re.IGNORECASE)
# Playing mends these: the GM adds the picture again.
_BEARABLE = (Fault.PICTURE, Fault.SCREEN_PICTURE)


class Kind(StrEnum):
    CAMPAIGN = "campaign"
    BACKUP = "backup"
    LOG = "log"


def kind_of(path: Path) -> Kind:
    """By what it holds, whatever its name. A log that cannot be read is for a check to explain."""
    try:
        with without_commands(path), open_file(path) as file:
            if not isinstance(file, CampaignFile):
                return Kind.LOG
            return Kind.BACKUP if file.store.is_backup() else Kind.CAMPAIGN
    except UnreadableLog as error:
        if error.code == "bad_log":
            return Kind.LOG
        raise


@contextmanager
def without_commands(path: Path) -> Iterator[None]:
    """Word what is wrong with a file for someone who types nothing."""
    with using(path):
        is_there = path.exists()
        is_empty = path.is_file() and not path.stat().st_size
    if not is_there:
        raise GreffeError("no_campaign", _("{path} does not exist.", path=path))
    if is_empty:
        raise GreffeError("foreign_file", _("{path} is empty: there is nothing in it.", path=path))
    try:
        yield
    except GreffeError as error:
        if error.code != "foreign_file":
            raise
        message = _(
            "{path} is neither a campaign (.greffe), a backup (.greffe.bak) nor a players' log"
            " (.jsonl). If it is a zip, take the file out of it first.",
            path=path,
        )
        raise GreffeError(error.code, message) from None


def copy_into(folder: Path, stem: str, application: Application) -> Path:
    """A copy that verifies, under a free name. Like any backup, it gets new links and dice."""
    with open_file(application.path) as file:
        problem = verify(file.campaign()).problem
        if problem and problem.fault not in _BEARABLE:
            advice = _(
                "{path} is damaged, and was not copied. Try another backup.", path=application.path
            )
            raise GreffeError("damaged", f"{advice}\n{describe(problem, file)}")
    stem = _ENDINGS.sub("", stem) or application.game
    application.back_up(path := files.free_path(folder, stem, files.SUFFIX))
    return path
