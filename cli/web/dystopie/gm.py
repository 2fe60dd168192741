"""A Dystopie GM's controls."""

from collections.abc import Iterator, Mapping, Sequence

from greffe.cli.web.forms.gm import Reference, opening, title
from greffe.cli.web.forms.model import Action, Flag, Shortcut, Task, at_once, shortcut
from greffe.domain.dystopie.state import Drug, DystopieCharacter, DystopieTable, Manoeuvre, Power
from greffe.projections.dystopie import references as book
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.dystopie.sheets import advice
from greffe.projections.reports.stamps import stamp
from greffe.projections.sessions.asides import Secrets
from greffe.projections.text.language import N_, _

TITLES: Mapping[str, str] = {
    "attack": N_("Attack"),
    "defend": N_("Defend"),
    "fight": N_("Roll initiative"),
    "next": N_("Next turn"),
    "act": N_("An action without a roll"),
    "surge": N_("One more action, for a point"),
    "wound": N_("Wound"),
    "heal": N_("Heal"),
    "shrug": N_("Ignore a wound, for a point"),
    "rest": N_("Rest"),
    "restore": N_("Give points back"),
    "define manoeuvre": N_("New manoeuvre"),
    "define power": N_("New power"),
    "define drug": N_("New drug"),
    "use": N_("Use a power"),
    "dose": N_("Take a dose"),
    "wean": N_("End an addiction"),
}
USUAL: Mapping[str, Sequence[int]] = {"--need": range(1, 6), "DAMAGE": range(1, 7)}


def stamped(verb: str, who: str) -> tuple[str, ...]:
    if verb in ("heal", "shrug"):
        return ("characters", who, "wounds")
    return ("fight", "turn") if verb == "next" else ()


def tests(table: DystopieTable, character: DystopieCharacter) -> Iterator[Shortcut]:
    for name, score in character.sheet.characteristics.items():
        yield shortcut(f"{name} {score}", "roll", who=character.id).filling(characteristic=name)


def on_card(table: DystopieTable, character: DystopieCharacter) -> Iterator[Action]:
    game, who, weapons = table.game, character.id, character.sheet.weapons
    if character.sheet.characteristics:
        yield opening(game, "attack", who=who).filling(weapon=next(iter(weapons), ""))
    if character.sheet.characteristics and table.fight:
        yield opening(game, "defend", who=who)
    yield opening(game, "wound", who=who)
    if character.wounds:
        yield opening(game, "heal", who=who)


def on_stage(table: DystopieTable) -> Iterator[Action]:
    if table.fight:
        yield at_once(title(table.game, "next"), "next", seen=stamp(table, *stamped("next", "")))
        yield shortcut(_("Latecomers"), "fight", end="")
        yield at_once(
            _("End the fight"), "fight", Flag("--end"), seen=stamp(table, "fight", "order")
        )
    else:
        yield opening(table.game, "fight", end="")
        yield opening(table.game, "rest")


def tasks(table: DystopieTable, secrets: Secrets) -> Iterator[Task]:
    yield from map(Task, advice(table))


def catalogue(table: DystopieTable) -> Task | None:
    items: list[tuple[str, Manoeuvre | Power | Drug]] = [
        *table.manoeuvres.items(),
        *table.powers.items(),
        *table.drugs.items(),
    ]
    adding = tuple(opening(table.game, verb) for verb in TITLES if verb.startswith("define"))
    return Task(_("Catalogue"), "\n".join(describe(name, item) for name, item in items), adding)


def references(table: DystopieTable) -> list[Reference]:
    return book.tables(table)
