"""Cards: a character's sheet and state, in the one shape that every display shares."""

from msgspec import Struct

from greffe.projections.text.lines import dotted, pips


class Meter(Struct, frozen=True):
    """Something that play moves. `key` is the same in every language."""

    key: str
    label: str
    value: int
    top: int | None
    drawn: bool = False

    @property
    def figure(self) -> str:
        return f"{self.value}/{self.top}" if self.top else str(self.value)

    def __str__(self) -> str:
        drawing = f" {pips(self.value, self.top)}" if self.drawn and self.top else ""
        return f"{self.label} {self.figure}{drawing}"


class Card(Struct, frozen=True):
    """`states` come and go with play; `facts` are on the sheet; `caption` names the meters.

    `topics` has each state that can turn into another, under a key that both share.
    """

    name: str
    role: str
    meters: tuple[Meter, ...]
    states: tuple[str, ...]
    facts: tuple[tuple[str, str], ...]
    alarm: bool = False
    caption: str = ""
    topics: tuple[tuple[str, str], ...] = ()
    portrait: str = ""

    @property
    def standing(self) -> str:
        """The meters and states on one line."""
        return dotted(*self.meters, *self.states)
