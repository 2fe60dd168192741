"""The system's complaints about a file, as Windows makes them. tools/wine.py meets real ones."""

import errno
from pathlib import Path
from types import SimpleNamespace

import pytest

from greffe.replays import errors


@pytest.mark.parametrize(
    ("name", "number", "advice"),
    [
        ("rolls.csv", 5, "Close it in the other program"),
        ("rolls.csv", None, "Close it in the other program"),
        ("draft.tmp", 32, "Close it in the other program"),
        ("draft.tmp", 5, "No permission"),
        (".", None, "is a folder"),
        ("what?.csv", 123, "no file name may have"),
    ],
)
def test_a_denial_on_windows_is_told_by_its_cause(monkeypatch, name, number, advice):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="win32"))
    Path("rolls.csv").touch()
    denial = PermissionError(errno.EACCES, "Access is denied", name)
    denial.winerror = number
    with pytest.raises(errors.GreffeError, match=advice), errors.using(Path("rolls.csv")):
        raise denial


def test_a_colon_names_no_file_on_windows(monkeypatch):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(errors.GreffeError, match="no file name"), errors.using(Path("Soir: 1.md")):
        pass
