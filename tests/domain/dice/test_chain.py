import shutil

from greffe.domain.basics import proofs
from greffe.domain.campaign.free_dice import RollFreely
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown
from support.gm import Gm
from support.playtest import Playtest


def test_the_entry_that_uses_the_last_link_publishes_the_next_anchor():
    table = Playtest("hyde")
    entries = [table.when(RollFreely("d6")) for _draw in range(proofs.CHAIN_LENGTH + 1)]
    assert [n for n, entry in enumerate(entries, 1) if entry.find(ChainAnchored)] == [1024]
    draw = entries[-1].find(DiceThrown).draw
    assert draw.index == 1
    assert proofs.follows(draw.link, entries[-2].find(ChainAnchored).anchor)


def test_only_draws_take_a_link_and_each_takes_the_next(hyde):
    hyde.play("ada m\n theo p 3,3\n dice d6 --secret\n joker theo\n mei s\n undo\n mei s")
    hyde.refused("ada m --vs ada")
    hyde("amend mei s --adv")
    proofs_given = [hyde(f"audit {entry}")["proof"] for entry in (3, 4, 6, 7, 9, 10)]
    assert [proof and proof["index"] for proof in proofs_given] == [1, None, 2, 3, 4, 5]


def test_the_coming_faces_are_the_same_whatever_the_roll_is_called(hyde):
    shutil.copy(hyde.path, "copy.bak")
    faces = hyde("dice 20d6 --for une")["roll"]["dice"]
    assert Gm("copy.bak").play("note x")("dice 20d6 --for autre")["roll"]["dice"] == faces


def test_a_word_changes_every_later_draw(hyde):
    shutil.copy(hyde.path, "copy.bak")
    assert Gm("copy.bak").play("word brume")("dice 20d6")["roll"] != hyde("dice 20d6")["roll"]


def test_a_seed_repeats_the_dice_and_every_audit_says_so(hyde):
    rolls = []
    for _session in range(2):
        rolls.append(hyde.play("session end\n session start --seed sésame")("dice 20d6"))
    assert rolls[0]["roll"] == rolls[1]["roll"]
    assert "chosen seed" in hyde.text(f"audit {hyde('ada m 3,3')['entry']}")
    assert "sésame" not in hyde.players_log().path.read_text()
