"""Make the guide's and the READMEs' pictures from the demo, in Chromium: python tools/picture.py"""

import json
import os
import secrets
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

PICTURES = Path(__file__).parents[1] / "docs" / "guide" / "pictures"

_GREFFE = Path(sys.executable).with_name("greffe")
# The pages show a code to scan only if phones are let in. Nothing connects to this address.
_ADDRESS = "https://table.example"
_LAPTOP: ViewportSize = {"width": 1366, "height": 720}
_PHONE: ViewportSize = {"width": 360, "height": 720}
_WORDS = {
    "en": {
        "supper": "Supper is served",
        "told": "Someone has locked the door behind you.",
        "flatter": "flatter your host",
        "whisper": "You know that voice. It used to wish you good night.",
        "calm": "keep calm",
        "objection": "I had my locket in my hand.",
        "valve": "Valve nine",
        "guard": "Company guard",
        "gm": "The GM's screen",
        "phone": "A player's phone",
    },
    "fr": {
        "supper": "Le souper est servi",
        "told": "Quelqu'un a fermé la porte à clé derrière vous.",
        "flatter": "flatter votre hôte",
        "whisper": "Tu connais cette voix. Elle te souhaitait bonne nuit.",
        "calm": "garder son calme",
        "objection": "J'avais mon médaillon à la main.",
        "valve": "La vanne neuf",
        "guard": "Garde",
        "gm": "L'écran du MJ",
        "phone": "Le téléphone d'un joueur",
    },
}
_SIDE_BY_SIDE = """
<body style="margin: 0; padding: 16px; background: #e9e5dc; font: 600 20px sans-serif; color: #333">
<style>
  body {{ display: flex; gap: 16px; width: max-content }}
  figure {{ margin: 0 }}
  img {{ display: block; margin-top: 6px; border-radius: 10px }}
</style>
<figure><figcaption>{gm}</figcaption><img src="data:image/png;base64,{screen}"></figure>
<figure><figcaption>{phone}</figcaption><img src="data:image/png;base64,{seat}"></figure>
"""


