"""The actions whose secret is a seed or a roll. The table gets its hash, and may get it later."""

from collections.abc import Callable
from hashlib import sha256

from msgspec.structs import replace

from greffe.domain.basics import limits, proofs
from greffe.domain.basics.notices import Refusal, Why, blaming
from greffe.domain.campaign import free_dice
from greffe.domain.campaign.free_dice import SealRoll, SecretRoll
from greffe.domain.campaign.seals import Reveal, Sealed
from greffe.domain.campaign.sessions import StartSession
from greffe.domain.character import CharacterId
from greffe.domain.dice.cup import Faces, completed, keep_faces
from greffe.domain.dice.expressions import DieKind
from greffe.domain.dice.ledger import DiceThrown
from greffe.domain.log.entry import Command
from greffe.domain.screen.secrets import SecretKept, SeedKept
from greffe.projections.wording.rolls import free_roll
from greffe.replays.actions.action import Action
from greffe.replays.recording.recorder import Recorder, links
from greffe.replays.recording.results import Recorded


class OpenSession(Action, frozen=True, tag="session.start"):
    title: str = ""
    absent: tuple[CharacterId, ...] = ()
    resume: bool = False
    date: str | None = None
    seed: str | None = None

    def submit(self, recorder: Recorder) -> Recorded:
        if self.seed is None:
            seed = recorder.world.random_bytes(proofs.SEED_BYTES)
        else:
            limits.check_text(self.seed, field="seed")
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
        kept = SeedKept(history.head + 1, history.now.session + 1, seed.hex())
        return recorder.publish(command, kept)


class RollSecretly(Action, frozen=True, tag="dice.secret"):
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
        paired = expression.has(DieKind.TENS_AND_UNITS)
        roll = SecretRoll(expression.text, faces, kept.declared, self.label, self.dd, paired)
        recorded = seal(recorder, SealRoll, roll.written())
        recorded = replace(recorded, warnings=recorded.warnings + free_dice.warnings(expression))
        if not self.shown:
            return recorded
        return replace(recorded, secret_roll=free_roll(roll.result(), recorder.history.head))


class OpenSeal(Action, frozen=True, tag="reveal"):
    entry: int

    def submit(self, recorder: Recorder) -> Recorded:
        with blaming("entry"):
            if not recorder.history.entry(self.entry).find(Sealed):
                raise Refusal(Why.NO_SEAL, entry=self.entry)
        kept = recorder.screen.kept(self.entry)
        return recorder.publish(Reveal(self.entry, kept.salt, kept.secret))


def seal(recorder: Recorder, public_form: Callable[[str], Command], secret: str) -> Recorded:
    """`public_form` makes the command that holds the seal in place of the secret."""
    salt = recorder.world.random_bytes(proofs.SALT_BYTES)
    entry = recorder.history.head + 1
    sealed = proofs.seal(salt, recorder.history.now.campaign, entry, secret)
    return recorder.publish(public_form(sealed), SecretKept(entry, salt.hex(), secret))


def _replaced_dice(recorder: Recorder) -> DiceThrown | None:
    replaced = recorder.history.entry(recorder.replaced_by(SealRoll("")) or 0)
    if not isinstance(replaced.command, SealRoll):
        return None
    return SecretRoll.read(recorder.screen.kept(replaced.entry).secret).thrown()
