"""The GM's scenario, and what the search offers."""

import re

import pytest

from greffe.cli.web.forms import offers
from greffe.cli.web.forms.field_specs import Stage
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from support.pictures import drawn
from support.screen import controls, piece, submit
from support.server import Server, refusal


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


def test_a_roll_leaves_the_column_as_it_is_and_anything_else_draws_it_again(hyde):
    with Server(hyde.play("note --secret --scene Ward key\nscene Ward").path) as server:
        edition = ""
        for command, is_drawn in [
            ("roll ada m 9", True),
            ("roll ada m 9", False),
            ("dice 2d6", False),
            ("note --secret --scene Ward phenol", True),
            ("reveal S1", True),
            ("undo", True),
        ]:
            server.gm(command)
            news = server.gm.get(f"screen/panel?name=scenario&since={edition}").json()
            assert ("html" in news) == is_drawn, command
            edition = news["edition"]


def test_the_arrows_move_a_note_or_a_scene_by_one_place(hyde):
    hyde.play("\n".join(f"note --secret --scene {title} clue" for title in "AAABC"))
    with Server(hyde.path) as server, Application(hyde.path) as application:

        def press(arrow, place=0):
            forms = piece(server.gm, "panel?name=prep").iter("form")
            found = [form for form in forms if re.fullmatch(arrow, form.get("id"))]
            submit(server.gm, found[place]).raise_for_status()
            planned = application.view(GM).scenario()
            return "".join(s.title + "".join(str(n.number) for n in s.notes) for s in planned)

        assert press("lower-note-1") == "A213B4C5"
        assert press("lower-note-1") == "A231B4C5"
        assert press("raise-note-3") == "A321B4C5"
        assert press("lower-[0-9a-f]+") == "B4A321C5"
        assert press("lower-[0-9a-f]+", 1) == "B4C5A321"
        assert press("raise-[0-9a-f]+", 1) == "B4A321C5"


def test_the_moment_to_undo_a_secret_never_takes_back_a_later_roll(hyde):
    recall = {"type": "undo.secret", "what": "sending"}
    with Server(hyde.play("note phenol --to mei --scene Ward\nsend S1").path) as server:
        assert server.gm.act(recall).status_code == 200
        assert "phenol" not in server.seat("mei").get().text
        server.gm("send S1")
        server.seat("mei")("dice d6")
        assert refusal(server.gm.act(recall)) == (409, "changed")


def test_an_amended_note_keeps_its_picture_and_shows_no_field_for_it(hyde):
    with Server(hyde.path) as server:
        picture = server.gm.post("pictures", content=drawn()).json()["picture"]
        kept = {"type": "note", "picture": picture, "genre": "letter", "markdown": True}
        entry = server.gm.act(kept | {"text": "A map"}).json()["entry"]
        form = piece(server.gm, f"entry?entry={entry}").find(f".//*[@id='amend-{entry}']")
        assert {control.get("name") for control in controls(form)}.isdisjoint(kept)
        assert submit(server.gm, form, {"text": "Hers"}).json()["command"] == kept | {
            "text": "Hers"
        }
