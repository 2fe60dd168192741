"""A Dystopie GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.gm import Reference, opening
from greffe.cli.web.forms.model import Offer, Shortcut, Task, at_once, shortcut
from greffe.domain.dystopie.fights import EndFight, NextTurn
from greffe.domain.dystopie.state import Drug, DystopieCharacter, DystopieTable, Manoeuvre, Power
from greffe.projections.dystopie import references as book
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.dystopie.sheets import advice
from greffe.projections.reports.stamps import stamp
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("dystopie.heal", "dystopie.shrug"):
        return ("characters", who, "wounds")
    if kind == "dystopie.fight.end":
        return ("fight", "order")
    return ("fight", "turn") if kind == "dystopie.next" else ()


def tests(table: DystopieTable, character: DystopieCharacter) -> Iterator[Shortcut]:
    for name, score in character.sheet.characteristics.items():
        yield shortcut(
            f"{name} {score}", "dystopie.roll", {"characteristic": name}, who=character.id
        )


def on_card(table: DystopieTable, character: DystopieCharacter) -> Iterator[Offer]:
    game, who, weapons = table.game, character.id, character.sheet.weapons
    if character.sheet.characteristics:
        yield opening(game, "dystopie.attack", {"weapon": next(iter(weapons), "")}, who=who)
    if character.sheet.characteristics and table.fight:
        yield opening(game, "dystopie.defend", who=who)
    yield opening(game, "dystopie.wound", who=who)
    if character.wounds:
        yield opening(game, "dystopie.heal", who=who)


def on_stage(table: DystopieTable) -> Iterator[Offer]:
    if table.fight:
        yield at_once(_("Next turn"), NextTurn(), stamp(table, *stamped("dystopie.next", "")))
        yield shortcut(_("Latecomers"), "dystopie.fight")
        seen = stamp(table, *stamped("dystopie.fight.end", ""))
        yield at_once(_("End the fight"), EndFight(), seen)
    else:
        yield opening(table.game, "dystopie.fight")
        yield opening(table.game, "dystopie.rest")


def tasks(table: DystopieTable, secrets: Secrets) -> Iterator[Task]:
    yield from map(Task, advice(table))


def catalogue(table: DystopieTable) -> Task | None:
    items: list[tuple[str, Manoeuvre | Power | Drug]] = [
        *table.manoeuvres.items(),
        *table.powers.items(),
        *table.drugs.items(),
    ]
    shelves = ("manoeuvre", "power", "drug")
    adding = tuple(opening(table.game, f"dystopie.define.{shelf}") for shelf in shelves)
    return Task(_("Catalogue"), "\n".join(describe(name, item) for name, item in items), adding)


def references(table: DystopieTable) -> list[Reference]:
    return book.tables(table)
