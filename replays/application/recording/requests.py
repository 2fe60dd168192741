"""Commands that carry a secret. Each builds its public form, if any, before anything is decided."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain import screen
from greffe.domain.basics import limits, proofs
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.campaign import free_dice
from greffe.domain.campaign.free_dice import SealRoll, SecretRoll
from greffe.domain.campaign.mending import strikes
from greffe.domain.campaign.mending.rewording import new_words, rewording
from greffe.domain.campaign.seals import Reveal, Sealed
from greffe.domain.campaign.sessions import StartSession
from greffe.domain.dice.cup import Faces, completed, keep_faces
from greffe.domain.dice.expressions import Kind
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command
from greffe.domain.log.taken_back import sequels
from greffe.domain.table import CharacterId
from greffe.projections.describe.rolls import free_roll
from greffe.replays.application.recording.recorder import Recorder, Request, links
from greffe.replays.application.recording.results import Recorded


class Amendment(Struct, frozen=True):
    """A command that takes the place of an entry, or else of the last command."""

    request: Command | Request
    entry: int | None = None
    keeps_label: bool = False

    def submit(self, recorder: Recorder) -> Recorded:
        recorder, request = recorder.for_amendment(self.entry), self.request
        if self.keeps_label and isinstance(request, Command):
            request = _with_former_label(request, recorder)
        return recorder.record(request)


class Rewording(Struct, frozen=True):
    entry: int
    text: str

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.publish(rewording(recorder.history, self.entry, self.text))


class Striking(Struct, frozen=True):
    entry: int

    def submit(self, recorder: Recorder) -> Recorded:
        return recorder.publish(strikes.strike_of(recorder.history, self.entry))


class OpenSession(Struct, frozen=True):
    title: str = ""
    absent: tuple[CharacterId, ...] = ()
    resume: bool = False
    date: str | None = None
    seed: str | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        if self.seed is None:
            seed = recorder.world.random_bytes(proofs.SEED_BYTES)
        else:
            limits.check_text(self.seed)
            seed = sha256(self.seed.encode()).digest()
        command = StartSession(
            date=self.date or recorder.world.now().astimezone().date().isoformat(),
            anchor=links(seed, 0)[0].hex(),
            title=self.title,
            absent=self.absent,
            resume=self.resume,
            seeded=self.seed is not None,
        )
        history = recorder.history
        kept = screen.SeedKept(history.head + 1, history.now.session + 1, seed.hex())
        return recorder.publish(command, kept)


class SealSecret(Struct, frozen=True):
    """`public_form` makes the command that holds the seal in place of the secret."""

    public_form: Callable[[str], Command]
    secret: str

    def submit(self, recorder: Recorder) -> Recorded:
        limits.check_text(self.secret)
        return _seal(recorder, self.public_form, self.secret)


class RollSecretly(Struct, frozen=True):
    """A link would expose all earlier ones, so these dice do not come from the chain."""

    expression: str
    dice: Faces | None = None
    label: str = ""
    shown: bool = False
    dd: int | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        earlier = _replaced_dice(recorder) if recorder.amending else None
        expression = free_dice.reading(self.expression, self.dice, earlier)
        free_dice.check_terms(self.label, self.dd)
        sides, exploding = expression.sides, expression.exploding
        kept = keep_faces(earlier, sides, self.dice, exploding)
        faces = completed(
            kept, sides, exploding, recorder.world.random_bytes(proofs.SEED_BYTES)
        ).faces
        paired = expression.has(Kind.TENS_AND_UNITS)
        roll = SecretRoll(expression.text, faces, kept.declared, self.label, self.dd, paired)
        recorded = _seal(recorder, SealRoll, roll.written())
        recorded = replace(recorded, warnings=recorded.warnings + free_dice.warnings(expression))
        if not self.shown:
            return recorded
        return replace(recorded, secret_roll=free_roll(roll.result(), recorder.history.head))


class OpenSeal(Struct, frozen=True):
    entry: int

    def submit(self, recorder: Recorder) -> Recorded:
        if not recorder.history.entry(self.entry).find(Sealed):
            raise Refusal(Why.NO_SEAL, entry=self.entry)
        kept = recorder.screen.kept(self.entry)
        return recorder.publish(Reveal(self.entry, kept.salt, kept.secret))


@contextmanager
def without_echo() -> Iterator[None]:
    """What was typed for a name may be a secret in the wrong place, so no refusal repeats it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, **refusal.facts | {"typed": "…"}) from None


def _with_former_label(command: Command, recorder: Recorder) -> Command:
    """The label as it now reads, so that words which were reworded away do not come back."""
    if getattr(command, "label", None) != "" or not (number := recorder.replaced_by(command)):
        return command
    reading = recorder.reading
    first = getattr(reading.entry(number).command, "label", "")
    return replace(command, label=new_words(reading, sequels(reading, number)).get(number, first))


def _seal(recorder: Recorder, public_form: Callable[[str], Command], secret: str) -> Recorded:
    salt = recorder.world.random_bytes(proofs.SALT_BYTES)
    entry = recorder.history.head + 1
    seal = proofs.seal(salt, recorder.history.now.campaign, entry, secret)
    return recorder.publish(public_form(seal), screen.SecretKept(entry, salt.hex(), secret))


def _replaced_dice(recorder: Recorder) -> DiceThrown | None:
    replaced = recorder.history.entry(recorder.replaced_by(SealRoll("")) or 0)
    if not isinstance(replaced.command, SealRoll):
        return None
    return SecretRoll.read(recorder.screen.kept(replaced.entry).secret).thrown()
