"""A Dystopie GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.gm import Reference
from greffe.cli.web.forms.model import Task
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.dystopie import references as book
from greffe.projections.dystopie.sheets import advice
from greffe.projections.sessions.asides import Secrets


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("dystopie.heal", "dystopie.shrug"):
        return ("characters", who, "wounds")
    if kind == "dystopie.fight.end":
        return ("fight", "order")
    return ("fight", "turn") if kind == "dystopie.next" else ()


def tasks(table: DystopieTable, secrets: Secrets) -> Iterator[Task]:
    yield from map(Task, advice(table))


def references(table: DystopieTable) -> list[Reference]:
    return book.tables(table)
