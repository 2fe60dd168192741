"""A form field's label, choices and first value: all that its type does not say."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from greffe.cli.web.forms.model import Choice, Control
from greffe.domain.character import AnyCharacter


class Stage(Struct, frozen=True):
    """What a form may offer: the table, hidden adversaries, whom it is for, and prepared scenes."""

    table: Any
    hidden: Sequence[AnyCharacter] = ()
    character: Any = None
    scenes: Sequence[str] = ()

    @property
    def others(self) -> list[AnyCharacter]:
        """Everyone else, those in the scene first."""
        others = (one for one in self.table.active if one is not self.character)
        return sorted(others, key=lambda one: one.id not in self.table.scene.cast)


class FieldSpec(Struct, frozen=True):
    """`among` gives its choices, and `usual` the values of a number that are one click away.

    It starts at `initial`. `control` and `required` overrule the field's type.
    """

    label: str
    among: Callable[[Stage], Iterable[Choice]] | None = None
    seldom: bool = False
    usual: Sequence[int] = ()
    initial: int | None = None
    hint: str = ""
    control: Control | None = None
    required: bool | None = None
