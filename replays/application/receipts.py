"""Receipts: a command that is sent twice is recorded once, and answered alike both times."""

from msgspec import Struct
from msgspec.structs import asdict

from greffe.domain.character import CharacterId
from greffe.domain.screen.housekeeping import KeptAnswer, Receipt, Warned
from greffe.projections.text.language import _
from greffe.projections.wording.entries import entry_keys
from greffe.projections.wording.refusals import word
from greffe.projections.wording.rolls import roll_keys
from greffe.replays.application.view import View
from greffe.replays.errors import GreffeError
from greffe.replays.recording.results import Recorded


class Parcel(Struct, frozen=True):
    """What tells one sending from another: its nonce, and the hash of what it holds."""

    nonce: str
    digest: str


def receipt(seat: CharacterId | None, parcel: Parcel, recorded: Recorded) -> Receipt:
    answers = tuple(map(_answered, recorded.results or [recorded]))
    return Receipt(parcel.nonce, parcel.digest, answers, bool(recorded.results), seat)


def first_answer(kept: Receipt, parcel: Parcel, view: View) -> dict[str, object]:
    """The JSON of the first sending, without what has since been kept from its sender."""
    if kept.digest != parcel.digest:
        message = _("This nonce already came with another command. Send a fresh one.")
        raise GreffeError("nonce_reused", message)
    results = [_keys(answer, view) for answer in kept.answers]
    if not kept.several:
        return results[0]
    return {"results": results, "warnings": [asdict(w) for a in kept.answers for w in a.warnings]}


def _answered(recorded: Recorded) -> KeptAnswer:
    return KeptAnswer(
        recorded.moment.number if recorded.moment else None,
        tuple(Warned(notice.code, word(notice)) for notice in recorded.warnings),
        recorded.note_id,
        roll_shown=recorded.secret_roll is not None,
    )


def _keys(answer: KeptAnswer, view: View) -> dict[str, object]:
    keys: dict[str, object] = {"entry": None, "events": []}
    if answer.entry:
        keys = entry_keys(moment := view.moment(answer.entry))
        if moment.entry.is_withheld:
            return keys | {"warnings": []}
        if answer.roll_shown and (roll := view.secrets.roll(moment)):
            keys["roll"] = roll_keys(roll, "sealed")
    warnings = list(map(asdict, answer.warnings))
    return keys | ({"id": answer.note} if answer.note else {}) | {"warnings": warnings}
