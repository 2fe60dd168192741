"""What holds for every request: its language, and the headers that guard its answer."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greffe.projections.text.language import LANGUAGES, speaking

_SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " font-src 'self'; connect-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_QUALITY = re.compile(r";\s*q=([01](?:\.[0-9]*)?)", re.IGNORECASE)


def with_security_headers(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_guarded)

    return serve


def in_the_readers_language(app: ASGIApp, default: str) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with speaking(_language_of(Request(scope)) or default):
            await app(scope, receive, send)

    return serve


def _language_of(request: Request) -> str | None:
    listed = request.headers.get("accept-language", "").split(",")
    accepted = sorted(filter(_quality, listed), key=_quality, reverse=True)
    tags = [request.query_params.get("lang", ""), *accepted]
    wanted = (re.split("[-_; ]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in wanted if code in LANGUAGES), None)


def _quality(tag: str) -> float:
    return float(found[1]) if (found := _QUALITY.search(tag)) else 1
