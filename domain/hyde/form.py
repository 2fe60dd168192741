"""How long a character stays Hyde."""

from msgspec.structs import replace

from greffe.domain.basics.notices import Refusal
from greffe.domain.character import CharacterId
from greffe.domain.hyde.gauge import Cause, set_gauge
from greffe.domain.hyde.notices import HydeWhy
from greffe.domain.hyde.state import (
    GAUGE_AFTER_HYDE,
    GAUGE_START,
    HydeCharacter,
    HydeDecision,
    HydeTable,
    Transformation,
)
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Event


class Prolonged(Event, frozen=True, tag="hyde.prolonged"):
    who: CharacterId

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        form = _form(table.characters[self.who])
        return table.changing(self.who, transformation=replace(form, last_scene=form.scene + 1))


class Reverted(Event, frozen=True, tag="hyde.reverted"):
    who: CharacterId

    def apply(self, table: HydeTable, entry: int) -> HydeTable:
        return table.changing(self.who, is_hyde=False)


class Prolong(Command, frozen=True, tag="hyde.prolong"):
    who: CharacterId

    def decide(self, decision: HydeDecision) -> None:
        decision.table.require_session()
        character = decision.table.player(self.who)
        if (form := _form(character)).last_scene > form.scene:
            raise Refusal(HydeWhy.ALREADY_PROLONGED, name=character.name, field="who")
        decision.record(Prolonged(self.who))


class Revert(Command, frozen=True, tag="hyde.revert"):
    who: CharacterId

    def decide(self, decision: HydeDecision) -> None:
        decision.table.require_session()
        _form(decision.table.player(self.who))
        _revert(decision, self.who)


def close_scene(decision: HydeDecision) -> None:
    for character in decision.table.players:
        if character.is_hyde and _form(character).last_scene <= decision.table.scene.number:
            _revert(decision, character.id)


def open_session(decision: HydeDecision) -> None:
    for character in decision.table.players:
        if character.is_hyde:
            decision.record(Reverted(character.id))
        set_gauge(decision, character.id, GAUGE_START, Cause.NEW_SESSION)


def _revert(decision: HydeDecision, who: CharacterId) -> None:
    decision.record(Reverted(who))
    set_gauge(decision, who, GAUGE_AFTER_HYDE.on(decision.table), Cause.HUMAN_AGAIN)


def _form(character: HydeCharacter) -> Transformation:
    if not character.is_hyde or character.transformation is None:
        raise Refusal(HydeWhy.NOT_HYDE, name=character.name, field="who")
    return character.transformation
