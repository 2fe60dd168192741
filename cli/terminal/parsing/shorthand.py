"""Spelling out what a GM types in haste, so that typer sees only the long form.

`roll ada m 9 3, 4` becomes `roll --dd=9 --dice=3,4 -- ada m`, and `up ada Tom weeps` becomes
`up --why="Tom weeps" -- ada`.
"""

import re
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from itertools import takewhile

from msgspec import Struct
from typer.core import TyperArgument, TyperOption

from greffe.cli.errors import UsageError
from greffe.cli.terminal.parsing import doubts
from greffe.cli.terminal.parsing.signatures import NAMES, TEXTS, THINGS, Lexicon, Signature, slot
from greffe.cli.terminal.parsing.spaced_names import CONJUNCTIONS, goes_on, with_whole_names
from greffe.cli.terminal.parsing.words import Quoted
from greffe.domain.basics import names
from greffe.domain.basics.names import fold
from greffe.projections.text.language import _
from greffe.projections.text.vocabulary import in_french, meant

_LISTS = ("--dice", "--counts")
_OPTION = re.compile(r"--?[^\W\d_][\w\u0300-\u036f-]*(=.*)?", re.DOTALL)
_FACES = re.compile(r"[0-9,;]+")
_NUMBER = re.compile(r"[-+]?[0-9_]+")
_CHANGE = re.compile(r"[-+=−]?[0-9]+")
_AGAINST = ("contre", "against", "vs")
_SEPARATORS = (",", ";")

# The options after which a line is secret.
SECRET_OPTIONS = ("secret", "to", "seed")


class _Reading(Struct):
    options: list[str] = []
    arguments: list[str] = []
    cuts_an_alias: bool = False
    left_over: int = 0


