"""How a Hyde 1888 test was made up, for an audit."""

from collections.abc import Iterator

from greffe.domain.hyde.emotions import Down, Up
from greffe.domain.hyde.joker import JokerSpent
from greffe.domain.hyde.resolution import LOWEST_TOTAL, Outcome
from greffe.domain.hyde.rolls import Result, RollTest
from greffe.domain.hyde.state import HydeTable
from greffe.domain.log.entry import Command
from greffe.projections.hyde import labels
from greffe.projections.hyde.entries import against
from greffe.projections.moments import Moment
from greffe.projections.text.language import _
from greffe.projections.text.lines import signed
from greffe.projections.wording.dice import how_near

OUTCOMES = labels.OUTCOMES


def margin(moment: Moment) -> Iterator[str]:
    if (result := moment.entry.find(Result)) is None:
        return
    target = result.terms.target
    need = LOWEST_TOTAL[Outcome.PARTIAL] if target is None else target
    if result.terms.criticals_stand:
        need = min(max(need, LOWEST_TOTAL[Outcome.FAILURE]), LOWEST_TOTAL[Outcome.CRITICAL_SUCCESS])
    yield how_near(need, result.total)
    if target is None:
        yield _("No difficulty was set, and a success starts at {need}.", need=need)
    elif need != target:
        yield _("5 or less and 15 or more are critical, whatever the target.")
    elif isinstance(test := moment.entry.command, RollTest) and test.versus and test.dd is None:
        yield _("That is the opponent's Défense ({name}).", name=moment.name(test.versus))
    if result.outcome is Outcome.CRITICAL_FAILURE:
        yield _("At 5 or less, a failure is critical.")
    elif result.outcome is Outcome.CRITICAL_SUCCESS:
        yield _("At 15 or more, a success is critical.")
    elif result.outcome is Outcome.PARTIAL:
        yield _("A full success takes {need}.", need=LOWEST_TOTAL[Outcome.SUCCESS])


def terms(moment: Moment) -> list[tuple[str, str]]:
    if (result := moment.entry.find(Result)) is None:
        return []
    test = result.terms
    modifiers = [
        f"{signed(test.score)} {test.trait.title()}",
        *(f"{signed(bonus.value)} {labels.origin(bonus)}" for bonus in test.bonuses),
        *map(labels.edge, test.edges),
    ]
    circumstances = [
        against(test, moment),
        test.charged and _("charged by the trigger"),
        test.vision and _("before a vision of Jekyll"),
    ]
    found = [
        (_("Modifiers"), ", ".join(modifiers)),
        (_("Circumstances"), ", ".join(text for text in circumstances if text)),
    ]
    if isinstance(result, JokerSpent):
        reroll = _(
            "Die {die} of entry {test} showed {was} and is thrown again. The new face stands.",
            die=result.die,
            test=result.test,
            was=result.was,
        )
        found.insert(0, ("Joker", reroll))
    return [(label, text) for label, text in found if text]


def rule(moment: Moment) -> str:
    if (result := moment.entry.find(Result)) is None:
        return ""
    table = _(
        "Two dice plus the trait. Up to 5 is a critical failure, 6–8 a failure, 9–10 a partial"
        " success, 11–14 a full success, 15 or more a critical one."
    )
    target = _("Reaching the target is partial at least; missing it, a failure at best.")
    if result.terms.criticals_stand:
        target += " " + _("5 or less and 15 or more are critical, whatever the target.")
    return table if result.terms.target is None else f"{table} {target}"


def values_read(moment: Moment) -> Iterator[tuple[str, str, str]]:
    if isinstance(test := moment.entry.command, RollTest):
        yield test.who, test.trait, test.trait.title()
        trade = moment.after.characters[test.who].sheet.trade
        yield from ((test.who, "trade" if name == trade else name, name) for name in test.using)
        if test.versus is not None and test.dd is None:
            yield test.versus, "defence", _("Défense")


def fixes(was: HydeTable, due: HydeTable, now: HydeTable, entry: int) -> Iterator[Command]:
    for who in (character.id for character in now.players):
        if who not in was.characters or who not in due.characters:
            continue
        if steps := due.characters[who].gauge - was.characters[who].gauge:
            yield Up(who, steps, "", entry) if steps > 0 else Down(who, -steps, "", entry)
