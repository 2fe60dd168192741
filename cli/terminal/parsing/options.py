"""Which word is an option, in either language, and which is a slip for one."""

import re
from difflib import get_close_matches

from typer.core import TyperOption

from greffe.cli.terminal.parsing.signatures import TEXTS, Signature
from greffe.cli.terminal.parsing.words import Quoted, as_written
from greffe.domain.basics.names import fold
from greffe.projections.text.language import _, as_typed
from greffe.projections.text.vocabulary import in_french, meant

# The options after which a line is secret.
SECRET_OPTIONS = ("secret", "to", "seed")

_OPTION = re.compile(r"--?[^\W\d_][\w\u0300-\u036f-]*(=.*)?", re.DOTALL)
_RESEMBLANCE = 0.75


def english_name(verb: Signature, word: str) -> str | None:
    """The English name of the option that a word spells, with or without `=value`."""
    name = word.partition("=")[0]
    if isinstance(word, Quoted) or not _OPTION.fullmatch(name):
        return None
    if name in verb.options:
        return name
    return meant(name, _long_names(verb)) if name.startswith("--") else None


def option_named(verb: Signature, word: str) -> TyperOption | None:
    return verb.options.get(english_name(verb, word) or "")


def is_option(verb: Signature, word: str) -> bool:
    """`-Bonjour` and `—Halte` are texts, but nothing that could be a slip for `--secret` is."""
    if isinstance(word, Quoted) or not _OPTION.fullmatch(word):
        return False
    if as_written(word).startswith("--") or len(word) == 2 or word[:2] in verb.options:
        return True
    if not any(argument.metavar in TEXTS for argument in verb.arguments):
        return True
    if word.startswith("--") and word[2].islower():  # A word processor's dash for `--`.
        return True
    bare = _bare(word)
    known = [*SECRET_OPTIONS, *_spellings(verb)]
    near = get_close_matches(bare, known, n=1, cutoff=_RESEMBLANCE)
    return bool(near) or any(name.startswith(bare) for name in known)


def nearest_option(verb: Signature, word: str) -> str | None:
    """The option that a word is a slip for, or else starts with, or is the start of."""
    bare, known = _bare(word), _spellings(verb)
    near = get_close_matches(bare, known, n=1, cutoff=_RESEMBLANCE) or [
        name for name in known if name[1:] and (bare.startswith(name) or name.startswith(bare))
    ]
    return known[near[0]] if near else None


def no_such_option(verb: Signature, word: str) -> str:
    """What is stuck to an option's name is not repeated, as it may be secret."""
    shown = word.partition("=")[0][:30]
    if (nearest := nearest_option(verb, word)) is None:
        return _("There is no option {option}.", option=shown)
    stem = next((n for n in (nearest, in_french(nearest)) if shown.startswith(n)), None)
    return _(
        "There is no option {option}. Did you mean {nearest}?",
        option=f"{stem}…" if stem else shown,
        nearest=as_typed(nearest),
    )


def glued_secret(verb: Signature, word: str, before_a_name: bool) -> str | None:
    """A shell makes one word of `--secret"the butler"`, which must not pass for a public text.

    `phenol—to theo` holds an option, and `a door—to the left` none.
    """
    if isinstance(word, Quoted):
        return None
    for name in (name for name in SECRET_OPTIONS if f"--{name}" in verb.options):
        french = in_french(f"--{name}")[2:]
        # A capital after a dash opens a line of dialogue, not `--à`: —Attention !
        any_name = f"(?:(?i:{name})|(?{'i' * (len(french) > 1)}:{french}|{fold(french)}))"
        glued = rf"^(--|[–—]){any_name}|--{any_name}($|=)|\s--{any_name}\b"
        if name != "to" or before_a_name:
            glued += rf"|[–—]{any_name}$"
        if re.search(glued, word):
            return f"--{name}"
    return None


def _long_names(verb: Signature) -> list[str]:
    return [name for name in verb.options if name.startswith("--")]


def _spellings(verb: Signature) -> dict[str, str]:
    return {_bare(spell(name)): name for spell in (in_french, str) for name in _long_names(verb)}


def _bare(option: str) -> str:
    return fold(option.partition("=")[0][:30])
