from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice.notation import parse
from greffe.projections.wording.refusals import word


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D6+2", (3, 4), 9),
        ("2d6 − 1", (3, 4), 6),
        ("d%", (100,), 100),
        ("3d6kh2", (2, 5, 6), 11),
        ("3d6k2", (4, 4, 4), 8),
        ("3d6kl2", (2, 5, 6), 7),
        ("2d20kh", (3, 17), 17),
        ("1d8-2d4+1", (8, 1, 2), 6),
        ("5d10<=7", (1, 7, 8, 9, 10), 2),
        ("5d10 ≥ 8", (1, 7, 8, 9, 10), 3),
    ],
)
def test_what_each_spelling_totals(text, faces, total):
    assert parse(text).total(faces) == total


@pytest.mark.parametrize(
    ("text", "reason", "advice"),
    [
        ("5d10>8", Why.STRICT_COMPARISON, "5d10>=9"),
        ("5d10<3", Why.STRICT_COMPARISON, "5d10<=2"),
        ("4d6!kh3", Why.UNSUPPORTED_NOTATION, "4d6kh3"),
        ("2d6r1", Why.UNSUPPORTED_NOTATION, "roll again"),
        ("2d6+1>=7", Why.COUNT_IN_SUM, "one pool"),
        ("2d6 feu", Why.BAD_NOTATION, "2d6+1"),
        ("1 2d6", Why.BAD_NOTATION, "2d6+1"),
        ("1001d6", Why.OUT_OF_RANGE, "1000"),
        ("600d6+600d6", Why.OUT_OF_RANGE, "1000"),
        ("d1000001", Why.OUT_OF_RANGE, "1000000"),
        ("2d6k3", Why.OUT_OF_RANGE, "kept"),
    ],
)
def test_what_rollers_disagree_on_is_refused_with_the_spelling_to_use(text, reason, advice):
    with pytest.raises(Refusal) as caught:
        parse(text)
    assert caught.value.reason is reason
    assert advice in word(caught.value)


PIECES = st.sampled_from([*"d%+-<>= 0126!r*()f", "k", "kh", "kl", "d6", "99999", "<=", "٣", "²"])


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=8).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_reads_the_same_once_recorded(text):
    with suppress(Refusal):
        expression = parse(text)
        assert parse(expression.text) == expression
        assert 1 <= len(expression.sides) <= 1000
        assert isinstance(expression.total(expression.sides), int)
