import pytest

from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.deciding.decider import decide
from greffe.domain.log.entry import Command
from support.playtest import Playtest


class Novelty(Command, frozen=True, tag="novelty"):
    since = 2

    def decide(self, decision):
        decision.warn(Why.NOTHING_CHANGED, version=decision.version)


def test_a_command_is_told_its_entrys_version_and_is_unknown_to_older_ones():
    table = Playtest("hyde")
    arguments = (table.game, table, table.ledger, table, Novelty())
    assert decide(*arguments, version=2).warnings[0].facts == {"version": 2}
    with pytest.raises(Refusal) as caught:
        decide(*arguments, version=1)
    assert caught.value.reason is Why.NEWER_COMMAND
