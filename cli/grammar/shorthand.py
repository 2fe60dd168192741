"""Spelling out what a GM types in haste, so that typer sees only the long form.

`roll ada m 9 3, 4` becomes `roll --dd=9 --dice=3,4 -- ada m`, and `up ada Tom weeps` becomes
`up --why="Tom weeps" -- ada`.
"""

import re
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

from msgspec import Struct
from typer.core import TyperArgument, TyperOption

from greffe.cli.grammar.errors import UsageError
from greffe.cli.grammar.signatures import NAMES, TEXTS, Lexicon, Signature, slot
from greffe.cli.grammar.spaced_names import goes_on, with_whole_names
from greffe.cli.grammar.words import Quoted
from greffe.domain.basics.names import fold
from greffe.projections.text.language import _
from greffe.projections.text.vocabulary import in_french, meant

_LISTS = ("--dice", "--counts")
_OPTION = re.compile(r"--?[^\W\d_][\w\u0300-\u036f-]*(=.*)?", re.DOTALL)
_FACES = re.compile(r"[0-9,;]+")
_NUMBER = re.compile(r"[-+]?[0-9_]+")
_SEPARATORS = (",", ";")

# The options after which a line is secret.
SECRET_OPTIONS = ("secret", "to", "seed")


class _Reading(Struct):
    options: list[str] = []
    arguments: list[str] = []


