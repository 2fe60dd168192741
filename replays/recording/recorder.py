"""Recording one command: load, decide, append."""

from collections.abc import Iterable
from datetime import UTC
from functools import lru_cache

from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.lazy import cached_property
from greffe.domain.basics.limits import LINE_LIMIT
from greffe.domain.basics.notices import Notice, Refusal, Why
from greffe.domain.campaign.characters import identity
from greffe.domain.campaign.cuts import opens_a_namesake
from greffe.domain.campaign.mending import corrections
from greffe.domain.character import CharacterId
from greffe.domain.deciding.decider import decide
from greffe.domain.decision import AnyDecision, Supply
from greffe.domain.log import prose
from greffe.domain.log.entry import (
    FORMAT,
    NO_PREVIOUS,
    RULES_VERSION,
    Command,
    Entry,
    footing,
)
from greffe.domain.log.events import Voided
from greffe.domain.log.places import Places
from greffe.domain.screen.folds import Adversary
from greffe.domain.screen.secrets import Backing, Secret
from greffe.domain.table import AnyTable
from greffe.projections.moments import BLANK, Moment
from greffe.projections.text.language import _
from greffe.projections.wording.dice import RollView
from greffe.projections.wording.rolls import roll_of
from greffe.replays.errors import GreffeError, newer
from greffe.replays.recording.amendments import Amendment, last_of_the_gm
from greffe.replays.recording.references import with_references
from greffe.replays.recording.results import Obstacle, Recorded
from greffe.replays.recording.sealing import Sealer
from greffe.replays.recording.world import World
from greffe.replays.storage.codec import encode
from greffe.replays.storage.history import is_newer, line_of
from greffe.replays.storage.opening import CampaignFile
from greffe.replays.storage.reading import Reading


