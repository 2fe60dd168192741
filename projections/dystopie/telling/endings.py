"""How a fight ends: what becomes of each side, and a tally."""

from collections import Counter
from collections.abc import Iterator, Sequence

from greffe.domain.campaign.mending.corrections import Fixing
from greffe.domain.dystopie.wounds import Wounded
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import fight_end, table_after
from greffe.projections.dystopie.telling.battles import Battle
from greffe.projections.dystopie.telling.phrases import damage, paragraph
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind
from greffe.projections.recap.runs import names, said_of
from greffe.projections.text.language import _, listing, plural

_WORTH_A_TALLY = 3


def ending(battle: Battle, *, recalled: bool) -> Iterator[Beat]:
    """The gist, which the next recap may recall, then the rest. An unfinished fight has one too."""
    sides, last = battle.sides, battle.moments[-1]
    if battle.is_idle:
        foes = party = ""
    elif sides.are_opposed:
        foes = paragraph(*_fates(battle, sides.foes))
        party = _("On the party's side, {fates}", fates=paragraph(*_fates(battle, sides.party)))
    else:
        foes, party = paragraph(*_fates(battle, [*sides.party, *sides.foes])), ""
    # What a fix tells is moved to the entry that it puts right, but the ending stays here.
    entry = next((m for m in reversed(battle.moments) if not m.entry.find(Fixing)), last).number
    who = (*sides.party, *sides.foes)
    yield Beat(
        Kind.EVENT, entry, paragraph(_close(battle), foes), who, key=recalled, at=last.number
    )
    for text in filter(None, (party, _tally(battle))):
        yield Beat(Kind.EVENT, entry, text, who, at=last.number)


def _close(battle: Battle) -> str:
    """A fight in which no turn was passed has one round, however long it lasts."""
    if not battle.is_over:
        return _("The fight hangs in the balance.")
    if battle.is_idle:
        return _("Last session's fight goes no further.")
    return fight_end(battle.last_round) if battle.last_round > 1 else _("The fight ends.")


def _tally(battle: Battle) -> str:
    """Not of a resumed fight, whose figures would pass for the whole."""
    attacks = battle.attacks.values()
    hits = [attack for attack in attacks if attack.damage]
    if battle.is_resumed or len(attacks) < _WORTH_A_TALLY or not hits:
        return ""
    count = plural(
        "Of {attacks} attacks, {n} draws blood.",
        "Of {attacks} attacks, {n} draw blood.",
        len(hits),
        attacks=len(attacks),
    )
    if len(hits) == len(attacks):
        count = _("All {attacks} attacks draw blood.", attacks=len(attacks))
    dealt: Counter[CharacterId] = Counter()
    for hit in hits:
        dealt[hit.who] += hit.damage
    (best, most), *others = dealt.most_common(2)
    if not others or others[0][1] == most:
        return count
    name = battle.moments[-1].name(best)
    return paragraph(
        count, _("{name} does the most harm: {damage}.", name=name, damage=damage(most))
    )


def _fates(battle: Battle, side: Sequence[CharacterId]) -> Iterator[str]:
    last = battle.moments[-1]
    everyone = table_after(last).characters
    touched = {wound.who for moment in battle.moments for wound in moment.entry.all(Wounded)}
    *_earlier, left = battle.departures()
    down, gone, standing, unhurt = [], [], [], []
    for who in side:
        if everyone[who].is_down:
            down.append(who)
        elif who in left:
            gone.append(who)
        elif everyone[who].wounds or who in touched or battle.is_resumed:
            standing.append(who)
        else:
            unhurt.append(who)
    yield said_of("{names} is down.", "{names} are down.", last, down)
    yield said_of("{names} has left the fight.", "{names} have left the fight.", last, gone)
    if standing:
        yield _standing(last, standing)
    yield said_of(
        "{names} does not have a scratch.", "{names} do not have a scratch.", last, unhurt
    )


def _standing(moment: Moment, group: Sequence[CharacterId]) -> str:
    by_damage: dict[int, list[CharacterId]] = {}
    for who in group:
        by_damage.setdefault(table_after(moment).characters[who].damage, []).append(who)
    text = said_of("{names} is still standing", "{names} are still standing", moment, group)
    hurt = {amount: alike for amount, alike in by_damage.items() if amount}
    if not hurt:
        return f"{text}."
    if len(by_damage) == 1:
        (amount,) = hurt
        return plural(
            "{standing}, with {damage}.",
            "{standing}, with {damage} each.",
            len(group),
            standing=text,
            damage=damage(amount),
        )
    wounds = (
        _(
            "{damage} for {names}",
            damage=amount if place else damage(amount),
            names=names(moment, alike),
        )
        for place, (amount, alike) in enumerate(hurt.items())
    )
    return _("{standing}, with {wounds}.", standing=text, wounds=listing(wounds))
