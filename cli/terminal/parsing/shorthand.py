"""Spelling out what a GM types in haste, so that typer sees only the long form.

`roll ada m 9 3, 4` becomes `roll --dd=9 --dice=3,4 -- ada m`, and `up ada Tom weeps` becomes
`up --why="Tom weeps" -- ada`. A text runs to the next option, as written.
"""

import re
from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from typer.core import TyperArgument, TyperOption

from greffe.cli.terminal.parsing import options, spaced_names, unquoted
from greffe.cli.terminal.parsing.lexicon import Lexicon
from greffe.cli.terminal.parsing.signatures import NAMES, TEXTS, THINGS, Signature, slot
from greffe.cli.terminal.parsing.words import Quoted, as_written, is_quoted
from greffe.domain.basics import names
from greffe.projections.text.language import _

_LISTS_OF_NUMBERS = ("--dice", "--counts")
# Not `--to`: in `note --to ada et theo rit`, Theo could be the whisper's subject.
_LISTS_OF_NAMES = ("--with", "--absent")
_FACES = r"[0-9,;]+"
_NUMBER = r"[-+]?[0-9_]+"
_CHANGE = r"[-+=−]?[0-9]+([,.][0-9]+)*"
_THOUSANDS = r"[0-9]{3}"
_AGAINST = ("contre", "against", "vs")
_SEPARATORS = (",", ";")


