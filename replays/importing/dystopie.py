"""The columns of a table of Dystopie adversaries, and the catalogue of another campaign."""

from collections.abc import Iterator

from msgspec.structs import replace

from greffe.domain.basics import names
from greffe.domain.dystopie.catalogue import DefineDrug, DefineManoeuvre, DefinePower
from greffe.domain.dystopie.notices import DystopieNoun
from greffe.domain.dystopie.sheet import DystopieSheet, Nature, Points, UsualTest, WeaponKind
from greffe.domain.dystopie.state import DystopieTable
from greffe.domain.log.entry import Command
from greffe.projections.dystopie.catalogue import describe
from greffe.replays.importing.cells import Cells

COLUMNS = {
    "physical": ("physical", "physique"),
    "mental": ("mental",),
    "skills": ("skills", "compétences"),
    "velocity": ("velocity", "vélocité"),
    "armour": ("armour", "armor", "armure"),
    "health": ("health", "santé"),
    "weapons": ("weapons", "armes"),
    "defence": ("defence", "defense"),
    "spiritus": ("spiritus",),
    "corpus": ("corpus",),
    "energie": ("energie", "energy"),
    "nature": ("nature",),
    "implants": ("implants",),
    "gear": ("gear", "équipement"),
    "powers": ("powers", "pouvoirs"),
}
_NATURES = {
    **dict.fromkeys(("human", "humain", "humaine"), Nature.HUMAN),
    **dict.fromkeys(("awakened", "éveillé", "éveillée"), Nature.EVEILLE),
    **dict.fromkeys(("transfigured", "transfiguré", "transfigurée"), Nature.TRANSFIGURE),
}
_KINDS = {
    **dict.fromkeys(("melee", "corps a corps"), WeaponKind.MELEE),
    **dict.fromkeys(("shooting", "tir"), WeaponKind.SHOOTING),
}


def sheet_from(name: str, cells: Cells) -> DystopieSheet:
    sheet = DystopieSheet(
        name,
        npc=True,
        physical=cells.scores("physical"),
        mental=cells.scores("mental"),
        skills=cells.scores("skills"),
        velocity=cells.number("velocity") or 0,
        maximum=Points.each(lambda reserve: cells.number(reserve) or 0),
        nature=cells.one_of("nature", _NATURES) or Nature.HUMAN,
        implants=tuple(cells.items("implants")),
        armour=cells.number("armour") or 0,
        health=cells.number("health"),
        gear=tuple(cells.items("gear")),
        powers=tuple(cells.items("powers")),
    )
    defence = _test(sheet, cells.text("defence")) if "defence" in cells else None
    return _armed(replace(sheet, defence=defence), cells)


def definitions(table: DystopieTable) -> Iterator[tuple[str, Command]]:
    yield from ((describe(*one), DefineManoeuvre(*one)) for one in table.manoeuvres.items())
    yield from ((describe(*one), DefinePower(*one)) for one in table.powers.items())
    yield from ((describe(*one), DefineDrug(*one)) for one in table.drugs.items())


def _armed(sheet: DystopieSheet, cells: Cells) -> DystopieSheet:
    """`Pistolet 3, tir, Agilité/Tir, Couteau 1`: a kind or a test is of the weapon before it."""
    weapons, kinds, tests, weapon = {}, {}, {}, ""
    for item in cells.items("weapons"):
        if weapon and names.fold(item) in _KINDS:
            kinds[weapon] = _KINDS[names.fold(item)]
        elif weapon and "/" in item and not item[-1].isdecimal():
            tests[weapon] = _test(sheet, item)
        else:
            weapon, weapons[weapon] = cells.scored("weapons", item)
    return replace(sheet, weapons=weapons, weapon_kinds=kinds, weapon_tests=tests)


def _test(sheet: DystopieSheet, written: str) -> UsualTest:
    characteristic, _slash, skill = map(str.strip, written.partition("/"))
    return UsualTest(
        names.pick(characteristic, sheet.characteristics, DystopieNoun.CHARACTERISTIC),
        skill and names.pick(skill, sheet.skills, DystopieNoun.SKILL),
    )
