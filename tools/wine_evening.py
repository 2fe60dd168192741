"""An evening on Windows, in which every command is a process of its own.

To add a step, write a function of an `Evening` and mark it with `@step`. Steps run in the order
written, on one campaign. `Evening.running` keeps a process, such as a server, alive in a block.
"""

import json
import shlex
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import urljoin

from wine_setup import environment, python, windows_path

from bundle.desktop import PATIENCE, Miss, expect, requested

HOLD_OPEN = "import sys; file = open(sys.argv[1]); print('open', flush=True); sys.stdin.read()"

CAMPAIGN = "soirée.greffe"
NOTE = "Łucja ouvre l’œil 🎲"
SECRET, WHISPER, STRUCK = "CANARI-écran", "CANARI-murmure", "CANARI-rayé"


@dataclass(frozen=True)
class Game:
    new: str
    cast: str
    hero: str
    roll: str
    own_roll: str
    dice: tuple[str, str]
    play: tuple[str, ...]


GAMES = {
    "hyde": Game(
        new="--pregens",
        cast='edit theo --trade "Garçon boucher"',
        hero="ada",
        roll="roll ada mental --dd 9",
        own_roll="roll ada mental",
        dice=("2,3", "6,5"),
        play=("up ada 6 --why colère", f"hide ada {SECRET}"),
    ),
    "dystopie": Game(
        new="",
        cast="add Kade --physical Agilité=2 --skill Tir=6 --weapon Pistolet=3\n"
        "add Drone --npc --physical Moteur=2",
        hero="kade",
        roll="roll kade agilité tir",
        own_roll="roll kade agilité",
        dice=("3,9", "1,2"),
        play=("fight kade drone --dice 9,1", "attack kade drone agi tir", "fight --end"),
    ),
}


