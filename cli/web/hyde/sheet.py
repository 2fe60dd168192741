"""A Hyde 1888 sheet, as it is edited."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from greffe.cli.web.forms.draft import YES, Cell, Draft, Preset
from greffe.cli.web.forms.editing import Shelf
from greffe.cli.web.forms.model import Choice
from greffe.domain.basics.limits import SCORE
from greffe.domain.hyde.sheet import RANKS, Gear, HydeSheet, Rank, Trait, Trigger, traits_for
from greffe.domain.hyde.state import HydeTable
from greffe.projections.text.language import _

_BONUS = (-SCORE, SCORE)


def blank(known: Sequence[HydeSheet]) -> HydeSheet:
    return HydeSheet("", mental=2, physique=2, social=2)


def edited(draft: Draft, sheet: HydeSheet, known: Sequence[HydeSheet]) -> HydeSheet:
    traits = {trait: draft.number(trait, trait.title(), sheet.score(trait)) for trait in Trait}
    sheet = replace(
        sheet,
        **{trait.value: cell.number for trait, cell in traits.items()},
        trade=draft.cell("trade", _("Trade"), sheet.trade).text,
        talents=_bonuses(draft, "talents", sheet.talents, usual=1),
        hobbies=_bonuses(draft, "hobbies", sheet.hobbies, usual=0),
        gear=_gear(draft, sheet.gear),
    )
    if sheet.npc:
        return _adversary(draft, sheet, traits)
    triggers = (Choice("", _("Not chosen yet")), *(Choice(one, one.title()) for one in Trigger))
    trigger = draft.cell("trigger", _("Trigger"), sheet.trigger, triggers).value
    return replace(sheet, trigger=Trigger(trigger) if trigger else None)


def titles() -> dict[str, str]:
    return {"talents": _("Talents"), "hobbies": _("Hobbies"), "gear": _("Gear")}


def catalogue(table: HydeTable) -> list[Shelf]:
    return []


def _adversary(draft: Draft, sheet: HydeSheet, traits: Mapping[Trait, Cell]) -> HydeSheet:
    """A walk-on stops being one as soon as it has a number."""
    walk_on = draft.cell("walk_on", _("Walk-on"), sheet.walk_on)
    is_walk_on = bool(walk_on.value) and not sheet.stature

    def offer(label: str, hint: str, scores: Mapping[Trait, int], *, is_chosen: bool) -> None:
        changes = dict(walk_on.to("" if scores else YES))
        for trait, cell in traits.items():
            changes |= cell.to(scores.get(trait, 0))
        draft.presets.append(Preset(label, hint, changes, is_chosen))

    offer(_("Walk-on"), _("no numbers"), {}, is_chosen=is_walk_on)
    for rank in Rank:
        sums = f"{RANKS[rank][0]}–{RANKS[rank][-1]}"
        offer(rank.title(), sums, traits_for(rank, {}), is_chosen=sheet.rank is rank)
    recurring = draft.cell("recurring", _("Recurring"), sheet.recurring)
    return replace(sheet, walk_on=is_walk_on, recurring=bool(recurring.value))


def _bonuses(draft: Draft, field: str, held: Mapping[str, int], usual: int) -> dict[str, int]:
    bonuses = {}
    for row in draft.rows(field, held):
        bonus = draft.number("score", "", held.get(row.name.was, usual), _BONUS, row)
        if row.is_kept:
            bonuses[row.name.text] = bonus.number
    return bonuses


def _gear(draft: Draft, held: Mapping[str, Gear]) -> dict[str, Gear]:
    gear = {}
    for row in draft.rows("gear", held):
        item = held.get(row.name.was, Gear())
        defence = draft.number("defence", _("Défense"), item.defence, _BONUS, row)
        effects = {
            trait: draft.number(trait, trait.title(), item.while_visible.get(trait, 0), _BONUS, row)
            for trait in Trait
        }
        if row.is_kept:
            felt = {trait: cell.number for trait, cell in effects.items() if cell.number}
            gear[row.name.text] = Gear(defence.number, felt)
    return gear
