"""A Hyde 1888 player's controls."""

from collections.abc import Iterator

from greffe.cli.web.forms.model import Choice, Control, Field, Form, action, cast, fields, named
from greffe.cli.web.forms.seat import label, physical_dice
from greffe.domain.hyde.joker import JOKER_COST, joker_can_help, joker_is_open
from greffe.domain.hyde.resolution import SIDES
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import GAUGE_TOP, HydeCharacter, HydeTable
from greffe.projections.hyde import labels
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import _


def answer(table: HydeTable, character: HydeCharacter) -> tuple[Field, ...]:
    return (physical_dice(SIDES),)


def forms(table: HydeTable, character: HydeCharacter) -> Iterator[Form]:
    if joker_is_open(table, character.id):
        yield joker(table, character)
    yield _roll(table, character)
    for place, (name, gear) in enumerate(character.sheet.gear.items()):
        if gear.while_visible:
            shown = name in character.visible_gear
            wear = action("hyde.wear", who=character.id, gear=name, visible=not shown)
            title = _("Hide: {gear}", gear=name) if shown else _("Show: {gear}", gear=name)
            yield Form(f"wear-{place}", wear, title)


def joker(table: HydeTable, character: HydeCharacter) -> Form:
    test = table.tests[character.id]
    gauge = min(max(character.gauge - test.rise, 0) + JOKER_COST, GAUGE_TOP)
    emotion = labels.emotion(character.sheet)
    price = f"{emotion} {character.gauge} → {gauge}"
    warnings = []
    if not character.is_hyde and gauge == GAUGE_TOP:
        warnings.append(_("It will bring Hyde."))
    elif not character.is_hyde and gauge == GAUGE_TOP - 1:
        warnings.append(_("One more rise would bring Hyde."))
    if not joker_can_help(table, character.id):
        warnings.append(_("No face can better the outcome."))
    dice = tuple(Choice(str(place), str(face)) for place, face in enumerate(test.dice, 1))
    other = _("Another die than the lowest")
    die = Field(Control.ONE, "die", other, dice, type="integer", folded=True)
    return Form(
        f"joker-{character.id}",
        action("hyde.joker", who=character.id),
        _("Joker") if character.is_hyde else f"{_('Joker')} · {price}",
        (die, physical_dice(SIDES)),
        _("Spend the Joker"),
        note=_("Throws the lowest die of entry {entry} again.", entry=test.entry),
        warning=" ".join(warnings),
        seen=stamp(table, "tests", character.id),
    )


def traits(character: HydeCharacter) -> Field:
    sheet = character.sheet
    choices = tuple(Choice(trait, f"{trait.title()} {sheet.score(trait)}") for trait in Trait)
    return Field(Control.ONE, "trait", _("Trait"), choices, required=True)


def circumstances(table: HydeTable, character: HydeCharacter) -> tuple[Field, ...]:
    """Those that a player may choose."""
    scene = table.scene_of(character.id) or table.scene
    others = (table.characters[who] for who in scene.cast if who != character.id)
    opponents = cast(other for other in others if not other.sheet.walk_on)
    assets = named(character.sheet.assets)
    return fields(
        Field(Control.MANY, "using", _("Using"), assets, type="array", folded=True),
        Field(Control.MENU, "versus", _("Against"), opponents, folded=True),
        Field(Control.FLAG, "combat", _("In combat"), type="boolean", folded=True),
        label(),
    )


def _roll(table: HydeTable, character: HydeCharacter) -> Form:
    blanks = (traits(character), *circumstances(table, character), physical_dice(SIDES))
    roll = action("hyde.roll", who=character.id)
    return Form("roll", roll, _("A roll of your own"), blanks, _("Roll"), open=True)
