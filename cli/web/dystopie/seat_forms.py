"""What a Dystopie player does more rarely. Each is a plain form."""

from collections.abc import Iterable, Iterator

from greffe.cli.web.forms.model import Choice, Control, Field, Form, action, as_json, named
from greffe.cli.web.forms.seat import label, other_dice
from greffe.cli.web.limits import SEAT_TEXT_LENGTH
from greffe.domain.basics.names import fold
from greffe.domain.dystopie.fights import ActionKind
from greffe.domain.dystopie.points import PHYSICAL
from greffe.domain.dystopie.sheet import Reserve
from greffe.domain.dystopie.state import SUPERFICIAL_WOUND, DystopieCharacter, DystopieTable
from greffe.projections.dystopie import labels
from greffe.projections.text.language import _


def rarer(table: DystopieTable, character: DystopieCharacter) -> Iterator[Form]:
    if table.fight and character.id in table.fight.fighters:
        yield _act(character)
        yield from _for_one_point(character, "surge", _("One more action, for a point"), Reserve)
    most = SUPERFICIAL_WOUND.on(table)
    if any(not wound.ignored and wound.damage <= most for wound in character.wounds):
        yield from _for_one_point(character, "shrug", _("Ignore a wound, for a point"), PHYSICAL)
    if known := powers(table, character):
        power = Field(Control.ONE, "power", _("Power"), known, required=True)
        blanks = (power, *_points(character), label())
        yield Form("use", own("use", character, points={}), _("Use a power"), blanks, _("Use it"))
    if table.drugs:
        drug = Field(Control.ONE, "drug", _("Drug"), named(table.drugs), required=True)
        yield Form("dose", own("dose", character), _("Take a dose"), (drug,), _("Take it"))
    yield other_dice()


def own(name: str, character: DystopieCharacter, **fixed: object) -> str:
    return action(f"dystopie.{name}", who=character.id, **fixed)


def usable(character: DystopieCharacter, serving: Iterable[Reserve]) -> dict[Reserve, int]:
    open_ = (r for r in serving if r is not Reserve.ENERGIE or character.sheet.can_use_energie)
    return {reserve: left for reserve in open_ if (left := character.points.of(reserve))}


def powers(table: DystopieTable, character: DystopieCharacter) -> tuple[Choice, ...]:
    """Those on the sheet or, where no sheet lists any, the whole catalogue."""
    any_listed = any(other.sheet.powers for other in table.active)
    listed = set(map(fold, character.sheet.powers))
    return tuple(
        Choice(name, _("{power} (cost {cost})", power=name, cost=power.cost))
        for name, power in table.powers.items()
        if fold(name) in listed or not any_listed
    )


def _points(character: DystopieCharacter) -> Iterator[Field]:
    for reserve, left in usable(character, Reserve).items():
        path, name = f"points.{reserve}", labels.RESERVES[reserve]
        yield Field(Control.NUMBER, path, name, type="integer", most=left, folded=True)


def _act(character: DystopieCharacter) -> Form:
    kinds = (Choice(ActionKind.SIMPLE, _("Simple")), Choice(ActionKind.COMPLEX, _("Complex")))
    blanks = (
        Field(Control.ONE, "action", _("Action"), kinds, required=True),
        Field(Control.TEXT, "text", _("Text"), most=SEAT_TEXT_LENGTH, required=True),
    )
    return Form("act", own("act", character), _("An action without a roll"), blanks, _("Send"))


def _for_one_point(
    character: DystopieCharacter, name: str, title: str, serving: Iterable[Reserve]
) -> Iterator[Form]:
    if reserves := usable(character, serving):
        choices = tuple(Choice(as_json({one: 1}), labels.RESERVES[one]) for one in reserves)
        reserve = Field(Control.ONE, "points", _("Reserve"), choices, type="json", required=True)
        yield Form(name, own(name, character), title, (reserve,), _("Spend it"))
