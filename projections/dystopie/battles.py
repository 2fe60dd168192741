"""A session's fights, each as a table. Sides come from the sheets, never from who struck whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import cast

from greffe.domain.campaign.scenes import Entered, Left, SceneShown
from greffe.domain.campaign.sessions import SessionEnded
from greffe.domain.character import CharacterId, Side
from greffe.domain.dystopie.fights import FightEnded, FighterLeft, InitiativeRolled
from greffe.domain.dystopie.rolls import Attacked
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.dystopie.wounds import Wounded
from greffe.projections.dystopie.entries import fight_end, table_after
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Fighter, Kind
from greffe.projections.text.language import N_, _
from greffe.projections.wording.sheets import changed_characters

_SIDES = {
    Side.PARTY: N_("the group"),
    Side.ALLY: N_("with the group"),
    Side.FOE: N_("opposing side"),
}
_OURS, _THEIRS = (Side.PARTY, Side.ALLY), (Side.FOE,)


class Battle:
    """As much of one fight as a session holds, up to the moment that decides it."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments: list[Moment] = []
        self._fighters: dict[CharacterId, None] = {}
        self._dealt, self._took = Counter[CharacterId](), Counter[CharacterId]()
        self._fell: dict[CharacterId, int] = {}
        self._gone: set[CharacterId] = set()
        last_blow = max(n for n, moment in enumerate(moments) if _is_hostile(moment))
        for n, moment in enumerate(moments):
            self._add(moment)
            if n >= last_blow and self._beaten():
                break

    @property
    def is_over(self) -> bool:
        return bool(self._beaten() or self.moments[-1].entry.find(FightEnded))

    @property
    def beat(self) -> Beat:
        """It follows the last thing done in the fight, which may be ended much later."""
        last = next(filter(_is_a_deed, reversed(self.moments)))
        if self.is_over:
            text = " ".join([fight_end(round_of(self.moments[-1])), *self._beaten()])
        else:
            text = _("The fight is not over.") if is_contested(self._table) else _("The fight")
        characters, order = self._table.characters, [*Side, None]
        fighters = sorted(self._fighters, key=lambda who: order.index(characters[who].side))
        rows = tuple(map(self._row, fighters))
        return Beat(Kind.FIGHT, last.number, text, tuple(fighters), fighters=rows, key=self.is_over)

    @property
    def _table(self) -> DystopieTable:
        return table_after(self.moments[-1])

    def _add(self, moment: Moment) -> None:
        self.moments.append(moment)
        if fight := self._table.fight:
            self._fighters |= dict.fromkeys(fight.fighters)
        for event in moment.entry.events:
            match event:
                case Attacked():
                    self._fighters |= dict.fromkeys((event.who, event.target))
                    self._dealt[event.who] += event.damage
                case Wounded(who, damage):
                    self._fighters[who] = None
                    self._took[who] += damage
                case Left(who) | FighterLeft(who):
                    self._gone.add(who)
                case Entered(who):
                    self._gone.discard(who)
                case InitiativeRolled(fighters):
                    self._gone -= {fighter.who for fighter in fighters}
        self._fell |= dict.fromkeys(fallen(moment), round_of(moment))

    def _beaten(self) -> list[str]:
        """A sentence for each side that has nobody left, if there were two."""
        present = [self._table.characters[who] for who in self._fighters]
        ours, theirs = ([c for c in present if c.side in side] for side in (_OURS, _THEIRS))
        sides = (
            (theirs, _("Nobody is left to fight on the opposing side.")),
            (ours, _("Nobody is left to fight on the group's side.")),
        )
        return [
            sentence
            for side, sentence in sides
            if ours and theirs and all(c.is_down or c.id in self._gone for c in side)
        ]

    def _row(self, who: CharacterId) -> Fighter:
        character, fell = self._table.characters[who], self._fell.get(who)
        if character.is_down:
            fate = _("down in round {number}", number=fell) if fell else _("down")
        elif who in self._gone:
            fate = _("out of the fight")
        elif fell:
            fate = _("down in round {number}, then up again", number=fell)
        else:
            fate = _("may defend") if character.open_attacks else ""
        side = _(_SIDES[character.side]) if character.side else ""
        return Fighter(who, character.name, side, self._dealt[who], self._took[who], fate)


def battles(moments: Sequence[Moment]) -> Iterator[Battle]:
    """A fight that was left running from the last session is taken up when someone strikes."""
    for during in _fights(moments):
        if fought := list(dropwhile(lambda moment: not _is_hostile(moment), during)):
            yield Battle(fought)


def is_contested(table: DystopieTable) -> bool:
    """Whether the order of play holds someone standing for the group, and someone who is not."""
    order = (table.characters[who] for who in (table.fight.fighters if table.fight else ()))
    return len({character.side in _OURS for character in order if not character.is_down}) == 2


def fallen(moment: Moment) -> list[CharacterId]:
    """A fall comes with its wound, or else once the choice to defend is closed."""
    before = moment.before.characters
    changed = (c.id for c in changed_characters(moment.before, moment.after) if c.id in before)
    return [
        who for who in changed if moment.after.characters[who].is_down and not before[who].is_down
    ]


def round_of(moment: Moment) -> int:
    fight = cast(DystopieTable, moment.before).fight
    return fight.round if fight else 1


def _fights(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """What is recorded between sessions is no part of a fight, unless it ends it."""
    during: list[Moment] = []
    for moment in moments:
        if moment.entry.command.follows:
            continue
        if moment.entry.find(FightEnded) or (table_after(moment).fight and moment.after.in_session):
            during.append(moment)
        if moment.entry.find(FightEnded):
            yield during
            during = []
    if during:
        yield during


def _is_hostile(moment: Moment) -> bool:
    return any(isinstance(e, InitiativeRolled | Attacked | Wounded) for e in moment.entry.events)


def _is_a_deed(moment: Moment) -> bool:
    entry = moment.entry
    if entry.find(SceneShown) or entry.find(SessionEnded):
        return False
    return bool(_is_hostile(moment) or fallen(moment) or entry.find(FighterLeft))
