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
        "note to mei le pasteur ment",
        "note à Mei le pasteur ment",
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
    assert dystopie("kade agi --for viser tir")["roll"]["threshold"] == 6
    assert dystopie.refused("kade agi tirr").code == "misspelt_name"


def test_what_1_0_recorded_keeps_its_reading(hyde, dystopie):
    dystopie.play('add "Garde 1" --npc\n wound garde 3\n heal garde 1')
    assert dystopie.sheet("garde")["damage"] == 2
    hyde.play(f"add Strike {T}\n add Allan {T}\n note x")
    assert hyde("strike m 9")["command"]["who"] == "c3"
    assert hyde("all m 9")["command"]["who"] == "c4"
    assert hyde("strike 5")["command"]["type"] == "strike"
    assert hyde("up ada --why niveau 2")["command"]["steps"] == 2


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
