"""Free rolls, which no game's rules read: public, or sealed until revealed."""

from typing import TYPE_CHECKING, ClassVar

import msgspec

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.basics.stored import Stored
from greffe.domain.campaign.seals import Seal, Sealed
from greffe.domain.decision import AnyDecision
from greffe.domain.dice import notation
from greffe.domain.dice.cup import Faces, read_faces
from greffe.domain.log.entry import Throw
from greffe.domain.log.events import Event, Roll
from greffe.domain.table import AnyTable, CharacterId

if TYPE_CHECKING:
    from fractions import Fraction


class FreeRolled(Roll, frozen=True, tag="dice.rolled"):
    expression: str
    dice: Faces
    total: int
    label: str = ""

    def odds(self, known: int) -> "dict[str, Fraction]":
        from greffe.domain.dice import chances

        return chances.totals(notation.parse(self.expression), self.dice[:known])


class SecretRoll(Stored, frozen=True):
    """What the seal of a secret roll covers, as JSON. The first `declared` dice were physical."""

    expression: str
    dice: Faces
    declared: int = 0
    label: str = ""

    @classmethod
    def read(cls, secret: str) -> "SecretRoll":
        try:
            return msgspec.json.decode(secret, type=cls)
        except msgspec.DecodeError:
            raise Refusal(Why.BAD_PROOF) from None

    def written(self) -> str:
        return msgspec.json.encode(self).decode()

    def result(self) -> FreeRolled:
        expression = notation.parse(self.expression)
        check_text(self.label, optional=True)
        dice = read_faces(expression.sides, self.dice)
        return FreeRolled(expression.text, dice, expression.total(dice), self.label)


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

    def open_to(self, who: CharacterId, table: AnyTable) -> bool:
        return True

    def decide(self, decision: AnyDecision) -> None:
        expression = notation.parse(self.expression)
        check_text(self.label, optional=True)
        decision.table.require_session()
        dice = decision.throw(expression.sides, self.dice)
        decision.record(FreeRolled(expression.text, dice, expression.total(dice), self.label))


class SealRoll(Seal, frozen=True, tag="dice.seal"):
    is_roll: ClassVar[bool] = True

    def decide(self, decision: AnyDecision) -> None:
        decision.table.require_session()
        decision.record(RollSealed(self.checked_seal()))
