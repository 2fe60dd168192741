"""Windows' download under Wine: built, inspected, and played in this system's Chromium."""

import json
import shutil
import struct
import subprocess
import sys
from io import FileIO
from pathlib import Path
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, sync_playwright
from playwright.sync_api import expect as expect_on_page
from wine_evening import Evening
from wine_setup import ROOT, STAND_IN, environment, python, windows_path

from bundle.desktop import PATIENCE, expect

_WINDOW, _CONSOLE = 2, 3
_SUBSYSTEMS = {"greffe.exe": _WINDOW, "greffe-cli.exe": _CONSOLE}
_ICON = ROOT / "build" / "download" / "windows" / "build" / "greffe" / "greffe.ico"


def tried(home: Path, *, build: bool) -> tuple[str, ...]:
    """The words that run its command line."""
    tool = [python(home), windows_path(ROOT / "tools" / "download.py")]
    words = ["wine", *tool, *([] if build else ["--no-build"])]
    expect(not _shown(words, home), "tools/download.py failed")
    zipped = max((ROOT / "dist").glob("*-windows-*.zip"), key=lambda path: path.stat().st_mtime)
    shutil.rmtree(home / "greffe", ignore_errors=True)
    shutil.unpack_archive(zipped, home)
    _inspect(home / "greffe")
    print("ok    each program has the icon and its kind, and Wine's stand-in is left out")
    _in_a_browser(home)
    print("ok    an evening in Chromium, with a phone", flush=True)
    return (windows_path(home / "greffe" / "greffe-cli.exe"),)


def _shown(words: list[str], home: Path) -> int:
    """Under Wine, Python cannot start if a stream is a file, and a service may hold a pipe."""
    pipes: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT, "bufsize": 0}
    process = subprocess.Popen(words, env=environment(home), **pipes)
    ours = FileIO(sys.stdout.fileno(), "w", closefd=False)
    Thread(target=shutil.copyfileobj, args=(process.stdout, ours), daemon=True).start()
    return process.wait()


def _inspect(folder: Path) -> None:
    expect(STAND_IN not in {path.name.lower() for path in folder.rglob("*")}, f"it has {STAND_IN}")
    for name, subsystem in _SUBSYSTEMS.items():
        program = (folder / name).read_bytes()
        (header,) = struct.unpack_from("<I", program, 0x3C)
        kind = struct.unpack_from("<H", program, header + 0x5C)
        expect(kind == (subsystem,), f"{name} is of subsystem {kind}")
        expect(_ICON.read_bytes()[-1000:] in program, f"{name} lacks the icon")


def _in_a_browser(home: Path) -> None:
    program = (windows_path(home / "greffe" / "greffe.exe"),)
    with TemporaryDirectory(prefix="greffe-") as folder, sync_playwright() as tool:
        evening = Evening(home, program, Path(folder), "hyde", "en")
        with evening.running(*program, "app", "--no-browser", "--json") as server:
            assert server.stdout
            link = json.loads(server.stdout.readline())["gm"]
            _play(tool.chromium.launch(executable_path=shutil.which("chromium")), link)
            expect(server.wait(PATIENCE) == 0, "Quit fails")


def _play(browser: Browser, link: str) -> None:
    expect_on_page.set_options(timeout=PATIENCE * 1000)
    gm = browser.new_page(locale="en", viewport={"width": 1366, "height": 650})
    gm.set_default_timeout(PATIENCE * 1000)
    gm.on("dialog", lambda question: question.accept())
    gm.goto(link)
    gm.get_by_label("The name of the campaign").fill("Soirée")
    gm.get_by_role("button", name="Create").click()
    gm.get_by_role("button", name="Start the session").click()

    phone = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, locale="fr")
    phone.goto(gm.request.get(f"{link}state").json()["seats"]["ada"])
    phone.locator('#roll [value="mental"]').tap()
    phone.locator("#roll > button").first.tap()
    expect_on_page(gm.locator(".feed")).to_contain_text("Mental")
    gm.locator("#write textarea").fill("Łucja ouvre l’œil")
    gm.locator("#write textarea").press("Enter")
    expect_on_page(phone.locator(".feed")).to_contain_text("Łucja ouvre l’œil")
    expect_on_page(phone.locator(".witness")).to_have_attribute("data-state", "holds")

    gm.locator("#ending summary").click()
    gm.locator("#end-session button").click()
    expect_on_page(gm.locator("#recap")).to_be_visible()
    expect(gm.request.get(f"{link}download?format=pdf").body().startswith(b"%PDF"), "no PDF")
    gm.goto(f"{link}campaigns")
    gm.get_by_role("button", name="Quit").click()
    expect_on_page(gm.locator("#stopped")).to_be_visible()
