"""One file with several users in one process: threads, campaigns and long-lived readers."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from greffe import Campaign, GreffeError
from greffe.cli.terminal.scripts.reading import read_path
from greffe.domain.screen.secrets import CAST
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.world import World
from greffe.replays.storage import files
from greffe.replays.storage.connection import Datastore
from greffe.replays.storage.opening import open_file
from support.processes import assert_refused, greffe


class Abandoned(Exception):
    pass


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    monkeypatch.setenv("GREFFE_LOCK_TIMEOUT", "1")


@pytest.fixture
def campaign(hyde):
    """The open file, whose last entry, number 3, is a note."""
    hyde("note encore")
    with open_file(hyde.path) as source:
        yield source.campaign()


def test_the_wait_for_a_lock_is_that_of_the_latest_user(campaign, hyde, monkeypatch):
    monkeypatch.setenv("GREFFE_LOCK_TIMEOUT", "7")
    with closing(Datastore(hyde.path)) as later:
        assert later.run("PRAGMA busy_timeout") == [(7000,)]


def note_again(campaign):
    Recorder(campaign, World()).publish(campaign.history.entry(3).command)


def in_a_thread(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def test_the_write_lock_holds_however_the_process_opens_the_file_again(campaign):
    os.link(campaign.path, "alias.md")
    with campaign.writing():
        Campaign(campaign.path).status()
        Campaign("alias.md").status()
        with pytest.raises(GreffeError), files.replacing(Path("alias.md"), Path(), private=False):
            pass
        with pytest.raises(GreffeError, match="not plain text"):
            read_path(Path("alias.md"))
        assert_refused(greffe("ada m"), "locked")


def test_another_thread_waits_rather_than_see_what_is_not_committed(campaign):
    reader = Campaign(campaign.path)
    with campaign.writing():
        note_again(campaign)
        with pytest.raises(GreffeError) as caught:
            in_a_thread(reader.status)
    assert caught.value.code == "locked"
    assert in_a_thread(reader.status)["entries"] == 4


def test_a_second_writer_never_joins_a_transaction_that_is_not_its_own(campaign):
    with campaign.writing(), pytest.raises(GreffeError, match="locked"):
        Campaign(campaign.path).record("note perdue")


def test_a_thread_that_waits_for_one_campaign_holds_up_no_other(campaign, dystopie, monkeypatch):
    monkeypatch.setenv("GREFFE_LOCK_TIMEOUT", "30")
    with ThreadPoolExecutor(1) as pool, campaign.writing():
        waiting = pool.submit(Campaign, campaign.path)
        assert in_a_thread(Campaign(dystopie.path).status)["entries"] == 6
        assert not waiting.done()
    assert waiting.result().status()["entries"] == 3


def test_the_last_user_to_leave_closes_the_connection(hyde):
    with open_file(hyde.path) as first:
        with open_file(hyde.path) as second, second.store.datastore.held as connection:
            pass
        with first.store.datastore.held as same:
            assert same is connection
        assert first.history.entry(2).entry == 2
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")


def test_a_refresh_catches_up_with_both_streams_and_leaves_the_old_history_as_it_was(
    hyde, campaign
):
    old = campaign.history
    assert not campaign.refresh()
    assert campaign.history is old
    hyde("add Voss --npc --secret --mental 2 --physique 2 --social 3")
    assert campaign.refresh()
    assert campaign.screen.entry(campaign.screen.head).event.bookmark == CAST
    before = old.now
    in_a_thread(Campaign(hyde.path).record, "up ada --why x")
    assert campaign.refresh()
    assert campaign.history.now.named("ada").gauge == 3
    assert (old.head, old.now) == (3, before)


def test_a_copy_with_as_many_changes_of_schema_is_read_by_its_own(hyde):
    copy = shutil.copy(hyde.path, "copy")
    for path, columns in ((hyde.path, "a, b"), (copy, "b, a")):
        with closing(sqlite3.connect(path)) as other:
            other.executescript(f"CREATE TABLE pair ({columns}); INSERT INTO pair VALUES (1, 2)")
    with closing(Datastore(hyde.path)) as datastore:
        for value in (1, 2):
            with datastore.isolated(writing=False):
                assert datastore.run("SELECT a FROM pair") == [(value,)]
            shutil.copy(copy, hyde.path)


def test_what_was_rolled_back_is_forgotten_even_if_another_entry_takes_its_number(hyde, campaign):
    with pytest.raises(Abandoned), campaign.writing():
        note_again(campaign)
        raise Abandoned
    assert campaign.history.head == 3
    hyde("up ada --why x")
    assert campaign.refresh()
    assert campaign.history.now.named("ada").gauge == 3
