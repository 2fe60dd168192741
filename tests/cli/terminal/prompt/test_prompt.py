"""The prompt, through a pseudo-terminal whose screen is read as a player would see it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import pytest

from greffe.cli.terminal.prompt.secret_lines import hidden_words, may_hold_a_secret
from support.gm import Gm
from support.processes import GREFFE
from support.seats import send

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

UP, LEFT, RIGHT = "\x1b[A", "\x1b[D", "\x1b[C"


class Terminal:
    def __init__(self, *arguments, **environment):
        self.screen = pyte.Screen(120, 80)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
        self.child = pexpect.spawn(
            GREFFE[0],
            [*GREFFE[1:], *arguments],
            env=environment,
            dimensions=(80, 120),
            encoding="utf-8",
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def shows(self, fragment, *, last=False):
        deadline = time.monotonic() + 30
        while not (self.text.endswith(fragment) if last else fragment in self.text):
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self.raw += (data := self.child.read_nonblocking(65536, 0.1))
                self.stream.feed(data)

    def type(self, line, until):
        self.child.send(line + "\r")
        self.shows(until)
        self.shows("greffe>", last=True)


@pytest.fixture
def prompt(hyde):
    terminal = Terminal("play")
    terminal.shows("greffe>", last=True)
    yield terminal
    terminal.child.close(force=True)


def test_an_evening_at_the_prompt(hyde, prompt):
    prompt.type("ada m 9 -c 2,3", "8 against DD 9   failure")
    prompt.shows("Ada Quinn       Haine 3/8")
    prompt.type("adda m", "Did you mean")
    prompt.child.send("half a line\x03")
    prompt.type("relancer ada 6", "Joker spent")
    prompt.child.send("roll sut\t")
    prompt.shows('greffe> roll "Theo Sutcliffe"', last=True)
    prompt.type("p", "Theo Sutcliffe · Physique")
    assert Gm(shutil.copy(hyde.path, "copy.bak"))("verify")["entries"] == 5
    prompt.child.sendeof()
    prompt.child.expect(pexpect.EOF)
    assert prompt.child.wait() == 0


def test_secrets_are_not_echoed_or_are_wiped_and_stay_out_of_the_history(hyde, prompt):
    prompt.type("up ada 6 --why fureur", "BECOMES HYDE")
    prompt.child.send("hide ada\r")
    prompt.shows("Text (not shown):", last=True)
    prompt.type("CANARI un", "hidden act 1 of 3")
    assert "CANARI" not in prompt.raw
    prompt.type(f'hide ada "CANARI {"deux " * 60}"', "hidden act 2 of 3")
    prompt.type("note CANARI --secrte", "Did you mean --secret?")
    prompt.type('note --to mei "CANARI', "not closed")
    prompt.child.send(UP)
    prompt.shows("greffe> up ada 6 --why fureur", last=True)
    assert "CANARI" not in prompt.text
    assert "CANARI un" in hyde.text("acts --gm")


def test_the_prompt_sees_what_another_terminal_records(hyde, prompt):
    hyde.play("up ada 6 --why x\n hide ada chat")
    prompt.shows("HYDE · Joker ready · 1 hidden act")
    prompt.type("reveal ada", "chat")


def test_the_prompt_says_that_its_file_went_back_and_renews_the_dice(hyde, prompt):
    copy = shutil.copy(hyde.path, "copy")
    prompt.type("ada m 9", "against DD 9")
    shutil.move(copy, hyde.path)
    prompt.shows("the latest entries are not in it")
    assert hyde("audit 3")["command"]["type"] == "dice.renew"


def test_what_a_phone_records_is_shown_above_the_line_being_typed(hyde, prompt):
    prompt.child.send(f"note La pote{LEFT * 2}")
    prompt.shows("greffe> note La pote", last=True)
    send(hyde, hyde.sheet("ada")["id"], "roll ada mental --for guetter", "a" * 32)
    prompt.shows("3  Ada Quinn · Mental · guetter")
    prompt.shows("greffe> note La pote", last=True)
    prompt.type("r", "greffe> note La porte")
    assert prompt.text.count("guetter") == 1


def test_the_prompt_does_not_tell_its_own_entries_twice(hyde, prompt):
    Path("script.txt").write_text("note brouillon")
    prompt.type("call all m 9", "asks Crispin Vale")
    prompt.type("run script.txt --dry-run", "greffe> run")
    hyde("note ailleurs")
    prompt.shows("ailleurs")
    assert prompt.text.count("asks Crispin Vale") == 1


def test_of_the_screen_the_prompt_tells_only_that_a_passed_note_waits(hyde, prompt):
    hyde.play(
        "note CANARI --secret\n note CANARI --to mei\n dice d6 --secret --for CANARI\n note un"
    )
    prompt.shows("4  un")
    assert "waits" not in prompt.text
    send(hyde, ada := hyde.sheet("ada")["id"], "note CANARI --secret --quote ada", "a" * 32)
    prompt.shows("A passed note waits in: notes --gm")
    send(hyde, ada, "note deux --quote ada", "b" * 32)
    prompt.shows("deux")
    assert prompt.text.count("waits") == 1
    assert "CANARI" not in prompt.raw


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Cacher ada x", True),
        ("hdie ada x", True),
        ("greffe amend hide ada x", True),
        ("note x –secret", True),
        ("note x --to=mei", True),
        ("session start --seed x", True),
        ("introduce baron --as X", True),
        ("edit baron --mental 2", True),
        ("baron m 9", True),
        ("enter bar", True),
        ('scene Crypte --with "le baron"', True),
        ("note x -t theo", True),
        ('note "x" secret', True),
        ('note "le secret" --quote ada', False),
        ("edit ada --mental 2", False),
        ('note "they hide" --session 1', False),
        ("ada m 9 -c --for x", False),
    ],
)
def test_which_lines_are_wiped(line, secret):
    assert (
        may_hold_a_secret(line, hidden_words(["Le Baron Voss", "Ada Noire"], ["Ada Quinn"]))
        == secret
    )


def test_a_replay_steps_forwards_and_back(hyde):
    hyde.play("up ada 3 --why montée\n down ada --why descente")
    terminal = Terminal("replay", "--step")
    terminal.shows("1/4")
    for keys, position, gauge in ((RIGHT * 3, "4/4", "Haine 4/8"), (LEFT, "3/4", "Haine 5/8")):
        terminal.child.send(keys)
        terminal.shows(position)
        terminal.shows(gauge)
    terminal.child.send("q")
    terminal.child.expect(pexpect.EOF)


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_asks_for_none(hyde, environment, coloured):
    terminal = Terminal("ada", "m", "1,1", **environment)
    terminal.shows("critical failure")
    assert ("\x1b[" in terminal.raw) == coloured


def test_long_work_shows_a_progress_bar(hyde):
    Path("long.txt").write_text("# a line\n" * 6000)
    terminal = Terminal("run", "long.txt")
    terminal.shows("recorded: 0 commands")
    assert "Working" in terminal.raw


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("\x1b[200~CANARI\rscene deux\x1b[201~\r", "CANARI\nscene deux"),
        ("CANARI\rscene deux\r", "CANARI\nscene deux"),
        (f"CANRI{LEFT}{LEFT}A\r", "CANARI"),
        (f"\x1b[200~CANARI{'x' * 6000}\x1b[201~\r", f"CANARI{'x' * 6000}"),
    ],
    ids=["marked paste", "plain paste", "arrows", "long"],
)
def test_a_hidden_text_is_taken_whole_and_as_edited(hyde, prompt, keys, text):
    prompt.child.send("note --secret\r")
    prompt.shows("Text (not shown):", last=True)
    prompt.child.send(keys)
    prompt.shows("Recorded behind the screen")
    assert "CAN" not in prompt.raw
    assert hyde("log --gm")["entries"][-1]["screen"][0]["text"] == text


@pytest.mark.parametrize("line", ['note "CANARI du soir" --to mie', "note --to mie CANARI du soir"])
def test_a_refused_secret_is_offered_again_still_hidden(hyde, prompt, line):
    prompt.type(line, "Your text is kept")
    prompt.child.send("note --to mei\r")
    prompt.shows("Text (not shown): ****")
    prompt.type("", "behind the screen")
    assert "CANARI" not in prompt.text
    assert hyde("notes --gm")["notes"][0]["text"] == "CANARI du soir"
