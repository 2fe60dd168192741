"""What a Dystopie player's phone puts forward."""

from support.screen import parsed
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
