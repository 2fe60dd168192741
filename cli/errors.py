"""A command that is not well formed."""

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError


class UsageError(GreffeError):
    """The command is not well formed."""

    def __init__(self, message: str) -> None:
        super().__init__("usage", message)
        self.args = (self.message,)  # It is unpickled from these.


def two_meanings(one: str, other: str) -> UsageError:
    return UsageError(
        _("This could mean two things. Write {one}, or else {other}", one=one, other=other)
    )
