"""Play an evening of each game on Windows' Python, under Wine: python tools/wine.py [FOLDER]

It needs `wine` (64-bit) and `micromamba` on the PATH, and pip. The first run fetches conda-forge's
Python for Windows and greffe's libraries into FOLDER, or into the user's cache. Every command is a
process of its own. The exit status is 1 if any step misses.

To add a step, write a function of an `Evening` and mark it with `@step`. Steps run in the order
written, on one campaign. `Evening.running` keeps a process, such as a server, alive in a block.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from itertools import product
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urljoin, urlsplit

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
PATIENCE = 120
LAUNCH = "from greffe.cli.launcher import launch; launch()"
# The server's libraries call `platform.system()`, whose WMI query crashes Wine. It can do without.
WITHOUT_WMI = "import sys; sys.modules['_wmi'] = None; "
HOLD_OPEN = "import sys; file = open(sys.argv[1]); print('open', flush=True); sys.stdin.read()"

CAMPAIGN = "soirée.greffe"
NOTE = "Łucja ouvre l’œil 🎲"
SECRET, WHISPER, STRUCK = "CANARI-écran", "CANARI-murmure", "CANARI-rayé"
LANGUAGES = ("en", "fr")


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


class Miss(Exception):
    """greffe did not do what a step expects."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Miss(what)


