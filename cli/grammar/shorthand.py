"""Spelling out what a GM types in haste, so that typer sees only the long form.

`roll ada m 9 3, 4` becomes `roll --dd=9 --dice=3,4 -- ada m`.
"""

import re
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from typer.core import TyperArgument, TyperOption

from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.words import Quoted
from greffe.domain.basics.names import fold
from greffe.projections.text.language import _

_LISTS = ("--dice", "--counts")
_OPTION = re.compile(r"--?[^\W\d_][\w-]*(=.*)?", re.DOTALL)
_FACES = re.compile(r"[0-9,;]+")
_SEPARATORS = (",", ";")

# The options after which a line is secret.
SECRET_OPTIONS = ("secret", "to", "seed")


class Signature(Protocol):
    number: str | None

    @property
    def arguments(self) -> list[TyperArgument]: ...

    @property
    def options(self) -> dict[str, TyperOption]: ...


def spell_out(verb: Signature, words: Sequence[str]) -> list[str]:
    options: list[str] = []
    arguments: list[str] = []
    required = sum(argument.required for argument in verb.arguments)
    left = deque(words)
    while left:
        word = left.popleft()
        if isinstance(word, Quoted):
            arguments.append(word)
        elif word == "--":
            arguments += left
            break
        elif _OPTION.fullmatch(word):
            options.append(_option(verb, word, left))
        elif len(arguments) < required or not _FACES.fullmatch(word):
            _refuse_glued_secret(verb, word)
            arguments.append(word)
        elif not (faces := _with_the_rest(word, left)).isdecimal() and "--dice" in verb.options:
            options.append(f"--dice={faces}")
        elif verb.number:
            options.append(f"{verb.number}={faces}")
        else:
            arguments.append(faces)
    _refuse_repeats(verb, options)
    return [*options, "--", *arguments]


def _option(verb: Signature, word: str, left: deque[str]) -> str:
    """An option, with its value attached."""
    name, equals, value = word.partition("=")
    if name.startswith("--") and name not in verb.options:
        name = f"--{fold(name[2:]).replace(' ', '-')}"
    if (option := verb.options.get(name)) is None or option.is_flag:
        return name + equals + value if option else word
    name = option.opts[0]
    if not equals:
        if not left or (left[0] in verb.options and not isinstance(left[0], Quoted)):
            raise UsageError(_("{option} needs a value after it.", option=name))
        value = left.popleft()
    if name in _LISTS:
        value = _with_the_rest(value, left, spaces_too=True)
    return f"{name}={value}"


def _refuse_glued_secret(verb: Signature, word: str) -> None:
    """A shell makes one word of `--secret"the butler"`, which must not pass for a public text."""
    for name in (name for name in SECRET_OPTIONS if f"--{name}" in verb.options):
        glued = rf"^(--|[–—]){name}|--{name}($|=)|\s--{name}\b|[–—]{name}$"
        if re.search(glued, word, re.IGNORECASE):
            raise UsageError(
                _(
                    "{option} is stuck to a text. Put a space between them, outside the quotes.",
                    option=f"--{name}",
                )
            )


def _with_the_rest(faces: str, left: deque[str], *, spaces_too: bool = False) -> str:
    """A list of numbers that spaces have cut into several words."""
    parts = [faces]
    while left and not isinstance(left[0], Quoted) and _FACES.fullmatch(left[0]):
        if not (spaces_too or parts[-1].endswith(_SEPARATORS) or left[0].startswith(_SEPARATORS)):
            break
        parts.append(left.popleft())
    return " ".join(parts)


def _refuse_repeats(verb: Signature, options: list[str]) -> None:
    """Typer would keep the last value without a word, and `ada m 3 4` would mean DD 4."""
    seen = set()
    for name in (option.partition("=")[0] for option in options):
        if (
            name in seen
            and (option := verb.options.get(name))
            and not (option.multiple or option.is_flag)
        ):
            raise UsageError(
                _("{option} is given twice. Dice are written like 3,4.", option=name)
                if name == verb.number
                else _("{option} is given twice. Keep one.", option=name)
            )
        seen.add(name)
