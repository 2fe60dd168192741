"""Recording one command: load, decide, append."""

from datetime import UTC
from functools import lru_cache
from typing import Protocol

from greffe.domain.basics import limits
from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.limits import LINE_LIMIT
from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.campaign import corrections
from greffe.domain.decider import decide
from greffe.domain.dice import proofs
from greffe.domain.log.entry import (
    FORMAT,
    NO_PREVIOUS,
    RULES_VERSION,
    Command,
    Entry,
    Permanence,
    footing,
)
from greffe.domain.log.events import Voided
from greffe.domain.screen import Adversary, Backing, ScreenEntry, Secret, SecretUndone
from greffe.domain.table import AnyTable
from greffe.projections.describe.rolls import roll_of
from greffe.projections.models.moments import Moment
from greffe.projections.models.rolls import RollView
from greffe.projections.text.language import _
from greffe.replays.application.results import Recorded
from greffe.replays.application.world import World
from greffe.replays.errors import GreffeError, newer
from greffe.replays.storage.codec import encode
from greffe.replays.storage.history import is_newer, line_of
from greffe.replays.storage.opening import CampaignFile


class Request(Protocol):
    """A command in its private form, of which the table gets a public form or nothing."""

    def submit(self, recorder: "Recorder") -> Recorded: ...


class Recorder:
    """Records one command, under the campaign's write lock."""

    def __init__(self, campaign: CampaignFile, world: World, *, amending: bool = False) -> None:
        self.history = campaign.history
        self.screen = campaign.screen
        self.world = world
        self.amending = amending
        self._campaign = campaign
        self._stream = campaign.store.table

    def for_amendment(self) -> "Recorder":
        return Recorder(self._campaign, self.world, amending=True)

    @cached_property
    def table(self) -> AnyTable:
        """The table that the command's names refer to: for an amendment, the one before."""
        last = self._last_public()
        return self.history.table(footing(last)) if last else self.history.now

    @cached_property
    def hidden(self) -> list[Adversary]:
        """The adversaries that the command may name behind the screen."""
        secret, public = self.amending and self._last_secret(), self._last_public()
        adversaries = self.screen.adversaries(
            without=secret.entry if secret else None, unsaid=public.entry if public else None
        )
        return [adversary for adversary in adversaries if adversary.introduced_in is None]

    def record(self, request: Command | Request) -> Recorded:
        if not isinstance(request, Command):
            return request.submit(self)
        if isinstance(request, corrections.Undo) and (last := self._last_secret()):
            limits.check_text(request.why, optional=True)
            return self.conceal(SecretUndone(last.entry, last.event.bookmark, request.why))
        return self.publish(request)

    def publish(self, command: Command, backing: Backing | None = None) -> Recorded:
        """Append one entry to the table and, with it, its hidden half to the screen."""
        history = self.history
        if self.amending and self._last_secret(over_notes=command.is_roll):
            raise Refusal(Why.LAST_IS_SECRET)
        previous = line_of(history.log, history.head) if history.head else None
        if previous and is_newer(previous):
            raise newer(history.log.path, history.head)
        ledger = history.ledger(history.head)
        decision = decide(
            history.game,
            history,
            ledger,
            self,
            command,
            version=RULES_VERSION,
            amending=self.amending,
        )
        void = decision.events[0] if self.amending else None
        entry = Entry(
            format=None if previous else FORMAT,
            entry=decision.entry,
            session=decision.table.current_session,
            at=self._timestamp(),
            rules=RULES_VERSION,
            prev=proofs.fingerprint(previous) if previous else NO_PREVIOUS,
            amends=void.entry if isinstance(void, Voided) else None,
            command=command,
            events=tuple(decision.events),
        )
        line = encode(entry)
        if len(line) > LINE_LIMIT:
            raise GreffeError("too_long", _("This entry would be over 1 MB. Shorten its texts."))
        entry = history.codec.entries.decode(line)  # A Struct's constructor checks no type.
        before = history.table(footing(entry))
        self._stream.append(entry.entry, entry.bookmark, line)
        history.extend(entry)
        history.save_snapshots(entry)
        if backing:
            self.screen.append(backing, entry.at)
        moment = Moment(entry, before, history.now, ledger, proofs.fingerprint(line))
        return Recorded(moment, decision.warnings, self._undone_roll(entry))

    def conceal(self, secret: Secret, warnings: list[Notice] | None = None) -> Recorded:
        """Append to the screen alone, leaving no trace on the table."""
        amends = None
        if self.amending:
            if (last := self._last_secret()) is None:
                raise Refusal(Why.ANOTHER_KIND, entry=corrections.last_live(self.history).entry)
            if type(last.event) is not type(secret):
                raise Refusal(Why.LAST_IS_SECRET)
            if last.event.bookmark != secret.bookmark:
                raise Refusal(Why.NOTE_CHANGES_SESSION)
            amends = last.entry
        self.screen.append(secret, self._timestamp(), amends)
        return Recorded(None, warnings or [], undid_a_secret=isinstance(secret, SecretUndone))

    def link(self, chain: int, index: int) -> str:
        return links(self.screen.seed(self.history.now.session), chain)[index].hex()

    def _last_secret(self, *, over_notes: bool = False) -> ScreenEntry | None:
        """What a correction reaches, if that was made wholly behind the screen."""
        since = corrections.last_live(self.history, over_notes=over_notes).entry
        return self.screen.last_live(since, over_notes=over_notes)

    def _last_public(self) -> Entry | None:
        """What an amendment replaces, if that is on the table."""
        if not self.amending or self._last_secret():
            return None
        last = corrections.last_live(self.history)
        return None if last.command.permanence is Permanence.FINAL else last

    def _undone_roll(self, entry: Entry) -> RollView | None:
        void = entry.find(Voided) if isinstance(entry.command, corrections.Undo) else None
        return roll_of(self.history.moment(void.entry)) if void else None

    def _timestamp(self) -> str:
        return self.world.now().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


links = lru_cache(maxsize=2)(proofs.chain)
