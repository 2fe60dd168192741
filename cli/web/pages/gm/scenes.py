"""A prepared scene, as the scenario's column and the Prepare tab both draw it."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup
from msgspec import Struct

from greffe.domain.basics.names import numbered
from greffe.projections.sessions.asides import Role
from greffe.projections.sessions.notes import NoteView
from greffe.projections.text.lines import harmless
from greffe.projections.text.markup import as_html


class Item(Struct, frozen=True):
    note: NoteView

    @property
    def kind(self) -> str:
        """The note's own, or whisper."""
        return "whisper" if self.note.to else str(self.note.kind)

    @property
    def html(self) -> Markup:
        text = harmless(self.note.text)
        if self.note.markdown:
            return Markup(as_html(text))
        return Markup('<p class="line">{}</p>').format(text)


class Band(Struct, frozen=True):
    """One adversary, or a numbered group that comes in together."""

    roles: list[Role]

    @property
    def name(self) -> str:
        first, *others = (role.name for role in self.roles)
        return f"{first} \N{EN DASH} {others[-1].split()[-1]}" if others else first

    @property
    def ids(self) -> list[str]:
        return [role.id for role in self.roles]

    @property
    def is_introduced(self) -> bool:
        return self.roles[0].is_introduced


def items(notes: Iterable[NoteView]) -> list[Item]:
    return list(map(Item, notes))


def bands(roles: Iterable[Role]) -> list[Band]:
    alike = groupby(roles, lambda role: (numbered(role.name)[0], role.is_introduced))
    return [Band(list(group)) for _key, group in alike]
