"""Random expressions, each built beside the icepool die that it should mean."""

import operator

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.free_dice import FreeRolled, RollFreely
from greffe.domain.deciding.decider import decide
from greffe.domain.dice import chances
from greffe.domain.dice.cup import RecordedCup, completed, keep_faces
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.dice.notation import looks_like_dice, parse
from support.playtest import Playtest

d = icepool.d
D66 = 10 * d(6) + d(6)
POOLS = st.sampled_from(
    [
        ("2d4", 2 @ d(4)),
        ("3d4dl", d(4).highest(3, 2)),
        ("3d4dh2", d(4).lowest(3, 1)),
        ("4d3d1", d(3).highest(4, 3)),
        ("2dF", 2 @ (d(3) - 2)),
        ("3dFkh", (d(3) - 2).highest(3, 1)),
        ("d66", D66),
        ("2d66kl", D66.lowest(2, 1)),
        ("d6!", d(6).explode(depth=11)),
        ("3", icepool.Die([3])),
        ("-2", icepool.Die([-2])),
    ]
)
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def joined(left, sign, right):
    return f"( {left[0]} {sign} {right[0]})", SIGNS[sign](left[1], right[1])


EXPRESSIONS = st.recursive(
    POOLS,
    lambda inner: st.builds(joined, inner, st.sampled_from(list(SIGNS)), inner),
    max_leaves=3,
).filter(lambda pair: "d" in pair[0])


def thrown(expression, key):
    sides, exploding = expression.sides, expression.exploding
    return completed(keep_faces(None, sides, None), sides, exploding, key)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(EXPRESSIONS, st.binary(max_size=4))
def test_odds_and_totals_agree_with_icepool(pair, key):
    expression, die = parse(pair[0]), pair[1]
    assert chances.totals(expression, ()) == {str(n): die.probability(n) for n in die.outcomes()}
    faces = thrown(expression, key).faces
    assert expression.total(faces) in die.outcomes()
    assert chances.totals(expression, faces) == {str(expression.total(faces)): 1}
    assert str(expression.total(faces)) in chances.totals(expression, faces[:1])


@settings(max_examples=50, derandomize=True)
@given(st.binary(max_size=4))
def test_exploding_dice_take_their_faces_in_order_from_one_stream(key):
    expression = parse("3d2!+d20+2d3!")
    dice = thrown(expression, key)
    assert dice.faces == proofs.faces(key, (), dice.sides)
    pairs = list(zip(dice.sides, dice.faces, strict=True))
    assert len(pairs) == 6 + pairs.count((2, 2)) + pairs.count((3, 3))


def test_explosions_stop_at_the_limit_on_dice():
    table = Playtest("hyde")
    assert table.foreseen(RollFreely("2d2!", dice=(2,) * 1000), FreeRolled).total == 2000
    assert table.refused(RollFreely("2d2!", dice=(2,) * 1001)) == "wrong_dice_count"


def test_an_exploding_roll_that_is_decided_again_keeps_its_dice():
    entry = Playtest("hyde").when(RollFreely("20d2!"))
    faces, _events = RecordedCup(entry).throw([2] * 20, None, range(20))
    assert len(faces) > 20
    assert faces == entry.find(DiceThrown).faces


def test_version_1_draws_a_d66_of_66_sides_and_knows_no_later_notation():
    table = Playtest("hyde")

    def events(command, version):
        return decide(table.game, table, table.ledger, table, command, version=version).events

    dice, roll = events(RollFreely("d66"), 1)
    assert (dice.sides, roll) == ((66,), FreeRolled("d66", dice.faces, dice.faces[0]))
    assert events(RollFreely("d66"), 2)[0].sides == (6, 6)
    for command in (RollFreely("d6!"), RollFreely("d6*2"), RollFreely("d6", dd=3)):
        with pytest.raises(Refusal):
            events(command, 1)


def test_dice_are_told_from_names():
    assert all(map(looks_like_dice, ["2d6+1", "D20", "d%", "4dF", "(2d6+3)*2", "1+d4", "d6!"]))
    assert not any(map(looks_like_dice, ["ada", "d", "dd", "12", "dfoe", "R2D2", "d4ve", ""]))
