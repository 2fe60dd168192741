"""An adversary's numbers are opened by the dice that use them, and by nothing else."""

import pytest

from greffe.cli.web.routes.dialogs import preview
from greffe.domain.hyde.rolls import RollTest
from greffe.domain.hyde.sheet import Trait
from greffe.projections.text.language import speaking
from greffe.replays.application.service import Application
from support.gm import Gm
from support.seats import send

VOSS = (
    "Voss --npc --mental 4 --physique 3 --social 5 --gear Cape=1,mental=-1"
    " --talent Boxing=2 --hobby Chess --trade Surgeon"
)
BRANDT = (
    "Brandt --npc --physical Force=2 --mental Ruse=3 --skill Lutte=4 --skill Torture=9"
    " --weapon Lame=2 --velocity 4 --armour 2 --health 6 -C 5 -S 2 -E 1 --implant Oeil --power Onde"
)
HIT = "attack kade brandt agi tir -w pistolet --dice 1,2,9"
MISS = "attack kade brandt agi tir -w pistolet --dice 9,9,9"


@pytest.fixture
def voss(hyde):
    """The next entry is number 4."""
    yield hyde.play(f"add {VOSS}")
    assert hyde("verify")["problems"] == hyde.players_log()("verify")["problems"] == []


@pytest.fixture
def brandt(dystopie):
    """The next entry is number 9."""
    yield dystopie.play(f"define power Onde --kind mutation --cost 1\nadd {BRANDT}")
    assert dystopie("verify")["problems"] == dystopie.players_log()("verify")["problems"] == []


def opened(result):
    values = (event["value"] for event in result["events"] if event["type"] == "sheet.opened")
    return {value.get("name") or value["field"] for value in values}


def is_untouched(gm):
    return "sheet.opened" not in gm.players_log().path.read_text()


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("ada m --vs voss", {"defence"}),
        ("ada m 9", set()),
        ("voss p --vs ada", {"physique"}),
        ("voss m -u boxing", {"mental", "Boxing"}),
        ("voss s -u chess", {"social", "Chess"}),
        ("voss m -u surgeon", {"mental", "trade"}),
        ("wear voss cape --visible", {"Cape"}),
        ("call ada m --vs voss", set()),
    ],
)
def test_what_hyde_opens(voss, line, values):
    assert opened(voss(line)) == values
    assert opened(voss(line)) == set()


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("roll brandt force", {"Force"}),
        ("roll brandt ruse torture -S 1", {"Ruse", "Torture", "maximum.spiritus"}),
        ("roll brandt force -E 1", {"Force", "can_use_energie", "maximum.energie"}),
        ("defend brandt force lutte", {"Force", "Lutte"}),
        ("attack brandt kade force lutte -w lame", {"Force", "Lutte", "Lame"}),
        ("use brandt onde", {"Onde", "maximum.corpus"}),
        ("fight kade brandt", {"velocity"}),
        (HIT, {"armour"}),
        (MISS, set()),
        ("wound brandt 5", set()),
        ("wound brandt 6", {"health"}),
        ("rest brandt", set()),
    ],
)
def test_what_dystopie_opens(brandt, line, values):
    assert opened(brandt(line)) == values


def test_a_seats_answer_opens_the_defence(voss):
    voss("call ada m --vs voss")
    send(voss, "ada", "answer ada", "0" * 32)
    assert (voss.sheet("voss")["defence"], voss.sheet("voss")["mental"]) == (13, None)


def test_odds_a_preview_and_a_refusal_open_nothing(voss):
    voss("odds roll ada m --vs voss --gm")
    with speaking("en"), Application(voss.path) as application:
        foe = application.table.named("voss").id
        assert "%" in preview(application, RollTest("ada", Trait.MENTAL, versus=foe), None)
        assert preview(application, RollTest(foe, Trait.MENTAL, dice=(3, 4)), None)
    assert voss.refused("voss m -u boxing --dice 1,2,3").code == "two_dice_due"
    assert voss.sheet("voss")["defence"] is None
    assert is_untouched(voss)


def test_players_get_no_chances_against_a_sealed_number(voss):
    voss("call ada m --vs voss")
    for line in ("odds roll ada m --vs voss", "odds roll voss m 9"):
        assert voss.refused(line).code == "sealed"
    true = voss("odds roll ada m 13")["outcomes"]
    assert voss("odds roll ada m --vs voss --gm")["outcomes"] == true
    (call,), (for_the_gm,) = voss("status")["calls"], voss("status --gm")["calls"]
    assert (call["chances"], call["success"]) == ([], None)
    assert "13" not in str(call)
    assert [chance for _name, chance in for_the_gm["chances"]] == [*true.values()][::-1]
    voss("mei m --vs voss")
    assert voss("odds roll ada m --vs voss")["outcomes"] == true
    assert voss("status")["calls"] == [for_the_gm]


def test_a_call_that_is_out_of_reach_does_not_say_so(voss):
    voss("edit voss --mental 20")
    assert voss.warnings("call ada m --vs voss") == []


def test_no_call_is_made_that_nobody_could_answer(voss):
    voss("add Cabbie --npc")
    assert voss.refused("call ada m --vs cabbie").code == voss.refused("ada m --vs cabbie").code


def test_the_odds_of_an_attack_need_no_armour(brandt):
    assert (
        brandt("odds attack kade brandt agi tir")["outcomes"]
        == (brandt("odds attack kade nyx agi tir")["outcomes"])
    )
    assert brandt("odds roll brandt force lutte --gm")["outcomes"]["failure"] == pytest.approx(0.36)


