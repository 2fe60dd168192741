"""The benchmark's plain clients. They do as little as they can: they share the servers' cores."""

import json
import re
import secrets
import socket
from collections.abc import Iterable
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urljoin, urlsplit

import httpx

_PATIENCE_SECONDS = 30
_END_OF_MESSAGE = b"\n\n\r\n"  # With the end of its HTTP chunk.
_REFERENCE = re.compile(r'(?:<link [^>]*href=|<script [^>]*src=|\bfrom |\bimport )"(\.[^"]+)"')

# An action, as a page posts it, or typed words.
Command = dict[str, str] | list[str]


class Screen:
    """An open stream of events, which has received its first message."""

    def __init__(self, link: str, query: str = "") -> None:
        url = urlsplit(link)
        self.received = 0
        self._socket = socket.create_connection((url.hostname, url.port or 80), _PATIENCE_SECONDS)
        request = f"GET {url.path}events{query} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n"
        self._socket.sendall(request.encode())
        self.wait_for(b"event: sync\n")

    def wait_for(self, field: bytes) -> None:
        """Read to the end of a message that has this field."""
        read = b""
        while not (field in read and read.endswith(_END_OF_MESSAGE)):
            if not (more := self._socket.recv(1 << 16)):
                raise ConnectionError(f"The stream ended, after: {read[-300:]!r}")
            read += more
        self.received += len(read)

    def close(self) -> None:
        self._socket.close()


def play(link: str, command: Command, screens: Iterable[Screen]) -> tuple[int, float]:
    """A command's entry, and the seconds from its POST until the last screen has all of it."""
    url = urlsplit(link)
    body = sending(command)
    with closing(HTTPConnection(url.netloc, timeout=_PATIENCE_SECONDS)) as connection:
        connection.connect()
        start = perf_counter()
        connection.request(
            "POST", url.path + ("actions" if isinstance(command, dict) else "commands"), body
        )
        try:
            for screen in screens:
                screen.wait_for(b"id: ")
        except TimeoutError:
            raise TimeoutError(f"{command}: {connection.getresponse().read().decode()}") from None
        seconds = perf_counter() - start
        return json.load(connection.getresponse())["entry"], seconds


def fetch(link: str, route: str, body: bytes | None = None) -> float:
    """The seconds that a route takes to give its whole answer."""
    url = urlsplit(link)
    with closing(HTTPConnection(url.netloc)) as connection:
        connection.connect()
        start = perf_counter()
        connection.request("POST" if body else "GET", url.path + route, body)
        answer = connection.getresponse()
        content = answer.read()
        if answer.status != HTTPStatus.OK:
            raise RuntimeError(f"{route}: {content!r}")
        return perf_counter() - start


def sending(command: Command) -> bytes:
    key = "action" if isinstance(command, dict) else "command"
    return json.dumps({key: command, "nonce": secrets.token_hex(16)}).encode()


def first_load(link: str) -> int:
    """The bytes that a page costs a browser with an empty cache, headers included."""
    headers = {"accept-encoding": "gzip"}
    with httpx.Client(headers=headers, timeout=_PATIENCE_SECONDS, trust_env=False) as client:
        fetched: dict[str, httpx.Response] = {}
        wanted = [link]
        while wanted:
            if (url := wanted.pop()) not in fetched:
                fetched[url] = client.get(url).raise_for_status()
                wanted += (urljoin(url, name) for name in _REFERENCE.findall(fetched[url].text))
        (start,) = re.findall(r'data-session-start="(\d+)"', fetched[link].text)
        log = client.get(f"{link}log?after={int(start) - 1}").raise_for_status()
    ((head, drawn),) = re.findall(r'data-head="(\d+)" data-drawn="(\w+)"', fetched[link].text)
    with closing(Screen(link, f"?after={head}&drawn={drawn}")) as screen:  # As stream.js asks.
        return screen.received + sum(map(_transferred, [*fetched.values(), log]))


def _transferred(response: httpx.Response) -> int:
    request = response.request
    first_lines = f"GET {request.url.raw_path.decode()} HTTP/1.1\r\nHTTP/1.1 200 OK\r\n\r\n\r\n"
    headers = (b"%b: %b\r\n" % header for header in (*request.headers.raw, *response.headers.raw))
    return len(first_lines) + sum(map(len, headers)) + response.num_bytes_downloaded
