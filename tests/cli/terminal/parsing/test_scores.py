"""A name and its score, as a sheet on paper has them."""

import pytest

FORMS = ["{} : 3", "{}: 3", "{}:3", "{}\u00a0: +3", "{} = 3", "{} +3", "{}+3", "{} + 3", "{} (+3)"]


def same(gm, edit, typed, plain):
    command = gm(["edit", *edit.split(), typed])["command"]
    return gm.play("undo")(["edit", *edit.split(), plain])["command"] == command


@pytest.mark.parametrize("option", ["--talent", "--hobby", "--gear"])
def test_hyde_reads_a_score_that_is_set_apart(hyde, option):
    for form in FORMS:
        assert same(hyde, f"ada {option}", form.format("Boxing"), "Boxing=3"), form
        hyde("undo")


@pytest.mark.parametrize("option", ["--physical", "--mental", "--skill", "--weapon"])
def test_dystopie_also_reads_a_bare_number_since_a_score_is_due(dystopie, option):
    for form in [*FORMS, "{} 3", "{} (3)", "{} - 3", "{} – 3"]:
        assert same(dystopie, f"kade {option}", form.format("Sang-froid"), "Sang-froid=3"), form
        dystopie("undo")


@pytest.mark.parametrize(
    ("option", "typed", "plain"),
    [
        ("--talent", "Boxing −2", "Boxing=-2"),
        ("--talent", "Almanac 1888", "Almanac 1888=1"),
        ("--gear", "AK-47", "AK-47=0"),
        ("--gear", "cape +1, mental : -1", "cape=1,mental=-1"),
        ("--gear", "cape : 1, mental=-1", "cape=1,mental=-1"),
        ("--gear", "cape, mental=-1", "cape=0,mental=-1"),
        ("--gear", "cape, red, physical -1", "cape, red=0,physique=-1"),
        ("--gear", "hat, coat +1", "hat, coat=1"),
    ],
)
def test_signs_effects_and_numbers_in_a_name(hyde, option, typed, plain):
    assert same(hyde, f"ada {option}", typed, plain)


def test_a_weapon_keeps_its_kind_and_the_numbers_of_its_name(dystopie):
    assert same(dystopie, "kade --weapon", "Colt 45 : 3, tir", "Colt 45=3,shooting")
    assert same(dystopie, "nyx --weapon", "Lame 2, melee", "Lame=2,melee")
    dystopie('edit nyx --weapon "Fusil cal. 12, scié=4"')
    assert "Fusil cal. 12, scié" in dystopie.text("sheet nyx")


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ('--talent "Boxing 2"', '"name=2" for the one, or "name 2=1"'),
        ('--gear "Candles (3)"', '"name=3" for the one, or "name 3=0"'),
        ('--hobby "Chess - 1"', '"name=1" or "name=-1"'),
        ('--gear "cape=1, mental - 1"', '"name=1" or "name=-1"'),
    ],
)
def test_what_could_be_read_two_ways_is_refused_with_both(hyde, typed, forms):
    assert forms in hyde.refused(f"edit ada {typed}").message