class LongForm:
    """A verb's words, read once from left to right.

    Reading goes on past its `faults`, since the prompt keeps the text of a refused line. `given`
    names the options, and `loose` holds the words of the last argument as they were typed.
    """

    def __init__(self, verb: Signature, words: Sequence[str], lexicon: Lexicon) -> None:
        self.options: list[str] = []
        self.arguments: list[str] = []
        self.given: set[str] = set()
        self.loose: list[str] = []
        self.faults: list[str] = []
        self._verb, self._lexicon, self._left = verb, lexicon, deque(words)
        self._options_ended = False
        while self._left:
            self._read_next()

    @property
    def words(self) -> list[str]:
        return [*self.options, "--", *self.arguments]

    @property
    def doubt(self) -> str | None:
        """The refusal of a line that may have been meant as a secret."""
        verb = self._verb
        if "--secret" not in verb.options or not verb.arguments:
            return None
        metavar = str(verb.arguments[-1].metavar)
        refusal = unquoted.refusal(verb.shown, metavar, self.loose, self.given)
        if refusal or "--to" not in verb.options or self.given & {"--to", "--secret"}:
            return refusal
        return unquoted.misaddressed(verb.shown, self.loose, self._lexicon)

    def _read_next(self) -> None:
        verb, left, word = self._verb, self._left, self._left[0]
        argument = slot(verb, len(self.arguments))
        if self._options_ended:
            self._add_argument([left.popleft()], word)
        elif word == "--" and not isinstance(word, Quoted):
            left.popleft()
            self._options_ended = True
        elif options.is_option(verb, word):
            self._read_option(left.popleft())
        elif argument and self._is_a_text(argument):
            words = self._take_text(str(argument.metavar))
            self._add_argument(words, _joined(words))
        elif self._is_a_bare_number(word):
            self._read_bare_number()
        elif verb.rest and _is_left_over(argument, word):
            self._read_rest(verb.options[verb.rest])
        else:
            taken = self._take_argument(argument)
            self._add_argument([taken], taken)

    def _add_argument(self, words: list[str], value: str) -> None:
        if slot(self._verb, len(self.arguments)) is None and self._is_a_roll:
            self._refuse_stray_words()
        if len(self.arguments) >= len(self._verb.arguments) - 1:
            self.loose += words
        self.arguments.append(value)

    def _take_argument(self, argument: TyperArgument | None) -> str:
        left, metavar = self._left, argument.metavar if argument else None
        self._refuse_glued([left[0]])
        following = slot(self._verb, len(self.arguments) + 1)
        if argument and argument.nargs != 1 and metavar in (*NAMES, "ADVERSARY"):
            name = spaced_names.take_listed_name(left, self._lexicon.cast())
            spaced_names.take_separator(left)
            return name
        if metavar in NAMES:
            return self._take_name()
        if following and following.metavar == "CHANGE":
            return self._take_counter_name()
        word = left.popleft()
        while metavar == "CHANGE" and self._next_matches(_THOUSANDS):
            word = f"{word} {left.popleft()}"
        return word

    def _take_name(self) -> str:
        is_last = len(self._left) == 1 or self._left[1].startswith("-")
        return spaced_names.take_name(self._left, () if is_last else self._lexicon.cast())

    def _take_counter_name(self) -> str:
        """Up to the change, as in `pièces d'or +3`."""
        first, words = self._left.popleft(), self._up_to_an_option()
        end = next((place for place, word in enumerate(words) if re.fullmatch(_CHANGE, word)), 0)
        if words[end + 1 :] and words[end].isdecimal() and re.fullmatch(_CHANGE, words[end + 1]):
            end += 1
        return " ".join([first, *(self._left.popleft() for _word in words[:end])])

    def _is_a_text(self, argument: TyperArgument) -> bool:
        is_last = argument is self._verb.arguments[-1] and argument.nargs == 1
        return is_last and argument.metavar in (*TEXTS, *THINGS) and argument.type.name != "path"

    def _take_text(self, metavar: str) -> list[str]:
        """A word and those that follow it, up to the next option. Quotes end a text too."""
        verb, left = self._verb, self._left
        words = [left.popleft()]
        if not is_quoted(words[0]):
            words += [left.popleft() for _word in self._up_to_an_option()]
        may_end_in_dice = verb.number or (metavar in THINGS and "--dice" in verb.options)
        while may_end_in_dice and words[1:] and re.fullmatch(_FACES, as_written(words[-1])):
            if words[-1].isdecimal() and not words[-2].endswith(_SEPARATORS):
                self._refuse_last_number(words[-1])
                break
            left.appendleft(words.pop())
        self._refuse_glued(words)
        return words

    def _up_to_an_option(self) -> list[str]:
        return list(takewhile(lambda word: not options.is_option(self._verb, word), self._left))

    def _is_a_bare_number(self, word: str) -> bool:
        verb = self._verb
        if len(self.arguments) < sum(argument.required for argument in verb.arguments):
            return False
        return self._next_matches(_FACES) and bool(
            verb.number or ("--dice" in verb.options and self._is_a_list(word))
        )

    def _is_a_list(self, word: str) -> bool:
        following = self._left[1] if len(self._left) > 1 else ""
        return not word.isdecimal() or following.startswith(_SEPARATORS)

    def _read_bare_number(self) -> None:
        faces = self._with_the_other_faces(self._left.popleft())
        are_dice = not faces.isdecimal() and "--dice" in self._verb.options
        self._add_option("--dice" if are_dice else str(self._verb.number), faces)

    def _with_the_other_faces(self, first: str, *, spaces_too: bool = False) -> str:
        """A list of numbers that spaces have cut into several words."""
        parts, left = [first], self._left
        while self._next_matches(_FACES) and (
            spaces_too or parts[-1].endswith(_SEPARATORS) or left[0].startswith(_SEPARATORS)
        ):
            parts.append(left.popleft())
        return " ".join(parts)

    def _read_rest(self, option: TyperOption) -> None:
        """A name ends with its last word or its number, as in `ada p garde 2 9`."""
        name, left = option.opts[0], self._left
        if option.metavar not in NAMES:
            self._add_option(name, _joined(self._take_text(str(option.metavar))))
            return
        if name in self.given:
            self._refuse_stray_words()
        if len(left) > 1 and left[0].lower() in _AGAINST and self._lexicon.is_someone(left[1]):
            left.popleft()
        self._add_option(name, self._take_name())

    def _read_option(self, word: str) -> None:
        verb, left = self._verb, self._left
        if (name := options.english_name(verb, word)) is None:
            if short := verb.options.get(word[:2]):  # Run together, as `-ca` or `-b2`.
                left.extendleft([f"-{word[2:]}" if short.is_flag else Quoted(word[2:]), word[:2]])
                return
            self.faults.append(f"{options.no_such_option(verb, word)} {see_help(verb)}")
            if (name := options.nearest_option(verb, word)) is None:
                return
        option, (_name, equals, value) = verb.options[name], word.partition("=")
        if option.is_flag:
            if equals:
                self.faults.append(f"{_('{option} takes no value.', option=name)} {see_help(verb)}")
            self.options.append(name)
            self.given.add(option.opts[0])
            return
        name = option.opts[0]
        if not equals and (not left or options.english_name(verb, left[0])):
            self.faults.append(_("{option} needs a value after it.", option=name))
        elif name in _LISTS_OF_NUMBERS:
            first = value if equals else left.popleft()
            self._add_option(name, self._with_the_other_faces(first, spaces_too=True))
        elif name in _LISTS_OF_NAMES and not equals:
            self._read_names(name)
        else:
            self._add_option(name, value if equals else self._take_value(option))

    def _read_names(self, option: str) -> None:
        """Once the verb has its title, spaces too may part the names."""
        left, lexicon = self._left, self._lexicon
        self._add_option(option, spaced_names.take_listed_name(left, lexicon.cast()))
        while spaced_names.take_separator(left) or (
            self.arguments and left and lexicon.is_someone(left[0].partition(",")[0])
        ):
            self._add_option(option, spaced_names.take_listed_name(left, lexicon.cast()))

    def _take_value(self, option: TyperOption) -> str:
        """It runs on only once the verb has all that it cannot do without."""
        verb, left, metavar = self._verb, self._left, str(option.metavar)
        if metavar in THINGS and verb.number:
            # A roll goes on after it, with a skill or a number, so only a known name runs on.
            known = self._lexicon.things(metavar, self.arguments[0]) if self.arguments else ()
            name = left.popleft()
            while self._up_to_an_option() and names.fit(f"{name} {left[0]}", known):
                name = f"{name} {left.popleft()}"
            return name
        is_scored = metavar.startswith("NAME") and "=" in metavar and "=" not in left[0]
        # A note may be about someone hidden, whose name the lexicon does not know.
        runs_on = metavar in (*TEXTS, *THINGS) or is_scored or "--about" in option.opts
        needed = sum(a.required or a.metavar in TEXTS for a in verb.arguments)
        if runs_on and len(self.arguments) >= needed:
            return _joined(self._take_text(metavar))
        return self._take_name() if metavar in NAMES else left.popleft()

    def _add_option(self, name: str, value: str) -> None:
        """Typer would keep the last value without a word, and `ada m 3 4` would mean DD 4."""
        if name in self.given and not self._verb.options[name].multiple:
            self.faults.append(
                _("{option} is given twice. Dice are written like 3,4.", option=name)
                if name == self._verb.number
                else _("{option} is given twice. Keep one.", option=name)
            )
        self.given.add(name)
        self.options.append(f"{name}={value}")

    def _next_matches(self, pattern: str) -> bool:
        left = self._left
        return bool(left and not isinstance(left[0], Quoted) and re.fullmatch(pattern, left[0]))

    @property
    def _is_a_roll(self) -> bool:
        return bool(self._verb.number) and "--for" in self._verb.options

    def _refuse_glued(self, words: list[str]) -> None:
        for place, word in enumerate(words):
            after = words[place + 1 : place + 3]
            # Where a name ends the text, its first letters are enough.
            enough = names.WHOLE_WORDS if after[1:] else names.PREFIX
            cast = self._lexicon.players() if after and re.search("[–—]", word) else ()
            is_named = bool(cast) and names.fit(after[0].strip(",:"), cast) >= enough
            if option := options.glued_secret(self._verb, word, is_named):
                self.faults.append(
                    _(
                        "{option} is stuck to a text. Put a space between them, outside the"
                        " quotes.",
                        option=option,
                    )
                )

    def _refuse_last_number(self, number: str) -> None:
        if self._verb.number:
            self.faults.append(
                _(
                    "{number} could end the text, or be {option}. Put the text in quotes, or the"
                    " number before it.",
                    number=number,
                    option=self._verb.number,
                )
            )

    def _refuse_stray_words(self) -> None:
        """Words after a roll are no label, since one could be a name that is still hidden."""
        self.faults.append(
            _(
                "Some words are left over. To say what the roll is for, put -p or {option} before"
                " them.",
                option="--for",
            )
        )


def see_help(verb: Signature) -> str:
    return _("See: {verb} --help", verb=verb.shown)


def _is_left_over(argument: TyperArgument | None, word: str) -> bool:
    if argument is None:
        return True
    takes_a_number = argument.type.name in ("int", "integer")
    return takes_a_number and not argument.required and not re.fullmatch(_NUMBER, word)


def _joined(words: list[str]) -> str:
    return words[0] if is_quoted(words[0]) else " ".join(map(as_written, words))
