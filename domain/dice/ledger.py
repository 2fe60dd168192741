"""The ledger: where a session's dice stand. Unlike the table, no correction rewinds it."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from greffe.domain.basics.stored import Stored
from greffe.domain.log.events import Event

Source = Literal["declared", "drawn", "mixed"]


class ChainAnchored(Event, frozen=True, tag="dice.anchored"):
    """The session's `chain`-th chain of links starts here.

    Chain 0 has a seed of its own and no word yet: a session opens with it, and so do renewed dice.
    """

    anchor: str
    chain: int = 0
    seeded: bool = False


class WordGiven(Event, frozen=True, tag="dice.word_given"):
    word: str
    by: str = ""


class Draw(Stored, frozen=True):
    index: int
    link: str


class DiceThrown(Event, frozen=True, tag="dice.thrown"):
    """An entry's dice.

    The first `declared` faces were read off physical dice. The first `carried` were kept from
    an amended entry. Any face beyond both comes from `draw`.
    """

    sides: tuple[int, ...]
    faces: tuple[int, ...]
    declared: int = 0
    carried: int = 0
    draw: Draw | None = None

    @property
    def given(self) -> int:
        """How many faces come before those of `draw`."""
        return max(self.declared, self.carried)

    @property
    def source(self) -> Source:
        if self.declared == 0:
            return "drawn"
        return "declared" if self.declared == len(self.faces) else "mixed"


class Ledger(Stored, frozen=True):
    anchor: str = ""
    chain: int = 0
    seeded: bool = False
    index: int = 0
    link: str = ""
    words: tuple[str, ...] = ()
    last_word_by: str = ""

    def after(self, events: Iterable[Event]) -> "Ledger":
        ledger = self
        for event in events:
            match event:
                case DiceThrown(draw=Draw(index, link)):
                    ledger = replace(ledger, index=index, link=link)
                case WordGiven(word, by):
                    ledger = replace(ledger, words=(*ledger.words, word), last_word_by=by)
                case ChainAnchored(anchor, 0, seeded):
                    ledger = Ledger(anchor, seeded=seeded, link=anchor)
                case ChainAnchored(anchor, chain):
                    ledger = replace(ledger, anchor=anchor, chain=chain, index=0, link=anchor)
        return ledger
