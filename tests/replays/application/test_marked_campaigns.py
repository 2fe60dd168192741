"""Each text and sealed name bears its own mark. Players get those that stand, and no others."""

import json
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from greffe import GreffeError
from support import exits
from support.gm import Gm
from support.seats import log_lines
from support.server import Server
from support.story import Foe, Move, Story, Words, marks_in

CORRECTIONS = (
    *("undo", "undo_by_number", "undo_an_undo", "amend", "amend_by_number"),
    *("retract", "reword", "strike"),
)
SHARED = (
    *("note", "quote", "reveal", "scene", "cut", "cut_back", "dice", "dispute", "verdict"),
    *("mark", "unmark", "counter", "rename", "call", "answer", "roll"),
    *("add", "introduce", "edit", "open", "foe_rolls"),
)
FROM_A_SEAT = ("quote", "dice", "dispute", "answer", "roll", "joker", "attack", "act")
NEVER_AMENDED = (*CORRECTIONS, "reveal", "")
LABELLED = ("dice", "roll", "foe_rolls", "attack", "foe_attacks", "defend")


class Evening:
    """Plays at random, and tells the model what was accepted.

    Each kind of move has a method, given the marks of its words and any move that it amends.
    """

    def __init__(self, gm, server, seed):
        self.gm, self.server, self.seat = gm, server, server.seat(self.pc)
        self.random, self.serial = Random(seed), count()
        self.story, self.foes, self.told = Story(), {}, {}
        self.opened, self.thrown, self.unsealing_rolls = [], set(), 0
        self.sent, self.typed, self.accepted = [], [], set()

    def fresh(self):
        return f"Zq{next(self.serial):03}z"

    def one(self, *choices):
        return self.random.choice(choices)

    def recent(self, *kinds):
        return self.one(*sorted(self.story.standing(*kinds))[-6:])

    def foe(self):
        return self.one(*self.foes.values())

    def play(self, steps):
        """What has yet to be accepted comes up more often."""
        kinds = [*SHARED, *self.own, *CORRECTIONS * 2]
        for _step in range(steps):
            weights = [1 if kind in self.accepted else 2 if kind == "open" else 8 for kind in kinds]
            (kind,) = self.random.choices(kinds, weights)
            if attempt := self.prepare(kind):
                self.record(kind, *attempt)

    def prepare(self, kind):
        with suppress(IndexError):  # There is nothing yet for it to be about.
            if kind.startswith("amend"):
                return self.amendment(kind)
            is_bare = kind in LABELLED and self.random.random() < 0.2
            return self.move(kind, "" if is_bare else self.fresh()), kind in FROM_A_SEAT
        return None

    def move(self, kind, text, like=None):
        move = getattr(self, kind)(text, like)
        move.kind = kind
        if kind in LABELLED:
            move.line += f' --for "{text}"' * (bool(text) or like is not None)
            move.words = Words(text)
        return move

    def amendment(self, kind):
        number = self.recent() if kind == "amend_by_number" else max([0, *self.story.standing()])
        if (old := self.story.moves.get(number)) is None or old.kind in NEVER_AMENDED:
            return None
        same = self.story.reads(old.words)
        text = self.one(self.fresh(), same or self.fresh(), *[""] * (old.kind in LABELLED))
        move = self.move("roll" if old.kind == "answer" else old.kind, text, old)
        if text == same and old.words.first and old.kind not in ("counter", "cut_back"):
            move.words = old.words
        if text == same and move.kind in LABELLED:
            move.line = move.line.removesuffix(f' --for "{text}"')
        move.line = f"amend {number if kind == 'amend_by_number' else ''} {move.line}"
        return move, False

    def record(self, kind, move, may_be_sent=False):
        if not (result := self.type(move.line, may_be_sent and self.one(True, False))):
            return
        if not (number := result["entry"]):
            return
        self.accepted.add(kind)
        moves, events = self.story.moves, {event["type"]: event for event in result["events"]}
        move.replaces, against = result["amends"], result["command"].get("against")
        move.place = (*moves[against].place[:1], 0, number) if against else (number, 1)
        if move.replaces:
            move.place = moves[move.replaces].place
        elif void := events.get("entry.voided"):
            move.undoes = void["entry"]
        if (call := result["command"].get("call")) and moves[call].words.first:
            move.words = moves[call].words
        if move.kind == "cut_back" and "returns_to" not in events["scene.cut"]:
            move.words = Words(self.story.reads(move.words))
        moves[number], self.told[number] = move, result
        self.unsealing_rolls += {"dice.thrown", "sheet.opened"} <= events.keys()
        move.once(number)
        if events.keys() & {"entry.voided", "entry.inserted"}:
            self.follow_the_blows()
        self.check_at_once()

    def type(self, line, from_the_seat=False):
        if from_the_seat:
            response = self.seat.send(line, nonce := self.random.randbytes(16).hex())
            assert response.status_code < 500, response.text
            if response.is_success:
                self.sent.append((line, nonce))
                self.typed.append(f"{response.json()['entry']} (seat): {line}")
                return response.json()
            return None
        with suppress(GreffeError):
            result = self.gm(line)
            self.typed.append(f"{result['entry']}: {line}")
            return result
        return None

    # What the model expects.

    def check_at_once(self):
        self.foes = self.story.foes(self.told)
        for foe in self.foes.values():
            self.opened += foe.ever
            self.thrown |= marks_in(foe.thrown)
        log = b"".join(log_lines(self.gm)).decode()
        self.check({"the players' log": log, "the display": self.server.table.get().text})
        assert not (lost := self.live() - marks_in(log)), lost
        for who, value in openings(log):
            held = json.loads(value.get("json", "null"))
            assert (who, value["field"], value.get("name", ""), held) in self.opened
        sheets = {sheet["id"]: sheet for sheet in self.gm("sheet")["sheets"] if sheet["npc"]}
        assert sheets.keys() == self.foes.keys()
        for who, foe in self.foes.items():
            listed = {place for place in foe.values if place[0] not in self.unlisted}
            assert {p for p in listed if is_given(sheets[who], *p)} == foe.shown & listed
            assert sheets[who]["sealed"] == (foe.shown != foe.values.keys())

    def follow_the_blows(self):
        """Whether one landed is the dice's to say, and a correction may change it."""
        for number in self.story.standing("attack"):
            audit = self.gm(f"audit {number} --gm")
            self.told[number] = audit["corrected"] or audit

    def live(self):
        return self.story.live() | marks_in([foe.ever for foe in self.foes.values()])

    def own_words(self):
        """What the seat wrote and the GM reworded, by the one route that still has it."""
        story, held = self.story, [self.story.moves[n].words for n in self.story.standing()]
        own = {n: story.moves[n].words for n, told in self.told.items() if told["by"]}
        return {
            f"seat /audit?entry={number}": {words.first}
            for number, words in own.items()
            if story.moves[number].kind != "answer" and any(words is other for other in held)
        }

    def check(self, outputs):
        """A name that dice have used stays with them, even once that roll is undone."""
        allowed, own = self.live() | self.thrown, self.own_words()
        leaks = {at: marks_in(text) - allowed - own.get(at, set()) for at, text in outputs.items()}
        assert not (found := {name: marks for name, marks in leaks.items() if marks}), found

    def check_every_exit(self):
        gm, log = self.gm, self.gm.players_log()
        about_foes = (line.format(f.name) for f in self.foes.values() for line in self.questions)
        self.check(printed := exits.from_the_terminal(gm, self.pc, "Zq", about_foes))
        self.check(exits.from_a_link(self.seat, "seat"))
        self.check(exits.from_a_link(self.server.table, "table"))
        self.check({line: str(self.seat(line, nonce)) for line, nonce in self.sent})
        self.check({view: log.text(view) + str(log(view)) for view in ("log", "replay", "brief")})
        assert not (lost := self.story.live() - marks_in(printed["log"])), lost
        kept = gm("status")["fingerprint"]
        for copy in (gm, log):
            assert copy(f"verify --fingerprint {kept}")["problems"] == []
        assert log.text("recap --all") == gm.text("recap --all")

    # Corrections.

    def undo(self, text, like):
        return Move(f"undo --why {text}", Words(text))

    def undo_by_number(self, text, like):
        return Move(f"undo {self.recent()} --why {text}", Words(text))

    def undo_an_undo(self, text, like):
        return Move(f"undo {self.recent('undo_by_number', 'undo_an_undo')}")

    def retract(self, text, like):
        return Move(f"retract {(n := self.recent('note', 'quote', 'reveal'))}", retracts=n)

    def reword(self, text, like):
        story = self.story
        number = self.one(*(n for n in story.standing() if story.moves[n].kind != "reword"))
        later = story.moves[number].words.later
        return Move(f"reword {number} {text}", once=lambda entry: later.update({entry: text}))

    def strike(self, text, like):
        story = self.story
        notes = story.standing("note", "quote", "reword")
        number = self.one(*notes, *(n for n in story.moves if not story.stands(n)))
        return Move(f"strike {number}", once=lambda _entry: story.struck.add(number))

    # Words.

    def note(self, text, like):
        return Move(f"{self.one('note', 'note', 'summary')} {text}", Words(text))

    def quote(self, text, like):
        return Move(f"note {text} --quote {self.pc}", Words(text))

    def reveal(self, text, like):
        return Move(f"reveal {self.type(f'note {text} --secret')['id']}", Words(text))

    def scene(self, text, like):
        return Move(f"scene {text} {self.one('', f'--with {self.pc}')}", Words(text))

    def cut(self, text, like):
        return Move(f"cut {text} --with {self.one(self.pc, self.other)}", Words(text))

    def cut_back(self, text, like):
        story = self.story
        scenes = [story.moves[n].words for n in story.standing("scene", "cut", "cut_back")]
        title = story.reads(self.one(*scenes[-3:]))
        return Move(f"cut {title}", [w for w in scenes if story.reads(w) == title][-1])

    def dice(self, text, like):
        return Move("dice 2d6")

    def dispute(self, text, like):
        return Move(f"dispute {self.recent()} {text}", Words(text))

    def verdict(self, text, like):
        disputed = self.story.moves[self.recent("dispute")].line.split()[1]
        return Move(f"verdict {disputed} {self.one('upheld', 'overturned')} {text}", Words(text))

    def mark(self, text, like):
        lasting = self.one("", "--scenes 1", *["--rounds 1"] * ("fight" in self.own))
        return Move(f"mark {self.pc} {text} {lasting}", names=text)

    def unmark(self, text, like):
        name = self.story.moves[self.recent("mark")].names
        return Move(f"unmark {self.pc} {name}", names=name)

    def counter(self, text, like):
        counted = [self.story.moves[n].names for n in self.story.standing("counter")]
        name, change = self.one(self.fresh(), *counted), self.one("+2", "=1", "=5")
        return Move(f"counter {self.pc} {name} {change} --why {text}", Words(text), name)

    def rename(self, text, like):
        about = self.fresh()
        line = f'edit {self.other} --name "{self.other} {text}" --about {about}'
        return Move(line, names=f"{text} {about}")

    def answer(self, text, like):
        return Move(f"answer {self.pc}", does=lambda foes, told: self.aim(foes, told["command"]))

    # Adversaries.

    def add(self, text, like):
        about, is_open = self.fresh(), self.one(False, False, False, True)
        options, values = self.sheet(like)
        line = f"add {text} --npc --about {about} {options}" + " --open" * is_open
        return Move(line, names=text + about, values=values, does=arrival(text, values, is_open))

    def introduce(self, text, like):
        real, about, is_open = self.fresh(), self.fresh(), self.one(False, False, False, True)
        options, values = self.sheet(like)
        self.type(f"add {real} --npc --secret --about {self.fresh()} {options}")
        line = f"introduce {real} --as {text} --about {about}" + " --open" * is_open
        return Move(line, names=text + about, values=values, does=arrival(text, values, is_open))

    def edit(self, text, like):
        who, (options, values) = self.foe(), self.change(text)

        def does(foes, told):
            self.revise(foes[who.id], values)

        return Move(f"edit {who.name} {options}", does=does)

    def open(self, text, like):
        who = self.foe()
        return Move(f"edit {who.name} --open", does=lambda f, _: f[who.id].show(*f[who.id].values))

    def names_like(self, like, *fields):
        """An amended sheet often keeps its items, so that the rolls that used them still stand."""
        kept = dict(like.values.keys()) if like and self.one(True, True, False) else {}
        return [kept.get(field) or self.fresh() for field in fields]


