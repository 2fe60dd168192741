"""The domain alone, with its log in a list: given, when, then."""

import pytest

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.characters import Found
from greffe.domain.campaign.sessions import StartSession
from greffe.domain.deciding.decider import decide
from greffe.domain.dice.ledger import DiceThrown, Ledger
from greffe.domain.games import game_named
from greffe.domain.log.entry import RULES_VERSION, Entry
from greffe.domain.log.events import about
from greffe.domain.log.timeline import Timeline


class Playtest:
    def __init__(self, game):
        self.game = game_named(game)
        self.entries = []
        self.ledger = Ledger()
        self._timeline = Timeline(0, self.game.table())
        self._chains = [proofs.chain(b"playtest", number) for number in (0, 1)]
        self.given(
            Found("00" * 16, "essai", game, dict(self.game.pregens)),
            StartSession("2026-01-31", self.link(0, 0)),
        )

    def given(self, *commands):
        for command in commands:
            self.when(command)

    def when(self, command):
        decision = self.suppose(command)
        self.last = Entry(
            entry=decision.entry,
            session=1,
            at="",
            rules=RULES_VERSION,
            prev="",
            command=command,
            events=tuple(decision.events),
            again=tuple(decision.again),
        )
        self.warnings = [warning.code for warning in decision.warnings]
        self.entries.append(self.last)
        self._timeline.advance([self.last])
        self.ledger = self.ledger.after(decision.events)
        return self.last

    def then(self, *kinds):
        assert [type(e) for e in self.last.events if type(e) is not DiceThrown] == list(kinds)

    def suppose(self, command):
        return decide(self.game, self, self.ledger, self, command, version=RULES_VERSION)

    def refused(self, command):
        """The code of a command's refusal."""
        with pytest.raises(Refusal) as caught:
            self.suppose(command)
        return caught.value.code

    def foreseen(self, command, kind):
        """The event of this kind that a command would give."""
        (event,) = (event for event in self.suppose(command).events if isinstance(event, kind))
        return event

    @property
    def now(self):
        return self.table(self.head)

    def __getitem__(self, who):
        return self.now.characters[who]

    @property
    def head(self):
        return len(self.entries)

    def entry(self, number):
        return self.entries[number - 1]

    def table(self, number):
        return self._timeline.table(number)

    def about(self, number):
        return (entry for entry in self.entries if entry.bookmark == about(number))

    def struck(self):
        return {}

    def link(self, chain, index):
        return self._chains[chain][index].hex()
