"""Finding entries by their words."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

from msgspec import Struct

from greffe.projections.sessions.asides import WRITTEN, Aside, Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone


class Hit(Struct, frozen=True):
    entry: int
    session: int
    text: str
    voided_by: int | None
    voided: bool


class Matches(Struct, frozen=True):
    """`secrets` is None for all but the GM."""

    entries: list[Hit]
    secrets: list[Aside] | None

    def keys(self) -> dict[str, object]:
        return {"entries": self.entries} | (
            {} if self.secrets is None else {"screen": self.secrets}
        )

    def lines(self) -> list[Line]:
        lines = [
            Line(hit.text, Tone.QUIET if hit.voided else Tone.PLAIN, margin=str(hit.entry))
            for hit in self.entries
        ]
        lines += [
            Line(
                labelled(f"{aside.after} · {aside.label}", aside.text), Tone.SECRET, margin=_("GM")
            )
            for aside in self.secrets or ()
        ]
        return lines or [Line(_("No entry fits."))]


def search(episodes: Iterable[Episode], secrets: Secrets, text: str) -> Matches:
    from greffe.projections.exports import database

    with closing(database.connect()) as db:
        database.fill(db, episodes, secrets, searched_only=True)
        hits = list(map(_hit, database.search(db, "entries", text)))
        if not secrets.is_gm:
            return Matches(hits, None)
        rows = database.search(db, "secrets", text)
    return Matches(hits, [Aside(*map(row.__getitem__, WRITTEN)) for row in rows])


def _hit(row: dict[str, Any]) -> Hit:
    return Hit(row["entry"], row["session"], row["text"], row["voided_by"], bool(row["voided_by"]))
