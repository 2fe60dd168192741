"""A Dystopie sheet as it is edited, and the catalogue."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from greffe.cli.web.forms.draft import Draft, Row
from greffe.cli.web.forms.editing import Shelf
from greffe.cli.web.forms.model import Choice, shortcut
from greffe.domain.basics.names import fold
from greffe.domain.dystopie.sheet import (
    CHARACTERISTIC_SCORES,
    MOST_DAMAGE,
    SKILL_SCORES,
    DystopieSheet,
    Nature,
    Points,
    UsualTest,
    WeaponKind,
)
from greffe.domain.dystopie.state import Drug, DystopieTable, Manoeuvre, Power
from greffe.projections.dystopie.catalogue import describe
from greffe.projections.dystopie.labels import RESERVES
from greffe.projections.text.language import _

_USUAL_CHARACTERISTIC = 2


def blank(known: Sequence[DystopieSheet]) -> DystopieSheet:
    """The rulebook names no characteristic, so it has those of the campaign."""
    physical = _distinct(name for sheet in known for name in sheet.physical)
    mental = _distinct((name for sheet in known for name in sheet.mental), besides=physical)
    return DystopieSheet(
        "",
        physical=dict.fromkeys(physical, _USUAL_CHARACTERISTIC),
        mental=dict.fromkeys(mental, _USUAL_CHARACTERISTIC),
    )


def edited(draft: Draft, sheet: DystopieSheet, known: Sequence[DystopieSheet]) -> DystopieSheet:
    natures = (
        Choice(Nature.HUMAN, _("Human")),
        Choice(Nature.EVEILLE, "Éveillé"),
        Choice(Nature.TRANSFIGURE, "Transfiguré"),
    )
    nature = draft.cell("nature", _("Nature"), sheet.nature, natures)
    health = draft.number("health", _("Health"), sheet.health, (1, MOST_DAMAGE), optional=True)
    sheet = replace(
        sheet,
        nature=Nature(nature.value),
        velocity=draft.number("velocity", _("Vélocité"), sheet.velocity).number,
        health=health.number or None,
        armour=draft.number("armour", _("Armour"), sheet.armour).number,
        maximum=Points.each(
            lambda r: draft.number(r.field, RESERVES[r], sheet.maximum.of(r)).number
        ),
        physical=_characteristics(draft, "physical", sheet.physical),
        mental=_characteristics(draft, "mental", sheet.mental),
        skills=_skills(draft, sheet.skills, known),
        powers=draft.names("powers", sheet.powers),
        implants=draft.names("implants", sheet.implants),
        gear=draft.names("gear", sheet.gear),
    )
    return replace(_armed(draft, sheet), defence=_test(draft, _("Usual defence"), sheet.defence))


def titles() -> dict[str, str]:
    return {
        "physical": _("Physical"),
        "mental": _("Mental"),
        "skills": _("Skills"),
        "weapons": _("Weapons"),
        "powers": _("Powers"),
        "gear": _("Gear"),
        "implants": _("Implants"),
    }


def catalogue(table: DystopieTable) -> list[Shelf]:
    return [
        _shelf(_("Powers"), "power", table.powers),
        _shelf(_("Manoeuvres"), "manoeuvre", table.manoeuvres),
        _shelf(_("Drugs"), "drug", table.drugs),
    ]


def _shelf(title: str, kind: str, items: Mapping[str, Manoeuvre | Power | Drug]) -> Shelf:
    defining = f"dystopie.define.{kind}"
    listed = [
        (
            shortcut(name, defining, {"name": name, kind: msgspec.to_builtins(item)}),
            describe("", item),
        )
        for name, item in items.items()
    ]
    return Shelf(title, shortcut(_("Add"), defining), listed)


def _distinct(names: Iterable[str], besides: Iterable[str] = ()) -> list[str]:
    taken = set(map(fold, besides))
    return list({fold(name): name for name in names if fold(name) not in taken}.values())


def _characteristics(draft: Draft, field: str, held: Mapping[str, int]) -> dict[str, int]:
    for row in draft.rows(field, held):
        score = held.get(row.name.was, _USUAL_CHARACTERISTIC)
        draft.number("score", "", score, CHARACTERISTIC_SCORES, row)
    return _scores(draft.lists[field])


def _skills(
    draft: Draft, held: Mapping[str, int], known: Sequence[DystopieSheet]
) -> dict[str, int]:
    """Those of the campaign are offered with no score, and are left out unless they get one."""
    offered = _distinct(name for sheet in known for name in sheet.skills)
    for row in draft.rows("skills", [*held, *offered]):
        score = SKILL_SCORES[0] if row.is_new else held.get(row.name.was)
        draft.number("score", "", score, SKILL_SCORES, row, optional=score is None)
    return _scores(draft.lists["skills"])


def _scored(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.is_kept and row.cells["score"].value]


def _scores(rows: Iterable[Row]) -> dict[str, int]:
    return {row.name.text: row.cells["score"].number for row in _scored(rows)}


def _armed(draft: Draft, sheet: DystopieSheet) -> DystopieSheet:
    choices = (
        Choice("", "–"),
        Choice(WeaponKind.MELEE, _("melee").capitalize()),
        Choice(WeaponKind.SHOOTING, _("shooting").capitalize()),
    )
    kinds, tests = {}, {}
    for row in draft.rows("weapons", sheet.weapons):
        was = row.name.was
        draft.number("score", _("Damage"), sheet.weapons.get(was, 1), row=row)
        kind = draft.cell("kind", _("Kind"), sheet.weapon_kinds.get(was), choices, row).value
        test = _test(draft, "", sheet.weapon_tests.get(was), row)
        if row.is_kept and kind:
            kinds[row.name.text] = WeaponKind(kind)
        if row.is_kept and test:
            tests[row.name.text] = test
    weapons = _scores(draft.lists["weapons"])
    return replace(sheet, weapons=weapons, weapon_kinds=kinds, weapon_tests=tests)


def _test(
    draft: Draft, label: str, held: UsualTest | None, row: Row | None = None
) -> UsualTest | None:
    """It points at rows, so it follows a skill that is renamed, and lets go of one that goes."""

    def chosen(part: str, title: str, rows: list[Row], otherwise: str) -> str:
        name = getattr(held, part) if held else ""
        was = next((one.key for one in rows if name and one.name.was == name), "")
        names = {one.key: one.name.text for one in _scored(rows)}
        choices = (Choice(r.key, f"{r.name.text} {r.cells['score'].value}") for r in _scored(rows))
        caption = f"{label} {title}".strip()
        cell = draft.cell(part, caption, was, (Choice("", otherwise), *choices), row)
        return names.get(cell.value, "")

    characteristics = [*draft.lists["physical"], *draft.lists["mental"]]
    characteristic = chosen(
        "characteristic", _("Characteristic"), characteristics, _("No usual test")
    )
    skill = chosen("skill", _("Skill"), draft.lists["skills"], _("Untrained"))
    if skill and not characteristic:
        cells = row.cells if row else draft.cells
        cells["characteristic"].fault = _("Choose the characteristic that goes with this skill.")
    return UsualTest(characteristic, skill) if characteristic else None
