import pytest
from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.calls import Call, Decline, called_in
from greffe.replays.application.roles import GM, Everyone, Seat
from greffe.replays.application.service import Application
from support.gm import Gm


@pytest.fixture
def hyde(tmp_path):
    gm = Gm(tmp_path / "hyde.greffe")
    return gm.play("new essai --game hyde --pregens\nsession start")


@pytest.fixture
def dystopie(tmp_path):
    return Gm.new(tmp_path / "dystopie.greffe", "dystopie").play("""
        add Kade --physical Agi=2 --skill Tir=7 -C 4
        define power Onde --kind mutation --cost 1 --extra 1
        edit kade --power onde
        session start
    """)


def waiting(gm):
    return {call["name"].split()[0]: call["entry"] for call in gm("status")["calls"]}


def answer_to(application, entry, **changes):
    test = called_in(application.view(Everyone()).scope.entry(entry))
    return replace(test, **{"call": entry} | changes)


def reason_against(application, actor, command):
    with pytest.raises(Refusal) as caught:
        application.record(actor, command)
    return caught.value.reason


def test_an_answer_rolls_on_the_terms_of_its_call_and_only_once(hyde):
    assert hyde.refused("answer ada").code == "not_called"
    call = hyde('call ada m 9 -c --for "garder son calme"')
    assert [event["type"] for event in call["events"]] == ["call.made"]
    answer = hyde("answer ada 2,3")
    assert (answer["roll"]["outcome"], answer["roll"]["label"]) == ("failure", "garder son calme")
    assert hyde.sheet("ada")["gauge"] == 3
    assert hyde.refused("answer ada").code == "not_called"
    assert f"Called in entry {call['entry']}" in hyde.text(f"audit {answer['entry']}")
    assert hyde("verify")["ok"]
    assert hyde.players_log()("verify")["ok"]


@pytest.mark.parametrize("notes", ["note x", "note x --secret", "note x --to mei\nnote y"])
def test_an_answer_is_amended_over_the_notes_that_followed_it(hyde, notes):
    hyde.play(f"call ada m 9\nanswer ada 1,2\n{notes}")
    assert hyde("amend answer ada 5,6")["roll"]["total"] == 14
    assert hyde("amend answer ada 4,6")["roll"]["total"] == 13
    assert not waiting(hyde)
    assert hyde("verify")["ok"]


def test_a_note_that_follows_an_answer_is_still_amended(hyde):
    hyde.play("call ada m 9\nanswer ada 1,2\nadd Bob --npc\nnote x\namend note y --quote bob")
    hyde.play("call ada m 9\nanswer ada 1,2\nnote x\namend note fini --quote bob")
    assert "fini" in hyde.text("recap --format md")


def test_a_secret_in_the_way_of_an_answer_is_named_as_the_cause(hyde):
    hyde.play("call ada m 9\nanswer ada 1,2\nadd Bob --npc --secret")
    assert hyde.refused("amend answer ada 5,6").code == "last_is_secret"


@pytest.mark.parametrize("everyone", ["all", "--all", "tous"])
def test_a_call_for_all_gives_each_an_entry(hyde, everyone):
    entries = [result["entry"] for result in hyde(f"call {everyone} p 11")["results"]]
    assert list(waiting(hyde).values()) == entries == [3, 4, 5, 6]
    assert hyde("answer theo")["roll"]["target"] == 11


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("scene Quai", {}),
        ("session end\nsession start --resume", {}),
        ("decline ada", {}),
        ("edit ada --retire", {}),
        ("call ada p 7", {"Ada": 4}),
        ("amend call ada p 7", {"Ada": 4}),
        ("cut Cave --with theo", {"Ada": 3}),
        ("roll ada m 9", {"Ada": 3}),
        ("answer ada\nundo", {"Ada": 3}),
        ("answer ada 1,2\namend answer ada 5,6", {}),
        ("answer ada\namend roll ada m 9 -b 1\namend roll ada m 8", {}),
        ("answer ada\namend roll theo m 9", {"Ada": 3}),
        ("answer ada\nmark mei pale\namend 4 roll ada m 8\nundo 5", {}),
    ],
)
def test_what_closes_a_call_and_what_leaves_it_open(hyde, command, left):
    hyde.play(f"call ada m 9\n{command}")
    assert waiting(hyde) == left
    assert hyde("verify")["ok"]


