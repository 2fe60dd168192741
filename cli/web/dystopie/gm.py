"""A Dystopie GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.gm import Reference, opening
from greffe.cli.web.forms.model import Task
from greffe.domain.dystopie.state import Drug, DystopieTable, Manoeuvre, Power
from greffe.projections.dystopie import references as book
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.dystopie.sheets import advice
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("dystopie.heal", "dystopie.shrug"):
        return ("characters", who, "wounds")
    if kind == "dystopie.fight.end":
        return ("fight", "order")
    return ("fight", "turn") if kind == "dystopie.next" else ()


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
