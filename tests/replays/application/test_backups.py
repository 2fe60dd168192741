"""The copies that the end of a session leaves, and which of them may be removed."""

import shutil
import stat
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from greffe import Campaign
from greffe.domain.campaign.sessions import EndSession
from greffe.replays.application.backups import KEPT, automatic_backups
from greffe.replays.application.campaigns import campaigns_in
from greffe.replays.application.service import Application
from greffe.replays.recording.world import World
from greffe.replays.storage.store import Store
from support.gm import NOW, Gm
from support.server import Server

FOLDER = Path("hyde-backups")
END = {"type": "session.end"}
PANEL = "screen/panel?name=afterwards"


def sessions_kept(gm):
    return [backup.session for backup in automatic_backups(gm.path)]


def play_sessions(gm, count):
    return gm.play("session end\nsession start\n" * count)


def test_ending_a_session_leaves_a_dated_backup_and_says_where(hyde):
    hyde("note --secret The butler")
    told = hyde.text("session end")
    (backup,) = automatic_backups(hyde.path)
    assert (backup.at, backup.session) == (NOW, 1)
    assert f"Backup: {backup.path}" in told
    assert campaigns_in(Path()) == [Path(hyde.path.name)]
    assert campaigns_in(FOLDER) == []
    copy = Gm(backup.path)
    assert copy("log --gm") == hyde("log --gm")
    assert copy.warnings("session start") == ["restored"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_copies_are_as_private_as_the_campaign(hyde):
    Campaign(hyde.path).record("session end")
    (backup,) = automatic_backups(hyde.path)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (hyde.path, backup.path, FOLDER)]
    assert modes == [0o600, 0o600, 0o700]


def test_a_script_leaves_one_backup_of_all_that_it_recorded(hyde):
    Path("two.txt").write_text("session end\nsession start\nsession end\nnote Later")
    told = hyde.text("run two.txt")
    (backup,) = automatic_backups(hyde.path)
    assert (backup.session, told.count("Backup: ")) == (2, 1)
    assert Gm(backup.path)("status") == hyde("status")


def test_what_is_not_recorded_leaves_no_backup(hyde, demo_folder):
    Path("good.txt").write_text("session end")
    Path("bad.txt").write_text("session end\nsession end")
    hyde("run good.txt --dry-run")
    hyde.refused("run bad.txt")
    with Application(hyde.path) as application:
        application.tried(EndSession())
    assert not FOLDER.exists()
    assert not list(demo_folder.glob("*-backups"))


def test_the_last_five_are_kept_even_if_the_clock_runs_backwards(hyde):
    for days in range(KEPT + 2):
        hyde.world = World(lambda days=days: NOW - timedelta(days))
        play_sessions(hyde, 1)
    assert sorted(sessions_kept(hyde)) == [3, 4, 5, 6, 7]
    assert len(list(FOLDER.iterdir())) == KEPT


def test_a_new_campaign_under_an_old_name_neither_lists_nor_removes_the_old_copies(hyde):
    play_sessions(hyde, 2)
    old = {path: path.read_bytes() for path in FOLDER.iterdir()}
    hyde.path.rename("renamed.greffe")
    assert sessions_kept(hyde) == [2, 1]
    Campaign.create(hyde.path, "hyde").record("session start")
    assert sessions_kept(hyde) == []
    assert sessions_kept(play_sessions(hyde, KEPT + 1)) == [6, 5, 4, 3, 2]
    assert {path: path.read_bytes() for path in old} == old


def test_the_evenings_that_a_restoration_left_behind_keep_their_copies(hyde):
    *later, first = automatic_backups(play_sessions(hyde, 3).path)
    shutil.copy(first.path, hyde.path)
    play_sessions(hyde.play("session start"), KEPT + 1)
    assert sessions_kept(hyde) == [7, 6, 5, 4, 3, 3, 2]
    assert all(backup.path.exists() for backup in later)