def test_a_call_cannot_be_undone_under_an_amended_answer_that_keeps_its_label(hyde):
    hyde.play("call ada m 9 --for calm\nanswer ada\namend roll ada m 8")
    assert hyde.refused("undo 3").code == "in_the_way"


def test_a_call_that_was_answered_cannot_be_changed_under_its_answer(hyde):
    hyde.play("call ada m 9\nanswer ada")
    assert hyde.refused("amend 3 call ada m 8").code == "in_the_way"
    assert hyde.refused("undo 3").code == "in_the_way"


def test_a_call_is_checked_as_its_roll_would_be_and_warns_of_no_result(hyde):
    hyde("add Garde --npc")
    assert hyde.refused("call garde p 9").code == "adversary"
    assert hyde.refused("call ada p --vision").code == "vision_is_mental"
    assert hyde.warnings("call ada m 40") == ["out_of_reach"]
    assert hyde.warnings("call ada m 2") == []


def test_a_struck_call_leaves_no_word_in_the_players_log(hyde):
    hyde.play("call ada m 9 --for vampire\nundo\nstrike 3\ncall theo p")
    log = hyde.players_log()
    assert "vampire" not in log.path.read_text(encoding="utf-8")
    assert log("verify")["ok"]
    assert waiting(log) == {"Theo": 6}


def test_a_seat_answers_or_declines_only_its_own_call_on_its_terms(hyde):
    hyde.play("call ada m 9 -c\ncall theo p 9")
    with Application(hyde.path) as application:
        ada, theo = (Seat(application.table.named(name).id) for name in ("ada", "theo"))
        answer = answer_to(application, 3)
        assert reason_against(application, theo, answer) is Why.FORBIDDEN
        assert reason_against(application, theo, Decline(ada.who)) is Why.FORBIDDEN
        assert reason_against(application, ada, replace(answer, dd=2)) is Why.OTHER_TERMS
        assert reason_against(application, GM, replace(answer, call=4)) is Why.OTHER_TERMS
        assert reason_against(application, ada, Call(answer)) is Why.FORBIDDEN
        assert reason_against(application, GM, Call(answer)) is Why.MORE_THAN_TERMS
        application.record(ada, answer)
        application.record(theo, Decline(theo.who))
        assert application.table.calls == {}


def test_an_open_call_shows_its_chances_best_first(hyde):
    hyde.play("call ada m 9 --adv --for calme\ncall theo p")
    odds = hyde("odds answer ada")["outcomes"]
    ada, theo = hyde("status")["calls"]
    assert (ada["heading"], ada["sides"]) == ("Mental · calme", [6, 6, 6])
    assert ada["chances"][0] == ["critical success", odds["critical_success"]]
    assert ada["success"] == pytest.approx(1 - odds["failure"] - odds["critical_failure"])
    assert theo["success"] is None
    assert "Ada Quinn · Mental · calme" in hyde.text("status")


def test_the_log_tells_calls_and_the_recap_does_not(hyde):
    hyde.play("call ada m 9 -c --for serrure\ndecline ada\ncall theo p --for grille\nundo")
    log, recap = hyde.text("log"), hyde.text("recap")
    assert "asks Ada Quinn for a roll: Mental · serrure · against DD 9, charged" in log
    assert "Ada Quinn declines the call of entry 3." in log
    assert not any(word in recap for word in ("serrure", "grille", "decline"))


def test_points_and_a_power_are_left_to_whoever_answers(dystopie):
    assert dystopie.refused("call kade agi tir -C 1").code == "usage"
    entry = dystopie("call kade agi tir 2 --edge")["entry"]
    (call,) = dystopie("status")["calls"]
    assert (call["sides"], call["success"]) == ([10] * 3, pytest.approx(0.784))
    with Application(dystopie.path) as application:
        answer = answer_to(application, entry)
        assert answer.open_to(answer.who, application.table)
        assert not replace(answer, call=None).open_to(answer.who, application.table)
    roll = dystopie("answer kade -C 2 --power onde 1,2,8,9,10")["roll"]
    assert (roll["need"], roll["outcome"], roll["power"]) == (2, "success", "Onde")
    assert waiting(dystopie) == {}
    assert dystopie("verify")["ok"]
