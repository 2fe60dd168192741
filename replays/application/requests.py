"""Commands that carry a secret. Each builds its public form, if any, before anything is decided."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain import screen
from greffe.domain.basics import limits
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Noun, Refusal, Why
from greffe.domain.campaign.characters import Introduce, review
from greffe.domain.campaign.corrections import amendable
from greffe.domain.campaign.free_dice import SealRoll, SecretRoll
from greffe.domain.campaign.notes import session_for_note
from greffe.domain.campaign.seals import Reveal, Sealed
from greffe.domain.campaign.sessions import StartSession
from greffe.domain.dice import notation, proofs
from greffe.domain.dice.cup import Faces, keep_faces
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command
from greffe.domain.table import CharacterId, Sheet
from greffe.projections.text.language import _
from greffe.replays.application.recorder import Recorded, Service, links
from greffe.replays.errors import GreffeError

_SEED_BYTES = 32


class OpenSession(Struct, frozen=True):
    title: str = ""
    absent: tuple[CharacterId, ...] = ()
    resume: bool = False
    date: str | None = None
    seed: str | None = None

    def submit(self, service: Service) -> Recorded:
        if self.seed is None:
            seed = service.world.random_bytes(_SEED_BYTES)
        else:
            limits.check_text(self.seed)
            seed = sha256(self.seed.encode()).digest()
        command = StartSession(
            date=self.date or service.world.now().astimezone().date().isoformat(),
            anchor=links(seed, 0)[0].hex(),
            title=self.title,
            absent=self.absent,
            resume=self.resume,
            seeded=self.seed is not None,
        )
        history = service.history
        kept = screen.SeedKept(history.head + 1, history.now.session + 1, seed.hex())
        return service.publish(command, kept)


class SealSecret(Struct, frozen=True):
    """`public_form` makes the command that holds the seal in place of the secret."""

    public_form: Callable[[str], Command]
    secret: str

    def submit(self, service: Service) -> Recorded:
        limits.check_text(self.secret)
        return _seal(service, self.public_form, self.secret)


class RollSecretly(Struct, frozen=True):
    """A link would expose all earlier ones, so these dice do not come from the chain."""

    expression: str
    dice: Faces | None = None
    label: str = ""

    def submit(self, service: Service) -> Recorded:
        expression = notation.parse(self.expression)
        limits.check_text(self.label, optional=True)
        sides = expression.sides
        kept = keep_faces(_replaced_dice(service) if service.amending else None, sides, self.dice)
        key = service.world.random_bytes(_SEED_BYTES)
        faces = kept.faces + proofs.faces(key, (), sides[len(kept.faces) :])
        roll = SecretRoll(expression.text, faces, kept.declared, self.label)
        return _seal(service, SealRoll, roll.written())


class OpenSeal(Struct, frozen=True):
    entry: int

    def submit(self, service: Service) -> Recorded:
        if not service.history.entry(self.entry).find(Sealed):
            raise Refusal(Why.NO_SEAL, entry=self.entry)
        kept = service.screen.kept(self.entry)
        return service.publish(Reveal(self.entry, kept.salt, kept.secret))


class NoteSecretly(Struct, frozen=True):
    text: str
    speaker: CharacterId | None = None
    to: CharacterId | None = None
    session: int | None = None

    def submit(self, service: Service) -> Recorded:
        limits.check_text(self.text)
        session = session_for_note(service.table, self.session)
        return service.conceal(screen.SecretNoted(self.text, session, self.speaker, self.to))


class PrepareAdversary(Struct, frozen=True):
    """A new hidden adversary or, given its `number`, a change to one."""

    sheet: Sheet
    number: int | None = None
    retire: bool = False

    def submit(self, service: Service) -> Recorded:
        with discreetly():
            warnings = review(service.history.game, self.sheet)
        for other in service.hidden:
            if other.number == self.number and other.sheet == self.sheet and not self.retire:
                raise Refusal(Why.NOTHING_CHANGED)
            if other.number != self.number and fold(other.sheet.name) == fold(self.sheet.name):
                message = _("A hidden adversary already has this name. Choose another.")
                raise GreffeError("name_taken", message)
        if self.number is None:
            return service.conceal(screen.AdversaryPrepared(self.sheet), warnings)
        revision = screen.AdversaryRevised(self.number, self.sheet, self.retire)
        return service.conceal(revision, warnings)


class IntroduceAdversary(Struct, frozen=True):
    adversary: screen.Adversary
    alias: str | None = None

    def submit(self, service: Service) -> Recorded:
        sheet: Any = self.adversary.sheet
        public = sheet if self.alias is None else replace(sheet, name=self.alias)
        backing = screen.AdversaryIntroduced(service.history.head + 1, self.adversary.number)
        return service.publish(Introduce(public), backing)


@contextmanager
def without_echo() -> Iterator[None]:
    """What was typed for a name may be a secret in the wrong place, so no refusal repeats it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, **refusal.facts | {"typed": "…"}) from None


@contextmanager
def discreetly() -> Iterator[None]:
    """Not even a refusal may show a word from a hidden sheet."""
    try:
        yield
    except Refusal as refusal:
        if refusal.facts.get("what") is Noun.ITEM and "typed" in refusal.facts:
            message = _("This fits no one item of the hidden sheet. See: sheet --gm")
            raise GreffeError(refusal.code, message) from None
        written = (
            name for name in ("typed", "name", "what") if type(refusal.facts.get(name)) is str
        )
        raise Refusal(refusal.reason, **refusal.facts | dict.fromkeys(written, "…")) from None


def _seal(service: Service, public_form: Callable[[str], Command], secret: str) -> Recorded:
    salt = service.world.random_bytes(proofs.SALT_BYTES)
    entry = service.history.head + 1
    seal = proofs.seal(salt, service.history.now.campaign, entry, secret)
    return service.publish(public_form(seal), screen.SecretKept(entry, salt.hex(), secret))


def _replaced_dice(service: Service) -> DiceThrown:
    replaced = amendable(service.history, SealRoll(""))
    roll = SecretRoll.read(service.screen.kept(replaced.entry).secret)
    return DiceThrown(tuple(notation.parse(roll.expression).sides), roll.dice, roll.declared)
