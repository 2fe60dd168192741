"""`dice`: a free roll, whatever the game."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from greffe.cli.errors import UsageError, two_meanings
from greffe.cli.terminal.parsing.parameters import Dice, Label, Who, argument, faces, flag, option
from greffe.cli.terminal.parsing.texts import Order
from greffe.cli.terminal.parsing.verb import Verbs
from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.calls import Decline
from greffe.domain.campaign.free_dice import RollFreely, reading
from greffe.domain.dice import notation
from greffe.domain.dice.cup import Faces
from greffe.domain.dice.expressions import DieKind, Expression
from greffe.projections.text.language import N_, _, as_typed
from greffe.replays.actions.seals import RollSecretly
from greffe.replays.application.scope import Scope

verbs = Verbs()

_FUDGE_FACES = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}
_PERCENTILE = 100
_SIGNS = {"plus": "+", "moins": "-", "minus": "-", "x": "*"}


@verbs.recording(
    "dice",
    N_("Make a free roll, in the open or under seal."),
    N_('dice 3d6kh2+1 --for "the weather"'),
)
def dice(
    scope: Scope,
    expression: Annotated[
        list[str],
        argument("EXPR", N_('Such as 2d6+1, d%, 4d6kh3, 3d6! or "5d10<=7". A label may follow.')),
    ],
    secret: Annotated[bool, flag("--secret", N_("Leave only a seal on the table."))] = False,
    dice: Dice = None,
    label: Label = "",
    dd: Annotated[int | None, option("--dd", "N", N_("The total to reach."))] = None,
    gm: Annotated[bool, flag("--gm", N_("Show a secret roll's result."))] = False,
) -> Order:
    text, rest = _split(expression)
    if rest:
        _refuse_doubt(text, rest)
        if label:
            raise UsageError(_("The label is given twice: after the dice, and with --for."))
        label = re.sub(r"^#(?![0-9]) ?", "", " ".join(rest))  # As chat rollers set it apart.
    declared = None if dice is None else _physical(text, dice)
    if secret:
        return RollSecretly(text, declared, label, shown=gm, dd=dd)
    return RollFreely(text, label, dd, dice=declared)


def _split(words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The longest expression that the words start with, and the words that are left."""
    starts = list(accumulate(words[: limits.NAME_LENGTH], "{} {}".format))
    for count in range(len(starts), 1, -1):
        try:
            notation.parse(starts[count - 1], tens_and_units=False)
        except Refusal as refusal:
            if refusal.reason not in (Why.BAD_NOTATION, Why.TOO_LONG):
                raise
        else:
            return starts[count - 1], words[count:]
    notation.parse(words[0], tens_and_units=False)
    return words[0], words[1:]


def _refuse_doubt(text: str, label: Sequence[str]) -> None:
    """A label must not swallow what was meant to change the roll."""
    verb = verbs["dice"].shown
    as_label = f'{verb} {text} {as_typed("--for")} "{label[0]}…"'
    if meant := _longer_roll(text, label):
        raise two_meanings(f"{verb} {meant}", as_label)
    if label[0].startswith(tuple("-−+*×/<>≤≥=)")):
        raise Refusal(Why.BAD_NOTATION)


def _longer_roll(text: str, label: Sequence[str]) -> str | None:
    """The roll that `2d6 3`, `2d6 plus 3`, `2d6 kh1` or `2d6 x10` may stand for."""
    word = label[0]
    if label[1:] and fold(word) in _SIGNS and _is_term(label[1]):
        return f"{text}{_SIGNS[fold(word)]}{label[1]}"
    if _is_term(word):
        return f"{text}+{word}"
    if re.fullmatch(r"(?i)!|(k[hl]?|d[hl])[0-9]*", word):
        return text + word
    return f"{text}*{word[1:]}" if re.fullmatch(r"(?i)x[0-9]+", word) else None


def _is_term(word: str) -> bool:
    return word.isdecimal() or (notation.looks_like_dice(word) and word[0] not in "+-")


def _physical(text: str, typed: str) -> Faces | None:
    expression = notation.parse(text, tens_and_units=False)
    if all(pool.kind is DieKind.FUDGE for pool in expression.pools):
        marks = re.split(r"[\s,;]+", typed.replace("−", "-").strip(" ,;"))
        if set(marks) == {"1"}:
            raise two_meanings(*(as_typed(f"--dice {','.join(s * len(marks))}") for s in "+-"))
        if set(marks) <= _FUDGE_FACES.keys():
            return tuple(_FUDGE_FACES[mark] for mark in marks)
    given = faces(typed) or ()
    return _percentiles(reading(text, given), given)


def _percentiles(expression: Expression, given: Faces) -> Faces:
    """Where each D100 was thrown as two dice, its one face."""
    sides = expression.sides
    if expression.exploding or len(given) != len(sides) + sides.count(_PERCENTILE):
        return given
    left = iter(given)
    return tuple(
        _percentile(next(left), next(left)) if size == _PERCENTILE else next(left) for size in sides
    )


def _percentile(tens: int, units: int) -> int:
    digit = tens if tens % 10 else tens // 10
    if digit > 9 or units > 9:
        raise UsageError(_("Percentile dice are the tens, 00 to 90, then the units, 0 to 9: 70,3."))
    return 10 * digit + units or _PERCENTILE


@verbs.recording("decline", N_("Close a call without making its test."), "decline ada")
def decline(scope: Scope, who: Who) -> Order:
    return Decline(scope.who(who))
