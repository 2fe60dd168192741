import pytest


@pytest.mark.parametrize("weapon", ["Tir", "tir"])
def test_a_skill_and_a_weapon_of_one_name_are_dropped_apart(dystopie, weapon):
    dystopie(f"edit kade --weapon {weapon}=1")
    assert "--drop skill=…, --drop weapon=…" in dystopie.refused("edit kade --drop tir").message
    dystopie("edit kade --drop weapon=tir")
    sheet = dystopie.sheet("kade")
    assert (list(sheet["skills"]), list(sheet["weapons"])) == (["Tir", "Esquive"], ["Pistolet"])


def test_gear_and_a_trade_of_one_name_are_dropped_apart(hyde):
    hyde("edit mei --gear Éventail --trade Éventail --hobby Dames")
    assert "--drop gear=…, --drop trade=…" in hyde.refused("edit mei --drop even").message
    hyde("edit mei --drop trade=even --drop dames")
    sheet = hyde.sheet("mei")
    assert "Éventail" in sheet["gear"]
    assert not sheet["trade"]
    assert not sheet["hobbies"]


def test_a_name_may_hold_an_equals_sign(dystopie):
    dystopie('edit kade --implant "E=mc2" --implant Œil')
    dystopie('edit kade --drop "e=mc2"')
    assert dystopie.sheet("kade")["implants"] == ["Œil"]


def test_the_refusal_shows_nothing_of_a_hidden_sheet(dystopie):
    dystopie("add Spectre --npc --secret --skill Harpon=4 --weapon Harpon=2")
    message = dystopie.refused("edit spectre --drop Harpon").message
    assert "--drop weapon=…" in message
    assert "harpon" not in message.lower()
