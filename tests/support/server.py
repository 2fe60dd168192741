"""`greffe serve` as a real process on loopback, and its links as a phone would use them."""

import json
import os
import resource
import secrets
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

from support.gm import Gm
from support.processes import GREFFE

PATIENCE = 30

_UNTHROTTLE = "from greffe.cli.web import limits; limits.BURST = 10**6; "


def _prepare(open_files):
    # A shell that runs the tests in the background leaves Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if open_files:
        resource.setrlimit(resource.RLIMIT_NOFILE, open_files)


class Server:
    """Serves a file until the `with` block ends. `gm`, `table` and `seats` are its links."""

    def __init__(
        self, path, *options, port=0, throttled=True, open_files=None, prelude="", verb="serve"
    ):
        """With no `port`, it takes the campaign's last. Unless `throttled`, seats have no limit.

        `open_files` is the soft and the hard limit that the system sets it. `prelude` is code
        that its process runs first.
        """
        program = [*GREFFE[:-1], f"{prelude}\n{'' if throttled else _UNTHROTTLE}{GREFFE[-1]}"]
        named = ["-f", str(path)] if path else []
        chosen = [] if port is None else ["--port", str(port)]
        self._stderr = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*program, *named, verb, "--json", "--no-browser", *chosen, *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=os.environ | {"GREFFE_LANG": "en"},
            preexec_fn=lambda: _prepare(open_files),
        )
        self.printed = json.loads(self.process.stdout.readline() or "{}")
        first = self.printed.get("gm") or self.printed.get("table")
        assert first, (self.printed, self.complaints)
        # With no campaign, the players' port is not printed. Their links also work on the GM's.
        self.port = self.printed.get("port") or urlsplit(self.printed.get("table", first)).port
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}",
            timeout=PATIENCE,
            trust_env=False,
            verify=False,
        )
        self.gm = Link(self.client, self.printed["gm"]) if "gm" in self.printed else None
        self.table = self.link(self.printed.get("table"))
        self.seats = {who: self.link(url) for who, url in self.printed.get("seats", {}).items()}

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        self.client.close()
        self.process.stdout.close()
        self._stderr.close()

    @property
    def complaints(self):
        self._stderr.seek(0)
        return self._stderr.read()

    def link(self, url):
        """A link's key on the players' port, whatever address the link gives."""
        return url and Link(self.client, f"/{key_of(url)}/")

    def seat(self, name):
        """The present link of the character whose name holds this word."""
        state = self.gm.state()
        (who,) = (sheet["id"] for sheet in state["sheets"] if name.lower() in sheet["name"].lower())
        return self.link(state["seats"][who])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


class Link:
    def __init__(self, client, url):
        self.key = key_of(url)
        self.url = str(client.base_url.join(url))
        self._client = client

    def __call__(self, command, nonce=None):
        """The JSON of a command that must be accepted."""
        response = self.send(command, nonce)
        assert response.status_code == 200, (command, response.text)
        return response.json()

    def send(self, command, nonce=None):
        return self.post("commands", json={"command": command, "nonce": nonce or fresh_nonce()})

    def act(self, action, nonce=None, **more):
        body = {"action": action, "nonce": nonce or fresh_nonce(), **more}
        return self.post("actions", json=body)

    def state(self):
        return self.get("state").raise_for_status().json()

    def get(self, route="", **options):
        return self._client.get(self.url + route, **options)

    def post(self, route, **options):
        return self._client.post(self.url + route, **options)

    def stream(self, method, route, **options):
        return self._client.stream(method, self.url + route, **options)

    @contextmanager
    def events(self, last_seen=None):
        headers = {} if last_seen is None else {"last-event-id": str(last_seen)}
        with self.stream("GET", "events", headers=headers) as response:
            yield Events(response.raise_for_status())


class Events:
    """An open stream. `welcome` holds what came up to the whole page. Pings are passed over."""

    def __init__(self, response):
        self._lines = response.iter_lines()
        self.welcome = self.until(event="sync")

    def __iter__(self):
        message, pings = {}, 0
        for line in self._lines:
            if line:
                name, _colon, value = line.partition(": ")
                message[name] = json.loads(value) if name in ("id", "data") else value
                continue
            if message.get("event") == "ping":
                assert (pings := pings + 1) < 2, "Nothing came."
            elif "data" in message:
                yield message
            message = {}

    def until(self, **wanted):
        """The messages up to the first that has this `id` or `event`."""
        messages = []
        for message in self:
            messages.append(message)
            if wanted.items() <= message.items():
                return messages
        raise AssertionError(f"The stream ended before {wanted}: {messages}")


def new_evening(folder):
    """A Hyde campaign in an open session, for a server that several tests share."""
    return Gm.new(folder / "evening.greffe", "hyde --pregens").play("session start")


def key_of(url):
    return url.rstrip("/").rpartition("/")[2]


def fresh_nonce():
    return secrets.token_hex(16)


def refusal(response):
    """The status and the code of an error."""
    return response.status_code, response.json().get("error", {}).get("code")
