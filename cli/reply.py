"""What a command answers, before it is printed."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from greffe.projections.text.lines import Line, shown


class Answer(Protocol):
    """What the application returns."""

    def keys(self) -> Mapping[str, object]: ...

    def lines(self) -> Iterable[Line]: ...


class Reply(Struct, frozen=True):
    """The same answer as JSON `keys` and as `lines`. Either may hold generators: one is never read.

    A `document` is printed as it is, in place of the lines. A `failure` goes to standard error.
    """

    keys: Mapping[str, object]
    lines: Iterable[Line] = ()
    document: str | None = None
    failure: str | None = None

    @classmethod
    def of(cls, answer: Answer, failure: str | None = None) -> "Reply":
        return cls(answer.keys(), answer.lines(), failure=failure)

    def json(self) -> bytes:
        return msgspec.json.encode(self.keys, enc_hook=_plain)


def _plain(value: Any) -> object:
    return shown(value) if isinstance(value, Path) else list(value)
