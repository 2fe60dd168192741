"""The server's own refusals, and the HTTP status of every refusal."""

from greffe.cli.errors import UsageError
from greffe.domain.basics.notices import Why
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

_FORBIDDEN = Why.FORBIDDEN.name.lower()
_OF_THE_FILE = (
    *("damaged", "disk_full", "read_only", "file", "newer_format", "no_campaign"),
    *("foreign_file", "bad_log", "players_log"),
)
_STATUSES = {
    _FORBIDDEN: 403,
    "players_log": 403,
    "not_found": 404,
    "too_large": 413,
    "too_many": 429,
    "damaged": 500,
    "fault": 500,
    "disk_full": 507,
    "locked": 503,
}


def status_of(error: GreffeError) -> int:
    return 400 if isinstance(error, UsageError) else _STATUSES.get(error.code, 409)


def forbidden(message: str = "") -> GreffeError:
    return GreffeError(_FORBIDDEN, message or _("This link cannot do that. Ask the GM."))


def not_found() -> GreffeError:
    return GreffeError("not_found", _("This link leads nowhere. Ask the GM for a new one."))


def fault() -> GreffeError:
    message = _("greffe has met a fault of its own. The GM's terminal has the details.")
    return GreffeError("fault", message)


def too_many() -> GreffeError:
    return GreffeError("too_many", _("That is too much at once. Wait a moment, and try again."))


def for_a_player(error: GreffeError) -> str:
    """What is wrong with the file is for the GM to read, and its path is nobody else's business."""
    if error.code == "locked":
        return _("The GM's file is busy. Nothing was recorded: try again in a moment.")
    if error.code in _OF_THE_FILE:
        return _("The GM's file cannot be used just now. Nothing was recorded: tell the GM.")
    return error.message