def spell_out(verb: Signature, words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Each word for itself if the verb can take that; otherwise, a text runs to the next option."""
    reading = _read(verb, words, lexicon, in_phrases=False)
    if not _fits(verb, reading, lexicon):
        reading = _read(verb, words, lexicon, in_phrases=True)
        _refuse_stray_words(verb, reading)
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
            if in_phrases and left:
                left.appendleft(_value(verb, word, left, arguments, lexicon))
            options.append(_option(verb, word, left))
            if arguments and left and not _is_option(verb, left[0]):
                reading.cuts_an_alias |= options[-1].startswith("--as=")
        elif in_phrases and _names_another(verb, word, left, arguments, lexicon):
            raise _one_at_a_time(verb)
        elif in_phrases and (amount := _amount(argument, word, left)) is not None:
            arguments.append(str(amount))
        elif in_phrases and _is_last_text(verb, argument):
            arguments.append(_phrase(verb, word, left, lexicon))
        elif in_phrases and _comes_before_a_change(verb, len(arguments)):
            arguments.append(_up_to_the_change(verb, word, left))
        elif in_phrases and verb.rest and _is_left_over(verb, argument, word):
            options.append(f"{verb.rest}={_left_over(verb, argument, word, left, lexicon)}")
            reading.left_over += 1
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
    return not reading.cuts_an_alias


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
    last = verb.arguments[-1:]
    return is_last and last[0].metavar in (*TEXTS, *THINGS) and last[0].type.name != "path"


def _names_another(
    verb: Signature, word: str, left: deque[str], arguments: list[str], lexicon: Lexicon
) -> bool:
    """`ada et theo m 9`, for a verb that takes one name."""
    if len(arguments) != 1 or isinstance(word, Quoted) or word.lower() not in CONJUNCTIONS:
        return False
    takes_one = any(a.metavar == "WHO" and a.nargs == 1 for a in verb.arguments[:1])
    return takes_one and bool(left) and lexicon.is_someone(left[0])


def _one_at_a_time(verb: Signature) -> UsageError:
    return UsageError(
        _("A roll takes one name. Type a line for each, or start with “all” for the whole scene.")
        if "--all" in verb.options
        else _("This command takes one name. Type a line for each, or put the text in quotes.")
    )


def _amount(argument: TyperArgument | None, word: str, left: deque[str]) -> int | None:
    """`de 2` or `by 2`, where a number is due."""
    if not (argument and left and _takes_a_number(argument)) or isinstance(word, Quoted):
        return None
    if (amount := doubts.count_after_by(word, left[0])) is not None:
        left.popleft()
    return amount


def _comes_before_a_change(verb: Signature, position: int) -> bool:
    return any(a.metavar == "CHANGE" for a in verb.arguments[position + 1 : position + 2])


def _up_to_the_change(verb: Signature, first: str, left: deque[str]) -> str:
    """A counter's name, as in `pièces d'or +3`."""
    words = list(takewhile(lambda word: not _is_option(verb, word), left))
    end = next((place for place, word in enumerate(words) if _CHANGE.fullmatch(word)), 0)
    if words[end + 1 :] and words[end].isdecimal() and _CHANGE.fullmatch(words[end + 1]):
        end += 1
    return " ".join([first, *(left.popleft() for _word in words[:end])])


def _is_left_over(verb: Signature, argument: TyperArgument | None, word: str) -> bool:
    if argument is None:
        return not (verb.number and _FACES.fullmatch(word))
    return not argument.required and _takes_a_number(argument) and not _NUMBER.fullmatch(word)


def _value(
    verb: Signature, word: str, left: deque[str], arguments: list[str], lexicon: Lexicon
) -> str:
    """What follows an option. It runs on only once the verb has all that it cannot do without."""
    option, first = option_named(verb, word), left.popleft()
    if option is None or option.is_flag or "=" in word:
        return first
    metavar = str(option.metavar)
    if metavar in THINGS and verb.number:
        # A roll goes on after it, with a skill or a number, so only a known name runs on.
        known = lexicon.things(metavar, arguments[0] if arguments else "")
        while left and not _is_option(verb, left[0]) and names.fit(f"{first} {left[0]}", known):
            first = f"{first} {left.popleft()}"
        return first
    is_scored = metavar.startswith("NAME") and "=" in metavar and "=" not in first
    # A note may be about someone hidden, whose name the lexicon does not know.
    runs_on = metavar in (*TEXTS, *THINGS) or is_scored or "--about" in option.opts
    needed = sum(a.required or a.metavar in TEXTS for a in verb.arguments)
    return _phrase(verb, first, left, lexicon) if runs_on and len(arguments) >= needed else first


def _left_over(
    verb: Signature, unfilled: TyperArgument | None, first: str, left: deque[str], lexicon: Lexicon
) -> str:
    """A name ends with its last word or its number, as in `ada p garde 2 9`."""
    if verb.options[verb.rest or ""].metavar not in NAMES:
        reason = _phrase(verb, first, left, lexicon)
        if unfilled and not isinstance(first, Quoted) and first.split() == [first]:
            doubts.refuse_amount_in_reason(reason.split())
        return reason
    if left and first.lower() in _AGAINST and names.fit(left[0], lexicon.cast()):
        first = left.popleft()
    while left and goes_on(first, left[0], lexicon, eager=True):
        first = f"{first} {left.popleft()}"
    return first


def _phrase(verb: Signature, first: str, left: deque[str], lexicon: Lexicon) -> str:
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
    if len(words) > 1 and not isinstance(words[-1], Quoted):
        doubts.refuse_option_in_text(verb, words, lexicon)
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


def _refuse_stray_words(verb: Signature, reading: _Reading) -> None:
    """Words after a roll are no label, since one of them could be a name that is still hidden."""
    rests = sum(option.startswith(f"{verb.rest}=") for option in reading.options)
    too_many = bool(reading.arguments) and slot(verb, len(reading.arguments) - 1) is None
    if verb.number and "--for" in verb.options and (too_many or (reading.left_over and rests > 1)):
        raise UsageError(
            _(
                "Some words are left over. To say what the roll is for, put -p or {option} before"
                " them.",
                option="--for",
            )
        )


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
