"""The download on a computer that has no Python, and a browser's part in using it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from bundle import archive

PATIENCE = 120

_PROGRAMS = {
    "linux": ("greffe", "greffe"),
    "macos": ("greffe.app/Contents/MacOS/greffe",) * 2,
    "windows": ("greffe.exe", "greffe-cli.exe"),
}
_NOT_INHERITED = ("PYTHON", "GREFFE", "PATH", "LD_LIBRARY_PATH", "LC_", "LANG", "WINEPATH")


class Miss(Exception):
    """greffe did not do what a step expects."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Miss(what)


@dataclass(frozen=True)
class Desktop:
    root: Path

    @property
    def folder(self) -> Path:
        return self.root / "Jeux de rôle (été)"

    @property
    def home(self) -> Path:
        return self.root / "Mes parties d'été"

    @property
    def program(self) -> Path:
        return self.folder / "greffe" / _PROGRAMS[archive.SYSTEM][0]

    @property
    def command_line(self) -> Path:
        return self.folder / "greffe" / _PROGRAMS[archive.SYSTEM][1]

    @property
    def environment(self) -> dict[str, str]:
        kept = {
            key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)
        }
        folders = {"PATH": self.root, "GREFFE_HOME": self.home, "XDG_STATE_HOME": self.root}
        return kept | {key: str(folder) for key, folder in folders.items()}

    @contextmanager
    def serving(self, program: Path) -> Iterator[str]:
        """The GM's link, for as long as the block lasts."""
        words = [str(program), "app", "--no-browser", "--json"]
        with subprocess.Popen(
            words, cwd=self.root, env=self.environment, stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout
                expect(ready := server.stdout.readline(), f"{program} did not start")
                yield (link := json.loads(ready)["gm"])
                post(f"{link}quit", {})
                server.wait(PATIENCE)
            finally:
                server.kill()


@contextmanager
def unzipped(zipped: Path) -> Iterator[Desktop]:
    with TemporaryDirectory(
        prefix="greffe-", ignore_cleanup_errors=sys.platform == "win32"
    ) as root:
        desktop = Desktop(Path(root))
        archive.unpack(zipped, desktop.folder)
        yield desktop


@contextmanager
def requested(link: str, body: bytes | None = None) -> Iterator[HTTPResponse]:
    url = urlsplit(link)
    with closing(HTTPConnection(url.netloc, timeout=PATIENCE)) as connection:
        target = f"{url.path}?{url.query}" if url.query else url.path
        connection.request("GET" if body is None else "POST", target, body)
        response = connection.getresponse()
        if response.status != HTTPStatus.OK:
            raise Miss(f"{target}: status {response.status}\n{response.read()[:500]!r}")
        yield response


def get(link: str) -> bytes:
    with requested(link) as response:
        return response.read()


def post(link: str, body: object) -> Any:
    with requested(link, body if isinstance(body, bytes) else json.dumps(body).encode()) as answer:
        return json.load(answer)
