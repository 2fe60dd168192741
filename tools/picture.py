"""Make the README's picture from the demo, with Chromium: python tools/picture.py"""

import json
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, sync_playwright

PICTURE = Path(__file__).parents[1] / "docs" / "table.jpg"
MOST_BYTES = 300_000

_GREFFE = (str(Path(sys.executable).with_name("greffe")), "--lang", "en")
_CAMPAIGN = ("-f", "hyde.greffe")
# The display invites phones only if they are let in. Nothing connects to this address.
_ADDRESS = "https://table.example"
# The demo's open session draws new dice each time, so the picture opens one with a seed.
_EVENING = """
undo
note "The ether is signed out in a child's hand." --secret --scene "The dispensary"
note "One jar is still warm." --secret --scene "The dispensary"
note "Wet footprints lead to the river." --secret --scene "The coal cellar"
session start "The night ward" --seed picture
reveal theo
reveal mei
scene "The dispensary" --with ada --with theo --with mei --with crispin
note "Someone has left the gas burning."
up ada 4 --why "the smell of ether"
up theo --why "his name on a jar"
roll mei social --dd 9 --dice 5,4 --for "talk the nurse round"
note "You know that handwriting." --to ada
roll theo physique --dd 11 --dice 6,4 --for "force the cabinet"
call ada mental --dd 9 --charged --for "read the ledger"
"""
_LAYOUT = """
<body style="margin: 0; padding: 16px; background: #e9e5dc; font: 600 20px sans-serif; color: #333">
<style>
  figure {{ margin: 0 }}
  figcaption {{ margin: 0 0 6px }}
  img {{ display: block; border-radius: 10px }}
</style>
<div style="display: grid; grid-template-columns: auto auto; gap: 16px; width: max-content">
  <figure><figcaption>The GM's screen</figcaption><img src="{gm}"></figure>
  <figure style="grid-row: span 2; align-self: center">
    <figcaption>A player's phone</figcaption><img src="{phone}">
  </figure>
  <figure><figcaption>The table's display</figcaption><img src="{display}"></figure>
</div>
"""


def main() -> None:
    if (chromium := shutil.which("chromium")) is None:
        sys.exit("chromium is not on the PATH.")
    with TemporaryDirectory() as folder, _served(Path(folder)) as links, sync_playwright() as tool:
        picture = _composed(tool.chromium.launch(executable_path=chromium), links)
    if len(picture) > MOST_BYTES:
        sys.exit(f"The picture takes {len(picture):,} bytes, and may take {MOST_BYTES:,}.")
    PICTURE.write_bytes(picture)


@contextmanager
def _served(folder: Path) -> Iterator[dict[str, Any]]:
    (folder / "evening.txt").write_text(_EVENING, "utf-8")
    for words in (("demo", "."), (*_CAMPAIGN, "run", "evening.txt")):
        subprocess.run([*_GREFFE, *words], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    serve = [*_GREFFE, *_CAMPAIGN, "serve", "--port", "0", "--json", "--no-browser"]
    serve += ["--url", _ADDRESS]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            said = server.stdout.readline().decode()
            loopback = f"http://127.0.0.1:{json.loads(said)['port']}/"
            yield json.loads(said.replace(f"{_ADDRESS}/", loopback))
        finally:
            server.terminate()


def _composed(browser: Browser, links: dict[str, Any]) -> bytes:
    shots = {
        "phone": _shot(browser, links["seats"]["ada"], 390, 844, "text=Read the ledger"),
        "display": _shot(browser, links["table"], 1366, 768, "text=Dice checked"),
        "gm": _shot(browser, links["gm"], 1366, 768, "#write"),
    }
    page = browser.new_page(viewport={"width": 1804, "height": 100})
    page.set_content(_LAYOUT.format_map(shots))
    return page.screenshot(full_page=True, type="jpeg", quality=70)


def _shot(browser: Browser, link: str, width: int, height: int, ready: str) -> str:
    """The page stays open, so that the GM's screen counts the phone as connected."""
    page = browser.new_page(viewport={"width": width, "height": height}, locale="en")
    page.goto(link)
    page.wait_for_selector(ready, state="attached")
    page.wait_for_timeout(1500)  # The dice stop tumbling.
    return f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"


if __name__ == "__main__":
    main()
