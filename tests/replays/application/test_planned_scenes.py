import pytest

from greffe.domain.basics.notices import Refusal
from greffe.replays.actions.scenario import (
    DropScene,
    MoveAdversaries,
    MoveNote,
    MoveScene,
    PlanScene,
    RenameScene,
)
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application
from support.scenario import SCENARIO, written


@pytest.fixture
def prepared(hyde, tmp_path):
    hyde(["import", str(written(tmp_path / "s"))])
    return hyde


def record(gm, *actions):
    with Application(gm.path) as application:
        for action in actions:
            application.record(GM, action)


def outline(gm, reader=GM):
    with Application(gm.path) as application:
        scenes = application.view(reader).plan().scenes.values()
        return [(scene.title, len(scene.notes), len(scene.adversaries)) for scene in scenes]


def test_scenes_are_planned_moved_and_renamed_one_command_each(prepared):
    before = outline(prepared)
    record(prepared, PlanScene("Le large"), MoveScene("le large", "La jetée"))
    record(prepared, RenameScene("La jetée", "Le môle"))

    assert outline(prepared) == [("Le large", 0, 0), ("Le môle", 7, 4), ("La lanterne", 4, 0)]
    assert outline(prepared, EVERYONE) == []
    prepared.play("undo\nundo\nundo")
    assert outline(prepared) == before


def test_two_prepared_scenes_never_share_a_title(prepared):
    for action in PlanScene("la jetee"), RenameScene("La lanterne", "La jetée"):
        with pytest.raises(Refusal) as caught:
            record(prepared, action)
        assert caught.value.code == "scene_taken"


def test_a_dropped_scene_leaves_what_was_told_and_its_adversaries(prepared):
    prepared("reveal S5")
    record(prepared, DropScene("La jetée"))

    assert outline(prepared) == [("La lanterne", 4, 0)]
    assert [n["id"] for n in prepared("notes --gm")["notes"] if not n["scene"]] == [
        "S1",
        "S5",
        "S13",
    ]
    assert prepared("sheet orsini --gm")["npc"]


def test_notes_and_adversaries_move_and_follow_a_scene_retitled_in_play(prepared):
    orsini = prepared("sheet orsini --gm")["id"]
    record(prepared, MoveNote(5, "La lanterne"), MoveAdversaries((orsini,), "La lanterne"))
    entry = prepared("scene La lanterne")["entry"]
    prepared(f"reword {entry} Le feu")

    assert outline(prepared) == [("La jetée", 6, 3), ("Le feu", 5, 1)]


def test_importing_again_keeps_the_gms_own_order_and_titles(prepared, tmp_path):
    record(prepared, MoveScene("La jetée"), RenameScene("La jetée", "Le môle"))
    written(tmp_path / "s", SCENARIO.replace("- La lampe", "- Un cri\n- La lampe"))
    prepared("import s/phare.md")

    assert outline(prepared) == [("La lanterne", 4, 0), ("Le môle", 8, 4)]
    with Application(prepared.path) as application:
        clues = [p.text[:6] for p in application.view(GM).plan().scene("Le môle").notes]
    assert clues.index("Un cri") == clues.index("La lam") - 1
