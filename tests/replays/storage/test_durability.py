"""The file, under real processes: killed, racing, copied, starved and locked out."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from greffe import Campaign
from greffe.replays.storage.opening import open_file
from support.forgery import sql
from support.gm import Gm
from support.processes import assert_refused, greffe, without_privilege
from support.scenario import written

resource = pytest.importorskip("resource", reason="needs POSIX processes")

EXTRA = 3  # SQLite's most careful level of `synchronous`.

# Forks a writer a hundred times from one warm process, so that each kill lands in the writing.
# Every other kill waits for a transaction to be under way.
KILLER = """
import json, os, random, signal, sys, time
from greffe import Campaign
campaign = Campaign(sys.argv[1])
campaign.record("dice d6 --secret")
journal = sys.argv[1] + "-journal"
random.seed(9)
for attempt in range(100):
    reading, writing = os.pipe()
    if (writer := os.fork()) == 0:
        while True:
            result = campaign.record(random.choice(["ada m", "dice d6 --secret", "scene x"]))
            os.write(writing, f"{result['entry']} {result['fingerprint']} ".encode())
    os.close(writing)
    first = os.read(reading, 1)
    time.sleep(random.uniform(0, 0.012))
    while attempt % 2 and not os.path.exists(journal):
        pass
    os.kill(writer, signal.SIGKILL)
    os.waitpid(writer, 0)
    with open(reading, "rb") as pipe:
        acknowledged = (first + pipe.read()).decode().split()
    print(json.dumps([acknowledged, os.path.exists(journal)]), flush=True)
    sys.stdin.readline()
"""
# Dies once it has appended the screen entry of that number, or else its last.
KILLED_IMPORT = """
import os, signal, sys
from greffe import Campaign
from greffe.replays.storage.store import StoredLog
append = StoredLog.append
def dying(stream, number, bookmark, line):
    stream._datastore.run("PRAGMA cache_size = 1")  # So that the file itself is half written.
    append(stream, number, bookmark, line)
    if number == int(sys.argv[2]) or bookmark == "outline":
        os.kill(os.getpid(), signal.SIGKILL)
StoredLog.append = dying
Campaign(sys.argv[1]).record("import s/phare.md")
"""
WRITER = """
import sys
from greffe import Campaign
campaign = Campaign(sys.argv[1])
for count in range(25):
    campaign.record(f"dice d6 --for {sys.argv[2]}-{count}")