def test_a_copy_that_was_renamed_played_or_damaged_is_never_removed(hyde):
    damaged, played, renamed = (b.path for b in automatic_backups(play_sessions(hyde, 3).path))
    renamed = renamed.rename(renamed.with_name(f"keep-{renamed.name}"))
    Gm(played)("session start")
    damaged.write_text("Not a campaign")
    assert sessions_kept(play_sessions(hyde, KEPT + 1)) == [9, 8, 7, 6, 5]
    assert renamed.exists() and played.exists() and damaged.exists()


def test_no_copy_makes_way_for_a_damaged_one(hyde, monkeypatch):
    monkeypatch.setattr(Store, "is_sound", lambda store: False)
    assert len(sessions_kept(play_sessions(hyde, KEPT + 1))) == KEPT + 1


def test_a_backup_that_fails_is_a_warning_and_the_session_has_ended(hyde):
    FOLDER.write_text("In the way")
    assert hyde.warnings("session end") == ["backup_failed"]
    Path("next.txt").write_text("session start\nsession end")
    assert hyde.warnings("run next.txt") == ["backup_failed"]
    assert [bool(row["fingerprint"]) for row in hyde("sessions")["sessions"]] == [True, True]


def test_a_page_makes_one_backup_however_often_it_sends_and_tells_the_gm_alone(hyde):
    with Server(hyde.path) as server:
        answers = [server.gm.act(END, nonce="a" * 32).json() for _ in range(2)]
        (path,) = FOLDER.iterdir()
        assert answers[0] == answers[1]
        assert str(path.absolute()) in server.gm.get(PANEL).text
        for link in (server.table, server.seat("ada")):
            assert FOLDER.name not in link.get().text + link.get("state").text
            assert link.get(PANEL).status_code in (403, 404)


def test_a_page_warns_of_a_backup_that_failed(hyde):
    FOLDER.write_text("In the way")
    with Server(hyde.path) as server:
        assert [w["code"] for w in server.gm.act(END).json()["warnings"]] == ["backup_failed"]
        assert "has no automatic backup" in server.gm.get(PANEL).text


def leave(server, way):
    if way == "another campaign":
        choice = {"do": "create", "name": "Next", "game": "hyde"}
        server.gm.post("campaigns", json={"choice": choice}).raise_for_status()
    else:
        server.interrupt()


@pytest.mark.skipif(sys.platform == "win32", reason="interrupts the server")
@pytest.mark.parametrize(
    ("way", "line"), [("Ctrl-C", "note Fog"), ("another campaign", "note --secret Fog")]
)
def test_leaving_a_campaign_brings_its_last_backup_up_to_date(hyde, way, line):
    play_sessions(hyde, KEPT)("session end")
    with Server(hyde.path) as server:
        server.gm(line)
        leave(server, way)
    assert sessions_kept(hyde) == [6, 5, 4, 3, 2]
    assert "Fog" in Gm(automatic_backups(hyde.path)[0].path).text("log --gm")


@pytest.mark.parametrize("since", ["status", "session start"])
def test_a_backup_stays_as_it_is_with_nothing_new_or_during_a_session(hyde, since):
    hyde("session end")
    before = automatic_backups(hyde.path)
    hyde(since)
    with Application(hyde.path) as application:
        application.update_backup()
    assert automatic_backups(hyde.path) == before


def test_an_update_spares_a_copy_that_holds_what_the_campaign_lost(hyde):
    hyde("session end")
    (first,) = automatic_backups(hyde.path)
    earlier = hyde.path.read_bytes(), first.path.read_bytes()
    hyde("note Lost")
    with Application(hyde.path) as application:
        lost = Path(application.update_backup().path)
    hyde.path.write_bytes(earlier[0])
    first.path.write_bytes(earlier[1])
    hyde("note Other")
    with Application(hyde.path) as application:
        application.update_backup()
    assert (lost.exists(), first.path.exists(), sessions_kept(hyde)) == (True, False, [1, 1])


def test_a_campaign_that_cannot_be_copied_can_still_be_left(hyde):
    hyde.play("session end\nnote Fog")
    with Server(hyde.path) as server:
        hyde.path.write_bytes(b"damaged")
        leave(server, "another campaign")
        assert "Next" in server.gm.get().text
    assert sessions_kept(hyde) == [1]
