import pytest


@pytest.fixture
def fight(dystopie):
    """Kade, then the militiaman."""
    return dystopie.play("fight kade milicien 9,1")


def test_ties_go_to_velocity_then_to_whoever_was_named_first(dystopie):
    dystopie("add Jumeau --npc --velocity 1")
    order = dystopie("fight jumeau milicien kade 7,7,5")["order"]
    assert order == ["Kade", "Jumeau", "Milicien"]


def test_a_latecomer_slots_in_without_taking_the_turn(fight):
    result = fight("fight drone --dice 0")
    assert (result["order"], result["turn"]) == (["Drone", "Kade", "Milicien"], "Kade")
    assert [(r["turn"], r["round"]) for r in (fight("next"), fight("next"))] == [
        ("Milicien", 1),
        ("Drone", 2),
    ]


@pytest.mark.parametrize(("margin", "damage"), [("excess", 5), ("all", 6)])
def test_a_hit_deals_margin_and_weapon_and_manoeuvre_less_armour(fight, margin, damage):
    fight.play(f"rules margin {margin}\n define manoeuvre Visé --kind tir --extra -1 --damage 2")
    assert fight("attack kade mil agi tir -w pist -m vise 1,2")["roll"]["damage"] == damage
    assert fight.sheet("mil")["damage"] == damage


def test_an_attack_shows_its_pool_and_its_damage(fight):
    text = fight.text("attack kade mil agi tir -w pist -C 1 1,2,9,9")
    assert "3 Agilité + 1 Corpus = 4 dice" in text
    assert "1 margin + 3 Pistolet − 1 armour = 3" in text


def test_a_hit_for_nothing_leaves_no_wound(fight):
    assert fight("attack kade mil agi tir 1,9,9")["roll"]["outcome"] == "success"
    assert fight.sheet("mil")["wounds"] == []


def test_a_defence_meets_only_the_next_attack_of_the_round(fight):
    fight("defend kade agi esq 1,2,9")
    assert [fight("attack mil kade force")["roll"]["need"] for _attack in range(2)] == [3, 1]
    fight.play("defend kade agi esq 1,2,9\n next\n next")
    assert fight("attack mil kade force")["roll"]["need"] == 1


def test_going_over_or_out_of_turn_is_recorded_with_a_warning(fight):
    assert fight.warnings("act kade complex tire") == []
    assert fight.warnings("act kade complex encore") == ["no_complex_action"]
    fight("surge kade -C 1")
    assert fight.warnings("act kade complex enfin") == []
    assert fight.warnings("act mil complex frappe") == ["out_of_turn"]
    assert fight.warnings("act mil simple recule") == []
    assert fight.warnings("defend mil force") == ["no_simple_action"]


def test_status_shows_the_order_the_turn_the_actions_and_the_damage(fight):
    fight("attack kade mil agi tir -w pist 1,2,9")
    assert fight("status")["actions"]["Kade"] == {"simple": 1, "complex": 0}
    text = fight.text("status")
    assert "Round 1 · Kade to play" in text
    assert "▶ 12 s-   Kade      Spiritus 2/2 · Corpus 4/4 · Damage 0/8" in text
    assert "   2 sC   Milicien  Damage 3" in text


def test_leaving_the_scene_leaves_the_fight_and_a_new_scene_ends_it(fight):
    assert fight("leave kade")["turn"] == "Milicien"
    assert fight("scene ailleurs")["order"] == []
    assert fight.refused("next").code == "no_fight"


def test_a_shrug_ignores_the_latest_superficial_wound_which_stays_listed(dystopie):
    dystopie.play("wound kade 1\n wound kade 2\n wound kade 3\n shrug kade -C 1")
    assert [wound["ignored"] for wound in dystopie.sheet("kade")["wounds"]] == [False, True, False]
    dystopie("heal kade 2")
    assert dystopie.sheet("kade")["damage"] == 2
    assert dystopie.refused("shrug kade -S 1").code == "wrong_reserve"
    assert dystopie.warnings("wound kade 6") == ["health_reached"]
    dystopie("heal kade")
    assert dystopie.sheet("kade")["wounds"] == []
