"""Withheld lines: what a players' log gives of an entry in place of its words."""

from functools import cache
from typing import Any

import msgspec

from greffe.domain.basics.stored import Stored
from greffe.domain.log.entry import Command, Entry, Permanence, Withheld
from greffe.domain.log.events import Voided


class WithheldLine(Stored, frozen=True, kw_only=True):
    """`withheld` is the hash of the true line."""

    entry: int
    session: int
    kind: str
    amends: int | None = None
    back_to: int | None = None
    withheld: str

    @classmethod
    def of(cls, entry: Entry, fingerprint: str) -> "WithheldLine":
        return cls(
            entry=entry.entry,
            session=entry.session,
            kind=entry.command.kind,
            amends=entry.amends,
            back_to=entry.rewind.back_to if entry.rewind else None,
            withheld=fingerprint,
        )

    def as_entry(self, kind: type[Command], at: str = "") -> Entry:
        void = (Voided(self.amends, self.back_to or 0),) if self.amends is not None else ()
        return Entry(
            entry=self.entry,
            session=self.session,
            at=at,
            rules=0,
            prev="",
            amends=self.amends,
            command=_stand_in(kind),
            events=void,
        )


def may_be_withheld(kind: type[Command]) -> bool:
    """Nothing that the dice, a seal or a dispute rests on, and nothing that cannot be undone."""
    correctable = kind.permanence in (Permanence.CORRECTABLE, Permanence.NOTE)
    return correctable and not kind.is_roll and not kind.is_proof


def withheld(entry: Entry) -> Entry:
    """An entry as a players' log would give it."""
    if entry.is_withheld:
        return entry
    return WithheldLine.of(entry, "").as_entry(type(entry.command), entry.at)


@cache
def _stand_in(kind: type[Command]) -> Command:
    """A command that has the tag and the standing of that kind, and no field."""
    traits = {name: getattr(kind, name) for name in ("permanence", "plays", "is_writing")}
    tag = kind.__struct_config__.tag
    shape: Any = msgspec.defstruct(
        "Withheld", [], bases=(Withheld,), tag=tag, frozen=True, namespace=traits
    )
    stand_in: Command = shape()
    return stand_in
