"""Each picture has its own colour, each text its own mark. A reader gets those given to them."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from greffe import GreffeError
from greffe.replays.application.roles import EVERYONE, Seat
from greffe.replays.application.service import Application
from greffe.replays.importing.pictures import from_file
from greffe.replays.storage.album import hash_of
from support import exits, readers
from support.gm import Gm
from support.proposing import answer, propose, waiting
from support.server import Server, fresh_nonce

READERS = ("table", "ada", "mei")
MOVES = (
    *("show", "keep", "whisper", "prepare", "send", "reveal", "drop"),
    *("retract", "show", "strike", "amend", "bring"),
    *("hide", "retouch", "introduce", "disguise", "portray"),
    *("propose", "decline", "accept"),
)
SHEET = {"hyde": ("--rank boss", "Rank", "boss"), "dystopie": ("--physical Agi=2", "Armour", "2")}


class Evening:
    """`given` has, by entry or S number, who was let see which pictures and marks."""

    def __init__(self, gm, game, seed):
        self.gm, self.sheet, self.random, self.serial = gm, SHEET[game], Random(seed), count()
        self.given, self.shown, self.hidden, self.scenes = {}, set(), {}, []
        self.colours, self.accepted = {}, set()
        self.readers = {"table": EVERYONE} | {n: Seat(gm.sheet(n)["id"]) for n in READERS[1:]}

    def mark(self):
        return f"Zq{next(self.serial):03}z"

    def picture(self):
        """Its file, whose name nobody is ever given, and its hash."""
        n = len(self.colours)
        colour = (n % 8 * 32, n // 8 % 8 * 32, n // 64 * 32)
        Image.new("RGB", (32, 24), colour).save(path := Path(f"{self.mark()}.png"))
        self.colours[colour] = hash_of(from_file(path))
        return path, self.colours[colour]

    def one(self, choices):
        return self.random.choice(list(choices))

    def play(self, move, and_undo):
        if move in ("retract", "strike", "amend") and not self.shown:
            self.show()
        before = (dict(self.given), set(self.shown), dict(self.hidden))
        with suppress(GreffeError, IndexError):  # There may be nothing yet for it to be about.
            getattr(self, move)()
            self.accepted.add(move)
            if and_undo:
                self.gm("undo")
                self.given, self.shown, self.hidden = before

    def due(self, reader):
        return {one for to, things in self.given.values() if reader in to for one in things}

    def found(self, text):
        drawn = {self.colours.get(colour) for colour in exits.colours_in(text)} - {None}
        named = {picture for picture in self.colours.values() if picture in text}
        return {*re.findall(r"Zq\d+z", text), *named, *drawn}

    def note(self, options="", verb="note"):
        (path, picture), text = self.picture(), self.one(["", self.mark()])
        return self.gm(f"{verb} {text} --picture {path} {options}"), {picture, text} - {""}

    def secret(self, **wanted):
        notes = self.gm("notes --gm")["notes"]
        note = self.one(n for n in notes if n["id"] and wanted.items() <= n.items())
        return note["id"], self.found(f"{note['text']} {note['picture']}")

    def publish(self, result, things):
        self.given[result["entry"]] = (READERS, things)
        self.shown.add(result["entry"])

    def show(self):
        self.publish(*self.note())

    def keep(self):
        self.note("--secret")

    def whisper(self):
        result, things = self.note(f"--to {(who := self.one(['ada', 'mei']))}")
        self.given[result["id"]] = ([who], things)

    def prepare(self):
        self.note("--to mei --scene Cave")

    def send(self):
        number, things = self.secret(scene="Cave")
        self.gm(f"send {number}")
        self.given[number] = (["mei"], things)

    def reveal(self):
        number, things = self.secret(kind=self.one(["picture", "picture", "clue", "aloud"]))
        self.publish(self.gm(f"reveal {number}"), things)

    def drop(self):
        number, _things = self.secret(kind="picture")
        self.gm(f"retract {number}")
        self.given.pop(number, None)

    def take_back(self, how):
        how(entry := self.one(sorted(self.shown)))
        self.shown.remove(entry)
        del self.given[entry]

    def retract(self):
        self.take_back(lambda entry: self.gm(f"retract {entry}"))

    def strike(self):
        self.take_back(lambda entry: self.gm(f"strike {entry}"))

    def amend(self):
        self.take_back(lambda entry: self.publish(*self.note(verb=f"amend {entry} note")))

    def bring(self):
        """The same file again, with one scene more and perhaps one less."""
        (place, _hash), (face, portrait), foe = self.picture(), self.picture(), self.mark()
        title, caption, heading, aloud, clue, aside, secret = (self.mark() for _ in range(7))
        _options, column, value = self.sheet
        scene = (
            f"## {title}\n![{caption}]({place})\n\n> [!quote] {heading}\n> {aloud}\n\n"
            f"- {clue} %%{aside}%%\n\n|Name|{column}|Portrait|Secret|\n|-|-|-|-|\n"
            f"|{foe}|{value}|{face}|{secret}|\n"
        )
        self.scenes = [*self.scenes[-2:], scene]
        Path("Zq999z.md").write_text("\n".join(["# Zq998z", *self.scenes]))
        self.gm("import Zq999z.md")
        self.hidden[foe] = portrait

    def hide(self):
        (path, picture), name = self.picture(), self.mark()
        self.gm(f"add {name} --npc --secret {self.sheet[0]} --portrait {path}")
        self.hidden[name] = picture

    def retouch(self):
        name, (path, picture) = self.one(self.hidden), self.picture()
        self.gm(f"edit {name} --secret --portrait {path}")
        self.hidden[name] = picture

    def introduce(self):
        entry = self.gm(f"introduce {(name := self.one(self.hidden))}")["entry"]
        self.given[entry] = (READERS, {name, self.hidden.pop(name)})

    def disguise(self):
        name, alias = self.one(self.hidden), self.mark()
        self.given[self.gm(f"introduce {name} --as {alias}")["entry"]] = (READERS, {alias})
        del self.hidden[name]

    def portray(self):
        path, picture = self.picture()
        self.given[self.gm(f"edit ada --portrait {path}")["entry"]] = (READERS, {picture})

    def propose(self):
        """From a phone that has no seat yet, so none of the readers."""
        (path, _picture), name, ticket = self.picture(), self.mark(), fresh_nonce()
        sent = self.server.table.post(f"pictures?ticket={ticket}", content=path.read_bytes())
        self.colours[next(reversed(self.colours))] = portrait = sent.json()["picture"]
        propose(self.server.table, ticket, name=name, portrait=portrait).raise_for_status()
        return {name, portrait}

    def decline(self):
        self.propose()
        answer(self.server, max(waiting(self.server)), accept=False).raise_for_status()

    def accept(self):
        things = self.propose()
        answer(self.server, max(waiting(self.server))).raise_for_status()
        self.given[self.server.gm.state()["entries"]] = (READERS, things)

    def check_the_album(self):
        pictures = set(self.colours.values())
        with Application(self.gm.path) as application:
            for name, reader in self.readers.items():
                served = set(filter(application.view(reader).picture, pictures))
                assert served == self.due(name) & pictures, name

    def check(self, reader, outputs):
        leaks = {at: self.found(text) - self.due(reader) for at, text in outputs.items()}
        assert not {at: things for at, things in leaks.items() if things}


@pytest.mark.parametrize(("game", "seed"), [("hyde", 1), ("dystopie", 2)])
def test_a_reader_gets_the_pictures_and_imported_words_given_and_no_other(game, seed, tmp_path):
    gm = Gm.new(tmp_path / "a.greffe", game + " --pregens" * (game == "hyde"))
    if game == "dystopie":
        gm.play("add Ada --physical Agi=2\nadd Mei --physical Agi=2")
    evening = Evening(gm.play("session start"), game, seed)
    final = ("strike", "propose", "decline")
    plan = [(move, undo) for move in MOVES for undo in (False, move not in final)]
    with Server(gm.path, throttled=False) as server:
        evening.server = server
        links = {"table": server.table, "ada": server.seat("ada"), "mei": server.seat("mei")}
        for move, and_undo in [*plan[::2], *evening.random.sample(plan, len(plan))]:
            evening.play(move, and_undo)
            evening.check_the_album()
            if and_undo or move == "bring":
                evening.check("ada", {move: links["ada"].get().text})
        for name, link in links.items():
            evening.check(name, exits.from_a_link(link, "table" if name == "table" else "seat"))
            for picture in evening.colours.values():
                # A browser that still holds the bytes asks whether it may show them.
                answer = link.get(f"pictures/{picture}", headers={"if-none-match": f'"{picture}"'})
                assert answer.status_code == (304 if picture in evening.due(name) else 404)
    printed = exits.from_the_terminal(gm, "ada", "Zq")
    evening.check("ada", {line: printed.pop(line) for line in list(printed) if "--for" in line})
    evening.check("table", printed)
    evening.check("mei", {"recap": readers.everything(gm, "recap --for mei --format pdf -o out")})
    assert evening.found(gm.players_log().path.read_text()) == evening.due("table")
    assert evening.accepted == set(MOVES)
    assert gm("verify")["ok"]
