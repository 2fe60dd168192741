def test_an_attack_shows_its_pool_and_its_damage(dystopie):
    text = dystopie.text("attack kade mil agi tir -w pist -C 1 1,2,9,9")
    assert "3 Agilité + 1 Corpus = 4 dice" in text
    assert "1 margin + 3 Pistolet − 1 armour = 3" in text


def test_a_wrong_count_of_dice_says_how_many_were_due_and_why(dystopie):
    message = dystopie.refused("kade agi tir -e -C 1 1,2").message
    assert "3 Agilité + 1 roleplay + 1 Corpus = 5 dice" in message


def test_status_shows_the_order_the_turn_the_actions_and_the_damage(dystopie):
    dystopie.play("fight kade milicien 9,1\n attack kade mil agi tir -w pist 1,2,9")
    text = dystopie.text("status")
    assert "Round 1 · Kade to play" in text
    assert "▶ 12 s-   Kade      Spiritus 2/2 · Corpus 4/4 · Damage 0/8" in text
    assert "   2 sC   Milicien  Damage 3" in text


def test_an_audit_gives_the_house_rules_of_its_day(dystopie):
    before = dystopie("kade vol 1,3")
    dystopie("rules untrained-skill 3")
    assert dystopie(f"audit {before['entry']}")["house_rules"]["untrained-skill"] == 1
