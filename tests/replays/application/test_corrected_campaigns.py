"""A corrected campaign is the one that the right commands would have made, however they mix."""

import json
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from greffe import GreffeError
from greffe.replays.storage import snapshots
from support.forgery import sql
from support.gm import Gm

RANDOM = st.randoms(use_true_random=True)
BLOCKED = ("in_the_way", "struck")
NO_IDS = {"entry": None, "who": None}


class Corrections(RuleBasedStateMachine):
    """`story` holds what should have been typed: for each entry, its kind and its line."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.callback(setattr, snapshots, "SPACING", snapshots.SPACING)
        snapshots.SPACING = 4
        self.gm = Gm.new(self.folder / "gm.greffe", self.game).play(self.preparation)
        shutil.copy(self.gm.path, self.folder / "start.bak")
        self.story, self.taken_back, self.replaced = [], [], {}

    def teardown(self):
        with self.stack:
            log, bare = self.gm.players_log(), Gm(shutil.copy(self.gm.path, self.folder / "b.bak"))
            sql(bare.path, "DROP TABLE IF EXISTS snapshots")
            kept = self.gm("status")["fingerprint"]
            for other in (log, bare):
                assert other(f"verify --fingerprint {kept}")["problems"] == []
                assert other("status") == self.gm("status")
            assert story_of(log) == story_of(self.gm)
            for view in ("log", "replay", "recap --format html", "fairness"):
                assert log.text(view)
            log(["export", "-o", str(self.folder / "out.db")])
            assert sql(self.folder / "out.db", "PRAGMA foreign_key_check") == []

    @rule(random=RANDOM)
    def play(self, random):
        kinds = random.choices(list(self.moves), k=3)
        if random.random() < 0.3:  # By chance alone, few answers would find a call open.
            kinds += ["call", "answer"]
        for kind in kinds:
            with suppress(GreffeError):
                self.story.append(told(kind, line := self.line(kind, random), self.gm(line)))

    @precondition(lambda self: self.story)
    @rule(random=RANDOM, amend=st.booleans())
    def correct(self, random, amend):
        place = random.randrange(len(self.story))
        entry, kind, _line = self.story[place]
        line = self.line(kind, random)
        if result := self.attempt(f"amend {entry} {line}" if amend else f"undo {entry}"):
            self.replaced[result["entry"]] = [self.story[place]]
            instead = [told(kind, line, result)] if amend else self.replaced.get(entry, [])
            self.settle(
                [*self.story[:place], *instead, *self.story[place + 1 :]], result, random, entry
            )

    @precondition(lambda self: self.taken_back)
    @rule(random=RANDOM)
    def strike(self, random):
        if (entry := random.choice(self.taken_back)) not in [move[0] for move in self.story]:
            with suppress(GreffeError):
                self.gm(f"strike {entry}")

    def attempt(self, command):
        self.before = sheets(self.gm)
        try:
            return self.gm(command)
        except GreffeError as error:
            assert sheets(self.gm) == self.before
            if error.code in BLOCKED:
                self.follow(error.message.partition("This would work: ")[2])
            return None

    def follow(self, advice):
        copy = Gm(shutil.copy(self.gm.path, self.folder / "advised.bak"))
        for line in advice.removesuffix(", then this again").split(" ; "):
            assert copy(line)["entry"]

    def settle(self, story, result, random, taken_back=None):
        right = Gm(shutil.copy(self.folder / "start.bak", self.folder / "right.bak"))
        (script := self.folder / "right.txt").write_text("\n".join(line for *_, line in story))
        right(["run", str(script)])
        assert sheets(self.gm) == sheets(right)
        if random.random() < 0.3:
            self.gm(random.choice(["undo", f"undo {result['entry']}"]))
            assert sheets(self.gm) == self.before
            self.taken_back.append(result["entry"])
        else:
            self.story = story
            self.taken_back += filter(None, [taken_back])

    def line(self, kind, random):
        return " ".join(
            random.choice(part.split("|")) for part in self.moves[kind].split()
        ).replace("_", " ")


def told(kind, line, result):
    """A drawn roll is typed again with the faces that it had."""
    faces = [event["faces"] for event in result["events"] if event["type"] == "dice.thrown"]
    return result["entry"], kind, line + "".join(f" --dice {json.dumps(f)[1:-1]}" for f in faces)


def sheets(gm):
    status = {
        key: value for key, value in gm("status").items() if key not in ("entries", "fingerprint")
    }
    names = {sheet["id"]: sheet["name"] for sheet in status["sheets"]}
    for scene in status["scenes"]:
        scene["cast"] = [names[who] for who in scene["cast"]]
    status["calls"] = {names[call["who"]]: call | NO_IDS for call in status["calls"]}
    return [
        {**sheet, "id": None} for sheet in (*status.pop("sheets"), *gm("sheet")["sheets"])
    ], status


def story_of(gm):
    return gm.text("recap").partition("## Where everyone stands")[0]


class HydeCorrections(Corrections):
    game = "hyde --pregens"
    preparation = "session start\n up ada 2 --why x"
    moves = {
        "roll": "roll ada|theo m|p _|9|-c|-c_-b_-3|--adv|-b_1",
        "call": "call ada|theo m|p 7|9 _|-c",
        "answer": "answer ada|theo",
        "decline": "decline ada|theo",
        "joker": "joker ada|theo --die 1|2",
        "up": "up ada|theo|mei 1|2|4 --why peur|cris|sang",
        "down": "down ada|theo 1|3 --why calme|nuit",
        "scene": "scene Quai|Cave _|--with_ada|--with_ada_--with_theo",
        "mark": "mark ada|theo trempé|blessé _|--scenes_1|--scenes_2",
        "cut": "cut Quai|Cave|Toit _|--with_ada|--with_mei_--with_theo",
        "absent": "absent theo|mei",
        "enter": "enter ada|theo _|mei",
        "leave": "leave ada|theo _|mei",
        "counter": "counter ada Écus|ecus +2|-1|=1 _|--why_vol|--why_don",
        "group": "add Garde|Cocher --npc _|--rank_sbire _|--count_2|--count_3",
        "edit": "edit theo|mei --mental|--physique 1|4",
        "add": "add Nell|Tom --mental 1|2 --physique 2 --social 2",
        "hide": "hide ada|theo acte",
        "rules": "rules rises-stack|partial-raises|criticals-stand yes|no",
        "note": "note vu|entendu _|--quote_ada",
        "chapter": "chapter end",
    }


class DystopieCorrections(Corrections):
    game = "dystopie"
    preparation = """
        add Kade --physical Agi=2 --skill Tir=7 -C 4 --weapon Arme=2 --health 7 --velocity 2
        add Nyx --physical Agi=3 --skill Tir=5 -C 4 --weapon Arme=1 --health 9
        define power Onde --kind mutation --cost 1 --extra 1 --damage 1
        define drug Flash --extra 1 --addiction 2
        session start
    """
    moves = {
        "attack": "attack kade_nyx|nyx_kade agi tir _|-w_arme|-C_1|--power_onde",
        "call": "call kade|nyx agi _|tir _|--need_2",
        "answer": "answer kade|nyx _|-C_1",
        "decline": "decline kade|nyx",
        "use": "use kade|nyx onde",
        "rules": "rules skip-fallen yes|no",
        "dice": "dice 2d2!|3d2!+1 _|--dd_5",
        "defend": "defend kade|nyx agi tir",
        "wound": "wound kade|nyx 1|2|4",
        "heal": "heal kade|nyx _|1",
        "shrug": "shrug kade|nyx -C 1",
        "restore": "restore kade|nyx -C 1|2 --why repas|sieste",
        "fight": "fight kade_nyx|nyx_kade|_",
        "next": "next",
        "dose": "dose kade|nyx flash",
        "edit": "edit kade|nyx --armour 0|1|2 _|--power_onde|--gear_corde",
        "scene": "scene Sas|Toit",
        "cut": "cut Sas|Quai _|--with_kade",
        "absent": "absent nyx",
        "mark": "mark kade|nyx sonné|lent --rounds|--scenes 1|2",
        "note": "note vu|entendu",
    }

    @rule(random=RANDOM)
    def defend_late(self, random):
        if attacks := [place for place, move in enumerate(self.story) if move[1] == "attack"]:
            entry, _kind, attack = self.story[place := random.choice(attacks)]
            line = f"defend {attack.split()[2]} agi tir"
            if result := self.attempt(f"{line} --against {entry}"):
                story = [*self.story[:place], told("defend", line, result), *self.story[place:]]
                self.settle(story, result, random)


TestHyde, TestDystopie = HydeCorrections.TestCase, DystopieCorrections.TestCase
TestHyde.settings = TestDystopie.settings = settings(
    max_examples=15, stateful_step_count=30, phases=[Phase.generate]
)
