"""The columns of a table of Hyde 1888 adversaries."""

from greffe.domain.hyde.sheet import Gear, HydeSheet, Rank, Trait, traits_for
from greffe.domain.hyde.state import HydeTable
from greffe.domain.log.entry import Command
from greffe.projections.text.language import _
from greffe.replays.importing.cells import Cells

COLUMNS = {
    "mental": ("mental",),
    "physique": ("physique", "physical"),
    "social": ("social",),
    "rank": ("rank", "rang"),
    "gear": ("gear", "équipement"),
    "talents": ("talents",),
    "hobbies": ("hobby", "hobbies"),
    "trade": ("trade", "métier"),
    "recurring": ("recurring", "récurrent"),
}
_ANSWERS = {"yes": True, "oui": True, "x": True, "no": False, "non": False}


def sheet_from(name: str, cells: Cells) -> HydeSheet:
    """With no trait and no rank, it is a walk-on."""
    traits = {trait: score for trait in Trait if (score := cells.number(trait)) is not None}
    if rank := cells.one_of("rank", {rank.value: rank for rank in Rank}):
        traits = traits_for(rank, traits)
    if 0 < len(traits) < len(Trait):
        advice = _("Give all three of Mental, Physique and Social, or a rank.")
        raise cells.fault(next(iter(traits)), advice)
    return HydeSheet(
        name,
        npc=True,
        mental=traits.get(Trait.MENTAL, 0),
        physique=traits.get(Trait.PHYSIQUE, 0),
        social=traits.get(Trait.SOCIAL, 0),
        gear={item: Gear(defence) for item, defence in cells.scores("gear", 0).items()},
        talents=cells.scores("talents", 1),
        hobbies=cells.scores("hobbies", 0),
        trade=cells.text("trade"),
        recurring=bool(cells.one_of("recurring", _ANSWERS)),
        walk_on=not traits,
    )


def definitions(table: HydeTable) -> list[tuple[str, Command]]:
    return []
