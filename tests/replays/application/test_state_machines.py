"""Any run of commands, through the real service and file, keeps the three promises."""

import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from greffe import GreffeError
from greffe.domain.campaign.corrections import last_live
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


class Campaigns(RuleBasedStateMachine):
    """Two GMs type the same commands, except for the text of each secret (§)."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.callback(setattr, snapshots, "SPACING", snapshots.SPACING)
        snapshots.SPACING = 5
        self.gm, self.twin = (Gm.new(folder / f"{n}.greffe", self.game) for n in "ab")
        for command in self.preparation:
            self.type(command)

    def teardown(self):
        with self.stack:
            assert self.gm("verify")["ok"]
            assert self.gm.players_log()("verify")["ok"]
            assert seen_by_players(self.gm) == seen_by_players(self.twin)

    def type(self, command):
        outcomes = []
        for gm, secret in ((self.gm, "CANARI"), (self.twin, "Mésange_bien_plus_longue")):
            try:
                outcomes.append(unsealed(gm.text(command.replace("§", secret))))
            except GreffeError as error:
                outcomes.append(error)
        assert str(outcomes[0]) == str(outcomes[1])
        return not isinstance(outcomes[0], GreffeError)

    def type_and_undo(self, command):
        before = self.table()
        if self.type(command):
            self.type("undo")
            assert self.table() == before

    def table(self):
        with open_file(self.gm.path) as source:
            return source.history.now

    @invariant()
    def replaying_the_log_gives_the_state_that_was_decided(self):
        with open_file(self.gm.path) as source:
            live = source.history
            replayed = History(live.log, live.codec, live.head)
            assert replayed.now == live.now
            assert replayed.ledger(live.head) == live.ledger(live.head)
            assert last_live(replayed) == last_live(live)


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
        for sheet in self.gm("sheet")["sheets"]:
            assert all(0 <= sheet[pool] <= most for pool, most in sheet["maximum"].items())


TestHyde, TestDystopie = HydeCampaigns.TestCase, DystopieCampaigns.TestCase
TestHyde.settings = TestDystopie.settings = settings(max_examples=20, stateful_step_count=40)
