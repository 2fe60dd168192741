"""Submissions: what a link sends to be recorded, and the checks that come before the rules."""

import re
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from greffe.cli.errors import UsageError
from greffe.cli.web import limits
from greffe.cli.web.refusals import forbidden
from greffe.domain.campaign.mending.disputes import Dispute
from greffe.domain.campaign.notes import Note
from greffe.domain.campaign.sessions import GiveWord
from greffe.domain.table import AnyTable
from greffe.projections.reports import stamps
from greffe.projections.text.language import _
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.notebook import NoteSecretly
from greffe.replays.actions.register import read_action
from greffe.replays.application.receipts import Parcel
from greffe.replays.application.roles import Actor, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError

_PATH = re.compile(r" - at (?:`key` in )?`\$\.?([^`]*)`$")


class Submission(Struct, frozen=True, kw_only=True):
    """A request's body. `seen` is the stamp of the form that it came from.

    One that is `late` only asks for its first answer: if it never came before, its time is past.
    """

    nonce: str
    seen: str = ""
    late: bool = False

    @property
    def content(self) -> object:
        """What must be the same when its nonce comes again."""
        raise NotImplementedError

    def read(self, actor: Actor, scope: Scope) -> AnyAction:
        raise NotImplementedError

    @property
    def parcel(self) -> Parcel:
        if not re.fullmatch("[0-9a-fA-F]{32}", self.nonce):
            raise UsageError(_("A nonce is 32 hexadecimal digits."))
        try:
            spelled = msgspec.json.encode(self.content, order="sorted")
        except RecursionError as error:
            raise misfit(error) from None
        return Parcel(self.nonce.lower(), sha256(spelled).hexdigest())

    def to_record(self, actor: Actor, scope: Scope, *, drawn_only: bool) -> AnyAction:
        if self.late:
            message = _("This never reached the table. Nothing was recorded.")
            raise GreffeError("never_came", message)
        if self.seen and not stamps.holds(self.seen, scope.table_with):
            message = _("This has just changed. Look again, then send it again.")
            raise GreffeError("changed", message)
        action = self.read(actor, scope)
        if not isinstance(actor, Seat):
            return action
        _check_limits(action, drawn_only=drawn_only)
        return _signed(action, actor, scope.table)


class SentAction(Submission, frozen=True):
    action: dict[str, Any]

    @property
    def content(self) -> object:
        return self.action

    def read(self, actor: Actor, scope: Scope) -> AnyAction:
        return action_in(scope.game, self.action)


def action_in(game: str, sent: object) -> AnyAction:
    try:
        return read_action(game, sent)
    except (msgspec.ValidationError, RecursionError) as error:
        raise misfit(error) from None


def misfit(cause: Exception) -> GreffeError:
    """JSON that cannot be read. Only its message holds the path that msgspec names."""
    error = UsageError(_("This request is not the JSON due: {cause}", cause=cause))
    error.field = found[1] if (found := _PATH.search(str(cause))) else ""
    if missing := re.search("missing required field `(\\w+)`", str(cause)):
        path = ".".join(filter(None, (error.field, missing[1])))
        error = UsageError(_("This must be filled in."))
        error.field = path
    return error


def _check_limits(action: AnyAction, *, drawn_only: bool) -> None:
    """A seat's, which are the server's. What a seat may send at all is the action's `open_to`."""
    most = limits.SEAT_TEXT_LENGTH
    for field, value in asdict(action).items():
        if field == "dice" and value is not None and drawn_only:
            error = forbidden(
                _("At this table greffe draws the dice. Leave out the physical ones.")
            )
        elif isinstance(value, str) and len(value) > most:
            error = UsageError(_("A seat's text has at most {most} characters.", most=most))
        else:
            continue
        error.field = field
        raise error


def _signed(action: AnyAction, seat: Seat, table: AnyTable) -> AnyAction:
    """A seat need not give its own name. Another's is left, for `open_to` to refuse."""
    if isinstance(action, Note | NoteSecretly):
        return replace(action, speaker=action.speaker or seat.who)
    if isinstance(action, GiveWord | Dispute):
        return replace(action, by=action.by or table.player(seat.who).name)
    return action