@dataclass(frozen=True)
class Evening:
    home: Path
    program: tuple[str, ...]
    folder: Path
    game: str
    language: str

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    def greffe(self, command: str, *, status: int = 0, stdin: bytes = b"") -> str:
        """What a command printed: its output, or its complaint if it is meant to be refused."""
        with self.running(*self.program, *shlex.split(command)) as process:
            output, complaint = process.communicate(stdin, PATIENCE)
        said = complaint.decode(errors="replace")
        expect(process.returncode == status, f"{command}: exit {process.returncode}\n{said}")
        expect("Traceback" not in said, f"{command}\n{said}")
        return (complaint if status else output).decode()

    def json(self, command: str) -> Any:
        return json.loads(self.greffe(f"--json {command}"))

    def cmd(self, command: str) -> None:
        """A command as cmd.exe runs it, with its own redirections."""
        script = f"@{subprocess.list2cmdline(self.program)} {command}\r\n@exit %errorlevel%\r\n"
        (self.folder / "line.bat").write_bytes(script.encode())
        with self.running("cmd", "/c", "line.bat") as process:
            _output, complaint = process.communicate(timeout=PATIENCE)
        expect(process.returncode == 0, f"{command}: exit {process.returncode}\n{complaint!r}")

    def read(self, name: str) -> str:
        return (self.folder / name).read_bytes().decode()

    def in_language(self, **texts: str) -> str:
        return texts[self.language]

    @contextmanager
    def running(self, *words: str) -> Iterator[subprocess.Popen[bytes]]:
        """A Windows program, until the block ends."""
        with subprocess.Popen(
            ["wine", *words],
            cwd=self.folder,
            env=environment(self.home)
            | {"GREFFE_LANG": self.language, "GREFFE_HOME": windows_path(self.folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


Step = Callable[[Evening], None]
STEPS: list[Step] = []


def step(function: Step) -> Step:
    STEPS.append(function)
    return function


@step
def a_campaign_opens(evening: Evening) -> None:
    evening.greffe(f"new soirée --game {evening.game} {evening.rules.new}")
    script = evening.rules.cast.replace("\n", "\r\n")
    (evening.folder / "cast.txt").write_bytes(script.encode("utf-16"))
    evening.greffe("run cast.txt")
    expect("Marée" in evening.greffe("session start Marée"), "the title is garbled")


@step
def dice_are_drawn_typed_and_corrected(evening: Evening) -> None:
    roll, (wrong, right) = evening.rules.roll, evening.rules.dice
    evening.greffe(roll)
    evening.greffe("undo")
    before = evening.greffe(f"{roll} --dice {wrong}")
    after = evening.greffe(f"amend {roll} --dice {right}")
    expect(f"[{wrong[0]}]" in before and f"[{right[0]}]" in after, before + after)
    for command in evening.rules.play:
        evening.greffe(command)


@step
def notes_are_kept_hidden_or_struck(evening: Evening) -> None:
    expect(NOTE in evening.greffe(f'note "{NOTE}"'), "the note is garbled")
    evening.greffe("note --secret -", stdin=f"{SECRET}\r\n".encode("cp1252"))
    evening.greffe(f"note {WHISPER} --to {evening.rules.hero}")
    evening.greffe(f"strike {evening.json(f'note {STRUCK}')['entry']}")
    expect(SECRET in evening.greffe("notes --gm"), "the secret is lost")


@step
def nul_and_a_closed_pipe_are_no_error(evening: Evening) -> None:
    before = evening.json("status")["entries"]
    evening.cmd("dice 2d6 > NUL 2> NUL < NUL")
    with evening.running(*evening.program, "dice", "2d6") as process:
        assert process.stdout
        process.stdout.close()
        expect(process.wait(PATIENCE) == 0, "a closed pipe is an error")
    expect(evening.json("status")["entries"] == before + 2, "a roll is lost")


@step
def a_seat_rolls_and_the_table_hears_it(evening: Evening) -> None:
    serve = ("--json", "serve", "--port", "0", "--no-browser")
    with evening.running(*evening.program, *serve) as server:
        assert server.stdout
        assert server.stderr
        if not (ready := server.stdout.readline()):
            raise Miss(f"serve did not start\n{server.stderr.read().decode(errors='replace')}")
        links = json.loads(ready)
        seat = links["seats"][evening.json(f"sheet {evening.rules.hero}")["id"]]
        with requested(urljoin(seat, "../static/pages/seat.js")) as script:
            expect("text/javascript" in script.headers["content-type"], "a script is mistyped")
        with requested(seat) as page:
            expect("soirée" in page.read().decode(), "the seat's page is garbled")
        with requested(f"{links['table']}events") as events:
            words = [*evening.rules.own_roll.split(), "--for", NOTE]
            sending = {"command": words, "nonce": "5a" * 16}
            with requested(f"{seat}commands", json.dumps(sending).encode()) as reply:
                entry = json.load(reply)["entry"]
            expect(f"id: {entry}\n".encode() in events, "the stream ended early")
            row = json.loads(events.readline().removeprefix(b"data:"))["row"]
            expect(NOTE in row, f"the roll is garbled: {row}")
            entry = evening.json("note terminal")["entry"]
            expect(f"id: {entry}\n".encode() in events, "a terminal's entry is not sent")
    evening.greffe("verify")


@step
def terminals_take_turns(evening: Evening) -> None:
    with ThreadPoolExecutor() as pool:
        numbers = sorted(reply["entry"] for reply in pool.map(evening.json, ["dice d6"] * 3))
    expect(numbers == list(range(numbers[0], numbers[0] + 3)), f"entries {numbers}")
    evening.greffe("session end")


@step
def a_recap_is_the_same_redirected_or_written(evening: Evening) -> None:
    for form in ("md", "html"):
        evening.cmd(f"recap --format {form} > redirected.{form}")
        evening.greffe(f"recap -o récit.{form}")
        text = evening.read(f"récit.{form}")
        expect(text == evening.read(f"redirected.{form}"), f"the two {form} recaps differ")
        expect(NOTE in text and "CANARI" not in text, f"the {form} recap holds the wrong notes")
    expect(f'lang="{evening.language}"' in text, "the page is in the wrong language")
    own = evening.greffe(f"recap --for {evening.rules.hero}")
    expect(WHISPER in own and SECRET not in own, "a player's recap holds the wrong notes")
    evening.greffe("recap -o récit.pdf")
    expect((evening.folder / "récit.pdf").read_bytes().startswith(b"%PDF"), "the PDF is not one")


@step
def exports_hold_no_secret_and_verify(evening: Evening) -> None:
    for name in ("table.jsonl", "rolls.csv", "rows.sqlite"):
        evening.greffe(f"export -o {name}")
        data = (evening.folder / name).read_bytes()
        expect(data and b"CANARI" not in data, f"{name} is empty or holds a secret")
    evening.greffe("backup copie.bak")
    fingerprint = evening.json("status")["fingerprint"]
    for name in (CAMPAIGN, "table.jsonl", "copie.bak"):
        evening.greffe(f"-f {name} verify --fingerprint {fingerprint}")


@step
def a_file_in_use_is_left_as_it_is(evening: Evening) -> None:
    before = evening.read("rolls.csv")
    with evening.running(python(evening.home), "-c", HOLD_OPEN, "rolls.csv") as holder:
        assert holder.stdout
        holder.stdout.readline()
        complaint = evening.greffe("export --gm -o rolls.csv", status=1)
    expect(evening.in_language(en="other program", fr="autre programme") in complaint, complaint)
    expect(evening.read("rolls.csv") == before, "the file has changed")


@step
def a_wrong_path_is_refused_and_leaves_nothing(evening: Evening) -> None:
    for command in (
        f"recap --format md -o {CAMPAIGN.upper()}",
        "recap --format md -o copie.bak",
        "recap -o quoi?.md",
        f"new 'Londres: 1888' --game {evening.game}",
        f"run {CAMPAIGN}",
    ):
        evening.greffe(command, status=1)
    complaint = evening.greffe("run .", status=1)
    expect(evening.in_language(en="is a folder", fr="est un dossier") in complaint, complaint)
    left = [*evening.folder.glob(".greffe-*"), *evening.folder.glob("*-journal")]
    expect(not left, f"left behind: {left}")


@step
def a_campaign_on_a_share_opens(evening: Evening) -> None:
    # Wine looks for \\host\share in this folder, and calls no network.
    share = evening.home / "prefix" / "dosdevices" / "unc" / "nas" / evening.folder.parent.name
    share.parent.mkdir(parents=True, exist_ok=True)
    share.symlink_to(evening.folder)
    try:
        remote = PureWindowsPath(f"//nas/{share.name}/")
        evening.greffe(f"-f '{remote / CAMPAIGN}' note partage")
        evening.greffe(f"backup '{remote / 'partage.bak'}'")
        evening.greffe(f"-f '{remote / 'partage.bak'}' verify")
    finally:
        share.unlink()