class Recorder:
    """Records one command, under the campaign's write lock. `by` is the seat that sent it."""

    def __init__(
        self,
        campaign: CampaignFile,
        world: World,
        amending: Amendment | None = None,
        *,
        by: CharacterId | None = None,
        nonce: str = "",
    ) -> None:
        self.by = by
        self._nonce = nonce if by else ""  # The GM's could steer the dice.
        self.history = campaign.history
        self.screen = campaign.screen
        self.album = campaign.store.album
        self.world = world
        self.amending = amending
        self._campaign = campaign
        self._stream = campaign.store.table

    def for_amendment(self, entry: int | None) -> "Recorder":
        return Recorder(self._campaign, self.world, Amendment(self.history, self.screen, entry))

    @property
    def reading(self) -> Reading:
        return self._campaign.reading

    @property
    def table(self) -> AnyTable:
        """The table that the command's names refer to: for an amendment, the one before.

        The GM's has every sealed sheet whole.
        """
        table = self.reading.of_table(self._stored_table)
        return table if self.by else self.screen.lift(table)

    @property
    def _stored_table(self) -> AnyTable:
        return self.amending.table_before if self.amending else self.history.now

    @cached_property
    def hidden(self) -> list[Adversary]:
        """The adversaries that the command may name behind the screen."""
        secret = self.amending.secret() if self.amending else None
        public = self.amending.public() if self.amending else None
        adversaries = self.screen.adversaries(
            without=secret.entry if secret else None, unsaid=public.entry if public else None
        )
        return [adversary for adversary in adversaries if adversary.introduced_in is None]

    def adversary(self, who: CharacterId, field: str) -> Adversary:
        if (foe := next((foe for foe in self.hidden if foe.id == who), None)) is None:
            raise Refusal(Why.NO_SUCH_CHARACTER, field=field)
        return foe

    def publish(self, command: Command, backing: Backing | None = None) -> Recorded:
        """Append one entry to the table and, with it, its hidden half to the screen."""
        history = self.history
        previous = line_of(history.log, history.head) if history.head else None
        if previous and is_newer(previous):
            raise newer(history.log.path, history.head)
        ledger = history.ledger(history.head)
        amends = self.replaced_by(command)
        stored = self._repeated(command, amends)
        pictures = self._pictures_in(command) - stored.keys()
        command, texts = with_references(command, history.head + 1, stored, self.world)
        sealer = Sealer(history.game, self._stored_table, self.screen, self.world)
        command = sealer.public_form(command, self.newcomer(amends))
        decision = self._decide(
            command, amends, lambda n, seal: sealer.kept.get(seal) or self.screen.opening(n, seal)
        )
        entry = Entry(
            format=None if previous else FORMAT,
            entry=decision.entry,
            session=decision.table.current_session,
            at=self._timestamp(),
            rules=RULES_VERSION,
            prev=proofs.fingerprint(previous) if previous else NO_PREVIOUS,
            trail=history.next_trail(),
            salt=self.world.random_bytes(proofs.LINE_SALT_BYTES).hex(),
            by=self.by,
            nonce=self._nonce,
            amends=decision.amends,
            command=command,
            events=tuple(decision.events),
            again=tuple(decision.again),
            prose=texts,
        )
        line = encode(entry)
        if len(line) > LINE_LIMIT:
            raise GreffeError("too_long", _("This entry would be over 1 MB. Shorten its texts."))
        entry = history.codec.entries.decode(line)  # A Struct's constructor checks no type.
        before = history.table(footing(entry))
        self._stream.append(entry.entry, entry.bookmark, line)
        for picture in pictures:
            self.album.file(picture, entry.entry)
        history.extend(entry, fingerprint := proofs.fingerprint(line))
        history.save_snapshots(entry)
        for hidden_half in filter(None, (backing, sealer.backing(entry.entry))):
            self.screen.append(hidden_half, entry.at)
        moment = history.with_steps(Moment(entry, before, history.now, ledger, fingerprint))
        cuts = (step for step in moment.steps if len(step.after.scenes) > len(step.before.scenes))
        # No decision reads a title, so only here can a correction be seen to have doubled one.
        for step in map(self.reading.of_moment, cuts):
            if opens_a_namesake(step.before, step.after):
                refusal = Refusal(Why.IN_THE_WAY, entry=step.number, cause=Notice(Why.RESTS_ON_IT))
                raise Obstacle(refusal, command, amends)
        withheld = history.game.advice if self.by else ()
        warnings = [n for n in (*sealer.warnings, *decision.warnings) if n.reason not in withheld]
        return Recorded(self.reading.of_newest(moment), warnings, self._undone_roll(entry))

    def conceal(self, secret: Secret, warnings: list[Notice] | None = None) -> Recorded:
        """Append to the screen alone, leaving no trace on the table."""
        self._pictures_in(secret)
        amends = None
        if self.amending:
            if (last := self.amending.secret()) is None:
                number = self.amending.entry or corrections.last_live(self.history).entry
                # A secret command leaves no entry, and so cannot take a public one's place.
                raise Refusal(Why.ANOTHER_KIND, entry=self.history.entry(number).entry)
            if type(last.event) is not type(secret) or last.continues:
                raise Refusal(Why.LAST_IS_SECRET)
            if last.event.bookmark != secret.bookmark:
                raise Refusal(Why.NOTE_CHANGES_SESSION)
            amends = last.entry
        self.screen.append(secret, self._timestamp(), amends)
        return Recorded(None, warnings or [])

    def conceal_all(self, secrets: Iterable[Secret]) -> Recorded:
        """One command of several screen entries. Each is appended before the next is asked for."""
        if self.amending:
            raise Refusal(Why.ONE_AT_A_TIME)
        for place, secret in enumerate(secrets):
            self.screen.append(secret, self._timestamp(), continues=place > 0)
        return Recorded(None)

    def link(self, chain: int, index: int) -> str:
        return links(self.screen.seed(self.history.now.session), chain)[index].hex()

    def _pictures_in(self, value: Command | Secret) -> set[str]:
        if not all(map(self.album.has, pictures := set(prose.texts_in(value, prose.PICTURES)))):
            is_portrait = prose.texts_in(value, frozenset({"portrait"}))
            raise Refusal(Why.NO_SUCH_PICTURE, field="sheet.portrait" if is_portrait else "picture")
        return pictures

    def replaced_by(self, command: Command) -> int | None:
        """The entry that a command would replace, if this is an amendment."""
        return self.amending.replaced_by(command) if self.amending else None

    def newcomer(self, amends: int | None) -> CharacterId:
        """The id of the first character that the next entry may add."""
        history = self.history
        return identity(Places(history.entry).of(amends)[0] if amends else history.head + 1)

    def _repeated(self, command: Command, amends: int | None) -> dict[str, str]:
        """The texts that are already stored, and that a command may have, by how they now read."""
        read, kept = self.reading.text, []
        if amends and not (replaced := self.history.entry(amends).command).holds_names:
            kept = [text for text in prose.texts_in(replaced) if prose.owner_of(text)]
        stored = {words: text for text in kept if (words := read(text)) != BLANK}
        return stored | command.repeats(self.history, self._stored_table, read)

    def _decide(self, command: Command, amends: int | None, supply: Supply) -> AnyDecision:
        history = self.history
        if isinstance(command, corrections.Undo) and command.entry is None:
            last_of_the_gm(history, command)
        try:
            ledger = history.ledger(history.head)
            return decide(
                history.game,
                history,
                ledger,
                self,
                command,
                version=RULES_VERSION,
                amends=amends,
                last_word=self._nonce,
                supply=supply,
            )
        except Refusal as refusal:
            raise Obstacle(refusal, command, amends, supply) from None

    def _undone_roll(self, entry: Entry) -> RollView | None:
        void = entry.find(Voided) if isinstance(entry.command, corrections.Undo) else None
        roll = roll_of(self.reading.moment(void.entry)) if void else None
        return roll and replace(roll, label="")

    def _timestamp(self) -> str:
        return self.world.now().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


links = lru_cache(maxsize=2)(proofs.chain)
