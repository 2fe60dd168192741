"""Free rolls, which no game's rules read: public, or sealed until revealed."""

from typing import TYPE_CHECKING, ClassVar

import msgspec

from greffe.domain.basics.limits import SIDES, check_range, check_text
from greffe.domain.basics.notices import Notice, Noun, Refusal, Why, blaming
from greffe.domain.basics.stored import Stored
from greffe.domain.campaign.seals import Seal, Sealed
from greffe.domain.character import CharacterId
from greffe.domain.decision import AnyDecision
from greffe.domain.dice import explosions, notation
from greffe.domain.dice.cup import Faces, read_faces
from greffe.domain.dice.expressions import DieKind, Expression
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Throw
from greffe.domain.log.events import Event, Roll
from greffe.domain.table import AnyTable

if TYPE_CHECKING:
    from fractions import Fraction

FAILURE, SUCCESS = "failure", "success"


class FreeRolled(Roll, frozen=True, tag="dice.rolled"):
    """Unless it is read as `tens_and_units`, a `d66` is one die of 66 sides."""

    expression: str
    dice: Faces
    total: int
    label: str = ""
    dd: int | None = None
    tens_and_units: bool = False

    @classmethod
    def of(cls, expression: Expression, dice: Faces, label: str, dd: int | None) -> "FreeRolled":
        paired = expression.has(DieKind.TENS_AND_UNITS)
        return cls(expression.text, dice, expression.total(dice), label, dd, paired)

    @property
    def parsed(self) -> Expression:
        return notation.parse(self.expression, tens_and_units=self.tens_and_units)

    @property
    def outcome(self) -> str | None:
        return None if self.dd is None else _outcome(self.total, self.dd)

    def odds(self, known: int) -> "dict[str, Fraction]":
        from fractions import Fraction

        from greffe.domain.dice import chances

        totals = chances.totals(self.parsed, self.dice[:known])
        if self.dd is None:
            return totals
        odds = dict.fromkeys((FAILURE, SUCCESS), Fraction())
        for total, chance in totals.items():
            odds[_outcome(int(total), self.dd)] += chance
        return odds


class SecretRoll(Stored, frozen=True):
    """What the seal of a secret roll covers, as JSON. The first `declared` dice were physical."""

    expression: str
    dice: Faces
    declared: int = 0
    label: str = ""
    dd: int | None = None
    tens_and_units: bool = False

    @classmethod
    def read(cls, secret: str) -> "SecretRoll":
        try:
            return msgspec.json.decode(secret, type=cls)
        except msgspec.DecodeError:
            raise Refusal(Why.BAD_PROOF) from None

    def written(self) -> str:
        return msgspec.json.encode(self).decode()

    def thrown(self) -> DiceThrown:
        expression = self._parsed()
        sides = explosions.due(expression.sides, expression.exploding, self.dice)
        return DiceThrown(sides, read_faces(sides, self.dice), self.declared)

    def result(self) -> FreeRolled:
        check_terms(self.label, self.dd)
        return FreeRolled.of(self._parsed(), self.thrown().faces, self.label, self.dd)

    def _parsed(self) -> Expression:
        return notation.parse(self.expression, tens_and_units=self.tens_and_units)


class RollShown(Event, frozen=True, tag="dice.shown"):
    """The secret roll of `entry`, made public."""

    entry: int
    roll: FreeRolled


class RollSealed(Sealed, frozen=True, tag="dice.sealed"):
    def open(self, decision: AnyDecision, entry: int, secret: str) -> None:
        decision.record(RollShown(entry, SecretRoll.read(secret).result()))


class RollFreely(Throw, frozen=True, tag="dice"):
    expression: str
    label: str = ""
    dd: int | None = None

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        return True

    def decide(self, decision: AnyDecision) -> None:
        is_first = decision.version < 2
        with blaming("expression"):
            expression = notation.parse(self.expression, tens_and_units=False)
        if is_first and (self.dd is not None or not notation.is_of_first_version(expression.text)):
            raise Refusal(Why.NEWER_COMMAND, version=decision.version)
        check_terms(self.label, self.dd)
        decision.table.require_session()
        if not is_first:
            expression = reading(self.expression, self.dice, decision.earlier_dice)
        dice = decision.throw(expression.sides, self.dice, expression.exploding)
        decision.record(FreeRolled.of(expression, dice, self.label, self.dd))
        decision.warnings += warnings(expression)


class SealRoll(Seal, frozen=True, tag="dice.seal"):
    is_roll: ClassVar[bool] = True

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        decision.record(RollSealed(self.checked_seal()))


@blaming("expression")
def reading(typed: str, declared: Faces | None, earlier: DiceThrown | None = None) -> Expression:
    """A `d66` is tens and units, unless it is given one face, or keeps the one that it had."""
    whole = notation.parse(typed, tens_and_units=False)
    if declared is not None:
        is_whole = len(declared) == len(explosions.due(whole.sides, whole.exploding, declared))
    else:
        is_whole = earlier is not None and 66 in earlier.sides
    return whole if is_whole else notation.parse(typed)


def check_terms(label: str, dd: int | None) -> None:
    check_text(label, optional=True, field="label")
    check_range(Noun.NUMBER, dd or 0, -SIDES, SIDES, field="dd")


def warnings(expression: Expression) -> list[Notice]:
    if not expression.counts_in_vain:
        return []
    return [Notice(Why.COUNTS_IN_VAIN, expression=expression.text)]


def _outcome(total: int, dd: int) -> str:
    return SUCCESS if total >= dd else FAILURE
