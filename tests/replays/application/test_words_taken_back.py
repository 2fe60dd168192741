"""Words that are taken back or reworded reach no player, and the GM's own record keeps them."""

import pytest

from greffe import Campaign
from greffe.projections.text.language import speaking
from greffe.replays.application.roles import Everyone, Seat
from greffe.replays.application.service import Application
from support import exits
from support.seats import send
from support.server import Server

NONCE = "0" * 32


def holding(gm, word):
    """The exits that have a word."""
    printed = exits.from_the_terminal(gm, "ada", "e")
    return {line for line, text in printed.items() if word.lower() in text.lower()}


def exported(gm):
    log = gm.players_log()
    assert log(f"verify --fingerprint {gm('status')['fingerprint']}")["problems"] == []
    return log.path.read_text()


def audit_for(gm, reader, number):
    with speaking("en"), Application(gm.path) as application:
        report = application.view(reader).audit(number)
        return str(list(report.lines())) + str(report.keys())


@pytest.mark.parametrize(
    "script",
    [
        "note ZEBRA; undo",
        "note ZEBRA; retract 3",
        "note ZEBRA; amend note Horse",
        "note ZEBRA --secret; reveal S1; undo",
        "add ZEBRA --npc --secret; introduce zebra; undo",
        "add ZEBRA --npc; undo",
        "add Voss --npc --about ZEBRA; undo",
        "scene ZEBRA; reword 3 Cellar",
        "roll ada m --for ZEBRA; undo",
        "roll ada m --for ZEBRA; undo; strike 3",
        'roll ada m --for ZEBRA; amend roll ada m --for ""',
    ],
)
def test_what_is_taken_back_is_in_nothing_that_a_player_gets(hyde, script):
    hyde.play(script.replace("; ", "\n"))
    assert holding(hyde, "ZEBRA") == set()
    assert "ZEBRA" not in exported(hyde)
    assert hyde("export -o again.jsonl")["warnings"] == []
    assert hyde("verify")["withheld"] == 0 < hyde.players_log()("verify")["withheld"]
    assert "ZEBRA" in hyde.text("log --gm")


def test_words_that_an_undo_brings_back_are_given_again(hyde):
    hyde.play("note ZEBRA\nundo 3\nundo 4")
    assert "ZEBRA" in exported(hyde)
    assert "ZEBRA" in hyde.text("recap")


def test_a_seats_word_is_only_in_the_proof(hyde):
    with Server(hyde.path) as server:
        server.seats["mei"]("word INSULT")
        hyde("ada m 9")
        served = exits.from_a_link(server.table, "table")
    assert "INSULT" in served["table /audit?entry=4"]
    proofs = ("table /audit", "table /log", "table /recap")
    assert all(route.startswith(proofs) for route, text in served.items() if "INSULT" in text)
    for line in ("recap", "recap --format discord", "recap --story --format html", "log", "brief"):
        assert "INSULT" not in hyde.text(line), line


def test_an_alias_gives_nothing_but_itself(hyde):
    hyde("""add Voss --npc --secret --rank boss --about "the killer" --gear "Voss's cane=1" """)
    hyde("introduce voss --as The Stranger")
    sheet = hyde.sheet("stranger")
    assert (sheet["name"], sheet["about"], sheet["gear"]) == ("The Stranger", "", {})
    assert {sheet[key] for key in ("rank", "defence", "mental", "physique", "social")} == {None}
    with Server(hyde.path) as server:
        printed = exits.from_the_terminal(hyde, "ada", "e")
        given = " ".join((printed | exits.from_a_link(server.table, "table")).values())
    assert "The Stranger" in given
    assert not [word for word in ("Voss", "killer", "s cane", "boss", "Boss") if word in given]


def test_a_reroll_is_flagged_across_a_scene_that_was_undone(hyde):
    hyde.play("ada m 9\nundo\nscene X\nundo\nada m 9")
    for copy in (hyde, hyde.players_log()):
        assert (copy("audit 3")["rerolled_as"], copy("audit 7")["reroll_of"]) == (7, 3)
    assert hyde("audit 3 --gm")["rerolled_as"] == 7


