"""Refusing a line that may have been meant as a secret, but would be read as something else.

Only words outside quotes count, and only where there are several, which 1.0 never took. No
refusal repeats a word of the line.
"""

import re
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from typing import Protocol

from msgspec import Struct

from greffe.cli.errors import UsageError, two_meanings
from greffe.cli.terminal.parsing import markers
from greffe.cli.terminal.parsing.shorthand import option_named
from greffe.cli.terminal.parsing.signatures import TEXTS, Lexicon, Signature
from greffe.cli.terminal.parsing.spaced_names import with_whole_names
from greffe.cli.terminal.parsing.words import Quoted
from greffe.domain.basics import names
from greffe.projections.text.language import _, as_typed
from greffe.projections.text.vocabulary import in_french

_AND = ("et", "and", "&", "+", ",")
_ALL_OF_YOU = ("vous", "you", ":")
# What a note's options are mistaken for, though no letter of them is alike.
_MISTAKEN = {
    **dict.fromkeys(("for", "pour", "only", "whisper", "murmure", "chuchoter", "chuchote"), "--to"),
    **dict.fromkeys(("gm", "mj", "private", "prive", "hidden", "cache"), "--secret"),
}


class Named(Signature, Protocol):
    @property
    def shown(self) -> str: ...


class Sketch(Struct):
    """A line that may be malformed: the options that it seems to give, and the words between."""

    options: set[str] = set()
    runs: list[list[str]] = []
    mistaken: str = ""
    more_listeners: bool = False

    @property
    def words(self) -> list[str]:
        return [word for run in self.runs for word in run]


def sketch(verb: Signature, words: Sequence[str], lexicon: Lexicon) -> Sketch:
    line, run = Sketch(), list[str]()
    left = deque(with_whole_names(verb, words, lexicon, partial(option_named, verb), eager=True))
    while left:
        if not _is_option(verb, word := left.popleft()):
            if not run:
                line.runs.append(run)
            run.append(word)
            continue
        run, name = [], _meant(verb, word)
        line.options.add(name)
        if "--to" in verb.options and _bare(word) in _MISTAKEN:
            line.mistaken = line.mistaken or word.partition("=")[0]
        if not name or verb.options[name].is_flag or not left:
            continue
        value = word if "=" in word else left.popleft()
        if name == "--to":
            line.more_listeners |= _take_listeners(value, left, lexicon, bool(line.runs))
        elif verb.options[name].metavar in TEXTS and line.runs and not is_quoted(value):
            while left and not _is_option(verb, left[0]):
                left.popleft()
    return line


def doubt(verb: Named, words: Sequence[str], lexicon: Lexicon) -> UsageError | None:
    """The refusal of a line whose secrecy is in doubt."""
    if "--secret" not in verb.options or not verb.arguments:
        return None
    line = sketch(verb, words, lexicon)
    if line.mistaken:
        nearest = as_typed(_MISTAKEN[_bare(line.mistaken)])
        message = _(
            "There is no option {option}. Did you mean {nearest}?",
            option=line.mistaken,
            nearest=nearest,
        )
        return UsageError(message)
    if line.more_listeners:
        forms = ("--to WHO --to WHO …", '--to WHO "…"')
        return two_meanings(*(f"{verb.shown} {as_typed(form)}" for form in forms))
    if len(line.words) < 2 or "--secret" in line.options:
        return None
    text = " ".join("…" if is_quoted(word) else word for word in line.words)
    match verb.arguments[-1].metavar:
        case "TEXT" if marked := markers.in_sentence(text, lexicon.players()):
            public = '--to WHO "…"' if "--to" in line.options else '"…"'
            return _either(verb, _secret_form(marked), public)
        case "NAME" if markers.in_name(text):
            return _either(verb, "NAME --npc --secret", '"NAME"')
        case "EXPR" if markers.in_name(text):
            return _either(verb, "EXPR --secret", 'EXPR --for "…"')
    return None


def not_a_verb(word: str) -> UsageError | None:
    """The refusal of `whisper …` and its like, with the form that works."""
    if (marked := markers.as_verb(word)) is None:
        return None
    command = f"note {as_typed(_secret_form(marked))}"
    return UsageError(_("This is not a command. Write: {command}", command=command))


def is_quoted(word: str) -> bool:
    """A shell takes the quotes off, and leaves only a space to tell by."""
    return isinstance(word, Quoted) or " " in word


def _secret_form(marked: markers.Marked) -> str:
    return "--to WHO …" if marked.whispered else "--secret …"


def _either(verb: Named, secret: str, as_it_is: str) -> UsageError:
    return UsageError(
        _(
            "This could be meant as a secret. If so, write {one}, or else {other}",
            one=f"{verb.shown} {as_typed(secret)}",
            other=f"{verb.shown} {as_typed(as_it_is)}",
        )
    )


def _take_listeners(first: str, left: deque[str], lexicon: Lexicon, after_text: bool) -> bool:
    """Take the names that follow `--to theo`, and say whether there were any."""

    def is_player(word: str) -> bool:
        return (
            not is_quoted(word) and names.fit(word.rstrip(",:"), lexicon.players()) > names.PREFIX
        )

    size, last = len(left), first
    while left:
        following = left[1] if len(left) > 1 else ""
        joining = left[0].lower() if is_player(following) else left[0]
        if following and not is_quoted(left[0]) and joining in _AND:
            left.popleft()
        elif not is_player(left[0]) or not (
            after_text or last.endswith(",") or left[0].endswith(",") or following in _ALL_OF_YOU
        ):
            break
        last = left.popleft()
        while left and is_player(left[0]) and is_player(f"{last}-{left[0]}"):
            left.popleft()
    return len(left) < size


def _is_option(verb: Signature, word: str) -> bool:
    if isinstance(word, Quoted) or not word.startswith("-"):
        return False
    return word[:2] in verb.options or re.fullmatch(r"(?s)--[^\W\d][^\s=]*(=.*)?", word) is not None


def _meant(verb: Signature, word: str) -> str:
    """The option that a word spells or comes close to, if any."""
    if option := option_named(verb, word):
        return option.opts[0]
    if (name := _MISTAKEN.get(_bare(word), "")) in verb.options:
        return name
    known = {_bare(spell(name)): name for name in verb.options for spell in (str, in_french)}
    near = get_close_matches(_bare(word), known, n=1, cutoff=0.75)
    return known[near[0]] if near else ""


def _bare(option: str) -> str:
    return names.fold(option.partition("=")[0][:30])
