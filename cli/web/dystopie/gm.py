"""A Dystopie GM's controls."""

from collections.abc import Iterator

from greffe.cli.web.dystopie import turns
from greffe.cli.web.forms.gm import Reference
from greffe.cli.web.forms.model import Task
from greffe.domain.dystopie.fights import ActionKind
from greffe.domain.dystopie.state import DystopieTable
from greffe.projections.dystopie import references as book
from greffe.projections.dystopie.sheets import advice
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import _

_ACTIONS_TAKEN = {
    "dystopie.attack": (ActionKind.COMPLEX,),
    "dystopie.defend": (ActionKind.SIMPLE,),
    "dystopie.act": tuple(ActionKind),
}


def stamped(kind: str, who: str) -> tuple[str, ...]:
    if kind in ("dystopie.heal", "dystopie.shrug"):
        return ("characters", who, "wounds")
    if kind == "dystopie.fight.end":
        return ("fight", "order")
    return ("fight", "turn") if kind == "dystopie.next" else ()


def tasks(table: DystopieTable, secrets: Secrets) -> Iterator[Task]:
    yield from map(Task, advice(table))


def cautions(table: DystopieTable, kind: str, who: str) -> Iterator[Task]:
    if kind == "dystopie.fight" and not table.fight:
        if all(turns.is_with_party(table.characters[one]) for one in table.scene.cast):
            yield Task(_("No foe is in this scene."))
    elif fighter := table.characters.get(who):
        said = (turns.caution(table, fighter, one) for one in _ACTIONS_TAKEN.get(kind, ()))
        yield from map(Task, filter(None, said))


def references(table: DystopieTable) -> list[Reference]:
    return book.tables(table)
