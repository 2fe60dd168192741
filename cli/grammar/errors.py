"""A command that is not well formed."""

from greffe.replays.errors import GreffeError


class UsageError(GreffeError):
    """The command is not well formed."""

    def __init__(self, message: str) -> None:
        super().__init__("usage", message)