class Studio:
    """A demo in one language, and a browser that speaks it."""

    def __init__(self, browser: Browser, folder: Path, language: str) -> None:
        self._browser, self._folder, self._language = browser, folder, language
        self._environment = os.environ | {"GREFFE_LANG": language}
        self.words = _WORDS[language]
        subprocess.run(
            [_GREFFE, "demo", folder], env=self._environment, stdout=subprocess.DEVNULL, check=True
        )

    @contextmanager
    def serving(self, game: str) -> Iterator[dict[str, Any]]:
        command = [str(_GREFFE), "-f", f"{game}.greffe", "serve", "--json", "--no-browser"]
        command += ["--port", "0", "--url", _ADDRESS]
        with subprocess.Popen(
            command, cwd=self._folder, env=self._environment, stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout
                said = server.stdout.readline().decode()
                loopback = f"http://127.0.0.1:{json.loads(said)['port']}/"
                yield json.loads(said.replace(f"{_ADDRESS}/", loopback))
            finally:
                for context in self._browser.contexts:
                    context.close()
                server.terminate()

    def open(self, link: str, size: ViewportSize) -> Page:
        page = self._browser.new_page(viewport=size, locale=self._language, reduced_motion="reduce")
        page.goto(link)
        return page

    def play(self, gm: Page, *commands: str) -> None:
        for command in commands:
            body = {"command": command.format_map(self.words), "nonce": secrets.token_hex(16)}
            answer = gm.request.post(f"{gm.url.rpartition('/')[0]}/commands", data=body)
            if not answer.ok:
                sys.exit(f"{command}: {answer.text()}")

    def keep(self, name: str, shot: bytes) -> None:
        Image.open(BytesIO(shot)).save(PICTURES / f"{name}.{self._language}.webp", quality=82)


def main() -> None:
    if (chromium := shutil.which("chromium")) is None:
        sys.exit("chromium is not on the PATH.")
    with (
        sync_playwright() as tool,
        closing(tool.chromium.launch(executable_path=chromium)) as browser,
    ):
        for language in _WORDS:
            with TemporaryDirectory() as folder:
                studio = Studio(browser, Path(folder), language)
                _supper(studio)
                _fight(studio)


def _supper(studio: Studio) -> None:
    with studio.serving("hyde") as links:
        first = studio.open(f"{links['gm']}campaigns", {"width": 1000, "height": 742})
        studio.keep("first", _shot(first))
        gm = studio.open(links["gm"], _LAPTOP)
        studio.play(gm, "reveal theo", "reveal mei")
        gm.locator(".upcoming button").click()
        gm.locator(".illustration form button").click()
        studio.play(
            gm,
            'note "{told}"',
            'roll theo social --dd 9 --dice 5,4 --for "{flatter}"',
        )
        phone = _join(studio, gm, links["table"])
        _call(studio, gm, phone)
        _notebook(studio, gm, phone)
        _afterwards(studio, gm)


def _join(studio: Studio, gm: Page, table: str) -> Page:
    phone = studio.open(f"{table}join", _PHONE)
    studio.keep("join", _shot(phone))
    phone.locator("[data-who=ada]").click()
    gm.locator("[data-admit=first]").click()
    phone.wait_for_selector(".witness[data-state=holds]", state="attached")
    return phone


def _call(studio: Studio, gm: Page, phone: Page) -> None:
    gm.locator("#card-ada .tile").first.click()
    test = gm.locator("#test-ada")
    test.locator("[name=label]").fill(studio.words["calm"])
    test.locator("[name=charged]").check()
    studio.keep("test", _shot(gm, "#card-ada"))
    test.locator(".senders .primary").click()
    phone.wait_for_selector(".call")
    gm.wait_for_selector("#toast", state="hidden")
    shots = {"screen": b64encode(_shot(gm)).decode(), "seat": b64encode(_shot(phone)).decode()}
    both = studio.open("about:blank", {"width": 100, "height": 100})
    both.set_content(_SIDE_BY_SIDE.format_map(studio.words | shots))
    studio.keep("table", both.screenshot(full_page=True))
    studio.keep("call", _shot(phone))
    phone.locator("#answer .more > summary").click()
    for face in (2, 3):
        phone.locator(f'#answer [data-face="{face}"]').click()
    phone.locator("#answer > .primary").click()
    phone.wait_for_selector("#joker")
    studio.keep("result", _shot(phone))


def _notebook(studio: Studio, gm: Page, phone: Page) -> None:
    phone.locator("[data-sets-aside]").click()
    studio.play(gm, 'note "{whisper}" --to ada')
    phone.locator("button[data-tab=notebook]").click()
    phone.locator(".whisper", has_text=studio.words["whisper"]).locator("summary").click()
    phone.wait_for_selector("#known .face")
    studio.keep("notebook", _shot(phone))
    phone.locator("button[data-tab=evening]").click()
    _open_card(phone, studio.words["calm"])
    phone.locator("#drawer .mend summary").click()
    phone.locator("#drawer textarea").fill(studio.words["objection"])
    phone.locator("#drawer .mend .primary").click()
    _open_card(gm, studio.words["objection"])
    studio.keep("dispute", _shot(gm, "#drawer"))
    gm.keyboard.press("Escape")


def _afterwards(studio: Studio, gm: Page) -> None:
    gm.locator("#ending > summary").click()
    gm.locator("#end-session .costly").click()
    studio.keep("recap", _shot(gm, "#recap"))


def _fight(studio: Studio) -> None:
    with studio.serving("dystopie") as links:
        gm = studio.open(links["gm"], _LAPTOP)
        studio.play(gm, 'scene "{valve}"')
        gm.locator(".current [id^=bring-] button").first.click()
        gm.wait_for_selector(".current [id^=introduced-]")
        studio.play(gm, 'fight kade nyx brume "{guard} 1" "{guard} 2" --dice 6,3,2,4,1')
        gm.wait_for_selector("#fight")
        gm.wait_for_selector("#toast", state="hidden")
        gm.set_viewport_size({"width": _LAPTOP["width"], "height": 522})
        studio.keep("fight", _shot(gm, ".board"))


def _open_card(page: Page, words: str) -> None:
    page.locator(".feed li", has_text=words).locator("[data-audit]").first.click()


def _shot(page: Page, part: str | None = None) -> bytes:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # The odds and the pictures come after the page.
    return (page.locator(part) if part else page).screenshot()


if __name__ == "__main__":
    main()
