"""Reading dice notation, as `docs/dice.md` gives it.

Whatever dice rollers read in different ways is refused rather than guessed.
"""

import re
from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.dice.expressions import DieKind, Expression, Handful, Operation, Term

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "≤": "<=", "≥": ">="})
_POOL = r"([0-9]*)d([0-9]+|%|f)(!?)(?:(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*))?"
_FIRST_TERM = r"(?:[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]*)?|[0-9]+)"

# Few enough that their explosions all but never meet the limit on dice.
_MOST_DICE_IF_EXPLODING = 100
# Any reader of JSON holds a whole number of this size exactly.
_LARGEST_TOTAL = 10**15


def looks_like_dice(word: str) -> bool:
    """Whether a word is meant as dice, or as their beginning. `parse` may yet refuse it."""
    start = r"[-+(]*(?:[0-9]+[-+*][-+(]*)*[0-9]*d(?:[0-9]|%|f(?![a-z])|f(?=[kd][hl0-9]))"
    text = _plain(word[: limits.NAME_LENGTH])
    return re.fullmatch(rf"{start}[-+*()<>=!%0-9dfhklrx]*", text) is not None


def parse(typed: str, *, tens_and_units: bool = True) -> Expression:
    """Without `tens_and_units`, a `d66` is one die of 66 sides."""
    limits.check_name(typed)
    text = _plain(typed)
    found = re.fullmatch(r"([^<>=]+)([<>]=?)([0-9]+)", text)
    expression = _Reader(found[1] if found else text, tens_and_units).read()
    return _count(expression, found[2], int(found[3])) if found else expression


def is_of_first_version(text: str) -> bool:
    """Whether version 1 of the rules knew all that an expression is made of."""
    terms = rf"[-+]?{_FIRST_TERM}(?:[-+]{_FIRST_TERM})*(?:[<>]=[0-9]+)?"
    return re.fullmatch(terms, text) is not None


def with_pools_as(expression: Expression, texts: Sequence[str]) -> str:
    """An expression's text, with one of these in place of each pool."""
    left = iter(texts)
    return re.sub(_POOL, lambda _pool: next(left), expression.text)


def _plain(typed: str) -> str:
    text = re.sub(r"\s*([-+*<>=]+)\s*", r"\1", typed.translate(_PLAIN).strip().lower())
    return re.sub(r"(?<=\()\s+|\s+(?=\))", "", text)


def _count(dice: Expression, comparison: str, edge: int) -> Expression:
    if "=" not in comparison:
        start, beyond = f"{dice.text}{comparison}=", edge + (1 if comparison == ">" else -1)
        raise Refusal(Why.STRICT_COMPARISON, including=f"{start}{edge}", beyond=f"{start}{beyond}")
    if not re.fullmatch(_POOL, dice.text):
        raise Refusal(Why.COUNT_IN_SUM)
    if dice.exploding:
        raise Refusal(Why.UNSUPPORTED_NOTATION)
    limits.check_range(Noun.NUMBER, edge, 0, limits.SIDES)
    hits = range(-1, edge + 1) if comparison == "<=" else range(edge, limits.SIDES + 1)
    return replace(dice, text=f"{dice.text}{comparison}{edge}", hits=hits)


class _Reader:
    """A sum of products of factors. A factor has one sign at most."""

    def __init__(self, text: str, tens_and_units: bool) -> None:
        self._text = text
        self._tens_and_units = tens_and_units
        self._tokens = deque(found[0] for found in re.finditer(rf"(?s){_POOL}|[0-9]+|.", text))
        self._pools: list[Handful] = []

    def read(self) -> Expression:
        root = self._sum()
        if self._tokens or not self._pools:
            raise self._unreadable()
        expression = Expression(self._text, root, tuple(self._pools))
        most = _MOST_DICE_IF_EXPLODING if expression.has(DieKind.EXPLODING) else limits.DICE
        limits.check_range(Noun.DICE, sum(p.count * p.width for p in self._pools), 1, most)
        highest = [
            pool.possible[-1] * (limits.DICE if pool.kind is DieKind.EXPLODING else pool.count)
            for pool in self._pools
        ]
        largest = expression.fold(highest, int, lambda sign, a, b: a * b if sign == "*" else a + b)
        limits.check_range(Noun.NUMBER, largest, 0, _LARGEST_TOTAL)
        return expression

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = Operation(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while self._take("*"):
            term = Operation("*", term, self._factor())
        return term

    def _factor(self) -> Term:
        sign = self._take("+", "-")
        token = self._tokens.popleft() if self._tokens else ""
        term: Term
        if found := re.fullmatch(_POOL, token):
            self._pools.append(term := self._pool(*found.groups("")))
        elif re.fullmatch("[0-9]+", token):
            limits.check_range(Noun.NUMBER, term := int(token), 0, limits.SIDES)
        elif token == "(":
            term = self._sum()
            if not self._take(")"):
                raise self._unreadable()
        else:
            raise self._unreadable()
        return Operation("-", 0, term) if sign == "-" else term

    def _pool(self, dice: str, die: str, explodes: str, mode: str, number: str) -> Handful:
        count, chosen = int(dice or 1), int(number or 1)
        sides, kind = self._die(die)
        limits.check_range(Noun.DICE, count, 1, limits.DICE)
        limits.check_range(Noun.SIDES, sides, 2 if explodes else 1, limits.SIDES)
        if explodes and (mode or kind is not DieKind.PLAIN):
            raise Refusal(Why.UNSUPPORTED_NOTATION)
        keep = count - chosen if mode.startswith("d") else chosen if mode else count
        limits.check_range(Noun.KEPT, keep, 1, count)
        return Handful(
            count, sides, keep, mode in ("kl", "dh"), DieKind.EXPLODING if explodes else kind
        )

    def _die(self, die: str) -> tuple[int, DieKind]:
        if die == "f":
            return 3, DieKind.FUDGE
        if die == "66" and self._tens_and_units:
            return 6, DieKind.TENS_AND_UNITS
        return 100 if die == "%" else int(die), DieKind.PLAIN

    def _take(self, *wanted: str) -> str:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in wanted else ""

    def _unreadable(self) -> Refusal:
        known_elsewhere = re.search(r"d(?:[0-9]+|%)(?:[rxeb=]|min|max|![^-+*) ]|k\w*!)", self._text)
        return Refusal(Why.UNSUPPORTED_NOTATION if known_elsewhere else Why.BAD_NOTATION)
