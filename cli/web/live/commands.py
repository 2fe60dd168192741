"""A command that came through a link: what its sender may do, and what it stands for."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.errors import UsageError
from greffe.cli.terminal.dispatch.lexicon import CampaignLexicon
from greffe.cli.terminal.dispatch.lookup import look_up
from greffe.cli.terminal.dispatch.runner import asks_for_help
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.texts import Order, Unwritten
from greffe.cli.terminal.parsing.verb import Call, Effect
from greffe.cli.web.forms import seat as seats
from greffe.cli.web.refusals import forbidden
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign.mending.disputes import Dispute
from greffe.domain.campaign.notes import Note
from greffe.domain.campaign.sessions import GiveWord
from greffe.projections.reports import stamps
from greffe.projections.text.language import _
from greffe.replays.actions.action import AnyAction
from greffe.replays.actions.notebook import NoteSecretly
from greffe.replays.application.receipts import Parcel
from greffe.replays.application.roles import Actor, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.errors import GreffeError

_MOST_WORDS = 2_000


class Sending(Struct, frozen=True):
    """The body of `POST commands`. `seen` is the stamp of the form that it came from.

    One that is `late` only asks for its first answer: if it never came before, its time is past.
    """

    command: str | list[str]
    nonce: str
    seen: str = ""
    late: bool = False

    @property
    def words(self) -> list[str]:
        typed = (
            words.split(self.command) if isinstance(self.command, str) else _listed(self.command)
        )
        words.take_flag(typed, "--json")
        if words.take_option(typed, "--file", "--fichier", "-f") is not None:
            raise _reaches_a_file()
        if not 0 < len(typed) <= _MOST_WORDS:
            raise UsageError(_("A command has from 1 to {most} words.", most=_MOST_WORDS))
        return typed

    @property
    def parcel(self) -> Parcel:
        if not re.fullmatch("[0-9a-fA-F]{32}", self.nonce):
            raise UsageError(_("A nonce is 32 hexadecimal digits."))
        spelled = msgspec.json.encode(list(map(_spelled, self.words)))
        return Parcel(self.nonce.lower(), sha256(spelled).hexdigest())


class OnlyReads(Exception):
    """The command records nothing, and so is to be run without the write lock."""


def request_for(actor: Actor, sending: Sending, scope: Scope, *, drawn_only: bool) -> AnyAction:
    if sending.late:
        raise GreffeError("never_came", _("This never reached the table. Nothing was recorded."))
    if sending.seen and not stamps.holds(sending.seen, scope.table):
        raise GreffeError("changed", _("This has just changed. Look again, then send it again."))
    if isinstance(actor, Seat):
        return _in_its_name(actor, _for_a_seat(actor, sending.words, scope, drawn_only), scope)
    if asks_for_help(typed := sending.words):
        raise OnlyReads
    verb, rest = look_up(scope, typed)
    if verb.effect is Effect.OTHER:
        raise _reaches_a_file()
    if (call := verb.parse(rest, CampaignLexicon(scope))).effect is Effect.OTHER:
        raise _reaches_a_file()
    if call.effect is Effect.READS:
        raise OnlyReads
    return _written(call.run(scope))


def _spelled(word: str) -> str | list[str]:
    """Quotes change a command only where they make a text of an option."""
    return [str(word)] if isinstance(word, words.Quoted) and word.startswith("-") else str(word)


def _listed(given: list[str]) -> list[str]:
    """After `--`, a word comes from a field of its own, and so is as sure as one in quotes."""
    plain = given.index("--") + 1 if "--" in given else len(given)
    return [*given[:plain], *map(words.Quoted, given[plain:])]


def _for_a_seat(seat: Seat, typed: Sequence[str], scope: Scope, drawn_only: bool) -> Order:
    verb, rest = look_up(scope, typed)
    if (allowed := seats.rights(scope.game).get(verb.name)) is None:
        raise Refusal(Why.FORBIDDEN)
    call: Call = verb.parse(rest, CampaignLexicon(scope))
    if call.options - set(allowed) or (call.who and scope.who(call.who) != seat.who):
        raise Refusal(Why.FORBIDDEN)
    if drawn_only and "--dice" in call.options:
        raise forbidden(_("At this table greffe draws the dice. Leave out the physical ones."))
    order: Order = call.run(scope)
    return order


def _in_its_name(seat: Seat, order: Order, scope: Scope) -> AnyAction:
    request: Any = _written(order)
    texts = (getattr(request, field, "") for field in ("text", "label"))
    if any(len(text) > seats.TEXT_LENGTH for text in texts):
        raise UsageError(_("A seat's text has at most {most} characters.", most=seats.TEXT_LENGTH))
    if isinstance(request, Note | NoteSecretly):
        return replace(request, speaker=request.speaker or seat.who)
    if isinstance(request, GiveWord | Dispute):
        return replace(request, by=scope.table.player(seat.who).name)
    return _written(request)


def _written(order: Order) -> AnyAction:
    if not isinstance(order, Unwritten):
        return order
    if order.from_input:
        raise _reaches_a_file()
    raise UsageError(_("{parameter} is missing.", parameter="TEXT"))


def _reaches_a_file() -> GreffeError:
    return forbidden(_("No link reaches a file or the terminal. Run this in a terminal."))
