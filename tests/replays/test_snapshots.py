import shutil

import pytest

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
    stored = "SELECT * FROM snapshots"
    assert sql(damaged.path, stored)[-1][1] == sql(sound.path, stored)[-1][1]


def test_undo_reaches_back_past_several_snapshots(hyde, tmp_path):
    steps = ["up ada --why x", "down ada --why x"] * 150 + ["up ada --why x"]
    (tmp_path / "script.txt").write_text("\n".join(steps + ["undo"] * 300))
    hyde("run script.txt")
    assert hyde.gauges() == [3, 2, 2, 2]
    assert hyde("verify")["ok"]


def test_verify_never_reads_a_snapshot(original, monkeypatch):
    monkeypatch.setattr("greffe.replays.snapshots.Snapshots.nearest", None)
    assert Gm(original)("verify")["ok"]


def test_a_replay_never_decides(original, monkeypatch):
    monkeypatch.setattr("greffe.domain.decision.Decision.__init__", None)
    monkeypatch.setattr("greffe.domain.proofs.faces", None)
    assert len(Gm(original)("replay 2")["entries"]) >= 150
    assert "Soirée 3" in Gm(original).text("recap --all --format html")
