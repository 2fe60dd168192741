"""Founding a campaign, and the characters who come and go in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic

from msgspec.structs import replace

from greffe.domain.basics import limits, names, proofs
from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Notice, Noun, Refusal, Why, blaming
from greffe.domain.campaign import scenes, sealed_sheets
from greffe.domain.character import AnyCharacter, CharacterId, S, Seals, Sheet, Side
from greffe.domain.decision import AnyDecision, Game
from greffe.domain.log.entry import Command, Past, Permanence
from greffe.domain.log.events import Event
from greffe.domain.table import AnyTable


class CampaignFounded(Event, frozen=True, tag="campaign.founded"):
    campaign: str
    name: str
    game: str

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        return replace(table, campaign=self.campaign, name=self.name)


class CharacterAdded(Event, Generic[S], frozen=True, tag="character.added"):
    who: CharacterId
    sheet: S
    seals: Seals | None = None

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        if table.in_session and not self.sheet.npc:
            table = replace(table, present=(*table.present, self.who))
        character = table.newcomer(self.who, self.sheet)
        if self.seals:
            character = character.sealed(self.sheet, self.seals, entry)
        return table.with_character(character)


class CharacterEdited(Event, Generic[S], frozen=True, tag="character.edited"):
    who: CharacterId
    sheet: S
    seals: Seals | None = None

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        character = table.characters[self.who]
        if character.name != self.sheet.name:
            table = table.remembering([character])
        if self.seals:
            return table.with_character(character.sealed(self.sheet, self.seals, entry))
        return table.with_character(character.with_sheet(self.sheet))


class CharacterRetired(Event, frozen=True, tag="character.retired"):
    who: CharacterId

    def apply(self, table: AnyTable, entry: int) -> AnyTable:
        present = tuple(who for who in table.present if who != self.who)
        return replace(table, present=present).changing(self.who, retired=True)


class Found(Command, Generic[S], frozen=True, tag="new"):
    permanence: ClassVar[Permanence] = Permanence.FINAL

    campaign: str
    name: str
    game: str
    cast: dict[CharacterId, S] = {}

    def decide(self, decision: AnyDecision) -> None:
        if decision.entry != 1:
            raise Refusal(Why.ALREADY_FOUNDED)
        if not proofs.is_hex(self.campaign, proofs.CAMPAIGN_BYTES):
            raise Refusal(Why.BAD_PROOF)
        limits.check_name(self.name)
        limits.check_count(Noun.CHARACTER, self.cast)
        if not all(who.isalpha() for who in self.cast):  # Later ids hold their entry's number.
            raise Refusal(Why.NO_SUCH_CHARACTER)
        decision.record(CampaignFounded(self.campaign, self.name, self.game))
        for who, sheet in self.cast.items():
            _admit(decision, who, sheet)


class Add(Command, Generic[S], frozen=True, tag="add"):
    """An adversary has `seals`, one set for each of a group, unless its sheet is `open`.

    A group is numbered from `first`.
    """

    is_writing: ClassVar[bool] = True
    holds_names: ClassVar[bool] = True

    sheet: S
    count: int | None = None
    open: bool = False
    seals: tuple[Seals, ...] = ()
    first: int = 1

    @property
    def sheets(self) -> list[S]:
        return numbered(self.sheet, self.count, self.first)

    def decide(self, decision: AnyDecision) -> None:
        _admit_all(decision, self.sheets, self.seals)


class Introduce(Command, Generic[S], frozen=True, tag="introduce"):
    """Adversaries come out from behind the screen, with the sheets that players may see."""

    is_writing: ClassVar[bool] = True
    holds_names: ClassVar[bool] = True

    sheet: S
    also: tuple[S, ...] = ()
    open: bool = False
    seals: tuple[Seals, ...] = ()

    def decide(self, decision: AnyDecision) -> None:
        for who in _admit_all(decision, (self.sheet, *self.also), self.seals):
            if decision.table.in_session:
                scenes.bring_in(decision, who)


class Edit(Command, Generic[S], frozen=True, tag="edit"):
    """With `seals`, `sheet` has only what is in the clear. `open` then publishes all the rest."""

    is_writing: ClassVar[bool] = True
    holds_names: ClassVar[bool] = True

    who: CharacterId
    sheet: S
    retire: bool = False
    open: bool = False
    seals: Seals | None = None

    def repeats(self, past: Past, table: AnyTable, read: Callable[[str], str]) -> dict[str, str]:
        sheet = table.character(self.who).sheet
        return {read(text): text for text in (sheet.about, sheet.portrait)}

    def rests_on(self, table: AnyTable) -> object:
        character = table.characters[self.who]
        return character.sealing.entry if character.sealing else character.sheet

    def decide(self, decision: AnyDecision) -> None:
        character = decision.table.character(self.who)
        if self.sheet.npc != character.sheet.npc:
            raise Refusal(Why.CHANGES_SIDE, name=character.name, field="sheet.npc")
        if character.sealing and not self.seals:
            raise Refusal(Why.BAD_PROOF)
        if self._changes(character):
            _check_sheet(decision, self.who, self.sheet, self.seals)
            decision.record(CharacterEdited(self.who, self.sheet, self.seals))
            if self.seals:
                decision.game.check_edited(decision, self.who)
        elif not self.retire and not (self.open and character.is_sealed):
            raise Refusal(Why.NOTHING_CHANGED)
        if self.open:
            sealed_sheets.open_whole(decision, self.who)
        if self.retire:
            scenes.show_out(decision, self.who)
            decision.record(CharacterRetired(self.who))

    def _changes(self, character: AnyCharacter) -> bool:
        if not (self.seals and character.sealing):
            return bool(self.seals or self.sheet != character.sheet)
        return bool(character.sealed(self.sheet, self.seals, character.sealing.entry) != character)


def identity(entry: int) -> CharacterId:
    """The id of the character that an entry adds. An amendment keeps it; no other gets it."""
    return f"c{entry}"


def identities(first: CharacterId, count: int) -> list[CharacterId]:
    """The ids of those who come in one entry."""
    return [first, *(f"{first}-{place}" for place in range(2, count + 1))]


def numbered(sheet: S, count: int | None, first: int = 1) -> list[S]:
    """A group of adversaries, "Garde 1" to "Garde 3" or, with no count, the sheet alone."""
    if count is None:
        return [sheet]
    limits.check_name(sheet.name, field="sheet.name")
    limits.check_range(Noun.GROUP, count, 1, field="count")
    if not sheet.npc:
        raise Refusal(Why.GROUP_OF_PLAYERS, field="count")
    return [replace(sheet, name=f"{sheet.name} {place}") for place in range(first, first + count)]


def next_number(name: str, others: Iterable[Sheet]) -> int:
    """Where the numbering of these adversaries goes on. One with the bare name is the first."""
    wanted, highest = fold(name), 0
    for other in (fold(sheet.name) for sheet in others if sheet.npc):
        stem, number = names.numbered(other)
        if other == wanted:
            highest = max(highest, 1)
        elif stem == wanted:
            highest = max(highest, int(number))
    return highest + 1


def review(game: Game, sheet: Sheet) -> list[Notice]:
    """Refuse a sheet that cannot be played; return warnings about an unwise one."""
    with blaming("sheet"):
        limits.check_name(sheet.name, field="name")
        limits.check_name(sheet.player, optional=True, field="player")
        limits.check_text(sheet.about, optional=True, field="about")
        if sheet.side and (sheet.side is Side.PARTY) == sheet.npc:
            raise Refusal(Why.NO_SUCH_SIDE, field="side")
        return game.review_sheet(sheet)


def _admit_all(
    decision: AnyDecision, sheets: Sequence[Sheet], sealed: Sequence[Seals]
) -> list[CharacterId]:
    limits.check_count(Noun.CHARACTER, sheets)
    if len(sealed) not in (0, len(sheets)):
        raise Refusal(Why.BAD_PROOF)
    group = identities(identity(decision.origin), len(sheets))
    for place, (who, sheet) in enumerate(zip(group, sheets, strict=True)):
        _admit(decision, who, sheet, sealed[place] if sealed else None)
    # Sheets that are alike would each bring the same warnings.
    decision.warnings = list({notice.reason: notice for notice in decision.warnings}.values())
    return group


def _admit(
    decision: AnyDecision, who: CharacterId, sheet: Sheet, seals: Seals | None = None
) -> None:
    _check_sheet(decision, who, sheet, seals)
    decision.record(CharacterAdded(who, sheet, seals))
    if decision.table.in_session and decision.table.scene.whole_table and not sheet.npc:
        scenes.bring_in(decision, who)


def _check_sheet(
    decision: AnyDecision, who: CharacterId, sheet: Sheet, seals: Seals | None
) -> None:
    warnings = review(decision.game, sheet)
    if seals is None:
        decision.warnings += warnings
    elif decision.version < 3:
        raise Refusal(Why.NEWER_COMMAND, version=decision.version)
    else:
        sealed_sheets.check_seals(sheet, seals)
    for other in decision.table.active:
        if other.id != who and fold(other.name) == fold(sheet.name):
            raise Refusal(Why.NAME_TAKEN, name=other.name, field="sheet.name")
