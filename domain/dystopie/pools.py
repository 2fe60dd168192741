"""Making up a pool of D10, and counting its successes."""

from collections.abc import Sequence
from enum import StrEnum

from greffe.domain.basics import limits
from greffe.domain.basics.notices import Noun, Refusal
from greffe.domain.basics.stored import Stored
from greffe.domain.campaign import scenes, sealed_sheets
from greffe.domain.character import CharacterId
from greffe.domain.dice.cup import Faces
from greffe.domain.dystopie.fights import SIDES
from greffe.domain.dystopie.notices import DystopieNoun, DystopieWhy
from greffe.domain.dystopie.points import MENTAL, PHYSICAL, Purpose, spend
from greffe.domain.dystopie.powers import PowerUsed, split_points, trigger
from greffe.domain.dystopie.sheet import NO_POINTS, Points
from greffe.domain.dystopie.state import (
    UNTRAINED_SKILL,
    WITHDRAWAL_DICE,
    DystopieCharacter,
    DystopieDecision,
    DystopieTable,
    defined,
    listed,
)
from greffe.domain.log.entry import Throw

EDGE_DICE = 1


class Origin(StrEnum):
    CHARACTERISTIC = "characteristic"
    EDGE = "edge"
    POINTS = "points"
    MANOEUVRE = "manoeuvre"
    POWER = "power"
    DRUG = "drug"
    WITHDRAWAL = "withdrawal"
    GM = "gm"


class Share(Stored, frozen=True):
    """Dice that something adds to a pool, or takes from it."""

    origin: Origin
    count: int
    name: str = ""


class Pool(Stored, frozen=True):
    """The characteristic's share comes first. A die at or under `threshold` is a success."""

    shares: tuple[Share, ...]
    threshold: int
    skill: str = ""

    @property
    def size(self) -> int:
        return max(sum(share.count for share in self.shares), 1)

    def successes(self, dice: Sequence[int]) -> int:
        return sum(face <= self.threshold for face in dice)


class PoolThrow(Throw, frozen=True, kw_only=True):
    """What a test, an attack and a defence have in common."""

    who: CharacterId
    characteristic: str
    skill: str = ""
    edge: bool = False
    extra: int = 0
    points: Points = NO_POINTS
    manoeuvre: str = ""
    label: str = ""

    def open_to(self, who: CharacterId, table: DystopieTable) -> bool:
        return self.who == who and not self.edge and not self.extra

    def throw_pool(
        self, decision: DystopieDecision, need: int = 0, power: str = ""
    ) -> tuple[Pool, Faces]:
        """Pay for the pool, whatever its result will be, and throw it."""
        decision.table.require_session()
        sealed_sheets.read_item(decision, self.who, self.characteristic, "physical", "mental")
        sealed_sheets.read_item(decision, self.who, self.skill, "skills")
        table = decision.table
        character = table.character(self.who)
        limits.check_range(DystopieNoun.EXTRA, self.extra, -limits.SCORE, field="extra")
        limits.check_text(self.label, optional=True, field="label")
        skills = character.sheet.skills
        threshold = (
            listed(character, skills, self.skill, "skill")
            if self.skill
            else UNTRAINED_SKILL.on(table)
        )
        price, points = NO_POINTS, self.points
        if power:
            used = defined(table.powers, power, "power")
            price, points = split_points(decision, self.who, used, points)
        pool = Pool(self._shares(table, character, points, power), threshold, self.skill)

        scenes.take_part(decision, self.who)
        if power:
            trigger(decision, PowerUsed(self.who, power), price)
        serving = PHYSICAL if self.characteristic in character.sheet.physical else MENTAL
        spend(decision, self.who, points, Purpose.DICE, serving)
        limits.check_range(Noun.DICE, pool.size, 1, limits.DICE)
        if self.dice is not None and len(self.dice) != pool.size:
            raise Refusal(
                DystopieWhy.POOL_SIZE, due=pool.size, given=len(self.dice), pool=pool, field="dice"
            )
        if pool.size < need:
            decision.warn(DystopieWhy.POOL_UNDER_NEED, size=pool.size, need=need)
        return pool, decision.throw([SIDES] * pool.size, self.dice)

    def _shares(
        self, table: DystopieTable, character: DystopieCharacter, points: Points, power: str
    ) -> tuple[Share, ...]:
        score = listed(
            character, character.sheet.characteristics, self.characteristic, "characteristic"
        )
        drugs = table.under(character)
        craved = [drug for drug in character.addictions if drug not in drugs]
        shares = [
            Share(Origin.CHARACTERISTIC, score, self.characteristic),
            Share(Origin.EDGE, EDGE_DICE * self.edge),
            *(
                Share(Origin.POINTS, amount, reserve.value)
                for reserve, amount in points.named.items()
            ),
            *(Share(Origin.DRUG, drug.extra, name) for name, drug in drugs.items()),
            *(Share(Origin.WITHDRAWAL, -WITHDRAWAL_DICE.on(table), name) for name in craved),
            Share(Origin.POWER, table.powers[power].extra if power else 0, power),
            Share(Origin.GM, self.extra),
        ]
        shares = [share for share in shares if share.count]
        if self.manoeuvre:
            extra = defined(table.manoeuvres, self.manoeuvre, "manoeuvre").extra
            shares.append(Share(Origin.MANOEUVRE, extra, self.manoeuvre))
        return tuple(shares)