def arrival(name, values, is_open):
    def does(foes, told):
        who = next(event["who"] for event in told["events"] if event["type"] == "character.added")
        foes[who] = Foe(who, name, values, has_seals=not is_open)
        foes[who].show(*values if is_open else ())

    return does


def openings(log):
    for entry in map(json.loads, log.splitlines()):
        steps = (step.get("events", ()) for step in entry.get("again", ()))
        for events in (entry.get("events", ()), *steps):
            found = (e for e in events if isinstance(e, dict) and e["type"] == "sheet.opened")
            yield from ((event["who"], event["value"]) for event in found)


def is_given(sheet, field, name):
    field, _dot, part = field.partition(".")
    if name:
        return name in sheet[field]
    return (sheet[field][part] if part else sheet[field]) is not None


class Hyde(Evening):
    game, preparation = "hyde --pregens", "session start"
    pc, other = "ada", "Theo"
    own = ("joker", "up", "wear")
    unlisted = ("trigger",)
    questions = ("sheet {}", "why {}", "odds roll {} m 9", "odds roll ada m --vs {}")
    traits = ("mental", "physique", "social")

    def sheet(self, like):
        gear, talent, hobby = self.names_like(like, "gear", "talents", "hobbies")
        scores, trade = {trait: self.one(2, 3) for trait in self.traits}, self.fresh()
        options = "".join(f"--{trait} {score} " for trait, score in scores.items())
        options += f"--gear {gear}=1,mental=-1 --talent {talent}=2 --hobby {hobby} --trade {trade}"
        fixed = {"trade": trade, "trigger": None, "recurring": False, "walk_on": False}
        fixed |= scores | {"defence": sum(scores.values()) + 1}
        return options, {(field, ""): value for field, value in fixed.items()} | {
            ("gear", gear): {"defence": 1, "while_visible": {"mental": -1}},
            ("talents", talent): 2,
            ("hobbies", hobby): 0,
        }

    def change(self, text):
        trait, score = self.one(*self.traits), self.one(1, 4)
        return self.one(
            (f"--{trait} {score}", {(trait, ""): score}),
            (f"--talent {text}=1", {("talents", text): 1}),
            (f"--trade {text}", {("trade", ""): text}),
        )

    def revise(self, foe, values):
        defence = sum((foe.values | values)[trait, ""] for trait in self.traits) + 1
        foe.edit(values | {("defence", ""): defence}, ("defence", ""))

    def test(self):
        against = [f"--vs {foe.name}" for foe in self.foes.values()]
        return f"ada {self.one(*'mps')} {self.one('', *against)}"

    def aim(self, foes, command):
        if "versus" in command:
            foes[command["versus"]].use(("defence", ""))

    def roll(self, text, like):
        return Move(f"roll {self.test()}", does=lambda foes, told: self.aim(foes, told["command"]))

    def call(self, text, like):
        return Move(f"call {self.test()} --for {text}", Words(text))

    def foe_rolls(self, text, like):
        who, trait = self.foe(), self.one(*self.traits)
        asset = self.one(*(p for p in who.values if p[0] in ("talents", "hobbies", "trade")))

        def does(foes, told):
            foe = foes[who.id]
            foe.use((trait, ""), asset, *foe.worn)

        return Move(f"roll {who.name} {trait} -u {asset[1] or who.values[asset]}", does=does)

    def wear(self, text, like):
        who = self.foe()
        gear = ("gear", *who.items("gear"))

        def does(foes, told):
            foes[who.id].show(gear)
            foes[who.id].worn.add(gear)

        return Move(f"wear {who.name} {gear[1]} --visible", does=does)

    def joker(self, text, like):
        return Move("joker ada")

    def up(self, text, like):
        return Move(f"{self.one('up', 'down')} ada 1 --why {text}", Words(text))


