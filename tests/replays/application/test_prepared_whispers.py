"""A whisper written for a scene waits there, until the GM sends it."""

import pytest

from greffe.domain.screen.secrets import SecretNoted
from greffe.replays.actions.action import Action
from greffe.replays.application.roles import GM, Seat
from greffe.replays.application.service import Application
from support.readers import everything, views


@pytest.fixture
def gm(hyde):
    return hyde.play('note phenol --to mei --to theo --scene "The ward"')


def heard(gm, who):
    """What a seat has. Its recaps must have the same."""
    with Application(gm.path) as application:
        texts = [note.text for note in application.view(Seat(who)).notes().all]
    assert ("phenol" in gm.text(f"recap --all --for {who}")) == ("phenol" in texts)
    return texts


def waiting(gm):
    return [note["id"] for note in gm("notes --gm")["notes"] if note["waits"]]


def test_only_the_gm_has_it_until_it_is_sent_even_while_its_scene_is_on(gm):
    assert [note["id"] for note in gm("brief --gm")["scenes_prepared"]] == ["S1"]
    gm("scene The ward")
    assert heard(gm, "mei") == []
    for _verb, line in views(gm, "mei", "phen"):
        if "pdf" not in line:
            assert "phenol" not in everything(gm, line), line
    for line in ("notes --gm", "brief --gm", "log --gm"):
        assert "Waits to be sent to Mei Kowalski and Theo Sutcliffe" in gm.text(line), line
    assert "phenol" in gm.text("status --gm")


def test_it_goes_to_its_listeners_alone_and_leaves_no_entry(gm):
    assert gm.text("envoyer s1").strip() == "S1  The whisper is sent."
    assert [heard(gm, who) for who in ("mei", "theo", "ada")] == [["phenol"], ["phenol"], []]
    assert (waiting(gm), gm("status")["entries"], gm("verify")["ok"]) == ([], 2, True)


@pytest.mark.parametrize(("between", "session"), [("", 1), ("session end\n session start", 2)])
def test_it_is_told_where_it_is_sent(gm, between, session):
    gm.play(f"note draught --to mei\n {between}\n note Before\n send S1\n note After")
    assert heard(gm, "mei") == ["draught", "phenol"]
    for reader in ("--for mei", "--gm"):
        recap = gm.text(f"recap {session} {reader}")
        assert recap.index("Before") < recap.index("phenol") < recap.index("After")
        assert ("phenol" in gm.text(f"recap 1 {reader}")) == (session == 1)
    assert gm("notes --gm")["notes"][0]["session"] == session


def test_undo_takes_a_sending_back_and_other_changes_follow_it(gm):
    gm.play("session end\n session start\n send S1\n undo")
    assert (heard(gm, "mei"), waiting(gm)) == ([], ["S1"])
    gm.play("send S1\n reword S1 ether")
    assert "ether" in gm.text("recap 2 --for mei")
    assert heard(gm.play("undo\n retract S1"), "mei") == []


def test_amending_a_sending_sends_the_other_whisper_instead(gm):
    gm.play("note ether --to ada --scene Yard\n send S1\n amend send S2")
    assert (heard(gm, "mei"), heard(gm, "ada"), waiting(gm)) == ([], ["ether"], ["S1"])


def test_only_a_whisper_that_waits_is_sent_and_it_is_not_revealed(gm):
    gm.play("note clue --secret --scene Yard\n note now --to ada")
    lines = ("reveal S1", "send S2", "send S3", "send S4", "send phenol")
    refusals = [gm.refused(line) for line in lines]
    codes = ["whisper_waits", "not_a_whisper", "already_sent", "no_such_note", "usage"]
    assert [refusal.code for refusal in refusals] == codes
    assert not any("phenol" in refusal.message for refusal in refusals)
    assert gm.play("send S1").refused("send S1").code == "already_sent"


def test_it_is_not_sent_to_someone_whose_arrival_was_undone(hyde):
    hyde.play(
        "add Nell --mental 2 --physique 2 --social 3\n note x --to nell --scene Yard\n undo 3"
    )
    assert hyde.refused("send S1").code == "no_such_character"


def test_one_that_1_1_stored_with_a_scene_was_delivered(hyde):
    class AsStored(Action):
        def submit(self, recorder):
            return recorder.conceal(SecretNoted("phenol", 1, to="mei", scene="Yard", number=1))

    with Application(hyde.path) as application:
        application.record(GM, AsStored())
    assert (heard(hyde, "mei"), waiting(hyde)) == (["phenol"], [])
