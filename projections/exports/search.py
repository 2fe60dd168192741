"""Finding entries by their words."""

from msgspec import Struct

from greffe.projections.sessions.asides import Aside
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone


class Query(Struct, frozen=True):
    """With `latest`, only so many entries are wanted: the last that are not void, and no secret."""

    text: str
    latest: int = 0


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

    def followed_by(self, later: "Matches", query: Query) -> "Matches":
        secrets = None if self.secrets is None else [*self.secrets, *(later.secrets or ())]
        return Matches([*self.entries, *later.entries][-query.latest :], secrets)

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