"""


def listed(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def writers(path, count):
    return [subprocess.Popen([sys.executable, "-c", WRITER, path, str(n)]) for n in range(count)]


def file_size_limit(size):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


def test_after_a_kill_at_any_moment_every_acknowledged_entry_is_there(hyde):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    kills = mid_commit = 0
    with subprocess.Popen([sys.executable, "-c", KILLER, hyde.path], **pipes) as killer:
        for line in killer.stdout:
            acknowledged, left_a_journal = json.loads(line)
            report = hyde(f"verify --fingerprint {acknowledged[-1]}")
            assert report["ok"]
            assert report["fingerprint_entry"] == int(acknowledged[-2]) >= report["entries"] - 1
            kills, mid_commit = kills + 1, mid_commit + left_a_journal
            killer.stdin.write("\n")
    assert kills == 100
    assert mid_commit > 0


def test_a_commit_waits_for_the_disk(hyde):
    """No kill shows it, since the system still writes what it was handed. A power cut would."""
    with open_file(hyde.path) as source, source.campaign().writing():
        settings = ("synchronous", "fullfsync", "journal_mode")
        found = [source.store.datastore.run(f"PRAGMA {name}") for name in settings]
    assert found == [[(EXTRA,)], [(1,)], [("delete",)]]


def test_eight_writers_lose_nothing_and_a_backup_meanwhile_is_consistent(hyde):
    running, copies = writers(hyde.path, 8), []
    while any(writer.poll() is None for writer in running) and len(copies) < 40:
        if hyde("status")["entries"] > 2:
            copies.append(Gm(hyde(f"backup copy{len(copies)}.bak")["file"]))
    assert [writer.wait() for writer in running] == [0] * 8
    labels = [entry["roll"]["label"] for entry in hyde("log --rolls")["entries"]]
    assert sorted(labels) == sorted(f"{n}-{count}" for n in range(8) for count in range(25))
    assert copies
    for copy in copies[::8]:
        report = copy("verify")
        assert report["ok"]
        assert hyde(f"verify --fingerprint {report['fingerprint']}")["ok"]


@pytest.mark.parametrize(
    ("game", "before", "command"),
    [("hyde", "ada s 3,3", "joker ada"), ("dystopie", "note rien", "nyx agi --corpus 1")],
)
def test_one_joker_or_one_last_point_is_spent_once(request, game, before, command):
    gm = request.getfixturevalue(game).play(before)
    with ThreadPoolExecutor(8) as pool:
        statuses = [done.returncode for done in pool.map(greffe, [command] * 8)]
    assert sorted(statuses) == [0] + [1] * 7
    assert gm("verify")["ok"]


def test_a_copy_of_the_file_alone_is_complete_with_another_connection_open(hyde):
    with closing(sqlite3.connect(hyde.path)) as other:
        other.execute("SELECT count(*) FROM entries").fetchall()
        fingerprint = hyde("ada m")["fingerprint"]
        assert listed() == [hyde.path.name]
        assert Gm(shutil.copy(hyde.path, "copy.bak"))("verify")["fingerprint"] == fingerprint


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET state = x'00'",
        "DELETE FROM entries",
        "INSERT OR REPLACE INTO entries VALUES ('table', 2, 'entry', x'00')",
        "INSERT INTO entries VALUES ('table', 9, 'entry', x'00')",
    ],
)
def test_the_log_only_grows(hyde, statement):
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        sql(hyde.path, statement)


def test_a_full_disk_leaves_every_file_as_it_was(hyde):
    Path("recap.html").write_text("the last recap")
    before = hyde.path.read_bytes()
    commands = {
        f"note {'x' * 20_000}": len(before),
        "ada m": 1000,
        "recap -o recap.html": 1000,
        "export -o table.db": 1000,
        "backup copy.bak": 1000,
        "new other --game hyde": 1000,
    }
    for command, size in commands.items():
        done = greffe(command, preexec_fn=file_size_limit(size))
        assert_refused(done, "disk is full")
        assert done.stdout == ""
    assert (hyde.path.read_bytes(), Path("recap.html").read_text()) == (before, "the last recap")
    assert listed() == [hyde.path.name, "recap.html"]


@pytest.mark.parametrize("file_mode", [0o600, 0o400])
def test_a_read_only_folder_can_be_read_but_not_written(hyde, tmp_path, file_mode):
    before = hyde.path.read_bytes()
    hyde.path.chmod(file_mode)
    tmp_path.chmod(0o500)
    try:
        for command in ("verify", "recap", "search ada"):
            assert greffe(command, preexec_fn=without_privilege).returncode == 0
        for command in ("ada m", "recap -o recap.md", "new other --game hyde"):
            assert_refused(greffe(command, preexec_fn=without_privilege), "read-only")
    finally:
        tmp_path.chmod(0o700)
    assert hyde.path.read_bytes() == before


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_file_gets_a_message(hyde, lock):
    with closing(sqlite3.connect(hyde.path, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        assert_refused(greffe("ada m", env={"GREFFE_LOCK_TIMEOUT": "1"}), "locked")
    assert hyde("status")["entries"] == 2


def strangers_database(path):
    path.unlink()
    sql(path, "CREATE TABLE entries (x)")


@pytest.mark.parametrize(
    ("spoil", "fragment"),
    [
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: os.truncate(path, 10), "cut short"),
        (lambda path: os.truncate(path, 5000), "cut short"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "cut short"),
        (lambda path: path.write_text("Dear diary"), "neither a greffe campaign"),
        (strangers_database, "neither a greffe campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 3"), "Upgrade greffe"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_was(hyde, spoil, fragment):
    spoil(hyde.path)
    for command in ("status", "ada m", "verify"):
        assert fragment in hyde.refused(command).message
    assert listed() == [hyde.path.name]


def test_a_missing_file_is_not_created():
    assert_refused(greffe("-f absent.greffe status"), "does not exist")
    assert listed() == []


@pytest.mark.parametrize("name", ["ma campagne", "été?mode=memory", "a#b", "100%20", ":memory:"])
def test_awkward_paths_work(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    Campaign.create(folder / f"{name}.greffe", "hyde").record("note bonjour")
    assert Gm(folder / f"{name}.greffe")("verify")["entries"] == 2
    assert listed(folder) == [f"{name}.greffe"]


def test_whatever_holds_secrets_is_private_and_nothing_is_written_over_a_campaign(hyde):
    hyde.play("backup copy.bak\n recap --gm -o gm.md\n export --gm -o gm.db")
    for name in (hyde.path, "copy.bak", "gm.md", "gm.db"):
        assert Path(name).stat().st_mode & 0o777 == 0o600
    Path("link.md").symlink_to("copy.bak")
    Path("stray.bak-journal").touch()
    for command in (
        "new essai --game hyde",
        "backup copy.bak",
        "backup stray.bak",
        "recap -o link.md",
        "export --format log -o hyde.greffe",
        "export --format csv -o unborn.greffe",
    ):
        assert hyde.refused(command).code == "file_exists"
    assert hyde.players_log().refused("export -o table.jsonl").code == "file_exists"


def test_the_librarys_environment_variables_do_not_reach_the_file(hyde):
    settings = {"COMPRESSOR_TOPIC": "zlib", "SQLITE_DBNAME": "other.db", "PERSISTENCE_MODULE": "x"}
    assert greffe("ada m", env=settings).returncode == 0
    assert hyde("verify")["entries"] == 3


@pytest.mark.parametrize("entry", [2, 9, 0])
def test_an_import_that_is_killed_leaves_nothing(hyde, tmp_path, entry):
    written(tmp_path / "s")
    before = hyde.path.read_bytes()
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, hyde.path, str(entry)])

    assert killed.returncode == -signal.SIGKILL
    assert hyde("notes --gm")["notes"] == []
    assert len(hyde.path.read_bytes()) == len(before)
    assert hyde("import s/phare.md")["pictures"] == 2
    assert hyde("verify")["ok"]
