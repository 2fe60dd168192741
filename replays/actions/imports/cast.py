"""The adversaries of an import."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from greffe.domain.basics import limits, names
from greffe.domain.basics.names import fold
from greffe.domain.campaign.characters import next_number
from greffe.domain.character import Sheet
from greffe.domain.screen import secrets
from greffe.domain.screen.folds import Adversary, adversaries, member_of
from greffe.domain.screen.scenario import Brought
from greffe.domain.screen.secrets import Secret
from greffe.replays.actions.imports.context import ImportContext, digest
from greffe.replays.importing.documents import Foe


class Cast:
    def __init__(self, context: ImportContext) -> None:
        self._context, self._screen = context, context.recorder.screen
        self._cast: dict[int, Adversary] = {}
        self._by_stem: defaultdict[str, list[int]] = defaultdict(list)
        self._enrol(self._screen.adversaries())
        self._became: dict[int, Brought] = {}

    def brought(self, foe: Foe) -> Brought:
        return self._became[id(foe)]

    def number_of(self, foe: Foe) -> int | None:
        """The adversary that a row became or, of a group, the first."""
        found = next(iter(self._members(self.brought(foe).entry)), None) or self._twin(foe.sheet)
        return found.number if found else None

    def update(
        self, foes: Sequence[Foe], titles: Mapping[str, str], was: Sequence[Brought]
    ) -> Iterator[Secret]:
        earlier = defaultdict(list)
        for old in was:
            earlier[fold(old.name)].append(old)
        for foe in foes:
            old = (earlier[fold(foe.sheet.name)] or [Brought(0, "")]).pop(0)
            yield from self._update(foe, titles.get(foe.scene, foe.scene), old)
        for gone in (old for olds in earlier.values() for old in olds):
            self._context.tally.removed += sum(not one.who for one in self._members(gone.entry))
            yield from self._retire(self._members(gone.entry))

    def _update(self, foe: Foe, scene: str, old: Brought) -> Iterator[Secret]:
        # A portrait that is missing this time counts as unchanged.
        portrait = digest(foe.portrait.original) if foe.portrait and foe.portrait.hash else ""
        now = Brought(old.entry, digest(foe.sheet, foe.count, foe.scene) + portrait, foe.sheet.name)
        members = self._members(old.entry)
        if old.digest.startswith(now.digest):
            now = old
        elif len(members) == (foe.count or 1) or any(member.who for member in members):
            yield from self._revise(members, foe, scene)
        else:
            yield from self._retire(members)
            is_new = foe.count or not self._twin(foe.sheet)
            now = replace(now, entry=self._screen.head + 1 if is_new else 0)
            yield from self._prepare(foe, scene) if is_new else ()
        self._became[id(foe)] = now

    def _members(self, entry: int) -> list[Adversary]:
        members = (self._cast.get(member_of(entry, place)) for place in range(limits.SCORE))
        return list(filter(None, members))

    def _enrol(self, foes: Sequence[Adversary]) -> None:
        for foe in foes:
            self._cast[foe.number] = foe
            self._by_stem[_stem(foe.sheet.name)].append(foe.number)

    def _namesakes(self, name: str) -> list[Adversary]:
        """Those who have this name, but for a number."""
        stems = dict.fromkeys((_stem(name), fold(name)))
        return [self._cast[n] for stem in stems for n in self._by_stem[stem] if n in self._cast]

    def _twin(self, sheet: Sheet) -> Adversary | None:
        """One who comes again with the same numbers is the same person, if they are still about."""
        here = self._context.recorder.history.now.characters
        for foe in self._namesakes(sheet.name):
            is_about = not foe.who or (foe.who in here and not here[foe.who].retired)
            if fold(foe.sheet.name) == fold(sheet.name) and foe.sheet.values == sheet.values:
                return foe if is_about else None
        return None

    def _prepare(self, foe: Foe, scene: str) -> Iterator[Secret]:
        sheet, number = replace(foe.sheet, portrait=self._context.kept(foe.portrait)), foe.count
        hidden = [other.sheet for other in self._namesakes(sheet.name) if not other.who]
        if not number and any(fold(other.name) == fold(sheet.name) for other in hidden):
            sheet, number = replace(sheet, name=names.numbered(sheet.name)[0]), 1
        on_stage = (character.sheet for character in self._context.recorder.history.now.active)
        first = next_number(sheet.name, [*on_stage, *hidden]) if number else 1
        yield secrets.AdversaryPrepared(sheet, number, first, scene)
        prepared = adversaries([self._screen.entry(self._screen.head)])
        self._enrol(prepared)
        self._context.tally.adversaries += len(prepared)

    def _revise(self, members: Sequence[Adversary], foe: Foe, scene: str) -> Iterator[Secret]:
        for member in (member for member in members if not member.who):
            portrait = self._context.kept(foe.portrait) or member.sheet.portrait
            sheet = replace(foe.sheet, name=member.sheet.name, portrait=portrait)
            yield secrets.AdversaryRevised(member.number, sheet)
            if scene != member.scene:
                yield secrets.AdversaryMoved(member.number, scene)
            self._cast[member.number] = replace(member, sheet=sheet)
            self._context.tally.adversaries += 1

    def _retire(self, members: Sequence[Adversary]) -> Iterator[Secret]:
        for member in (member for member in members if not member.who):
            yield secrets.AdversaryRevised(member.number, member.sheet, retired=True)
            del self._cast[member.number]


def _stem(name: str) -> str:
    return names.numbered(fold(name))[0]
