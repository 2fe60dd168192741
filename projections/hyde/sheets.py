"""Hyde 1888 sheets, and the GM's view of the hidden acts' pace."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from greffe.domain.hyde.acts import Pace, pace
from greffe.domain.hyde.gauge import ADVISED_TRANSFORMATIONS
from greffe.domain.hyde.sheet import Rank, Trait
from greffe.domain.hyde.state import GAUGE_TOP, HiddenAct, HydeCharacter, HydeTable
from greffe.projections.hyde import labels
from greffe.projections.text.language import N_, _, labelled, plural
from greffe.projections.text.lines import Line, signed
from greffe.projections.wording.cards import Card, Meter

_PACES = {
    Pace.DUE: N_("due to be revealed"),
    Pace.LATER: N_("to reveal in a later scene"),
    Pace.WHEN_IT_HURTS: N_("to reveal when it hurts most"),
}


def card(table: HydeTable, character: HydeCharacter) -> Card:
    sheet = character.sheet
    traits = (f"{trait.title()} {sheet.score(trait)}" for trait in Trait if character.knows(trait))
    defence = character.known("defence")
    numbers = (
        (_("Traits"), ", ".join(traits)),
        (_("Défense"), "" if defence is None else str(defence)),
    )
    facts = (
        *(() if sheet.walk_on else numbers),
        (_("Trigger"), sheet.trigger.title() if sheet.trigger else ""),
        (_("Trade"), sheet.trade),
        (_("Talents"), _bonuses(sheet.talents)),
        (_("Hobbies"), _bonuses(sheet.hobbies)),
        (_("Gear"), ", ".join(_gear(character, name) for name in sheet.gear)),
        (_("Came to light"), " / ".join(character.revealed_acts)),
    )
    if sheet.walk_on:
        return Card(sheet.name, _("walk-on"), (), (), facts)
    if not character.is_player:
        role = _("recurring adversary") if sheet.recurring else _("adversary")
        rank = _rank(character)
        return Card(sheet.name, f"{role}, {rank.title()}" if rank else role, (), (), facts)
    hidden = len(character.hidden_acts)
    joker = _("Joker spent") if character.id in table.jokers else _("Joker ready")
    acts = plural("{n} hidden act", "{n} hidden acts", hidden)
    states = ("HYDE" if character.is_hyde else "", joker, acts if hidden else "")
    gauge = Meter("gauge", labels.emotion(sheet), character.gauge, GAUGE_TOP, drawn=True)
    shown, topics = tuple(filter(None, states)), (("joker", joker), ("acts", acts))
    caption = _("Emotion gauge")
    return Card(sheet.name, "", (gauge,), shown, facts, character.is_hyde, caption, topics)


def affected(before: HydeTable, after: HydeTable) -> Iterable[str]:
    return () if before.jokers is after.jokers else before.jokers.keys() ^ after.jokers.keys()


def keys(table: HydeTable, character: HydeCharacter) -> dict[str, object]:
    sheet = character.sheet
    gear = {
        name: asdict(item) | {"visible": name in character.visible_gear}
        for name, item in sheet.gear.items()
    }
    numbers = {str(field): character.known(field) for field in (*Trait, "defence")}
    shared: dict[str, object] = {
        **(dict.fromkeys(numbers) if sheet.walk_on else numbers),
        "gear": gear,
        "talents": sheet.talents,
        "hobbies": sheet.hobbies,
        "trade": character.known("trade"),
    }
    if not character.is_player:
        own = {field: character.known(field) for field in ("recurring", "walk_on")}
        return shared | {"rank": _rank(character), **own}
    return shared | {
        "trigger": sheet.trigger,
        "gauge": character.gauge,
        "form": "hyde" if character.is_hyde else "human",
        "joker": character.id not in table.jokers,
        "hidden_acts": len(character.hidden_acts),
        "revealed_acts": character.revealed_acts,
    }


def situation(table: HydeTable) -> tuple[list[Line], dict[str, object]]:
    return [], {"transformations": table.transformations, "vision_spent": table.vision_spent}


def turns(table: HydeTable) -> dict[str, str]:
    return {}


def whose_turn(table: HydeTable) -> str | None:
    return None


def advice(table: HydeTable) -> list[str]:
    notes = []
    for character in table.characters.values():
        own = [pace_of(table, act) for act in character.hidden_acts]
        if (unwritten := character.acts_to_write) and not character.retired:
            own.insert(0, acts_to_write(unwritten))
        if character in table.players and not character.sheet.trigger:
            own.append(_("no trigger chosen yet"))
        notes += [labelled(character.name, note) for note in own]
    return notes + pacing(table)


def pacing(table: HydeTable) -> list[str]:
    notes = [
        _(
            "Transformations this session: {count} (aim for 1, {most} at most)",
            count=table.transformations,
            most=ADVISED_TRANSFORMATIONS,
        )
    ]
    if not table.vision_spent:
        notes.append(_("This scenario's vision of Jekyll has not yet calmed anyone."))
    return notes


def pace_of(table: HydeTable, act: HiddenAct) -> str:
    when = _(_PACES[pace(table, act)])
    return _("act {place} (entry {entry}), {when}", place=act.place, entry=act.entry, when=when)


def acts_to_write(count: int) -> str:
    return plural("{n} act still to write", "{n} acts still to write", count)


def _rank(character: HydeCharacter) -> Rank | None:
    return character.sheet.rank if all(map(character.knows, Trait)) else None


def _bonuses(bonuses: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {signed(n)}" if n else name for name, n in bonuses.items())


def _gear(character: HydeCharacter, name: str) -> str:
    item = character.sheet.gear[name]
    text = f"{name} {signed(item.defence)}"
    effects = ", ".join(f"{trait.title()} {signed(n)}" for trait, n in item.while_visible.items())
    if name in character.visible_gear:
        return f"{text} ({labelled(_('visible'), effects) if effects else _('visible')})"
    return f"{text} ({_('hidden; {effects} while visible', effects=effects)})" if effects else text
