"""Any run of commands, through the real service and file, keeps the three promises."""

import re
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from greffe import GreffeError
from greffe.domain.decision import Decision
from greffe.domain.dice.ledger import Ledger
from greffe.domain.dystopie.sheet import Reserve
from greffe.replays.storage import snapshots
from greffe.replays.storage.history import History
from greffe.replays.storage.opening import open_file
from support.gm import Gm


def one(*choices):
    return st.sampled_from(choices)


def line(*parts):
    strategies = (st.just(part) if isinstance(part, str) else part for part in parts)
    return st.tuples(*strategies).map(lambda words: " ".join(map(str, words)))


def shared(who):
    return st.one_of(
        one("scene suite", "session end", "session start", "session start --resume", "word mot"),
        one("note vu", "note §1 --secret", "dice d6 --secret --for §2", "dice 2d6", "undo", "undo"),
        line(one("enter", "leave"), who),
        line("scene aparté --with", who),
        line("note §3 --to", who),
        line(one("dispute", "retract"), st.integers(1, 30), one("", "non")),
    )


@contextmanager
def watching_decisions():
    decisions, start = [], Decision.__init__

    def watched(decision, *args, **kwargs):
        start(decision, *args, **kwargs)
        decisions.append(decision)

    with patch.object(Decision, "__init__", watched):
        yield decisions


class Campaigns(RuleBasedStateMachine):
    """Two GMs type the same commands, except for the text of each secret (§)."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.callback(setattr, snapshots, "SPACING", snapshots.SPACING)
        snapshots.SPACING = 5
        self.tables, self.ledgers, self.checked = {}, {0: Ledger()}, 0
        with watching_decisions() as decisions:
            self.gm = Gm.new(folder / "a.greffe", self.game)
        self.keep(decisions)
        self.twin = Gm.new(folder / "b.greffe", self.game)
        for command in self.preparation:
            self.type(command)

    def teardown(self):
        with self.stack:
            self.compare_the_folds(self.tables)
            assert self.gm("verify")["ok"]
            assert self.gm.players_log()("verify")["ok"]
            assert seen_by_players(self.gm) == seen_by_players(self.twin)

    def type(self, command):
        with watching_decisions() as decisions:
            outcome = outcome_of(self.gm, command.replace("§", "CANARI"))
        twin = outcome_of(self.twin, command.replace("§", "Mésange_bien_plus_longue"))
        assert str(outcome) == str(twin).replace("b-backups/b-", "a-backups/a-")
        if accepted := not isinstance(outcome, GreffeError):
            self.keep(decisions)
        return accepted

    def keep(self, decisions):
        for decision in decisions:
            number = decision.entry
            self.tables[number] = decision.table
            self.ledgers[number] = self.ledgers[number - 1].after(decision.events)

    def type_and_undo(self, command):
        before = self.table()
        if self.type(command):
            self.type("undo")
            assert self.table() == before

    def table(self):
        return self.tables[len(self.tables)]

    def compare_the_folds(self, numbers):
        with open_file(self.gm.path) as source:
            with_snapshots = source.history
            assert with_snapshots.head == len(self.tables)
            without = History(with_snapshots.log, with_snapshots.codec, with_snapshots.head)
            for history, number in product((with_snapshots, without), numbers):
                assert history.table(number) == self.tables[number]
                assert history.ledger(number) == self.ledgers[number]

    @invariant()
    def replaying_the_log_gives_the_state_that_was_decided(self):
        if fresh := range(len(self.tables), self.checked, -1):
            self.compare_the_folds(fresh)
            self.checked = len(self.tables)


def outcome_of(gm, command):
    try:
        return unsealed(gm.text(command))
    except GreffeError as error:
        return error


def unsealed(text):
    return re.sub(r"\b[0-9a-f]{16}(?:[0-9a-f]{48})?\b", "#", text)


def seen_by_players(gm):
    views = ("status", "sheet", "log", "replay", "recap --all", "recap --all --format html")
    return [
        *(unsealed(gm.text(view)) for view in views),
        unsealed(gm.players_log().path.read_text()),
    ]


PC = one("ada", "theo", "mei")
HYDE_TEST = line(PC, one(*"mps"), one("", "9", "-c", "-c -b -4", "--adv", "--vision -b 9"))
HYDE_MOVES = st.one_of(
    HYDE_TEST,
    line("joker", PC),
    line(one("up", "up", "down"), PC, st.integers(1, 9), "--why x"),
    line("hide", PC, "§0"),
    line(one("prolong", "revert", "humanity"), PC),
    line("resist", PC, "x"),
    one("chapter end", "rules rises-stack yes", "rules contagion-chains no", "edit mei --retire"),
    one("add §4 --npc --secret --mental 3 --physique 3 --social 3", "introduce §4 --as Inconnu"),
)


class HydeCampaigns(Campaigns):
    game = "hyde --pregens"
    preparation = ("session start", "up ada 4 --why x", "up theo 5 --why x")

    @rule(command=HYDE_MOVES | shared(PC) | line("amend", HYDE_TEST))
    def play(self, command):
        self.type(command)

    @rule(command=HYDE_MOVES)
    def undo_restores_the_state_before(self, command):
        self.type_and_undo(command)

    @invariant()
    def the_gauge_is_within_bounds_and_at_the_top_only_for_hyde(self):
        for player in self.table().players:
            assert 0 <= player.gauge <= 8
            assert player.is_hyde == (player.gauge == 8)


FIGHTER = one("kade", "nyx")
POINTS = one("", "-C 1", "-C 3", "-S 1", "-E 1", "-E 2")
DYSTOPIE_TEST = line(FIGHTER, one("agi", "vol"), POINTS)
DYSTOPIE_MOVES = st.one_of(
    DYSTOPIE_TEST,
    line("attack", FIGHTER, FIGHTER, "agi tir", POINTS),
    line("defend", FIGHTER, "agi", POINTS),
    line(one("surge", "shrug", "restore --why x"), FIGHTER, POINTS),
    line("use", FIGHTER, "don", POINTS),
    line(one("dose", "wean"), FIGHTER, "flash"),
    line(one("wound", "heal"), FIGHTER, st.integers(1, 3)),
    line("edit", FIGHTER, one("--corpus 1", "--corpus 6", "--energie 0")),
    one("fight kade nyx", "fight nyx", "next", "next", "fight --end", "rest", "rest --steps 9"),
)


class DystopieCampaigns(Campaigns):
    game = "dystopie"
    preparation = (
        *(
            f"add {name} --physical Agi=2 --mental Vol=2 --skill Tir=7 -S 2 -C 3 -E 2 --implant i"
            for name in ("Kade", "Nyx")
        ),
        "define power Don --kind mutation --cost 1",
        "define drug Flash --extra 1 --recovery 2 --addiction 2",
        "session start",
    )

    @rule(command=DYSTOPIE_MOVES | shared(FIGHTER) | line("amend", DYSTOPIE_TEST))
    def play(self, command):
        self.type(command)

    @rule(command=DYSTOPIE_MOVES)
    def undo_restores_the_state_before(self, command):
        self.type_and_undo(command)

    @invariant()
    def points_stay_between_zero_and_their_maximum(self):
        for character, reserve in product(self.table().characters.values(), Reserve):
            assert 0 <= character.points.of(reserve) <= character.sheet.maximum.of(reserve)


TestHyde, TestDystopie = HydeCampaigns.TestCase, DystopieCampaigns.TestCase
TestHyde.settings = TestDystopie.settings = settings(max_examples=20, stateful_step_count=40)