@dataclass(frozen=True)
class Evening:
    home: Path
    folder: Path
    game: str
    language: str

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    def greffe(self, command: str, *, status: int = 0, stdin: bytes = b"") -> str:
        """What a command printed: its output, or its complaint if it is meant to be refused."""
        with self.running("-c", LAUNCH, *shlex.split(command)) as process:
            output, complaint = process.communicate(stdin, PATIENCE)
        said = complaint.decode(errors="replace")
        expect(process.returncode == status, f"{command}: exit {process.returncode}\n{said}")
        expect("Traceback" not in said, f"{command}\n{said}")
        return (complaint if status else output).decode()

    def json(self, command: str) -> Any:
        return json.loads(self.greffe(f"--json {command}"))

    def cmd(self, command: str) -> None:
        """A command as cmd.exe runs it, with its own redirections."""
        python = windows_path(self.home / "python" / "python.exe")
        script = f'@"{python}" -c "{LAUNCH}" {command}\r\n@exit %errorlevel%\r\n'
        (self.folder / "line.bat").write_bytes(script.encode())
        with self._started(["cmd", "/c", "line.bat"]) as process:
            _output, complaint = process.communicate(timeout=PATIENCE)
        expect(process.returncode == 0, f"{command}: exit {process.returncode}\n{complaint!r}")

    @contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        """Windows' Python, until the block ends."""
        python = str(self.home / "python" / "python.exe")
        with self._started([python, *arguments]) as process:
            yield process

    def read(self, name: str) -> str:
        return (self.folder / name).read_bytes().decode()

    def in_language(self, **texts: str) -> str:
        return texts[self.language]

    @contextmanager
    def _started(self, words: list[str]) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(
            ["wine", *words],
            cwd=self.folder,
            env=environment(self.home) | {"GREFFE_LANG": self.language},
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
    with evening.running("-c", LAUNCH, "dice", "2d6") as process:
        assert process.stdout
        process.stdout.close()
        expect(process.wait(PATIENCE) == 0, "a closed pipe is an error")
    expect(evening.json("status")["entries"] == before + 2, "a roll is lost")


@step
def a_seat_rolls_and_the_table_hears_it(evening: Evening) -> None:
    serve = ("--json", "serve", "--port", "0", "--no-browser")
    with evening.running("-c", WITHOUT_WMI + LAUNCH, *serve) as server:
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
            with requested(f"{seat}commands", json.dumps(sending)) as reply:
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
    with evening.running("-c", HOLD_OPEN, "rolls.csv") as holder:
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


@contextmanager
def requested(link: str, body: str | None = None) -> Iterator[HTTPResponse]:
    url = urlsplit(link)
    with closing(HTTPConnection(url.netloc, timeout=PATIENCE)) as connection:
        connection.request("POST" if body else "GET", url.path, body)
        response = connection.getresponse()
        expect(response.status == HTTPStatus.OK, f"{url.path}: status {response.status}")
        yield response


def windows_path(path: Path) -> str:
    """Wine shows the whole file system as drive Z."""
    return str(PureWindowsPath("Z:", path))


def environment(home: Path) -> dict[str, str]:
    theirs = ("PYTHON", "GREFFE", "LC_", "COLUMNS")
    return {name: value for name, value in os.environ.items() if not name.startswith(theirs)} | {
        "LANG": "C.UTF-8",
        "PYTHONPATH": ";".join(windows_path(home / name) for name in ("source", "wheels")),
        "WINEDEBUG": "-all",
        "WINEPATH": windows_path(home / "python" / "Library" / "bin"),
        "WINEPREFIX": str(home / "prefix"),
    }


def install(home: Path) -> None:
    if not (home / "python" / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(home / "python")]
        wanted = ["--platform=win-64", "--channel=conda-forge", f"python={PYTHON}"]
        subprocess.run([*create, *wanted], check=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    # pip reads markers for this machine, and so leaves out what typer needs on Windows alone.
    _install_wheels(home / "wheels", [*project["project"]["dependencies"], "colorama"])
    shutil.rmtree(home / "source", ignore_errors=True)
    shutil.copytree(ROOT / "src" / "greffe", home / "source" / "greffe")


def _install_wheels(folder: Path, requirements: list[str]) -> None:
    receipt, wanted = folder / "requirements.txt", "\n".join(requirements)
    if receipt.exists() and receipt.read_text("utf-8") == wanted:
        return
    shutil.rmtree(folder, ignore_errors=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", f"--target={folder}"]
    for_windows = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    subprocess.run([*pip, *for_windows, *requirements], check=True)
    receipt.write_text(wanted, "utf-8")


@contextmanager
def windows_running(home: Path) -> Iterator[None]:
    """Wine's services hold the streams of the process that starts them, so one idles throughout."""
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wine", "wineboot"], env=environment(home), check=True, **quiet)
    with subprocess.Popen(["wine", "cmd"], env=environment(home), stdin=subprocess.PIPE, **quiet):
        yield


def play(home: Path, steps: list[Step], game: str, language: str) -> int:
    """The number of steps that missed."""
    misses = 0
    with TemporaryDirectory(prefix="greffe-") as temporary:
        (folder := Path(temporary, "Mes parties d'été #1")).mkdir()
        for each in steps:
            title = f"{game} {language}: {each.__name__.replace('_', ' ')}"
            try:
                each(Evening(home, folder, game, language))
            except (Miss, OSError, ValueError, subprocess.TimeoutExpired) as miss:
                misses += 1
                print(f"MISS  {title}\n{miss}", flush=True)
            else:
                print(f"ok    {title}", flush=True)
    return misses


def main() -> int:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path, default=cache / "greffe-wine")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--lang", choices=LANGUAGES, help="only this language")
    parser.add_argument("--step", help="after the first, only the steps with this in their name")
    asked = parser.parse_args()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        parser.error(f"install {' and '.join(missing)} first")
    if not (chosen := [each for each in STEPS if (asked.step or "") in each.__name__]):
        parser.error(f"no step has {asked.step} in its name")
    steps = [each for each in STEPS if each is STEPS[0] or each in chosen]
    home = asked.folder.resolve()
    install(home)
    games = [asked.game] if asked.game else list(GAMES)
    evenings = product(games, [asked.lang] if asked.lang else LANGUAGES)
    with windows_running(home), ThreadPoolExecutor(os.cpu_count()) as pool:
        misses = sum(pool.map(lambda evening: play(home, steps, *evening), evenings))
    print(f"Steps missed: {misses}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
