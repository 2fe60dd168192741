"""A correction is filed under what it corrects. A past session still finds those about it."""

import pytest

from greffe.replays.storage.history import History

FIX = 'up ada 1 --why "a late fright" --fixes 3'


@pytest.fixture
def gm(hyde):
    """In session 2, whose entry 6 is there to be corrected."""
    return hyde.play("ada m 9\n session end\n session start\n up ada 1 --why x")


@pytest.mark.parametrize(
    ("script", "times"),
    [
        (f"amend {FIX}", 1),
        (f"mei m 9\n amend 6 {FIX}", 1),
        (f"amend {FIX}\n amend {FIX.replace('1', '2')}", 1),
        (f"{FIX}\n amend {FIX.replace('1', '2')}", 1),
        (f"amend {FIX}\n undo", 0),
        (f"amend {FIX}\n amend up ada 1 --why y", 0),
    ],
)
def test_a_recap_tells_what_an_amendment_adds_to_it(gm, script, times):
    gm.play(script)
    for reader in (gm, gm.players_log()):
        assert reader.text("recap 1").lower().count("a late fright") == times


def test_an_audit_lists_each_such_amendment_once(gm):
    gm.play(f"amend {FIX}\n amend {FIX.replace('1', '2')}")
    for reader in (gm, gm.players_log()):
        assert [later["entry"] for later in reader("audit 3")["sequels"]] == [7, 8]


def test_a_whole_campaigns_recap_does_not_read_them_again_for_each_session(gm, monkeypatch):
    gm(f"amend {FIX}")
    read, entry, counts = [], History.entry, []
    monkeypatch.setattr(History, "entry", lambda log, n: read.append(n) or entry(log, n))
    for _stretch in range(2):
        gm.play("session end\n session start\n" * 3)
        read.clear()
        gm.text("recap --all")
        counts.append(read.count(7))
    assert counts[0] == counts[1] > 0
