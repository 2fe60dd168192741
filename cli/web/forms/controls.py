"""A control for each field of an action, read off its type, so that no field lacks one."""

from functools import cache
from typing import Any

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from greffe.cli.web.forms import wording
from greffe.cli.web.forms.field_specs import FieldSpec, Stage
from greffe.cli.web.forms.model import Choice, Control, Field, Values, as_json, fields, named
from greffe.projections.text.language import _
from greffe.replays.actions.register import actions_of

_MOST_CHIPS = 12


@cache
def shape_of(game: str, kind: str) -> inspect.StructType:
    shape = inspect.type_info(actions_of(game)[kind])
    assert isinstance(shape, inspect.StructType), "every action is a struct"
    return shape


class Controls:
    def __init__(self, stage: Stage, kind: str) -> None:
        self._stage, self._kind = stage, kind

    def of_action(self, fixed: Values, filled: Values) -> tuple[dict[str, Any], tuple[Field, ...]]:
        """What is sent if every control is left empty, and the controls, the required first."""
        shape = shape_of(self._stage.table.game, self._kind)
        base, found = self._of_struct(shape, "", fixed, filled)
        return base, fields(*sorted(found, key=lambda field: not field.required))

    def _of_struct(
        self, shape: inspect.StructType, at: str, fixed: Values, filled: Values, due: bool = True
    ) -> tuple[dict[str, Any], list[Field]]:
        base: dict[str, Any] = {"type": shape.tag} if shape.tag else {}
        found: list[Field] = []
        for field in shape.fields:
            name, held = field.encode_name, _without_none(field.type)
            spec, given = (
                wording.field_spec(self._stage.table.game, self._kind, name),
                filled.get(name),
            )
            required = due and field.required
            if isinstance(held, inspect.StructType) and fixed.get(name, {}) is not None:
                parts = (_parts(fixed.get(name)), _parts(given))
                inner, controls = self._of_struct(held, f"{at}{name}.", *parts, due=required)
                base |= {name: inner} if inner or required else {}
                found += controls
            elif name in fixed or spec is None:
                known = {**filled, **fixed}
                base |= {name: known[name]} if name in known else {}
            else:
                if given is None and field.default is not NODEFAULT:
                    given = field.default or None
                control = self._control(held, at + name, spec, given, required)
                if required and not control.required:
                    base[name] = [] if isinstance(held, inspect.VarTupleType) else ""
                if control.required or control.choices or control.control is not Control.MENU:
                    found.append(control)
        return base, found

    def _control(
        self, held: inspect.Type, path: str, spec: FieldSpec, given: Any, due: bool
    ) -> Field:
        given = spec.initial if given is None else given
        field = Field(
            spec.control or Control.TEXT,
            path,
            _(spec.label),
            required=due if spec.required is None else spec.required,
            folded=spec.seldom and not given,
            hint=spec.hint,
        )
        several = isinstance(held, inspect.VarTupleType)
        item = held.item_type if isinstance(held, inspect.VarTupleType) else held
        values = given if isinstance(given, list | tuple) else [given]
        texts = [_text(one) for one in values if one is not None]
        field = replace(field, value="\n".join(texts), type=_TYPES.get(type(item), "string"))
        if spec.among or isinstance(item, inspect.EnumType):
            return self._choosing(field, item, spec, several)
        match item:
            case inspect.IntType() if several:
                return replace(field, control=Control.DICE, type="integers", value=",".join(texts))
            case inspect.IntType():
                return replace(field, control=Control.NUMBER, choices=named(map(str, spec.usual)))
            case inspect.BoolType():
                return replace(field, control=Control.FLAG)
        # A box of one line would run the lines of its text together.
        return replace(field, control=Control.PROSE) if "\n" in field.value else field

    def _choosing(self, field: Field, item: inspect.Type, spec: FieldSpec, several: bool) -> Field:
        choices = tuple(spec.among(self._stage) if spec.among else _members(item))
        # What it is filled with may have left the table since, and must not be dropped unseen.
        offered = {"", *(choice.value for choice in choices)}
        choices += named(one for one in field.value.split("\n") if one not in offered)
        if several:
            return replace(
                field, control=Control.MANY, type="array", choices=choices, required=False
            )
        control = spec.control or (Control.ONE if len(choices) <= _MOST_CHIPS else Control.MENU)
        sole = choices[0].value if len(choices) == 1 and field.required else ""
        return replace(field, control=control, choices=choices, value=field.value or sole)


_TYPES: dict[type, str] = {inspect.IntType: "integer", inspect.BoolType: "boolean"}


def _without_none(held: inspect.Type) -> inspect.Type:
    if not isinstance(held, inspect.UnionType):
        return held
    return next(one for one in held.types if not isinstance(one, inspect.NoneType))


def _parts(value: object) -> Values:
    return value if isinstance(value, dict) else {}


def _members(held: inspect.Type) -> list[Choice]:
    members = held.cls if isinstance(held, inspect.EnumType) else ()
    return [Choice(member.value, wording.value(member.value)) for member in members]


def _text(value: object) -> str:
    return str(value) if isinstance(value, str) else as_json(value)
