"""A Hyde 1888 player's controls."""

from msgspec import Struct
from msgspec.structs import replace

from greffe.cli.web.forms.model import (
    Choice,
    Control,
    Field,
    Form,
    action,
    cast,
    fields,
    named,
)
from greffe.cli.web.forms.seat import label, other_dice, physical_dice
from greffe.cli.web.pages.player import Player, Stages
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.domain.hyde.joker import SpendJoker, gauge_after_joker, joker_can_help, joker_is_open
from greffe.domain.hyde.resolution import SIDES, Outcome
from greffe.domain.hyde.rolls import RESULT_RISE, Result, RollTest, rises
from greffe.domain.hyde.sheet import Trait
from greffe.domain.hyde.state import GAUGE_TOP, HydeCharacter, HydeTable
from greffe.projections.hyde import labels
from greffe.projections.reports.odds import Odds
from greffe.projections.reports.stamps import stamp
from greffe.projections.text.language import N_, _
from greffe.replays.application.view import View

PREVIEWED = (RollTest, SpendJoker)
_LIBRARY = "hyde/seat"
_RISES = {
    Outcome.PARTIAL: N_("On a partial success, {emotion} rises to {gauge}."),
    Outcome.FAILURE: N_("If you fail, {emotion} rises to {gauge}."),
    Outcome.CRITICAL_FAILURE: N_("On a critical failure, {emotion} rises to {gauge}."),
}


class Joker(Struct, frozen=True):
    """The offer to throw the lowest `face` of entry `test` again."""

    who: str
    test: int
    seen: str
    face: int
    price: str
    brings_hyde: bool
    warning: str
    extras: tuple[Field, ...]


class Rest(Struct, frozen=True):
    """`notches` are those left before Hyde. `joker` is ready, open or spent."""

    who: str
    notches: int | None
    traits: tuple[tuple[str, int], ...]
    assets: tuple[Choice, ...]
    extras: tuple[Field, ...]
    joker: str
    others: tuple[Form, ...]


def stages(player: Player) -> Stages:
    table = player.view.table
    assert isinstance(table, HydeTable)
    character, row = table.characters[player.who], player.result
    dice = physical_dice(SIDES, drawn_only=player.drawn_only)
    joker = _joker(table, character, dice) if joker_is_open(table, player.who) else None
    beside = joker if row and joker and row.number == joker.test else None
    call = ""
    if called := player.called:
        call = draw("called", called, prospect(player.view, called.test), dice, library=_LIBRARY)
    rest = _rest(table, character, dice)
    return Stages(
        call=call,
        result=redraw("result", row, beside, library=_LIBRARY) if row else "",
        rest=redraw("rest", rest, None if beside else joker, library=_LIBRARY),
    )


def prospect(view: View, roll: RollTest | SpendJoker) -> str:
    odds = view.prospect(roll)
    if isinstance(roll, SpendJoker):
        return draw("chances", odds.success, odds.shares, library="kit")
    table, result = view.table, odds.moment.entry.find(Result)
    assert isinstance(table, HydeTable)
    assert result, "only a roll is supposed"
    terms = result.terms
    versus = odds.moment.name(terms.versus) if terms.versus else ""
    helps = [f"{bonus.value:+} {labels.origin(bonus)}" for bonus in terms.bonuses]
    helps += map(labels.edge, terms.edges)
    prices = _prices(table, result, odds)
    return draw("prospect", terms, versus, helps, odds, prices, library=_LIBRARY)


def _prices(table: HydeTable, result: Result, odds: Odds) -> list[str]:
    """What each poor outcome would do to the gauge. A critical one is told only if it does more."""
    character = table.characters[result.who]
    prices, told = [], character.gauge
    for outcome, message in () if character.is_hyde else _RISES.items():
        rise = RESULT_RISE * len(rises(table, replace(result, outcome=outcome)))
        gauge = min(character.gauge + rise, GAUGE_TOP)
        if gauge > told and (not odds.chances or odds.chances[outcome]):
            price = _(message, emotion=labels.emotion(character.sheet), gauge=gauge)
            prices.append(f"{price} {_('It will bring Hyde.')}" if gauge == GAUGE_TOP else price)
            told = gauge if outcome is Outcome.FAILURE else told
    return prices


def _joker(table: HydeTable, character: HydeCharacter, dice: tuple[Field, ...]) -> Joker:
    test, is_human = table.tests[character.id], not character.is_hyde
    gauge = gauge_after_joker(table, character.id)
    price = _(
        "The price: {emotion} goes from {was} to {gauge}.",
        emotion=labels.emotion(character.sheet),
        was=character.gauge,
        gauge=gauge,
    )
    warnings = []
    if is_human and test.rise and gauge < GAUGE_TOP:
        warnings.append(_("If it fails again, the failure counts too."))
    if is_human and gauge == GAUGE_TOP - 1:
        warnings.append(_("One more rise would bring Hyde."))
    if not joker_can_help(table, character.id):
        warnings.append(_("No face can better the outcome."))
    faces = tuple(Choice(str(place), str(face)) for place, face in enumerate(test.dice, 1))
    die = Field(Control.ONE, "die", _("Another die than the lowest"), faces, type="integer")
    return Joker(
        who=character.id,
        test=test.entry,
        seen=stamp(table, "tests", character.id),
        face=min(test.dice),
        price=price if is_human else "",
        brings_hyde=is_human and gauge == GAUGE_TOP,
        warning=" ".join(warnings),
        extras=(*dice, die),
    )


def _rest(table: HydeTable, character: HydeCharacter, dice: tuple[Field, ...]) -> Rest:
    who, sheet = character.id, character.sheet
    scene = table.scene_of(who) or table.scene
    others = (table.characters[other] for other in scene.cast if other != who)
    opponents = cast(other for other in others if not other.sheet.walk_on)
    return Rest(
        who=who,
        notches=None if character.is_hyde else GAUGE_TOP - character.gauge,
        traits=tuple((trait.value, sheet.score(trait)) for trait in Trait),
        assets=named(sheet.assets),
        extras=fields(
            *dice,
            Field(Control.MENU, "versus", _("Against"), opponents),
            Field(Control.FLAG, "combat", _("In combat"), type="boolean"),
            label(),
        ),
        joker="spent" if who in table.jokers else "open" if joker_is_open(table, who) else "ready",
        others=(*_gear(character), other_dice()),
    )


def _gear(character: HydeCharacter) -> list[Form]:
    forms = []
    for place, (name, gear) in enumerate(character.sheet.gear.items()):
        if gear.while_visible:
            shown = name in character.visible_gear
            wear = action("hyde.wear", who=character.id, gear=name, visible=not shown)
            title = _("Hide: {gear}", gear=name) if shown else _("Show: {gear}", gear=name)
            forms.append(Form(f"wear-{place}", wear, title))
    return forms
