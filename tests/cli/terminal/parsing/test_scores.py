"""A name and its score."""

import pytest

FORMS = ["{} : 3", "{}: 3", "{}:3", "{}\u00a0: +3", "{} +3", "{}+3", "{} + 3", "{} (+3)"]


def same(gm, edit, typed, plain):
    command = gm(["edit", *edit.split(), typed])["command"]
    return gm.play("undo")(["edit", *edit.split(), plain])["command"] == command


@pytest.mark.parametrize("option", ["--talent", "--hobby", "--gear"])
def test_what_could_be_a_score_never_becomes_part_of_a_name(hyde, option):
    for form in FORMS:
        assert '"name=3"' in hyde.refused(["edit", "ada", option, form.format("Boxing")]).message


@pytest.mark.parametrize("option", ["--physical", "--mental", "--skill", "--weapon"])
def test_dystopie_asks_for_the_score_that_is_due(dystopie, option):
    assert '"name=3"' in dystopie.refused(["edit", "kade", option, "Sang-froid 3"]).message


@pytest.mark.parametrize(
    ("option", "typed", "plain"),
    [
        ("--talent", "Boxing = −2", "Boxing=-2"),
        ("--talent", "Almanac 1888", "Almanac 1888=1"),
        ("--gear", "AK-47", "AK-47=0"),
        ("--gear", "cape, mental=-1", "cape=0,mental=-1"),
        ("--gear", "cape, red, physical=-1", "cape, red=0,physique=-1"),
        ("--gear", "hat, coat = +1", "hat, coat=1"),
    ],
)
def test_signs_effects_and_numbers_in_a_name(hyde, option, typed, plain):
    assert same(hyde, f"ada {option}", typed, plain)


def test_a_weapon_keeps_its_kind_and_the_numbers_of_its_name(dystopie):
    assert same(dystopie, "kade --weapon", "Colt 45=3, tir", "Colt 45=3,shooting")
    assert same(dystopie, "nyx --weapon", "Lame=2, corps à corps", "Lame=2,melee")
    dystopie('edit nyx --weapon "Fusil cal. 12, scié=4"')
    assert "Fusil cal. 12, scié" in dystopie.text("sheet nyx")


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ('--talent "Boxing 2"', '"name=2" for the one, or "name 2=1"'),
        ('--gear "Candles (3)"', '"name=3" for the one, or "name 3=0"'),
        ('--hobby "Chess −1"', '"name=-1" for the one'),
        ('--gear "cape +1, mental=-1"', '"name=1" for the one'),
    ],
)
def test_what_could_be_read_two_ways_is_refused_with_both(hyde, typed, forms):
    assert forms in hyde.refused(f"edit ada {typed}").message
