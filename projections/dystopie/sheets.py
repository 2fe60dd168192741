"""Dystopie sheets, and the state of a fight."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from greffe.domain.dystopie.sheet import DystopieSheet, Nature, Points, Reserve, WeaponKind
from greffe.domain.dystopie.state import DystopieCharacter, DystopieTable
from greffe.projections.dystopie import labels
from greffe.projections.dystopie.entries import fight_keys, round_heading
from greffe.projections.text.language import _, labelled, plural
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.cards import Card, Meter

_NATURES = {Nature.HUMAN: "", Nature.EVEILLE: "Éveillé", Nature.TRANSFIGURE: "Transfiguré"}


def card(table: DystopieTable, character: DystopieCharacter) -> Card:
    sheet = character.sheet
    meters = [
        Meter(reserve.value, labels.RESERVES[reserve], character.points.of(reserve), top)
        for reserve, top in sheet.maximum.named.items()
    ]
    meters.append(Meter("damage", _("Damage"), character.damage, sheet.health))
    signs = (
        *([_("DOWN")] if character.is_down else []),
        *([_("may defend")] if character.open_attacks else []),
        *states(table, character),
    )
    wounds = (
        _("{n} (ignored)", n=wound.damage) if wound.ignored else str(wound.damage)
        for wound in character.wounds
    )
    facts = (
        (_("Physical"), _scores(sheet.physical)),
        (_("Mental"), _scores(sheet.mental)),
        (_("Skills"), _scores(sheet.skills)),
        (_("Vélocité"), str(sheet.velocity) if character.knows("velocity") else ""),
        (_("SEC points at most"), labels.points(sheet.maximum)),
        (_("Health"), str(sheet.health or "")),
        (_("Armour"), str(sheet.armour or "")),
        (_("Weapons"), _weapons(sheet)),
        (_("Usual defence"), labels.usual(sheet.defence) if sheet.defence else ""),
        (_("Powers"), ", ".join(sheet.powers)),
        (_("Gear"), ", ".join(sheet.gear)),
        (_("Implants"), ", ".join(sheet.implants)),
        (_("Wounds"), ", ".join(wounds)),
        (_("Doses"), _scores(_doses(character))),
    )
    role = dotted(sheet.npc and _("adversary"), _NATURES[sheet.nature])
    return Card(sheet.name, role, tuple(meters), signs, facts, character.is_down)


def states(table: DystopieTable, character: DystopieCharacter) -> Iterator[str]:
    """What a defence and drugs are doing to a character."""
    under = table.under(character)
    if guard := table.guards.get(character.id):
        yield f"{_('defence')} +{guard}"
    yield from (_("under {drug}", drug=drug) for drug in under)
    for drug in character.addictions:
        yield labelled(_("addiction") if drug in under else _("withdrawal"), drug)


def affected(before: DystopieTable, after: DystopieTable) -> Iterator[str]:
    yield from (who for who, _guard in before.guards.items() ^ after.guards.items())
    if before.scene.number != after.scene.number:  # Doses wear off.
        yield from (who for who, character in after.characters.items() if character.habits)


def keys(table: DystopieTable, character: DystopieCharacter) -> dict[str, object]:
    sheet = character.sheet
    return {
        **_known(character, character.points),
        "maximum": _known(character, sheet.maximum),
        "physical": sheet.physical,
        "mental": sheet.mental,
        "skills": sheet.skills,
        "velocity": character.known("velocity"),
        "nature": character.known("nature"),
        "implants": sheet.implants,
        "weapons": sheet.weapons,
        "weapon_kinds": sheet.weapon_kinds,
        "weapon_tests": {name: asdict(test) for name, test in sheet.weapon_tests.items()},
        "defence": sheet.defence and asdict(sheet.defence),
        "powers": sheet.powers,
        "gear": sheet.gear,
        "armour": character.known("armour"),
        "health": sheet.health,
        "damage": character.damage,
        "wounds": list(map(asdict, character.wounds)),
        "doses": _doses(character),
        "under": list(table.under(character)),
        "addictions": character.addictions,
    }


def situation(table: DystopieTable) -> tuple[list[Line], dict[str, object]]:
    if (fight := table.fight) is None:
        return [], fight_keys(table) | {"actions": {}}
    heading = round_heading(fight.round, table.characters[fight.turn].name)
    actions = {table.characters[who].name: asdict(fight.left_to(who)) for who in fight.fighters}
    key = _("In the margin: initiative, then the actions left (s simple, C complex).")
    lines = [Line(heading), Line(key, Tone.QUIET)]
    return lines, fight_keys(table) | {"actions": actions}


def turns(table: DystopieTable) -> dict[str, str]:
    if (fight := table.fight) is None:
        return {}
    signs = {}
    for fighter in fight.order:
        left = fight.left_to(fighter.who)
        actions = ("s" * left.simple or "-") + ("C" * left.complex or "-")
        playing = "▶" if fighter.who == fight.turn else " "
        signs[fighter.who] = f"{playing} {fighter.initiative:>2} {actions:<3}"
    return signs


def whose_turn(table: DystopieTable) -> str | None:
    return table.fight.turn if table.fight else None


def advice(table: DystopieTable) -> list[str]:
    notes = []
    for character in table.players:
        for drug, habit in character.habits.items():
            if habit.doses and not habit.addicted:
                left = max(table.drugs[drug].addiction - habit.doses, 1)
                note = plural(
                    "{n} dose from an addiction to {drug}",
                    "{n} doses from an addiction to {drug}",
                    left,
                    drug=drug,
                )
                notes.append(labelled(character.name, note))
        if character.sheet.maximum.total and not character.points.total:
            notes.append(labelled(character.name, _("no SEC point left; a rest is due")))
    return notes


def _known(character: DystopieCharacter, points: Points) -> dict[str, int | None]:
    return {r.value: points.of(r) if character.knows(r.field) else None for r in Reserve}


def _scores(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items())


def _weapons(sheet: DystopieSheet) -> str:
    words = {WeaponKind.MELEE: _("melee"), WeaponKind.SHOOTING: _("shooting")}
    weapons = []
    for name, damage in sheet.weapons.items():
        kind, test = sheet.weapon_kinds.get(name), sheet.weapon_tests.get(name)
        parts = (words[kind] if kind else "", labels.usual(test) if test else "")
        details = ", ".join(filter(None, parts))
        weapons.append(f"{name} {damage} ({details})" if details else f"{name} {damage}")
    return ", ".join(weapons)


def _doses(character: DystopieCharacter) -> dict[str, int]:
    return {drug: habit.doses for drug, habit in character.habits.items() if habit.doses}
