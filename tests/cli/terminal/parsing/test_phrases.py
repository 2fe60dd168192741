"""What a GM types in the middle of a scene, without quotation marks."""

import pytest

T = "--mental 2 --physique 2 --social 3"


@pytest.fixture
def guards(dystopie):
    return dystopie.play("\n".join(f'add "Garde {n}" --npc --physical Force=2' for n in (1, 2, 10)))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("note La cloche sonne 3 fois — enfin", 'note "La cloche sonne 3 fois — enfin"'),
        ("note Il dit « non » et part --quote theo", 'note "Il dit « non » et part" --quote theo'),
        ("note --quote ada quinn Halte là", 'note "Halte là" --quote ada'),
        ("note -Bonjour", 'note "-Bonjour"'),
        ("note Son secret pèse", 'note "Son secret pèse"'),
        ("scene Le réfectoire --with ada", 'scene "Le réfectoire" --with ada'),
        ("mark theo trempé jusqu'aux os", 'mark theo "trempé jusqu\'aux os"'),
        ("up ada 2 Tom weeps", 'up ada 2 --why "Tom weeps"'),
        ("up ada --why il a 3 ans", 'up ada --why "il a 3 ans"'),
        ("ada +2 Tom weeps", 'up ada 2 --why "Tom weeps"'),
        ("ada -1 calme", "down ada --why calme"),
        ("ada s theo", "roll ada s --vs theo"),
        ("ada s theo sutcliffe 9 3,4", "roll ada s --vs theo --dd 9 --dice 3,4"),
        ("ada quinn m 9", "roll ada m --dd 9"),
        ("ada m 9 -p garder son calme 3,4", 'roll ada m 9 3,4 --for "garder son calme"'),
        ("ada m --for garder son calme -c", 'roll ada m -c --for "garder son calme"'),
        ("ada m --for -h", 'roll ada m --for "-h"'),
        ("2d6+1", "dice 2d6+1"),
        ("roll 2d6", "dice 2d6"),
    ],
)
def test_a_line_means_what_its_long_form_does(hyde, short, long):
    command = hyde(short)["command"]
    assert hyde.play("undo")(long)["command"] == command


@pytest.mark.parametrize(
    "line",
    [
        "note secret le pasteur ment",
        "note Secret: le pasteur ment",
        "note le pasteur ment—to theo",
        "note le pasteur ment—to cris",
        "note le pasteur ment –secrte",
        "note le pasteur ment —Secrte --quote ada",
        "note --secretpasteur ment",
        "note le pasteur ment secret --to mei",
        "note le pasteur ment -secret",
        "note le pasteur ment -sec",
        "note le pasteur ment --secrte",
        "note le pasteur ment--secret",
        'note "le pasteur ment" secret',
        "note le pasteur --quote ada ment",
        "ada m -p ouvrir au pasteur 9",
    ],
)
def test_a_line_that_could_mean_two_things_is_refused_and_not_repeated(hyde, line):
    error = hyde.refused(line)
    assert (error.code, "pasteur" in error.message) == ("usage", False)


def test_a_name_that_is_still_hidden_never_becomes_a_label(hyde):
    hyde(f'add "Baron Voss" --npc --secret {T}')
    assert all(hyde.refused(line) for line in ("ada s voss", "ada s baron voss"))


def test_a_secret_takes_the_rest_of_the_line_too(hyde):
    hyde.play("ada +6 x\n hide ada Elle écrase le chat\n note --to mei Tu sens le gaz")
    assert all(text in hyde.text("log --gm") for text in ("Elle écrase le chat", "Tu sens le gaz"))


@pytest.mark.parametrize(
    ("line", "who"),
    [("wound garde 1 2", "Garde 1"), ("wound garde10 2", "Garde 10"), ("wound gar 2 2", "Garde 2")],
)
def test_a_number_names_one_of_a_group(guards, line, who):
    guards(line)
    assert [(s["name"], s["damage"]) for s in guards("sheet")["sheets"] if s["damage"]] == [
        (who, 2)
    ]


def test_a_groups_name_stands_for_all_only_in_a_list(guards):
    assert guards.refused("wound garde 3").code == "ambiguous_name"
    assert guards("attack kade garde 2 agi tir 2 --for à bout portant")["roll"]["need"] == 2
    assert guards("fight kade garde --dice 9,3,2,1")["order"][1:] == [
        "Garde 1",
        "Garde 2",
        "Garde 10",
    ]


def test_a_labels_second_word_is_no_skill(dystopie):
    assert dystopie("kade agi --for forcer la")["roll"]["label"] == "forcer la"
    assert dystopie("kade agi --for viser tir")["roll"]["label"] == "viser tir"
    assert dystopie.refused("kade agi tirr").code == "misspelt_name"


def test_a_verb_wins_over_a_name_and_a_text_keeps_its_number(hyde):
    hyde.play(f"add Cuthbert {T}\n add Allan {T}")
    assert len(hyde("all m 9")["results"]) > 1
    assert hyde("roll cut m 9")["command"]["dd"] == 9
    hyde("cut Social --with ada")
    assert "Social" in [scene["title"] for scene in hyde("status")["scenes"]]
    assert "niveau 2" in hyde.text("up ada --why niveau 2")


@pytest.mark.parametrize(
    "text",
    [
        'She whispers "run".',
        "Il crie « au feu », puis tombe.",
        "A door—to the left—is ajar",
        '"Run", she says ("now")',
        "Voici l'« ami » de Voss",
        "Il dit —Halte là",
    ],
)
def test_quotes_and_dashes_in_a_text_are_recorded_as_written(hyde, text):
    assert hyde(f"note {text}")["command"]["text"] == text


def test_odds_takes_its_own_option_anywhere_and_in_either_language(hyde):
    hyde(f"add Voss --npc {T}")
    lines = ("--gm voss m 9", "voss m --MJ 9", "voss m 9 --gm")
    assert [hyde(f"odds {line}") for line in lines] == [hyde("odds --gm roll voss m --dd 9")] * 3


@pytest.mark.parametrize("line", ["all m 9", "tous m 9", "roll --all m 9", "jet tous m 9"])
def test_a_group_test_is_an_entry_for_each_in_the_scene(hyde, line):
    results = hyde.play("leave mei")(line)["results"]
    assert [(r["entry"], r["command"]["who"]) for r in results] == [
        (4, "ada"),
        (5, "theo"),
        (6, "crispin"),
    ]
    assert len(hyde(f"odds {line}")["results"]) == 3


def test_a_group_test_is_recorded_whole_or_not_at_all(dystopie):
    assert dystopie.refused("all agi -C 2").code == "not_enough_points"
    assert dystopie.refused("all agi 1,2,3").code == "usage"
    assert dystopie.play("all agi").refused("amend all vol").code == "one_at_a_time"