def spell_out(verb: Signature, words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Each word for itself if the verb can take that; otherwise, a text runs to the next option."""
    reading = _read(verb, words, lexicon, in_phrases=False)
    if not _fits(verb, reading, lexicon):
        reading = _read(verb, words, lexicon, in_phrases=True)
    _refuse_repeats(verb, reading.options)
    return [*reading.options, "--", *reading.arguments]


def reads_word_by_word(verb: Signature, words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether the words make a whole command, with no text that takes the rest of the line."""
    try:
        reading = _read(verb, words, lexicon, in_phrases=False)
    except UsageError:
        return False
    given = zip(verb.arguments, reading.arguments, strict=False)
    known = (lexicon.knows(str(a.metavar), word, reading.arguments[0]) for a, word in given)
    enough = len(reading.arguments) >= sum(argument.required for argument in verb.arguments)
    return enough and _fits(verb, reading, lexicon) and all(known)


def _read(verb: Signature, words: Sequence[str], lexicon: Lexicon, *, in_phrases: bool) -> _Reading:
    reading = _Reading()
    options, arguments = reading.options, reading.arguments
    required = sum(argument.required for argument in verb.arguments)
    left = deque(
        with_whole_names(verb, words, lexicon, partial(option_named, verb), eager=in_phrases)
    )
    while left:
        word = left.popleft()
        argument = slot(verb, len(arguments))
        if word == "--" and not isinstance(word, Quoted):
            left = deque(Quoted(word, word) for word in left)
        elif _is_option(verb, word):
            if in_phrases and left and _takes_a_phrase(verb, word, len(arguments)):
                left.appendleft(_phrase(verb, left.popleft(), left))
            options.append(_option(verb, word, left))
        elif in_phrases and _is_last_text(verb, argument):
            arguments.append(_phrase(verb, word, left))
        elif in_phrases and verb.rest and _is_left_over(verb, argument, word):
            options.append(f"{verb.rest}={_left_over(verb, word, left, lexicon)}")
        elif isinstance(word, Quoted) or len(arguments) < required or not _FACES.fullmatch(word):
            _refuse_glued_secret(verb, word)
            arguments.append(word)
        elif not (faces := _with_the_rest(word, left)).isdecimal() and "--dice" in verb.options:
            options.append(f"--dice={faces}")
        elif verb.number:
            options.append(f"{verb.number}={faces}")
        else:
            arguments.append(faces)
    return reading


def _fits(verb: Signature, reading: _Reading, lexicon: Lexicon) -> bool:
    for position, word in enumerate(reading.arguments):
        if (argument := slot(verb, position)) is None:
            return False
        if _takes_a_number(argument) and not _NUMBER.fullmatch(word):
            return False
        if not argument.required and not lexicon.knows(
            str(argument.metavar), word, reading.arguments[0]
        ):
            return False
    return True


def option_named(verb: Signature, word: str) -> TyperOption | None:
    """The option that a word spells, in any language."""
    return verb.options.get(_option(verb, word, deque([Quoted("")])).partition("=")[0])


def _is_option(verb: Signature, word: str) -> bool:
    """`-Bonjour` is a text, but nothing that could be a slip for `--secret` is."""
    if isinstance(word, Quoted) or not _OPTION.fullmatch(word):
        return False
    if word.startswith("--") or len(word) == 2 or word[:2] in verb.options:
        return True
    if not any(argument.metavar in TEXTS for argument in verb.arguments):
        return True
    bare = word[1:].partition("=")[0].lower()
    known = [*SECRET_OPTIONS, *(name.lstrip("-") for name in verb.options)]
    near = get_close_matches(bare, known, n=1, cutoff=0.75)
    return bool(
        near or option_named(verb, f"-{word}") or any(name.startswith(bare) for name in known)
    )


def _takes_a_number(argument: TyperArgument) -> bool:
    return argument.type.name in ("int", "integer")


def _is_last_text(verb: Signature, argument: TyperArgument | None) -> bool:
    is_last = argument is not None and argument is verb.arguments[-1] and argument.nargs == 1
    return (
        is_last and verb.arguments[-1].metavar in TEXTS and verb.arguments[-1].type.name != "path"
    )


def _is_left_over(verb: Signature, argument: TyperArgument | None, word: str) -> bool:
    if argument is None:
        return not (verb.number and _FACES.fullmatch(word))
    return not argument.required and _takes_a_number(argument) and not _NUMBER.fullmatch(word)


def _takes_a_phrase(verb: Signature, word: str, given: int) -> bool:
    """An option's text runs on only once the verb has all that it cannot do without."""
    option = option_named(verb, word)
    needed = sum(a.required or a.metavar in TEXTS for a in verb.arguments)
    return bool(option and option.metavar in TEXTS and "=" not in word and given >= needed)


def _left_over(verb: Signature, first: str, left: deque[str], lexicon: Lexicon) -> str:
    """A name ends with its last word or its number, as in `ada p garde 2 9`."""
    if verb.options[verb.rest or ""].metavar not in NAMES:
        return _phrase(verb, first, left)
    while left and goes_on(first, left[0], lexicon, eager=True):
        first = f"{first} {left.popleft()}"
    return first


def _phrase(verb: Signature, first: str, left: deque[str]) -> str:
    """A word and those that follow it, up to the next option. A text in quotes ends by itself."""
    words = [first]
    if not isinstance(first, Quoted) and " " not in first:
        while left and not _is_option(verb, left[0]):
            words.append(left.popleft())
    while verb.number and len(words) > 1 and _FACES.fullmatch(words[-1]):
        if words[-1].isdecimal() and not words[-2].endswith(_SEPARATORS):
            raise UsageError(
                _(
                    "{number} could end the text, or be {option}. Put the text in quotes, or the"
                    " number before it.",
                    number=words[-1],
                    option=verb.number,
                )
            )
        left.appendleft(words.pop())
    for word in words:
        _refuse_glued_secret(verb, word)
    return Quoted(first if len(words) == 1 else " ".join(getattr(w, "typed", w) for w in words))


def _english_name(verb: Signature, word: str) -> str | None:
    """The English name of the option that a word spells, in either language."""
    if word in verb.options:
        return word
    if word.startswith("--") and _OPTION.fullmatch(word):
        return meant(word, (name for name in verb.options if name.startswith("--")))
    return None


def _option(verb: Signature, word: str, left: deque[str]) -> str:
    """An option, with its value attached."""
    name, equals, value = word.partition("=")
    name = _english_name(verb, name) or name
    if (option := verb.options.get(name)) is None or option.is_flag:
        return name + equals + value if option else word
    name = option.opts[0]
    if not equals:
        if not left or (not isinstance(left[0], Quoted) and _english_name(verb, left[0])):
            raise UsageError(_("{option} needs a value after it.", option=name))
        value = left.popleft()
    if name in _LISTS:
        value = _with_the_rest(value, left, spaces_too=True)
    return f"{name}={value}"


def _refuse_glued_secret(verb: Signature, word: str) -> None:
    """A shell makes one word of `--secret"the butler"`, which must not pass for a public text."""
    if isinstance(word, Quoted):
        return
    for name in (name for name in SECRET_OPTIONS if f"--{name}" in verb.options):
        french = in_french(f"--{name}")[2:]
        # A capital after a dash opens a line of dialogue, not `--à`: —Attention !
        any_name = f"(?:(?i:{name})|(?{'i' * (len(french) > 1)}:{french}|{fold(french)}))"
        glued = rf"^(--|[–—]){any_name}|--{any_name}($|=)|\s--{any_name}\b|[–—]{any_name}$"
        if re.search(glued, word):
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
