"""The frame of a fight: how it begins, its rounds, and how it leaves everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from greffe.domain.campaign.sessions import SessionStarted
from greffe.domain.dystopie.fights import FightEnded, InitiativeRolled
from greffe.domain.dystopie.wounds import Wounded
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import fight_end, table_after
from greffe.projections.dystopie.telling.battles import Battle, fight_before
from greffe.projections.dystopie.telling.phrases import damage, names, paragraph
from greffe.projections.models.beats import Beat, Kind
from greffe.projections.models.moments import Moment
from greffe.projections.text.language import N_, _, listing, plural
from greffe.projections.text.variety import varied

_WORTH_A_TALLY = 3


def openings(battle: Battle) -> Iterator[Beat]:
    """The beginning, and each arrival."""
    first = battle.moments[0]
    if (fight := fight_before(first)) and not first.entry.find(FightEnded):
        text = _(
            "The fight between {names} picks up again, in round {round}.",
            names=names(first, fight.fighters),
            round=fight.round,
        )
        yield Beat(Kind.EVENT, first.number, text, tuple(fight.fighters))
    for moment in battle.moments:
        if rolled := moment.entry.find(InitiativeRolled):
            group = tuple(fighter.who for fighter in rolled.fighters)
            text = _arrival(moment, group) if fight_before(moment) else _outbreak(moment, group)
            yield Beat(Kind.EVENT, moment.number, text, group)


def with_rounds(told: Iterable[Beat], battles: Iterable[Battle]) -> Iterator[Beat]:
    """The first thing told of each new round says which round it is."""
    rounds = {
        moment.number: (place, fight.round)
        for place, battle in enumerate(battles)
        for moment in battle.moments
        if (fight := fight_before(moment)) and fight.round > battle.first_round
    }
    announced = set()
    for beat in told:
        if (now := rounds.get(beat.entry)) and now not in announced:
            announced.add(now)
            yield replace(beat, text=paragraph(_("Round {number}.", number=now[1]), beat.text))
        else:
            yield beat


def ending(battle: Battle, *, recalled: bool) -> Iterator[Beat]:
    """The gist, which the next recap may recall, then the rest. An unfinished fight has one too."""
    last = battle.moments[-1]
    if battle.end is None:
        close = _("The fight hangs in the balance.")
    elif last.entry.find(SessionStarted):
        close = _("Last session's fight goes no further.")
    else:
        close = fight_end(battle.end.rounds)
    gravest, *fates = _fates(battle)
    who = tuple(battle.fighters)
    yield Beat(Kind.EVENT, last.number, paragraph(close, gravest), who, key=recalled)
    if rest := paragraph(*fates, _tally(battle)):
        yield Beat(Kind.EVENT, last.number, rest, who)


def _outbreak(moment: Moment, group: tuple[CharacterId, ...]) -> str:
    first = moment.name(table_after(moment).running_fight().turn)
    if len(group) == 1:
        return _("A fight breaks out around {name}.", name=first)
    text = varied(
        moment.number,
        N_("A fight breaks out between {names}. {first} has the initiative."),
        N_("It comes to blows between {names}, and {first} is the quickest."),
    )
    return _(text, names=names(moment, group), first=first)


def _arrival(moment: Moment, group: tuple[CharacterId, ...]) -> str:
    who = names(moment, group)
    return plural("{names} joins the fight.", "{names} join the fight.", len(group), names=who)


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


def _fates(battle: Battle) -> Iterator[str]:
    last = battle.moments[-1]
    everyone = table_after(last).characters
    touched = {wound.who for moment in battle.moments for wound in moment.entry.all(Wounded)}
    left = battle.leavers
    down, gone, standing, unhurt = [], [], [], []
    for who in battle.fighters:
        if everyone[who].is_down:
            down.append(who)
        elif who in left:
            gone.append(who)
        elif everyone[who].wounds or who in touched or battle.is_resumed:
            standing.append(who)
        else:
            unhurt.append(who)
    if down:
        yield plural("{names} is down.", "{names} are down.", len(down), names=names(last, down))
    if gone:
        yield plural(
            "{names} has left the fight.",
            "{names} have left the fight.",
            len(gone),
            names=names(last, gone),
        )
    if standing:
        hurt = listing(_with_damage(last, who) for who in standing)
        yield plural(
            "{names} is still standing.", "{names} are still standing.", len(standing), names=hurt
        )
    if unhurt:
        yield plural(
            "{names} does not have a scratch.",
            "{names} do not have a scratch.",
            len(unhurt),
            names=names(last, unhurt),
        )


def _with_damage(moment: Moment, who: CharacterId) -> str:
    character = table_after(moment).characters[who]
    return f"{character.name} ({damage(character.damage)})" if character.damage else character.name
