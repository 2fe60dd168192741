"""The parameters that many verbs take, and the reading of their values.

A parameter's metavar also tells completion what to offer.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from typing import Annotated, Any, TypeVar

import typer

from greffe.cli.errors import UsageError
from greffe.domain.basics import names
from greffe.domain.basics.limits import LIST_LENGTH, SCORE
from greffe.projections.text.language import N_, _, as_typed
from greffe.projections.text.vocabulary import in_french

V = TypeVar("V", bound=str)

_MINUS = str.maketrans(dict.fromkeys("−–—", "-"))
# A score at the end of a name, and what sets it apart. Nothing does in AK-47.
_SCORE = (
    r"(?:(?P<colon>:)\s{0,9}|(?P<dash>\s-\s)|\s|(?=[+(]))(?P<bracket>\()?"
    r"(?:(?P<sign>\+|-(?!\s))\s?)?(?P<number>[0-9]{1,12})(?(bracket)\))$"
)


def argument(metavar: str, explanation: str = "") -> Any:
    return typer.Argument(metavar=metavar, help=explanation, readable=False)


def option(spellings: str, metavar: str, explanation: str) -> Any:
    return typer.Option(*spellings.split(), metavar=metavar, help=explanation, readable=False)


def flag(spellings: str, explanation: str) -> Any:
    return typer.Option(*spellings.split(), help=explanation)


Who = Annotated[str, argument("WHO")]
Group = Annotated[list[str] | None, argument("WHO")]
Text = Annotated[str, argument("TEXT")]
SecretText = Annotated[
    str | None, argument("TEXT", N_("Asked for without echo if left out; - reads standard input."))
]
EntryNumber = Annotated[int, argument("N", N_("The number of an entry."))]
SessionNumber = Annotated[int | None, argument("K", N_("A session; the latest if left out."))]
Dice = Annotated[
    str | None, option("--dice -d", "FACES", N_("Physical dice, as 3,4. Without it, greffe draws."))
]
Label = Annotated[str, option("--for -p", "TEXT", N_("What the roll is for."))]
Reason = Annotated[str | None, option("--why", "TEXT", N_("The reason, which players see."))]
Fixes = Annotated[
    int | None, option("--fixes", "N", N_("It puts right this entry, which is too old to amend."))
]
By = Annotated[str, option("--by", "NAME", N_("The player who speaks."))]
ForGm = Annotated[bool, flag("--gm", N_("Also show what is behind the screen."))]


def numbers(typed: str, option_name: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]{1,12}((\s*[,;]\s*|\s+)[0-9]{1,12})*[,;]?", typed):
        raise UsageError(_("{option} takes whole numbers, written like 3,4.", option=option_name))
    return tuple(map(int, re.findall("[0-9]+", typed)))


def faces(typed: str | None) -> tuple[int, ...] | None:
    return None if typed is None else numbers(typed, "--dice")


def whole_number(typed: str) -> int | None:
    text = typed.strip().translate(_MINUS)
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,12}", text) else None


def scored(
    typed: str, option_name: str, default: int | None = None, *, signed: bool = False
) -> tuple[str, int]:
    """`name=3`, `name: 3`, `name +3`, `name (3)` or `name 3`; just `name` if there is a `default`.

    A score may be negative if it has a default, or is said to be `signed`.
    """
    name, equals, value = typed.strip().partition("=")
    score = whole_number(value) if equals else default
    if not equals and (end := re.search(_SCORE, name.translate(_MINUS))):
        number = int(end["number"])
        if default is None or number <= SCORE:  # Else only a name can end so: Almanac 1888.
            if end["dash"] and (signed or default is not None):
                raise _dash_or_minus(option_name, number)
            if default is not None and not (end["colon"] or end["sign"]):
                raise _score_or_name(option_name, number, default)
            name, score = name[: end.start()], -number if end["sign"] == "-" else number
    if score is None:
        raise UsageError(_('{option} is written like "name=3".', option=option_name))
    return name.strip(), score


def all_scored(
    typed: list[str] | None, option_name: str, default: int | None = None, *, signed: bool = False
) -> list[tuple[str, int]]:
    pairs = [scored(one, option_name, default, signed=signed) for one in typed or ()]
    names.check_names(name for name, _score in pairs)
    return pairs


def detailed(typed: str, details: Collection[str] = ()) -> tuple[str, list[str]]:
    """A name with its score, and what follows it after commas: `cape +1, mental=-1`.

    A name with no score ends before a score for one of the `details`: `cape, mental=-1`.
    """
    parts = typed.split(",", LIST_LENGTH)
    for place, part in enumerate(parts, 1):
        end = re.search(_SCORE, part.rstrip().translate(_MINUS))
        name = part[: end.start()] if end and "=" not in part else part.rpartition("=")[0]
        if place > 1 and names.fit(name.strip(), details):
            return ",".join(parts[: place - 1]), parts[place - 1 :]
        # In `Rifle cal. 12, sawn off=4`, the comma is part of the name.
        if "=" in part or (end and (end["colon"] or end["sign"] or "=" not in typed)):
            return ",".join(parts[:place]), parts[place:]
    return typed, []


def _dash_or_minus(option_name: str, number: int) -> UsageError:
    return UsageError(
        _(
            'In {option}, the dash could be a minus sign. Write "name={number}" or'
            ' "name=-{number}".',
            option=option_name,
            number=number,
        )
    )


def _score_or_name(option_name: str, number: int, default: int) -> UsageError:
    return UsageError(
        _(
            'In {option}, {number} could be the score, or end the name. Write "name={number}" for'
            ' the one, or "name {number}={default}" for the other.',
            option=option_name,
            number=number,
            default=default,
        )
    )


def spelled(typed: str, choices: Mapping[str, V]) -> list[tuple[str, V]]:
    """Fixed values in the language in which `typed` names one, or else in the reader's."""
    for spell in (str, in_french):
        named = [(spell(name), value) for name, value in choices.items()]
        if len({value for _name, value in names.best(typed[:200], named)}) == 1:
            return named
    return [(as_typed(name), value) for name, value in choices.items()]


def one_of(
    typed: str, choices: Iterable[V], parameter: str, synonyms: Mapping[str, V] | None = None
) -> V:
    """A value from a fixed list, in either language."""
    known = {str(choice): choice for choice in choices} | dict(synonyms or {})
    values = {value for _name, value in names.best(typed[:200], spelled(typed, known))}
    if len(values) != 1:
        listed = ", ".join(choices)
        raise UsageError(
            _("{parameter} takes one of: {choices}.", parameter=parameter, choices=listed)
        )
    return values.pop()


def on_sheet(typed: str | None, listed: Collection[str], what: Enum) -> str:
    return "" if typed is None else names.pick(typed, listed, what)


def not_both(**given: object) -> None:
    if sum(value not in (None, False) for value in given.values()) > 1:
        options = ", ".join(f"--{name.rstrip('_')}" for name in given)
        raise UsageError(_("Give only one of: {options}.", options=options))
