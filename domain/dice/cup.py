"""The dice cup: where a command's faces come from."""

from collections.abc import Collection, Sequence
from typing import Protocol

from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.dice import explosions
from greffe.domain.dice.ledger import ChainAnchored, DiceThrown, Draw, Ledger
from greffe.domain.log.entry import Entry
from greffe.domain.log.events import Event

Faces = tuple[int, ...]

# Physical ten-sided and percentile dice show their highest face as 0 or 00.
_ZERO_IS_HIGHEST = (10, 100)


class Chains(Protocol):
    def link(self, chain: int, index: int) -> str:
        """Link `index` of the session's `chain`-th chain. Link 0 is its anchor."""


class Cup(Protocol):
    """`earlier` holds the dice that were already thrown for this roll, if any."""

    earlier: DiceThrown | None

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> tuple[Faces, list[Event]]:
        """A face for each die, and the events that account for them. Those at the places
        `exploding` may bring more dice.
        """


def read_faces(sides: Sequence[int], declared: Faces) -> Faces:
    """Physical dice, checked against the dice that were due."""
    if len(declared) != len(sides):
        raise Refusal(Why.WRONG_DICE_COUNT, due=len(sides), given=len(declared), field="dice")
    for size, face in zip(sides, declared, strict=True):
        if not (0 if size in _ZERO_IS_HIGHEST else 1) <= face <= size:
            raise Refusal(Why.WRONG_FACE, face=face, sides=size, field="dice")
    return tuple(face or size for size, face in zip(sides, declared, strict=True))


def keep_faces(
    earlier: DiceThrown | None,
    sides: Sequence[int],
    declared: Faces | None,
    exploding: Collection[int] = (),
) -> DiceThrown:
    """The faces that need no drawing: those declared now, or else those of an amended throw."""
    known = declared or (earlier.faces if earlier else ())
    sides = explosions.due(sides, exploding, known)
    if declared is not None:
        if earlier and earlier.source != "declared" and len(declared) > earlier.declared:
            raise Refusal(Why.DRAWN_FACES_STAY, field="dice")
        return DiceThrown(sides, read_faces(sides, declared), declared=len(sides))
    if earlier is None:
        return DiceThrown(sides, ())
    carried = min(len(sides), len(earlier.faces))
    if sides[:carried] != earlier.sides[:carried]:
        raise Refusal(Why.OTHER_SIDES, field="expression")
    return DiceThrown(sides, earlier.faces[:carried], min(earlier.declared, carried), carried)


def completed(
    kept: DiceThrown,
    sides: Sequence[int],
    exploding: Collection[int],
    key: bytes,
    words: Sequence[str] = (),
) -> DiceThrown:
    """A throw with its missing faces drawn, in order, from the one stream that `key` gives."""
    due = kept.sides
    while True:
        # An explosion moves the later dice along the stream, so each pass settles one more.
        faces = kept.faces + proofs.faces(key, words, due[len(kept.faces) :])
        drawn_for, due = due, explosions.due(sides, exploding, faces)
        if due == drawn_for:
            return replace(kept, sides=due, faces=faces)


class ChainCup:
    """Draws what is not declared or carried over from the next link of the session's chain."""

    def __init__(
        self, ledger: Ledger, chains: Chains, earlier: DiceThrown | None, last_word: str = ""
    ) -> None:
        self._words = (*ledger.words, last_word) if last_word else ledger.words
        self._ledger = ledger
        self._chains = chains
        self.earlier = earlier

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> tuple[Faces, list[Event]]:
        kept = keep_faces(self.earlier, sides, declared, exploding)
        if len(kept.faces) == len(kept.sides):
            return kept.faces, [kept]
        ledger = self._ledger
        draw = Draw(ledger.index + 1, self._chains.link(ledger.chain, ledger.index + 1))
        if not proofs.follows(draw.link, ledger.link):
            raise Refusal(Why.BAD_PROOF)
        thrown = completed(kept, sides, exploding, bytes.fromhex(draw.link), self._words)
        events: list[Event] = [replace(thrown, draw=draw)]
        if draw.index == proofs.CHAIN_LENGTH:
            anchor = self._chains.link(ledger.chain + 1, 0)
            if not proofs.is_hex(anchor):
                raise Refusal(Why.BAD_PROOF)
            events.append(ChainAnchored(anchor, ledger.chain + 1, ledger.seeded))
        return thrown.faces, events


class RecordedCup:
    """Gives an entry that is decided again the very dice that it had."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self.earlier = entry.find(DiceThrown)

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> tuple[Faces, list[Event]]:
        thrown = self.earlier
        if thrown is None or thrown.sides != explosions.due(sides, exploding, thrown.faces):
            raise Refusal(Why.OTHER_DICE)
        return thrown.faces, [thrown, *self._entry.all(ChainAnchored)]


class ImaginaryCup:
    """Never draws: a die that `earlier` does not supply shows 1, and counts as unknown."""

    def __init__(self, earlier: DiceThrown | None) -> None:
        self.earlier = earlier

    def throw(
        self, sides: Sequence[int], declared: Faces | None, exploding: Collection[int] = ()
    ) -> tuple[Faces, list[Event]]:
        kept = keep_faces(self.earlier, sides, None, exploding)
        return kept.faces + (1,) * (len(kept.sides) - len(kept.faces)), [kept]
