"""A first evening on the download, from the double click to Quit.

The "browser" that greffe opens is a script, which notes the link that it was given.
"""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from bundle.desktop import PATIENCE, Desktop, Miss, expect, get, post, unzipped

NOTE = "Łucja ouvre l’œil"
GAMES = {
    "hyde": ("add Iris --mental 2 --physique 2 --social 3 --trigger Peur", "roll iris mental"),
    "dystopie": ("add Iris --physical Agilité=2", "roll iris agilité"),
}

_BROWSER = {
    "nt": ("browser.bat", '@echo %1>> "%~dp0opened.txt"\n'),
    "posix": ("browser", '#!/bin/sh\necho "$1" $LD_LIBRARY_PATH >> "${0%/*}/opened.txt"\n'),
}
_PICTURE = b"GIF89a\1\0\1\0\x80\0\0\x86\x20\x1c\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"

_STREAMS: dict[str, Any] = {"stdout": subprocess.DEVNULL}
if sys.platform == "win32":  # There, a double click gives a program no stream at all.
    _STREAMS = {
        "startupinfo": subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES),
        "creationflags": subprocess.DETACHED_PROCESS,
    }


class Trial:
    def __init__(self, desktop: Desktop, running: ExitStack) -> None:
        self.desktop, self._running = desktop, running
        name, script = _BROWSER[os.name]
        self._browser = desktop.root / name
        self._browser.write_text(script, "ascii")
        self._browser.chmod(0o755)
        self._opened = desktop.root / "opened.txt"

    def double_click(self, *dropped: Path) -> tuple[subprocess.Popen[bytes], str]:
        """The process, and the link that it opens."""
        self._opened.write_bytes(b"")
        environment = self.desktop.environment | {"BROWSER": str(self._browser)}
        process = subprocess.Popen(
            [self.desktop.program, *dropped], cwd=self.desktop.root, env=environment, **_STREAMS
        )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        _wait_until(lambda: process.poll() or b"\n" in self._opened.read_bytes(), "no page opens")
        expect(not process.poll(), f"greffe ended with status {process.returncode}")
        link, _space, libraries = self._opened.read_text("utf-8").strip().partition(" ")
        expect(link.startswith("http://"), f"the browser was given {link}")
        expect(not libraries, f"the browser would load libraries from {libraries}")
        return process, link

    def greffe(self, *words: str | Path) -> str:
        ended = subprocess.run(
            [self.desktop.command_line, *words],
            cwd=self.desktop.root,
            env=self.desktop.environment,
            input=b"",
            capture_output=True,
            timeout=PATIENCE,
        )
        expect(not ended.returncode, f"{words}: {ended.stderr.decode(errors='replace')}")
        return ended.stdout.decode()


def passes(zipped: Path) -> bool:
    """Each step rests on those before it, so the first miss ends the trial."""
    with unzipped(zipped) as desktop, ExitStack() as running:
        try:
            for done in _steps(Trial(desktop, running)):
                print(f"ok    {done}", flush=True)
        except (Miss, OSError, subprocess.TimeoutExpired) as miss:
            print(f"MISS  {miss}")
            return False
    return True


def _steps(trial: Trial) -> Iterator[str]:
    server, gm = trial.double_click()
    _load(gm)
    yield "a double click opens the first page"
    expect("Quitter" in get(f"{gm}campaigns?lang=fr").decode(), "no French on the page")
    yield "it speaks French"
    for page in ("?lang=en", "?lang=fr", "players?lang=en", "players?lang=fr"):
        _load(urljoin(gm, f"../guide/{page}"))
    yield "it has the guide, with its pictures"
    for game in GAMES:
        _play(gm, game)
        yield f"{game}: a campaign, a session, a seat's roll, a picture, recaps in HTML and PDF"
        post(f"{gm}campaigns", {"choice": {"do": "demo", "game": game}})
        _load(gm)
        expect(get(f"{gm}download?format=sheets-pdf").startswith(b"%PDF"), "no sheets in PDF")
        expect(get(f"{gm}download?format=sqlite").startswith(b"SQLite"), "no database")
        yield f"{game}: the demo, its sheets and its export"
    second, link = trial.double_click()
    expect(link.startswith(gm) and second.wait(PATIENCE) == 0, f"a second start opens {link}")
    yield "a second start opens the first"
    _quit(server, gm)
    yield "Quit ends it"
    campaign = trial.desktop.home / "Soirée hyde.greffe"
    server, gm = trial.double_click(campaign)
    expect(NOTE in get(f"{gm}recap").decode(), "a dropped file is not opened")
    _quit(server, gm)
    yield "a file dropped on it opens"
    trial.greffe("-f", campaign, "verify")
    expect("campagne" in trial.greffe("--lang", "fr", "--help"), "no French in the terminal")
    yield "the command line verifies the campaign"


def _play(gm: str, game: str) -> None:
    add, roll = GAMES[game]
    post(f"{gm}campaigns", {"choice": {"do": "create", "name": f"Soirée {game}", "game": game}})
    _send(f"{gm}commands", command=add)
    _send(f"{gm}commands", command="session start Marée")
    (seat,) = json.loads(get(f"{gm}state"))["seats"].values()
    seat = urljoin(gm, seat)
    _send(f"{seat}commands", command=[*roll.split(), "--for", NOTE])
    picture = post(f"{gm}pictures", _PICTURE)["picture"]
    _send(f"{gm}actions", action={"type": "note", "text": "", "picture": picture})
    expect(get(f"{seat}pictures/{picture}").startswith(b"\xff\xd8"), "the picture is no JPEG")
    _load(gm)
    _load(seat)
    _send(f"{gm}commands", command="session end")
    expect(NOTE in get(f"{gm}download?format=html").decode(), "the recap lacks the roll")
    pdf = get(f"{gm}download?format=pdf")
    expect(pdf.startswith(b"%PDF") and b"/DCTDecode" in pdf, "the PDF lacks the picture")


def _send(link: str, **body: object) -> Any:
    return post(link, body | {"nonce": secrets.token_hex(16)})


def _load(link: str) -> None:
    """A page, with the styles, scripts and pictures that it names."""
    named = re.findall(r'<(?:link|script|img) [^>]*?(?:href|src)="([^"]+)', get(link).decode())
    expect(named, f"{link} has no style")
    for address in {urljoin(link, unescape(name)) for name in named}:
        expect(urlsplit(address).netloc == urlsplit(link).netloc, f"{address} is elsewhere")
        get(address)


def _quit(server: subprocess.Popen[bytes], gm: str) -> None:
    post(f"{gm}quit", {})
    expect(server.wait(PATIENCE) == 0, f"Quit ends with status {server.returncode}")
    _wait_until(lambda: not _answers(gm), "greffe still answers after Quit")


def _answers(link: str) -> bool:
    url = urlsplit(link)
    with socket.socket() as probe:
        return probe.connect_ex((url.hostname, url.port)) == 0


def _wait_until(holds: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.1)
