import pytest


def test_gear_powers_and_kinds_of_weapon_come_and_go(dystopie):
    dystopie("define power Onde --kind psyconscience --cost 2 --damage 3")
    dystopie("add Iris --gear Corde --power onde --weapon Griffes=2,melee")
    dystopie("edit iris --weapon griffes=3 --weapon Arc=1,tir")
    keys = ("gear", "powers", "weapons", "weapon_kinds")
    assert [dystopie.sheet("iris")[key] for key in keys] == [
        ["Corde"],
        ["Onde"],
        {"Griffes": 3, "Arc": 1},
        {"Griffes": "melee", "Arc": "shooting"},
    ]
    dystopie("edit iris --drop corde --drop onde --drop griffes --drop arc")
    assert not any(dystopie.sheet("iris")[key] for key in keys)


@pytest.mark.parametrize("typed", ["éveillée", "Eveillé", "eveillee", "awakened", "ev"])
def test_a_nature_is_read_in_any_gender_or_language(dystopie, typed):
    dystopie(f"add Iris --nature {typed}")
    assert dystopie.sheet("iris")["nature"] == "eveille"
