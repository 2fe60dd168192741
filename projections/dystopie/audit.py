"""How a Dystopie roll was made up, for an audit."""

from collections.abc import Iterator

from greffe.domain.dystopie.fights import InitiativeRolled
from greffe.domain.dystopie.points import PointsSpent, Purpose, Restore
from greffe.domain.dystopie.pools import PoolThrow
from greffe.domain.dystopie.rolls import Attacked, Attempt, Outcome, Result
from greffe.domain.dystopie.sheet import Points
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.dystopie.wounds import Heal, Hurt, Wounded
from greffe.domain.log.entry import Command
from greffe.projections.dystopie import labels
from greffe.projections.moments import Moment
from greffe.projections.text.language import N_, _, plural
from greffe.projections.text.lines import Tone
from greffe.projections.wording.dice import how_near

OUTCOMES = {Outcome.FAILURE: (N_("failure"), Tone.BAD), Outcome.SUCCESS: (N_("success"), Tone.GOOD)}


def margin(moment: Moment) -> Iterator[str]:
    if (result := moment.entry.find(Result)) is None:
        return
    made = result.successes
    if not isinstance(result, Attempt):
        yield (
            plural(
                "This defence made {n} success, so the attack against it needs {n} more.",
                "This defence made {n} successes, so the attack against it needs {n} more.",
                made,
            )
            if made
            else _("This defence made no success, so it hinders no attack.")
        )
        return
    figures = plural(
        "It needed {n} success, and made {made}",
        "It needed {n} successes, and made {made}",
        result.need,
        made=made,
    )
    yield how_near(result.need, made, figures)
    if isinstance(result, Attacked) and result.guard:
        yield _(
            "Without the defence, it would have needed {need}.", need=result.need - result.guard
        )
    skill = result.pool.threshold
    if made < result.need and (misses := [face for face in result.dice if face > skill]):
        yield _(
            "A die counts at {skill} or under, and the nearest miss was {face}.",
            skill=skill,
            face=min(misses),
        )


def terms(moment: Moment) -> list[tuple[str, str]]:
    if (result := moment.entry.find(Result)) is None:
        return []
    pool = result.pool
    return [
        (_("Pool"), labels.pool(pool)),
        (_("Skill"), f"{pool.skill or _('untrained')} {pool.threshold}"),
    ]


def rule(moment: Moment) -> str:
    if moment.entry.find(InitiativeRolled):
        return _(
            "A D10 plus vélocité, highest first. Ties go to vélocité, then to the first named."
        )
    pool = _("Each D10 at or under the skill is a success.")
    if (attack := moment.entry.find(Attacked)) and attack.blow.power:
        damage = _("A hit deals margin + weapon + power + manoeuvre − armour, never under 0.")
        return f"{pool} {damage}"
    if attack:
        return f"{pool} {_('A hit deals margin + weapon + manoeuvre − armour, never under 0.')}"
    return pool if moment.entry.find(Result) else ""


def values_read(moment: Moment) -> Iterator[tuple[str, str, str]]:
    if isinstance(test := moment.entry.command, PoolThrow):
        yield from ((test.who, name, name) for name in (test.characteristic, test.skill) if name)
    for event in moment.entry.events:
        match event:
            case InitiativeRolled(fighters):
                yield from ((fighter.who, "velocity", _("Vélocité")) for fighter in fighters)
            case PointsSpent(who, points, purpose) if purpose is not Purpose.RULING:
                yield from ((who, r.field, labels.RESERVES[r]) for r in points.named)
            case Attacked(who=who, target=target, blow=blow):
                yield who, blow.weapon, blow.weapon
                if event.outcome is Outcome.SUCCESS:
                    yield target, "armour", _("Armour")
            case Wounded(who) if moment.after.characters[who].is_overcome:
                yield who, "health", _("Health")


def fixes(
    was: DystopieTable, due: DystopieTable, now: DystopieTable, entry: int
) -> Iterator[Command]:
    for who in (character.id for character in now.active):
        if who not in was.characters or who not in due.characters:
            continue
        if damage := due.characters[who].damage - was.characters[who].damage:
            yield Hurt(who, damage, entry) if damage > 0 else Heal(who, -damage, entry)
        gap = due.characters[who].points.plus(was.characters[who].points, -1)
        if owed := {reserve.value: n for reserve, n in gap.named.items() if n > 0}:
            yield Restore(who, Points(**owed), "", entry)
