"""The names that files go by, and what is left when writing one is cut short."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from greffe import Campaign, GreffeError
from greffe.replays.storage import files
from greffe.replays.storage.connection import uri
from support.processes import greffe

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX descriptors and signals")

ENDED_WHILE_EXPORTING = """
import os, sys
from greffe.cli.launcher import launch
from greffe.projections.exports import database
number = int(sys.argv.pop())
database.fill = lambda *arguments: os.kill(os.getpid(), number)
launch()
"""


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PureWindowsPath(r"\\nas\jeux\a b.greffe"), "file:////nas/jeux/a%20b.greffe"),
        (PureWindowsPath(r"\\?\UNC\nas\jeux\a.greffe"), "file:////nas/jeux/a.greffe"),
        (PureWindowsPath(r"C:\Jeux\été#1.greffe"), "file:///C:/Jeux/%C3%A9t%C3%A9%231.greffe"),
        (PureWindowsPath(r"\\?\C:\a.greffe"), "file:///C:/a.greffe"),
        (PurePosixPath("/jeux/a?b%.greffe"), "file:///jeux/a%3Fb%25.greffe"),
    ],
)
def test_a_uri_names_no_host(path, expected):
    assert uri(path) == f"{expected}?mode=rw"


@posix
def test_sqlite_takes_the_uri_of_a_path_that_starts_as_a_share_does(hyde):
    with closing(sqlite3.connect(uri(PureWindowsPath(f"/{hyde.path}")), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM entries").fetchall() == [(3,)]


@pytest.mark.parametrize("command", ["backup", "recap --format md -o", "export --format csv -o"])
@pytest.mark.parametrize("name", ["hyde.greffe-journal", "copy.bak-WAL", "hyde.greffe-shm"])
def test_nothing_is_written_under_a_name_that_sqlite_would_delete(hyde, command, name):
    assert hyde.refused(f"{command} {name}").code == "file_exists"
    assert not Path(name).exists()


def test_a_path_with_nul_is_refused(hyde):
    for use in (
        lambda: Campaign("a\0.greffe"),
        lambda: Campaign.create("a\0/b.greffe", "hyde"),
        lambda: files.creating(Path("a\0.bak")).__enter__(),
        lambda: files.replacing(Path("a\0.md"), hyde.path, private=False).__enter__(),
    ):
        with pytest.raises(GreffeError):
            use()


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_document_sent_to_an_open_descriptor_is_appended(hyde, name):
    Path("link").symlink_to("/dev/stdout")
    (notes := Path("notes.txt")).write_text("my notes\n")
    with notes.open("a") as output:
        done = greffe(f"recap --format md -o {name}", capture_output=False, stdout=output)
    assert done.returncode == 0
    assert notes.read_text().startswith("my notes\n" + hyde.text("recap"))


@posix
def test_no_descriptor_leads_onto_a_campaign(hyde):
    copy = Path(hyde("backup copy.bak")["file"])
    for path in (hyde.path, copy):
        before = path.read_bytes()
        with path.open("ab") as file:
            hyde.refused(f"recap --format md -o /dev/fd/{file.fileno()}")
        assert path.read_bytes() == before


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_an_export_that_is_told_to_end_leaves_no_draft(hyde, name):
    number = getattr(signal, name)
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            ENDED_WHILE_EXPORTING,
            "export",
            "--gm",
            "-o",
            "gm.db",
            f"{number:d}",
        ],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    assert done.returncode == 128 + number
    assert list(Path().iterdir()) == [Path(hyde.path.name)]