class Dystopie(Evening):
    game = "dystopie"
    preparation = """
        add Kade --physical Agi=3 --skill Tir=6 --weapon Arme=2 --velocity 2
        add Nyx --physical Agi=2
        define power Onde --kind mutation --cost 1
        session start
    """
    pc, other = "kade", "Nyx"
    own = ("attack", "foe_attacks", "defend", "fight", "next", "act", "wound", "use")
    unlisted = ("can_use_energie",)
    questions = ("sheet {}", "why {}", "odds attack kade {} agi tir", "odds roll {} Zq")

    def sheet(self, like):
        lists = ("physical", "mental", "skills", "weapons", "implants", "gear")
        names = self.names_like(like, *lists)
        scores = (self.one(2, 3), 2, self.one(5, 7), 1, None, None)
        fixed = {"velocity": self.one(0, 3), "armour": self.one(0, 1), "health": self.one(3, 7)}
        options = "--physical {}={} --mental {}={} --skill {}={} --weapon {}={}".format(
            *(word for pair in zip(names, scores, strict=True) for word in pair)
        )
        options += "".join(f" --{field} {value}" for field, value in fixed.items())
        options += f" --implant {names[4]} --gear {names[5]} -C 9 -E 1"
        options += f" --power Onde --power {(power := self.fresh())}"
        fixed |= {"maximum.spiritus": 0, "maximum.corpus": 9, "maximum.energie": 1}
        options += f" --defence {names[0]}/{names[2]}"
        fixed |= {"nature": "human", "can_use_energie": True}
        fixed["defence"] = {"characteristic": names[0], "skill": names[2]}
        values = dict(zip(zip(lists, names, strict=True), scores, strict=True))
        values |= {("powers", "Onde"): None, ("powers", power): None}
        return options, values | {(field, ""): value for field, value in fixed.items()}

    def change(self, text):
        field, value = self.one("armour", "health", "velocity"), self.one(2, 8)
        return self.one(
            (f"--{field} {value}", {(field, ""): value}),
            (f"--skill {text}=4", {("skills", text): 4}),
        )

    def revise(self, foe, values):
        foe.edit(values, ("can_use_energie", ""))
        hurt(foe, 0)

    def aim(self, foes, command):
        """No call is against anyone."""

    def roll(self, text, like):
        return Move(f"roll kade agi {self.one('', 'tir')}")

    def call(self, text, like):
        return Move(f"call kade agi tir --for {text}", Words(text))

    def pool(self, verb, who, target="", *, armed=False, more=""):
        """An adversary's roll."""
        places = [(field, self.one(*who.items(field))) for field in ("physical", "skills")]
        line = f"{verb} {who.name} {target} {places[0][1]} {places[1][1]} {more}"
        if armed:
            places.append(("weapons", *who.items("weapons")))
            line += f" --weapon {places[-1][1]}"
        if self.one(True, False):
            places.append(("maximum.corpus", ""))
            line += " -C 1"
        return Move(line, does=lambda foes, _told: foes[who.id].use(*places))

    def foe_rolls(self, text, like):
        return self.pool("roll", self.foe())

    def foe_attacks(self, text, like):
        return self.pool("attack", self.foe(), "kade", armed=True)

    def attack(self, text, like):
        who = self.foe()

        def does(foes, told):
            if told["roll"]["outcome"] == "success":
                foes[who.id].use(("armour", ""))
                hurt(foes[who.id], told["roll"]["damage"])

        return Move(f"attack kade {who.name} agi tir -w arme", does=does, target=who)

    def defend(self, text, like):
        """It comes late."""
        attack = self.recent("attack")
        who = self.story.moves[attack].target
        return self.pool("defend", who, more=f"--against {attack}")

    def fight(self, text, like):
        who = self.foe()
        return Move(
            f"fight {self.one('kade', '')} {who.name}",
            does=lambda foes, _told: foes[who.id].use(("velocity", "")),
        )

    def next(self, text, like):
        return Move("next")

    def act(self, text, like):
        return Move(f"act kade complex {text}", Words(text))

    def wound(self, text, like):
        who, damage = self.foe(), self.one(1, 4)
        return Move(f"wound {who.name} {damage}", does=lambda f, _told: hurt(f[who.id], damage))

    def use(self, text, like):
        who, places = self.foe(), [("powers", "Onde"), ("maximum.corpus", "")]
        return Move(
            f"use {who.name} onde --for {text}",
            Words(text),
            does=lambda foes, _told: foes[who.id].show(*places),
        )


def hurt(foe, damage):
    foe.damage += damage
    if foe.damage >= foe.values["health", ""]:
        foe.show(("health", ""))


@pytest.mark.parametrize(("game", "seed"), [(Hyde, 127), (Dystopie, 143)])
def test_players_get_every_mark_that_stands_and_no_other(game, seed, tmp_path):
    gm = Gm.new(tmp_path / "marked.greffe", game.game).play(game.preparation)
    with Server(gm.path, throttled=False) as server:
        evening = game(gm, server, seed)
        try:
            evening.play(60)
            gm("session end")
            evening.record("title", Move(f"session start {(t := evening.fresh())}", Words(t)))
            evening.play(25)
            evening.check_every_exit()
        finally:
            print(*evening.typed, sep="\n")
    assert evening.accepted >= {*CORRECTIONS, *SHARED, *game.own}
    assert evening.unsealing_rolls >= 3
