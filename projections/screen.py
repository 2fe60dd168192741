"""The one projection that sees behind the screen. It gives each reader their own secrets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

from greffe.domain import screen
from greffe.domain.basics.lazy import cached_property
from greffe.domain.campaign.characters import identity
from greffe.domain.campaign.free_dice import RollSealed, SecretRoll
from greffe.domain.campaign.seals import Sealed
from greffe.domain.table import AnyCharacter, AnyTable, CharacterId
from greffe.projections.describe.cards import card_of
from greffe.projections.describe.entries import involved
from greffe.projections.describe.rolls import free_roll
from greffe.projections.episodes.asides import Aside, AsideKind, Secrets
from greffe.projections.episodes.episode import Episode
from greffe.projections.models.moments import Moment
from greffe.projections.models.rolls import RollView
from greffe.projections.text.language import _, labelled, listing
from greffe.projections.text.lines import dotted


class Screen(Protocol):
    def notes(self, session: int) -> Sequence[screen.ScreenEntry]:
        """A session's secret notes and whispers, but for those undone."""

    def kept(self, entry: int) -> screen.SecretKept:
        """The secret under an entry's seal."""

    def adversaries(self) -> Sequence[screen.Adversary]: ...


class Whispers(Secrets):
    """What was whispered to one character, and nothing else."""

    def __init__(self, behind: Screen, to: CharacterId) -> None:
        self._behind = behind
        self._to = to

    def of(self, episode: Episode) -> list[Aside]:
        return [aside for aside in _notes(self._behind, episode) if aside.to == self._to]


class GmSecrets(Secrets):
    """All that the screen holds."""

    is_gm = True

    def __init__(self, behind: Screen) -> None:
        self._behind = behind

    def of(self, episode: Episode) -> list[Aside]:
        asides = [aside for moment in episode.live if (aside := self.under(moment))]
        asides += _notes(self._behind, episode)
        asides += [
            _prepared(foe, episode.table) for n in episode.span for foe in self._prepared.get(n, ())
        ]
        return sorted(asides, key=lambda aside: aside.after)

    def under(self, moment: Moment) -> Aside | None:
        number = moment.number
        if roll := self.roll(moment):
            return Aside(AsideKind.ROLL, number, _("Secret roll"), str(roll.line))
        if moment.entry.find(Sealed):
            label = _(
                "Under seal, for {name}", name=listing(map(moment.name, involved(moment, None)))
            )
            return Aside(AsideKind.SEALED, number, label, self._behind.kept(number).secret)
        if real_name := self._real_names.get(identity(number)):
            return Aside(AsideKind.NAME, number, _("Known behind the screen as"), real_name)
        return None

    def roll(self, moment: Moment) -> RollView | None:
        if not moment.entry.find(RollSealed):
            return None
        secret = self._behind.kept(moment.number).secret
        return free_roll(SecretRoll.read(secret).result(), moment.number)

    def sealed(self, character: AnyCharacter) -> list[Aside]:
        return [
            Aside(AsideKind.SEALED, n, _("Entry {entry}", entry=n), self._behind.kept(n).secret)
            for n in character.seals
        ]

    def waiting(self, table: AnyTable) -> list[AnyCharacter]:
        hidden = (foe for foe in self._foes if foe.introduced_in is None)
        return [table.newcomer(f"s{foe.number}", foe.sheet) for foe in hidden]

    def real_names(self) -> dict[CharacterId, str]:
        return self._real_names

    @cached_property
    def _foes(self) -> Sequence[screen.Adversary]:
        return self._behind.adversaries()

    @cached_property
    def _real_names(self) -> dict[CharacterId, str]:
        introduced = ((foe.introduced_in, foe.sheet.name) for foe in self._foes)
        return {identity(entry): name for entry, name in introduced if entry}

    @cached_property
    def _prepared(self) -> dict[int, list[screen.Adversary]]:
        prepared = defaultdict(list)
        for foe in self._foes:
            prepared[foe.after].append(foe)
        return prepared


def _prepared(foe: screen.Adversary, table: AnyTable) -> Aside:
    card = card_of(table, table.newcomer("", foe.sheet))
    text = dotted(card.name, card.role, *(labelled(*fact) for fact in card.facts))
    return Aside(AsideKind.ADVERSARY, foe.after, _("Prepared behind the screen"), text)


def _notes(behind: Screen, episode: Episode) -> Iterator[Aside]:
    for entry in behind.notes(episode.session):
        if not isinstance(note := entry.event, screen.SecretNoted):
            continue
        moment = episode.at(entry.after)
        kind, label = AsideKind.NOTE, _("Secret note")
        if note.to:
            kind, label = AsideKind.WHISPER, _("Whispered to {name}", name=moment.name(note.to))
        speaker = moment.name(note.speaker) if note.speaker else ""
        yield Aside(kind, entry.after, label, note.text, speaker, note.to)
