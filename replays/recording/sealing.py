"""Taking an adversary's numbers out of a command, before anything is decided."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Notice
from greffe.domain.basics.values import Value, with_values
from greffe.domain.campaign.characters import Add, Edit, Introduce, identities, review
from greffe.domain.character import AnyCharacter, CharacterId, Seals, Sheet
from greffe.domain.decision import Game
from greffe.domain.log.entry import Command
from greffe.domain.log.events import Opened
from greffe.domain.screen.secrets import ValueKept, ValuesKept
from greffe.domain.table import AnyTable
from greffe.replays.recording.world import World
from greffe.replays.storage.screen_log import ScreenLog


class Sealer:
    """Seals one command. Then it has what the screen must keep, and the true sheets' warnings."""

    def __init__(self, game: Game, table: AnyTable, behind: ScreenLog, world: World) -> None:
        self.kept: dict[str, Opened] = {}
        self.warnings: list[Notice] = []
        self._game = game
        self._table = table
        self._behind = behind
        self._world = world

    def public_form(self, command: Command, newcomer: CharacterId) -> Command:
        """`newcomer` is the id of the first whom it adds, if it adds any."""
        match command:
            case Add(sheet=sheet, open=False) if sheet.npc:
                seals = self._sealed(newcomer, command.sheets)
                return replace(command, sheet=sheet.face, seals=seals)
            case Introduce(sheet=sheet, also=also, open=False):
                seals = self._sealed(newcomer, (sheet, *also))
                return replace(
                    command, sheet=sheet.face, also=tuple(one.face for one in also), seals=seals
                )
            case Edit(sheet=sheet) if sheet.npc:
                return self._edited(command, self._table.character(command.who))
        return command

    def backing(self, entry: int) -> ValuesKept | None:
        values = tuple(ValueKept(one.who, one.value, one.salt) for one in self.kept.values())
        return ValuesKept(entry, values) if values else None

    def _sealed(self, first: CharacterId, sheets: Sequence[Sheet]) -> tuple[Seals, ...]:
        for sheet in sheets:
            self._review(sheet)
        group = zip(identities(first, len(sheets)), sheets, strict=True)
        return tuple(
            self._seals([self._seal(who, v) for v in sheet.values]) for who, sheet in group
        )

    def _edited(self, edit: Edit[Any], character: AnyCharacter) -> Edit[Any]:
        """What does not change stays as it was, sealed or in the clear. The rest is sealed anew."""
        sealed = {one.value: one for one in self._behind.values_of(character)}
        clear = set(character.sheet.values) - sealed.keys()
        if character.sealing:
            clear = {value for value in clear if value.field not in character.sealing.fixed}
        values = edit.sheet.values
        if not character.sealing and (edit.open or clear.issuperset(values)):
            return edit
        self._review(edit.sheet)
        hidden = [v for v in values if v not in clear or v.field in edit.sheet.derived]
        seals = self._seals([sealed.get(v) or self._seal(character.id, v) for v in hidden])
        shown = with_values(edit.sheet.face, (value for value in values if value not in hidden))
        return replace(edit, sheet=shown, seals=seals)

    def _review(self, sheet: Sheet) -> None:
        known = {notice.reason for notice in self.warnings}
        self.warnings += (n for n in review(self._game, sheet) if n.reason not in known)

    def _seal(self, who: CharacterId, value: Value) -> Opened:
        salt = self._world.random_bytes(proofs.SALT_BYTES).hex()
        return Opened.of(self._table.campaign, who, value, salt)

    def _seals(self, values: Sequence[Opened]) -> Seals:
        """The items are sorted, so that a seal's place says nothing of what it covers."""
        self.kept |= {one.seal: one for one in values}
        fixed = {one.value.field: one.seal for one in values if not one.value.name}
        return Seals(fixed, tuple(sorted(one.seal for one in values if one.value.name)))
