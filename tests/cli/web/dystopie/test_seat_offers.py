"""What a Dystopie player's phone puts forward."""

from support.screen import form_of, parsed, submit
from support.server import Server


def attack_is_open(seat):
    return parsed(seat.get().text).find(".//*[@data-part='turn']//*[@id='attack']") is not None


def test_the_attack_is_unfolded_on_ones_turn_only_while_an_adversary_stands(dystopie):
    dystopie.play("edit milicien --health 6\n fight kade nyx milicien --dice 10,2,1")
    with Server(dystopie.path) as server:
        kade, nyx = server.seat("kade"), server.seat("nyx")
        assert attack_is_open(kade)
        assert not attack_is_open(nyx)
        server.gm("wound milicien 6")
        assert not attack_is_open(kade)


def offered(seat):
    """The price of each thing, by its name."""
    rows = parsed(seat.get().text).iterfind(".//details[@class='fold resource']/summary/span")
    return {row[1].text: row[2].text for row in rows}


def use(seat, kind, answers=None):
    form = form_of(parsed(seat.get().text), f"dystopie.{kind}")
    assert submit(seat, form, answers).status_code == 200


def test_a_power_a_drug_and_a_wound_show_their_price_while_it_can_be_paid(dystopie):
    dystopie.play("""
        define power Lecture --kind psyconscience --cost 2
        define power Laser --kind cyber --cost 4
        define drug Flash --extra 1 --scenes 1 --addiction 2
        wound kade 1
    """)
    with Server(dystopie.path) as server:
        kade, nyx = server.seat("kade"), server.seat("nyx")
        assert offered(kade) == {
            "Superficial wound": "1 Corpus",
            "Lecture": "2 Spiritus",
            "Flash": "Dose 1 of 2",
        }
        for kind in ("shrug", "use", "dose"):
            use(kade, kind)
        assert offered(kade) == {"Flash": "Brings addiction"}

        assert offered(nyx) == {"Lecture": "2 points", "Flash": "Dose 1 of 2"}
        use(nyx, "use", {"points": "1 Spiritus + 1 Énergie"})
        sheet = server.gm("sheet nyx")
        assert (sheet["spiritus"], sheet["energie"]) == (2, 2)


def test_a_further_action_is_offered_on_ones_turn_once_the_first_is_spent(dystopie):
    dystopie.play("fight kade nyx milicien --dice 10,2,1")
    with Server(dystopie.path) as server:
        kade = server.seat("kade")
        assert offered(kade) == {}
        kade("attack kade milicien Agilité Tir")
        assert offered(kade) == {"One more action": "1 point"}
        use(kade, "surge")
        assert offered(kade) == {}
        assert attack_is_open(kade)
        assert not len(parsed(kade.get().text).find(".//*[@data-part='result']"))
