"""Attacks: one that stands out, or a run of lesser ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from greffe.domain.dystopie.powers import PowerUsed
from greffe.domain.dystopie.rolls import Attacked, Outcome
from greffe.domain.table import CharacterId
from greffe.projections.dystopie.entries import spent_in, table_after
from greffe.projections.dystopie.telling.battles import fells, is_parried
from greffe.projections.dystopie.telling.phrases import cost, damage, paragraph
from greffe.projections.moments import Moment
from greffe.projections.recap.beats import Beat, Kind, capitalised
from greffe.projections.recap.runs import names, others, said_of
from greffe.projections.text.language import N_, _, labelled, varied
from greffe.projections.wording.rolls import roll_of


def stands_out(attack: Attacked, moment: Moment) -> bool:
    table = table_after(moment)
    wounds_a_player = attack.damage and table.characters[attack.target].is_player
    meant = attack.label or moment.entry.find(PowerUsed) or spent_in(moment).total
    decisive = is_parried(attack) or fells(moment, attack.target)
    return bool(not table.fight or wounds_a_player or meant or decisive)


def one(attack: Attacked, moment: Moment, turning_point: str = "") -> Beat:
    used, felled = moment.entry.find(PowerUsed), fells(moment, attack.target)
    # A player character's fall is a beat of its own.
    finishes = felled and not moment.after.characters[attack.target].is_player
    text = _(
        _with_a_power(attack, finishes) if used else _plain(attack, finishes, moment.number),
        name=moment.name(attack.who),
        target=moment.name(attack.target),
        damage=damage(attack.damage),
        power=used and used.power,
    )
    if subject := capitalised(attack.label) or turning_point:
        text = labelled(subject, text)
    return Beat(
        Kind.ROLL,
        moment.number,
        paragraph(text, cost(moment, attack.who)),
        (attack.who, attack.target),
        roll=roll_of(moment),
        key=finishes and not table_after(moment).fight,
    )


def folded(run: Sequence[Moment]) -> Iterator[Beat]:
    """The hits by target, and the rest in one sentence. A lone miss is not worth one."""
    by_target: dict[CharacterId | None, list[tuple[Attacked, Moment]]] = defaultdict(list)
    for moment in run:
        for attack in moment.entry.all(Attacked):
            by_target[attack.target if attack.damage else None].append((attack, moment))
    for target, attacks in by_target.items():
        first, moment = attacks[0]
        group = tuple(dict.fromkeys(attack.who for attack, _moment in attacks))
        also = others([moment for _attack, moment in attacks])
        if len(attacks) == 1:
            yield from [one(first, moment)] if target else []
        elif target:
            text = said_of(
                "{names} lands {count} blows on {target}, for {damage} in all.",
                "{names} land {count} blows on {target}, for {damage} in all.",
                moment,
                group,
                target=moment.name(target),
                count=len(attacks),
                damage=damage(sum(attack.damage for attack, _moment in attacks)),
            )
            yield Beat(Kind.EVENT, moment.number, text, (*group, target), also=also)
        else:
            yield Beat(Kind.EVENT, moment.number, _in_vain(moment, group), group, also=also)


def _in_vain(moment: Moment, group: Sequence[CharacterId]) -> str:
    who = names(moment, group)
    if len(group) == 1:
        return _("{name} attacks again and again, in vain.", name=who)
    text = varied(
        moment.number,
        N_("{names} attack in vain."),
        N_("{names} try their luck, and wound nobody."),
        N_("Nothing comes of the attacks of {names}."),
    )
    return _(text, names=who)


def _plain(attack: Attacked, finishes: bool, seed: int) -> str:
    if finishes:
        return varied(
            seed,
            N_("{name} brings {target} down, with {damage}."),
            N_("{target} takes {damage} from {name}, and goes down."),
        )
    if attack.damage and attack.guard:
        return N_("{name} gets past the defence of {target}, for {damage}.")
    if attack.damage:
        return varied(
            seed,
            N_("{name} hits {target} for {damage}."),
            N_("{target} takes {damage} from {name}."),
            N_("{name} goes for {target}, and deals {damage}."),
        )
    if attack.outcome is Outcome.SUCCESS:
        return N_("{name} hits {target}, and leaves no wound.")
    if is_parried(attack):
        return varied(
            seed,
            N_("{target} holds off {name}."),
            N_("{name} would have hit, but {target} defends in time."),
        )
    return varied(seed, N_("{name} misses {target}."), N_("{name} goes for {target}, and misses."))


def _with_a_power(attack: Attacked, finishes: bool) -> str:
    if finishes:
        return N_("{name} turns {power} on {target}, who takes {damage} and goes down.")
    if attack.damage:
        return N_("{name} turns {power} on {target}, who takes {damage}.")
    if is_parried(attack):
        return N_("{name} turns {power} on {target}, who holds it off.")
    return N_("{name} turns {power} on {target}, to no effect.")