def test_no_refusal_of_a_players_question_names_a_sealed_item(brandt):
    brandt(MISS)
    for line in ("roll brandt force", "roll brandt forc tort", "attack brandt kade f l -w x"):
        for question in (f"odds {line}", f'audit 9 --instead "{line}"'):
            message = brandt.refused(question).message
            assert not [name for name in ("Force", "Ruse", "Torture", "Lame") if name in message]


def test_what_else_the_dice_would_have_given_needs_the_number(voss):
    voss.play("ada m 9 --dice 5,5\nada m --vs voss --dice 5,5")
    instead = '--instead "roll ada p --vs voss"'
    assert voss.refused(f"audit 4 {instead}").code == "sealed"
    assert voss(f"audit 4 {instead} --gm")["instead"]["roll"]["target"] == 13
    assert voss(f"audit 5 {instead}")["instead"]["roll"]["target"] == 13


def test_a_miss_does_not_tell_what_a_hit_would_have_dealt(brandt):
    brandt("attack kade brandt agi tir -w pistolet --need 3 --dice 1,2,9")
    instead = 'audit 9 --instead "attack kade brandt agi tir -w pistolet"'
    assert brandt.refused(instead).code == "sealed"
    assert brandt(f"{instead} --gm")["instead"]["roll"]["damage"] == 2


def test_an_edit_seals_anew_what_it_changes_and_an_audit_says_when(voss):
    voss.play("voss m\nvoss p\nada m --vs voss")
    assert opened(voss("edit voss --mental 6")) == set()
    sheet = voss.sheet("voss")
    assert (sheet["mental"], sheet["physique"], sheet["defence"]) == (None, 3, None)
    voss.play("voss m\nvoss p\nada m --vs voss")
    for copy in (voss, voss.players_log()):
        audits = (copy(f"audit {n}")["sealed_values"] for n in (4, 6, 8, 9, 10))
        assert [[value["entry"] for value in values] for values in audits] == [
            *([3], [3]),
            *([7], [3], [7]),
        ]
    assert voss("audit 10")["roll"]["target"] == 15


def test_an_edit_that_lowers_health_under_the_damage_opens_it(brandt):
    brandt("wound brandt 3")
    assert opened(brandt("edit brandt --health 4")) == set()
    assert opened(brandt("edit brandt --health 3")) == {"health"}


def corpus(gm, *options):
    sheet = gm(["sheet", "brandt", *options])
    return sheet["corpus"], sheet["maximum"]["corpus"]


def test_points_are_spent_rested_and_edited_on_a_sealed_sheet(brandt):
    assert (corpus(brandt), corpus(brandt, "--gm")) == ((None, None), (5, 5))
    for line, for_players, for_the_gm in (
        ("roll brandt force -C 3", (2, 5), (2, 5)),
        ("rest brandt", (3, 5), (3, 5)),
        ("edit brandt -C 8", (None, None), (6, 8)),
        ("rest brandt", (None, None), (7, 8)),
        ("restore brandt -C 4 --why soup", (None, None), (8, 8)),
        ("roll brandt force -C 1", (7, 8), (7, 8)),
    ):
        brandt(line)
        assert (corpus(brandt), corpus(brandt, "--gm")) == (for_players, for_the_gm), line
    assert brandt.refused("roll brandt force -C 8").code == "not_enough_points"


def test_a_maximum_under_what_was_spent_leaves_no_debt(brandt):
    brandt.play("roll brandt force -C 4\nedit brandt -C 2\nrest brandt")
    assert corpus(brandt, "--gm") == (1, 2)


def test_points_are_told_from_where_they_stood(brandt):
    assert "Corpus 5 → 3" in brandt.text("roll brandt force -C 2")
    brandt.play("edit brandt -C 8\nrest brandt")
    assert "Corpus 5 → 3" in brandt.text("log")
    assert "Corpus +1" in brandt.text("audit 11")
    assert "Corpus 6 → 7" in brandt.text("audit 11 --gm")


@pytest.mark.parametrize(
    "script",
    [
        "add {} --open",
        "add {}\nedit {who} --open",
        "add {} --secret\nintroduce {who} --open",
        "add {} --open\nedit {who} --about Tall",
    ],
)
@pytest.mark.parametrize(("game", "sheet"), [("hyde", VOSS), ("dystopie", BRANDT)])
def test_open_publishes_the_whole_sheet(tmp_path, game, sheet, script):
    who = sheet.split()[0]
    gm = Gm.new(tmp_path / "open.greffe", game).play(script.format(sheet, who=who))
    whole = gm(f"sheet {who} --gm")
    for copy in (gm, gm.players_log()):
        assert not copy.sheet(who)["sealed"]
        assert copy.sheet(who).items() <= whole.items()
    assert gm.refused(f"edit {who} --open").code == "nothing_changed"


def test_an_undone_opening_seals_the_sheet_again(voss):
    voss.play("edit voss --open\nvoss m\nundo 4")
    sheet = voss.sheet("voss")
    assert (sheet["sealed"], sheet["mental"], sheet["physique"]) == (True, 4, None)
    assert "Surgeon" not in voss.players_log().path.read_text() + voss.text("log")
    assert not [n for n in range(3, 7) if "Surgeon" in str(voss(f"audit {n}"))]
    assert not [n for n in range(3, 7) if voss(f"sheet voss --at {n}")["physique"]]
