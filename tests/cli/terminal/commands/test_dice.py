import re

import pytest


@pytest.mark.parametrize(
    ("line", "total", "label"),
    [
        ("2d6 + 1d4 fouiller le sas --dice 5,4,1", 10, "fouiller le sas"),
        ("( 2d6 + 3 ) * 2 --dice 1,2", 12, ""),
        ("d20 + -2 * 3 2e essai --dice 9", 3, "2e essai"),
        ("2d6 + 1 3,4", 8, ""),
        ("1d20 # sneak past --dice 7", 7, "sneak past"),
        ("1d20 # 3 guards --dice 7", 7, "3 guards"),
        ("d66 --dice 3,5", 35, ""),
        ("d66 --dice 40", 40, ""),
        ("d% --dice 70,3", 73, ""),
        ("d% + d4 --dice 00,0,2", 102, ""),
        ("4dF --dice +,0,-,+", 1, ""),
        ("4dF --dice 3,2,1,3", 1, ""),
        ("2d10!-d4 --dice 0,2,3,4", 11, ""),
    ],
)
def test_a_line_is_the_longest_expression_then_its_label(hyde, line, total, label):
    roll = hyde(f"dice {line}")["roll"]
    assert (roll["total"], roll["label"]) == (total, label)
    assert hyde("verify")["problems"] == []


@pytest.mark.parametrize(
    ("line", "one", "other"),
    [
        ("2d6 3", "2d6+3", "--for"),
        ("2d6 1d4", "2d6+1d4", "--for"),
        ("2d6 kh1", "2d6kh1", "--for"),
        ("2d6 secret", "--secret", "--for"),
        ("2d6 plus 3", "2d6+3", "--for"),
        ("2d6 moins 1d4", "2d6-1d4", "--for"),
        ("2d6 x 10 shillings", "2d6*10", "--for"),
        ("2dF --dice 1,1", "+,+", "-,-"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_both(hyde, line, one, other):
    message = hyde.refused(f"dice {line}").message
    assert one in message
    assert other in message
    hyde.language = "fr"
    assert not re.search(r"\bdice\b|--for", hyde.refused(f"dés {line}").message)


@pytest.mark.parametrize("line", ["/r 2d6+3", "!roll 2d6 + 3", "[[2d6+3]]", "[[ 2d6 + 3 ]]"])
def test_dice_are_taken_as_chat_rollers_write_them(hyde, line):
    assert hyde(f"{line} --dice 1,2")["roll"]["total"] == 6


@pytest.mark.parametrize("label", ["contre le garde", "plus vite", '"contre 15"', '"en secret"'])
def test_words_that_change_no_roll_are_a_label(hyde, label):
    assert hyde(f"dice d20 {label}")["roll"]["label"] == label.strip('"')


def test_a_count_says_so_and_warns_when_no_die_can_reach_the_mark(hyde):
    text = hyde.text("dice 2d6>=8 --dice 5,4")
    assert "0 dice count" in text
    assert "--dd" in text
    assert hyde.warnings("dice 2d6>=6") == []


def test_a_total_that_reaches_the_dd_is_a_success(hyde):
    assert hyde("dice 2d6 --dd 9 --dice 5,4")["roll"]["outcome"] == "success"
    assert hyde("amend dice 2d6 --dd 10")["roll"]["outcome"] == "failure"
    assert hyde("odds dice d4 --dd 4")["outcomes"] == {"failure": 0.75, "success": 0.25}


def test_a_die_that_comes_to_explode_gets_its_extra_dice(hyde):
    entry = hyde("dice 2d6 --dice 3,6")["entry"]
    assert "10" in hyde.text(f'audit {entry} --instead "dice 2d6!"')
    roll = hyde("amend dice 2d6!")["roll"]
    assert roll["dice"][:2] == [3, 6]
    assert roll["total"] == sum(roll["dice"]) > 9
    assert 0 < hyde("odds dice 2d6!")["tail"] < 2e-9
    assert hyde.players_log()("verify")["problems"] == []


def test_an_amended_d66_keeps_its_one_face(hyde):
    hyde("dice d66 --dice 40")
    assert hyde("amend dice d66+1")["roll"]["total"] == 41


def test_a_secret_roll_explodes_and_is_amended_and_revealed_with_its_dice(hyde):
    first = hyde("dice 20d2!+d66 --secret --gm")["roll"]
    entry = hyde("amend dice 20d2!+d66+1 --dd 9 --secret")["entry"]
    shown = hyde(f"reveal {entry}")["roll"]
    assert len(first["dice"]) > 22
    assert (shown["total"], shown["outcome"]) == (first["total"] + 1, "success")
    assert hyde.players_log()("verify")["problems"] == []


def test_a_reroll_is_refused_once_in_french(hyde):
    hyde.language = "fr"
    assert hyde.refused("4d6r1").message.count("relancez") == 1