@pytest.mark.parametrize("line", ["note ZEBRA --quote mei", "mei m --for ZEBRA", "d6 ZEBRA"])
def test_a_players_reworded_words_are_marked_and_their_seat_alone_has_them(hyde, line):
    send(hyde, "mei", line, NONCE)
    hyde("reword 3 Horse")
    for copy in (hyde, hyde.players_log()):
        assert copy("audit 3")["reworded"]
        assert "reworded by the gm" in copy.text("log").lower()
    assert "ZEBRA" in audit_for(hyde, Seat("mei"), 3)
    for other in (Seat("ada"), Everyone()):
        assert "Horse" in (audit := audit_for(hyde, other, 3))
        assert "ZEBRA" not in audit
    hyde("undo")
    assert not hyde("audit 3")["reworded"]


def test_a_reworded_quote_is_marked_in_the_recap(hyde):
    send(hyde, "mei", "note ZEBRA --quote mei", NONCE)
    hyde("reword 3 Horse")
    for form in ("md", "html", "discord"):
        assert "reworded by the GM" in hyde.text(f"recap --format {form}")


def test_a_seat_does_not_get_back_reworded_words_that_were_then_taken_back(hyde):
    send(hyde, "mei", "mei m --for ZEBRA", NONCE)
    hyde.play("reword 3 Horse\nundo 3")
    audit = audit_for(hyde, Seat("mei"), 3)
    assert "Horse" not in audit
    assert "ZEBRA" not in audit


@pytest.mark.parametrize("number", [3, 4])
def test_a_calls_label_is_reworded_in_its_answer_and_its_joker(hyde, number):
    hyde.play(f"call ada m 9 --for ZEBRA\nanswer ada --dice 1,2\njoker ada\nreword {number} Horse")
    for copy in (hyde, hyde.players_log()):
        assert copy("audit 3")["command"]["test"]["label"] == "Horse"
        assert [copy(f"audit {n}")["roll"]["label"] for n in (4, 5)] == ["Horse", "Horse"]
    assert holding(hyde, "ZEBRA") == set()


@pytest.mark.parametrize("label", ["--for ZEBRA", ""])
def test_a_call_that_was_reworded_while_open_waits_in_its_new_words(hyde, label):
    hyde.play(f"call ada m 9 {label}\nreword 3 Horse")
    assert "Horse" in hyde("status")["calls"][0]["heading"]
    assert "ZEBRA" not in str(hyde("answer ada"))
    assert "ZEBRA" not in exported(hyde)


@pytest.mark.parametrize(
    "script",
    ["ada m 9\ndispute 3 Why\nverdict 3 upheld ZEBRA", "ada m 9\nnote X\nundo --why ZEBRA"],
)
def test_a_verdict_and_an_undos_reason_can_be_reworded(hyde, script):
    hyde.play(script + "\nreword 5 Horse")
    assert "Horse" in hyde.text("audit 5")
    assert "Horse" in exported(hyde)
    assert holding(hyde, "ZEBRA") == set()


def test_python_gives_the_gm_more_only_when_asked(hyde):
    hyde.play("note ZEBRA\nundo\nadd Voss --npc --mental 4 --physique 3 --social 3\nenter voss")
    campaign = Campaign(hyde.path)
    for gm, mental in ((False, None), (True, 4)):
        assert ("ZEBRA" in str(campaign.entries(gm=gm))) == gm
        assert campaign.sheet("voss", gm=gm)["mental"] == mental
        assert campaign.sheet("voss", at=5, gm=gm)["mental"] == mental
        assert campaign.sheets(gm=gm)[-1]["mental"] == mental
        assert campaign.status(gm=gm)["sheets"][-1]["mental"] == mental
    assert campaign.sheet("voss") == campaign.sheet("voss", gm=False)
    assert campaign.entries() == campaign.entries(gm=False)


def test_a_calls_label_outlives_an_answer_that_was_undone(hyde):
    hyde.play("mark mei Wet\nundo\ncall ada m 9 --for Horse\nanswer ada\nundo")
    assert hyde("audit 5")["command"]["test"]["label"] == "Horse"
