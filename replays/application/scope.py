"""What the names in a command stand for."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from greffe.domain.basics import names
from greffe.domain.basics.notices import Refusal, Why
from greffe.domain.character import AnyCharacter, CharacterId
from greffe.domain.log.entry import Entry
from greffe.domain.table import AnyTable
from greffe.replays.application.hidden_names import HiddenNames
from greffe.replays.errors import out_of_reach
from greffe.replays.recording.recorder import Recorder
from greffe.replays.storage.album import hash_of

__all__ = ["Scope", "hash_of"]


class Scope:
    """A table that cannot change while an action is made from it.

    With a `recorder`, the action is to be recorded, and the GM's may name hidden adversaries.
    Only with a `folder` to start from may it name a file. `pictures` are to be recorded with it.
    """

    def __init__(
        self, table: AnyTable, entry: Callable[[int], Entry], recorder: Recorder | None = None
    ) -> None:
        self.table = table
        self.entry = entry
        self.folder: Path | None = None
        self.pictures: list[bytes] = []
        self._recorder = recorder

    @classmethod
    def of(cls, recorder: Recorder) -> "Scope":
        return cls(recorder.table, recorder.reading.entry, None if recorder.by else recorder)

    @property
    def hidden(self) -> HiddenNames:
        if self._recorder is None:
            raise Refusal(Why.FORBIDDEN)
        return HiddenNames(self._recorder)

    @property
    def game(self) -> str:
        return self.table.game

    def table_with(self, who: CharacterId) -> AnyTable:
        """The table, with this hidden adversary on it if the action may name one."""
        if who and self._recorder and who not in self.table.characters:
            for foe in self._recorder.hidden:
                if foe.id == who:
                    return self.table.with_character(self.table.newcomer(who, foe.sheet))
        return self.table

    def amending(self, entry: int | None) -> "Scope":
        """The scope of a command that replaces an entry, or the last: the table before that one."""
        if self._recorder is None:
            return self
        scope = Scope.of(self._recorder.for_amendment(entry))
        scope.folder, scope.pictures = self.folder, self.pictures
        return scope

    def enclose(self, jpeg: bytes) -> str:
        """What the action calls a picture that comes with it."""
        self.pictures.append(jpeg)
        return hash_of(jpeg)

    def picture(self, path: Path | None, *, is_portrait: bool = False) -> str | None:
        """`enclose`, for a file that may have been named."""
        if path is None:
            return None
        if self.folder is None:
            raise out_of_reach()
        from greffe.replays.importing import pictures

        side = pictures.PORTRAIT_SIDE if is_portrait else pictures.SIDE
        return self.enclose(pictures.from_file(self.folder / path.expanduser(), side))

    def character(self, typed: str) -> AnyCharacter:
        character: AnyCharacter = self.table.named(typed)
        return character

    def who(self, typed: str) -> CharacterId:
        return self.character(typed).id

    @property
    def party(self) -> list[CharacterId]:
        """The player characters in the scene."""
        return [player.id for player in self.table.players_in_scene]

    def group(
        self, typed: Iterable[str] | None, everyone: Sequence[CharacterId] | None = None
    ) -> tuple[CharacterId, ...]:
        """Where a list is due, `garde` stands for Garde 1, Garde 2 and so on.

        `all` stands for `everyone`, if that is given.
        """
        return tuple(who for name in typed or () for who in self._members(name, everyone))

    def _members(self, typed: str, everyone: Sequence[CharacterId] | None) -> Sequence[CharacterId]:
        if everyone is not None and typed.lower() in names.EVERYONE:
            self.table.require_session()
            if not everyone:
                raise Refusal(Why.NOBODY_IN_SCENE)
            return everyone
        found = names.best(typed, ((c.name, c.id) for c in self.table.active))
        groups = {(stem, bool(number)) for stem, number in (names.numbered(n) for n, _who in found)}
        if len(found) > 1 and len(groups) == 1 and groups.pop()[1]:
            return [who for _name, who in found]
        return [self.who(typed)]
