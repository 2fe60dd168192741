"""Putting a campaign away, in a folder that no list shows."""

import os
from contextlib import ExitStack
from pathlib import Path

from greffe.replays.errors import using
from greffe.replays.storage.files import free_path

# The word is the same in English and in French.
ARCHIVES = "archives"
_ENDINGS = ("", "-journal", "-wal", "-shm")


def put_away(campaign: Path, folder: Path) -> Path:
    """Move it, with what SQLite keeps beside it, to a new folder, so that it keeps its name.

    Its automatic backups stay, and it finds them again by that name when it comes back.
    """
    # Windows drops the dots and spaces that end a folder's name.
    stem = campaign.stem.rstrip(". ") or "_"
    with using(folder / ARCHIVES):
        (folder / ARCHIVES).mkdir(mode=0o700, exist_ok=True)
        (box := free_path(folder / ARCHIVES, stem)).mkdir()
    with using(campaign), ExitStack() as on_failure:
        on_failure.callback(box.rmdir)
        for path in (campaign.with_name(campaign.name + ending) for ending in _ENDINGS):
            if os.path.lexists(path):
                on_failure.callback(path.rename(box / path.name).rename, path)
        on_failure.pop_all()
    return box / campaign.name
