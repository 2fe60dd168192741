import shutil

import pytest

from greffe.replays.storage.snapshots import SPACING
from simulation import simulate
from support.forgery import sql
from support.gm import Gm

VIEWS = ("status", "sheet --at 140", "sheet --at 260", "recap 2", "audit 300", "verify")


@pytest.fixture(scope="module", params=["hyde", "dystopie"])
def original(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.greffe"
    simulate(path, request.param, 3)
    return path


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM snapshots",
        "DROP TABLE snapshots",
        "UPDATE snapshots SET state = x'00ff'",
        "UPDATE snapshots SET state = NULL, topic = NULL",
        "UPDATE snapshots SET state = CAST(replace(state, 'Soir', 'Nuit') AS BLOB)",
        "UPDATE snapshots SET originator_version = originator_version + 7",
        "UPDATE snapshots SET originator_version = originator_version + 1000",
    ],
)
def test_snapshots_missing_stale_or_damaged_change_no_result(original, damage):
    sound, damaged = (Gm(shutil.copy(original, name)) for name in ("a.greffe", "b.greffe"))
    assert sql(damaged.path, "SELECT count(*) FROM snapshots") == [(3,)]
    sql(damaged.path, damage)
    for command in (*VIEWS, "dice 9d6", "undo", "undo", *VIEWS):
        assert damaged(command) == sound(command)
    ((first, last),) = sql(
        damaged.path, "SELECT min(originator_version), max(originator_version) FROM snapshots"
    )
    assert (first, last // SPACING) == (SPACING, 3)


def test_undo_reaches_back_past_several_snapshots(hyde, tmp_path):
    steps = ["up ada --why x", "down ada --why x"] * 150 + ["up ada --why x"]
    (tmp_path / "script.txt").write_text("\n".join(steps + ["undo"] * 300))
    hyde("run script.txt")
    assert hyde.gauges() == [3, 2, 2, 2]
    assert hyde("verify")["ok"]


def test_verify_never_reads_a_snapshot(original, monkeypatch):
    monkeypatch.setattr("greffe.replays.storage.snapshots.Snapshots.nearest", None)
    assert Gm(original)("verify")["ok"]


def test_a_replay_never_decides(original, monkeypatch):
    monkeypatch.setattr("greffe.domain.decision.Decision.__init__", None)
    monkeypatch.setattr("greffe.domain.basics.proofs.faces", None)
    assert len(Gm(original)("replay 2")["entries"]) >= 150
    assert "Soirée 3" in Gm(original).text("recap --all --format html")


@pytest.mark.parametrize("offset", ["", "note x\n"])
def test_voids_across_every_snapshot_leave_no_fold_longer_than_one_spacing(hyde, tmp_path, offset):
    (tmp_path / "script.txt").write_text(offset + "up ada --why x\nundo\n" * 700 + "up ada --why x")
    hyde("run script.txt")
    saved = [n for (n,) in sql(hyde.path, "SELECT originator_version FROM snapshots")]
    assert len(saved) == 10
    assert not any(hyde(f"audit {number}")["voided"] for number in saved)
    sql(hyde.path, "DELETE FROM snapshots")
    for gm in (hyde.play("note y"), hyde.players_log()):
        assert [
            gm(f"sheet ada --at {n + len(offset.splitlines())}")["gauge"]
            for n in (1281, 1282, 1403)
        ] == [3, 2, 3]
