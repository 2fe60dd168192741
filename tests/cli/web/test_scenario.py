"""The GM's scenario, and what the search offers."""

import pytest

from greffe.cli.web.forms import offers
from greffe.cli.web.forms.blanks import Stage
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application


def scenes(gm):
    with Application(gm.path, gm.world) as application:
        return [(s.title, len(s.notes), s.played_in) for s in application.view(GM).scenario()]


def offered(gm):
    with Application(gm.path, gm.world) as application:
        view = application.view(GM)
        return offers.offered(Stage(view.table, view.secrets.waiting(view.table)))


def test_prepared_notes_follow_their_scene_through_its_titles(hyde):
    hyde.play("note --secret --scene ward a key\nnote --to mei --scene Ward phenol")
    entry = hyde("scene Ward")["entry"]
    hyde.play(f"reword {entry} Cellar\nreword {entry} Crypt")
    hyde("undo")
    hyde.play("send S2\nnote --secret --scene Ward another")
    assert scenes(hyde) == [("Cellar", 2, 1), ("Ward", 1, 0)]
    assert [note["scene"] for note in hyde("notes --gm")["notes"]] == ["Cellar", "Cellar", "Ward"]


def test_a_scene_is_known_as_played_whenever_it_was_unless_that_was_undone(hyde):
    for title in "ABCD":
        hyde(f"note --secret --scene {title} clue")
    hyde.play("scene A\ncut B --with ada\nscene Street\nsession end\nsession start")
    hyde.play("scene D\nundo\nscene C\nscene Inn")
    assert scenes(hyde) == [("A", 1, 1), ("B", 1, 1), ("C", 1, 2), ("Inn", 0, 2), ("D", 1, 0)]


@pytest.mark.parametrize(
    ("game", "kind", "cause"),
    [
        ("hyde", "introduce", "add Voss --npc --secret"),
        ("hyde", "session.start", "session end"),
        ("hyde", "hyde.revert", "up theo 8 fear"),
        ("dystopie", "dystopie.next", "fight"),
    ],
)
def test_an_action_is_offered_only_once_it_applies(request, game, kind, cause):
    gm = request.getfixturevalue(game)
    assert kind not in offered(gm)
    assert kind in offered(gm.play(cause))
