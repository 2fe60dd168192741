"""A real server, with real browsers around it."""

import json
import os
import secrets
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from support.processes import GREFFE

# A page from a phone's network is not a secure context, and one from 127.0.0.1 would be.
HOST = "table.test"
CHROMIUM_OPTIONS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE_MS = 20_000
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))"""

expect.set_options(timeout=PATIENCE_MS)


def lacking(reason):
    (pytest.fail if os.environ.get("GREFFE_TEST_EVERYTHING") else pytest.skip)(reason)


def serious_findings(page):
    if not AXE.exists():
        lacking("axe-core is not installed: run npm install")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_SERIOUS)


class Server:
    def __init__(self, path):
        self.path = path
        self.port, self.ports = 0, set()
        self._client = httpx.Client(trust_env=False, timeout=PATIENCE_MS / 1000)
        self.start()

    def start(self):
        named = ["-f", self.path] if self.path else []
        command = [*named, "serve", "--port", str(self.port), "--json", "--no-browser"]
        self._process = subprocess.Popen([*GREFFE, *command], stdout=subprocess.PIPE)
        self.links = json.loads(self._process.stdout.readline())
        self.port = urlsplit(self.links["table"]).port if "table" in self.links else 0
        self.ports.update({self.port, urlsplit(self.links["gm"]).port})

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def close(self):
        self._client.close()
        self._process.kill()
        self._process.wait()

    def gm(self, *commands):
        return self.send(self.links["gm"], *commands)

    def send(self, link, *commands):
        """The JSON of the last of these commands."""
        for command in commands:
            body = {"command": command, "nonce": secrets.token_hex(16)}
            answer = self._client.post(f"{link}commands", json=body)
            assert answer.status_code == 200, (command, answer.text)
        return answer.json()

    def get(self, route):
        return self._client.get(self.links["table"] + route).raise_for_status()

    def sent_by(self, who):
        entries = map(json.loads, self.get("log").text.splitlines())
        return [entry for entry in entries if entry.get("by") == who]


class Room:
    """Each device has a browser of its own. Whatever goes wrong in one is noted in `faults`."""

    def __init__(self, browser, server, language):
        self.server = server
        self.faults = []
        self._browser = browser
        self._language = language
        self._contexts = []
        self._excused = []

    def seat(self, who):
        return self.open(self.server.links["seats"][who], PHONE)

    def display(self):
        return self.open(self.server.links["table"], TELEVISION)

    def open(self, link, device):
        self.server.ports.add(urlsplit(link).port)  # With no campaign, it was not printed.
        page = self._page(device)
        page.goto(link.replace("127.0.0.1", HOST))
        assert not page.evaluate("isSecureContext")
        return page

    def gms_page(self):
        page = self._page(LAPTOP)
        page.goto(self.server.links["gm"])
        return page

    def excuse(self, text):
        """Chromium reports each failed request in the console, even one that a test provokes."""
        self._excused.append(text)

    def close(self):
        for context in self._contexts:
            context.close()

    def _page(self, device):
        context = self._browser.new_context(
            locale=self._language, reduced_motion="reduce", **device
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note_message)  # A breach of the policy is reported there.
        context.on("weberror", lambda failure: self.faults.append(failure.error))
        context.on("request", self._note_request)
        return context.new_page()

    def _note_message(self, message):
        # A preview may be overtaken by the very action that it was asked for, and then be refused.
        if urlsplit(message.location["url"]).path.endswith("/preview") and "of 4" in message.text:
            return
        if message.type == "error" and not any(text in message.text for text in self._excused):
            self.faults.append(message.text)

    def _note_request(self, request):
        ours = [f"{host}:{port}" for host in (HOST, "127.0.0.1") for port in self.server.ports]
        if urlsplit(request.url).netloc not in ours and not request.url.startswith("data:"):
            self.faults.append(request.url)


def turn_to(page, tab):
    page.locator(f"button[data-tab={tab}]").tap()


def unfold(page, form):
    """Open a seat's form, and give it."""
    fold = page.locator(f"#{form}-fold")
    if form in ("pass", "quote"):
        turn_to(page, "notebook")
    if fold.get_attribute("open") is None:
        fold.locator("> summary").tap()
    return fold.locator("form")


def choose(form, *values):
    """Each by its value or its caption."""
    for value in values:
        form.locator(f'[value="{value}"], label:has(> :text-is("{value}")) > input').tap()


def tap_in(form, *faces):
    form.locator(".more > summary").tap()
    for face in faces:
        form.locator(f'[data-face="{face}"]').tap()


def send(form):
    """Tap a form's button, and give the server's answer once the page has taken it in."""
    with form.page.expect_response("**/actions?*") as exchange:
        form.locator("> button").first.tap()
    expect(form.page.locator("[aria-busy]")).to_have_count(0)
    return exchange.value.json()


def write(page, form, text):
    form = unfold(page, form)
    form.locator("textarea").fill(text)
    return send(form)


def expect_checked(page, draws):
    expect(page.locator(".witness-count")).to_have_text(f"Draws checked: {draws}")
