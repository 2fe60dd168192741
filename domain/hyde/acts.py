"""Hidden acts: what a character did as Hyde and does not remember."""

from enum import Enum, auto

from msgspec.structs import replace

from greffe.domain.basics.limits import check_text
from greffe.domain.basics.notices import Refusal
from greffe.domain.campaign.seals import Seal, Sealed
from greffe.domain.character import CharacterId
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.state import (
    ACTS_PER_TRANSFORMATION,
    HiddenAct,
    HydeCharacter,
    HydeDecision,
    HydeTable,
    Transformation,
)
from greffe.domain.log.events import Event

# How many scenes after a transformation its first and second acts are best revealed.
_SCENES_TO_WAIT = {1: 1, 2: 4}


class Pace(Enum):
    DUE = auto()
    LATER = auto()
    WHEN_IT_HURTS = auto()


class ActRevealed(Event, frozen=True, tag="hyde.act_revealed"):
    who: CharacterId
    entry: int
    text: str

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        character = table.characters[self.who]
        return table.changing(
            self.who,
            hidden_acts=tuple(act for act in character.hidden_acts if act.entry != self.entry),
            revealed_acts=(*character.revealed_acts, self.text),
        )


class ActHidden(Sealed, frozen=True, tag="hyde.act_hidden"):
    who: CharacterId
    place: int

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        character = table.characters[self.who]
        transformation = _latest_transformation(character)
        return table.changing(
            self.who,
            hidden_acts=(
                *character.hidden_acts,
                HiddenAct(entry, self.place, transformation.scene),
            ),
            transformation=replace(transformation, acts=self.place),
        )

    def open(self, decision: HydeDecision, entry: int, secret: str) -> None:
        check_text(secret)
        decision.record(ActRevealed(self.who, entry, secret))
        if not (character := decision.table.characters[self.who]).retired:
            decision.warn(HydeWhy.TEST_AFTER_REVEAL, name=character.name)


class HideAct(Seal, frozen=True, tag="hyde.hide"):
    who: CharacterId

    def decide(self, decision: HydeDecision) -> None:
        place = next_place(decision.table.player(self.who))
        decision.record(ActHidden(self.checked_seal(), self.who, place))
        _remind(decision, decision.table.player(self.who))


def next_place(character: HydeCharacter) -> int:
    """Which of the latest transformation's acts is the next to write."""
    written = _latest_transformation(character).acts
    if written == ACTS_PER_TRANSFORMATION:
        raise Refusal(HydeWhy.THREE_ACTS_WRITTEN, name=character.name, field="who")
    return written + 1


def oldest_act(character: HydeCharacter) -> int:
    if not character.hidden_acts:
        raise Refusal(HydeWhy.NO_HIDDEN_ACT, name=character.name)
    return character.hidden_acts[0].entry


def pace(table: HydeTable, act: HiddenAct) -> Pace:
    """One in the next scene, one some scenes later, the last when it hurts most."""
    if act.place not in _SCENES_TO_WAIT:
        return Pace.WHEN_IT_HURTS
    return Pace.DUE if table.scene.number >= act.scene + _SCENES_TO_WAIT[act.place] else Pace.LATER


def close_session(decision: HydeDecision) -> None:
    for character in decision.table.players:
        _remind(decision, character)


def _remind(decision: HydeDecision, character: HydeCharacter) -> None:
    if character.acts_to_write:
        decision.warn(HydeWhy.ACTS_TO_WRITE, name=character.name, count=character.acts_to_write)


def _latest_transformation(character: HydeCharacter) -> Transformation:
    if character.transformation is None:
        raise Refusal(HydeWhy.NEVER_TRANSFORMED, name=character.name, field="who")
    return character.transformation
