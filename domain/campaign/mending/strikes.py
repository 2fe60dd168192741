"""Striking: an entry that was taken back is withheld from players, in public and for good."""

import re
from collections.abc import Collection, Iterable
from typing import ClassVar

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.corrections import Undo
from greffe.domain.campaign.mending.rewording import Reword
from greffe.domain.campaign.seals import Seal
from greffe.domain.decision import AnyDecision
from greffe.domain.log.entry import Command, Entry, Past, Permanence, footing
from greffe.domain.log.events import Struck
from greffe.domain.log.taken_back import is_taken_back, own_words, sequels, voided_by, words_in


class Strike(Command, frozen=True, tag="strike"):
    """`also` names the other entries that go with it. A note needs no retraction first."""

    since: ClassVar[int] = 2
    permanence: ClassVar[Permanence] = Permanence.PASSED_OVER
    plays: ClassVar[bool] = False

    entry: int
    also: tuple[int, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        past, entries = decision.past, (self.entry, *self.also)
        for number in entries:
            kind = type(decision.earlier(number).command)
            if not may_be_withheld(kind):
                raise Refusal(Why.NEVER_WITHHELD, entry=number)
            if by := past.struck().get(number):
                raise Refusal(Why.STRUCK, entry=number, by=by)
            if kind.permanence is not Permanence.NOTE and not voided_by(past, number):
                raise Refusal(Why.STILL_STANDS, entry=number)
        decision.record(Struck(entries))

    def advise(self, decision: AnyDecision) -> None:
        struck = [decision.past.entry(number) for number in (self.entry, *self.also)]
        if isinstance(first := struck[0].command, Reword):
            decision.warn(Why.COUNTS_AGAIN, entry=first.entry)
        if old := [entry.entry for entry in struck if entry.rules < 2]:
            decision.warn(Why.STRUCK_UNSALTED, entry=max(old))


def may_be_withheld(kind: type[Command]) -> bool:
    """Nothing that the dice, a seal or a dispute rests on, and nothing that cannot be undone."""
    correctable = kind.permanence in (Permanence.CORRECTABLE, Permanence.NOTE)
    return correctable and not kind.is_roll and not issubclass(kind, Seal | Undo)


def reach(past: Past, number: int, session: Iterable[Entry]) -> tuple[Strike, list[int]]:
    """The strike of an entry, and those of its session that will still repeat its words."""
    first = target = past.entry(number)
    while first.amends is not None:
        first = past.entry(first.amends)
    family = {entry.entry: entry for entry in (first, *sequels(past, first.entry))}
    words = own_words(target, past.table(footing(target)))
    if target.command.permanence is Permanence.NOTE:
        words |= words_in(getattr(target.command, "text", ""))
    else:
        versions = (e for n, e in family.items() if e.amends and not is_taken_back(past, n))
        words -= words_in([version.events for version in versions])
    also: list[int] = []
    left: list[int] = []
    for n, entry in sorted(({entry.entry: entry for entry in session} | family).items()):
        if n == number or n in past.struck():
            continue
        repeats = _repeats(entry, words)
        if isinstance(entry.command, Reword) and entry.command.entry in (number, *also):
            also.append(n)
        elif repeats or (n in family and entry.command.kind == target.command.kind):
            if may_be_withheld(type(entry.command)) and is_taken_back(past, n):
                also.append(n)
            elif repeats:
                left.append(n)
    return Strike(number, tuple(also)), left


def _repeats(entry: Entry, words: Collection[str]) -> bool:
    said = "\n".join(words_in((entry.command, entry.events, entry.again)))
    return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", said) for word in words)
