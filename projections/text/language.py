"""The language of whatever is being put into words: English as written, or a gettext catalogue."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from greffe.domain.basics.notices import Notice
from greffe.projections.text.vocabulary import in_french

LANGUAGES = ("en", "fr")
LOCALE = Path(__file__).parent / "locale"

# The facts that hold syntax, which code names in English and a reader gets in their own language.
_SYNTAX = frozenset({"option", "options", "parameter", "choices", "rule"})

Hinter = Callable[[Notice], str]

_spoken = ContextVar("language", default=LANGUAGES[0])
_hinter: ContextVar[Hinter | None] = ContextVar("hinter", default=None)


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def current_hinter() -> Hinter | None:
    return _hinter.get()


@contextmanager
def hinting(hinter: Hinter | None) -> Iterator[None]:
    """Like the language, the hints depend on who reads, and hold for all that is worded."""
    token = _hinter.set(hinter)
    try:
        yield
    finally:
        _hinter.reset(token)


def _(message: str, /, **facts: object) -> str:
    if facts:
        facts |= {name: as_typed(str(facts[name])) for name in _SYNTAX.intersection(facts)}
    return _filled(_catalogue(_spoken.get()).gettext(message), facts)


def as_typed(syntax: str) -> str:
    """Options, placeholders, fixed values and house rules, as the reader would type them."""
    return in_french(syntax) if spoken() == "fr" else syntax


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated when it is used."""
    return message


def plural(one: str, many: str, n: int, /, **facts: object) -> str:
    return _filled(_catalogue(_spoken.get()).ngettext(one, many, n), {"n": n, **facts})


def listing(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *first, last = list(items) or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def labelled(label: str, text: object) -> str:
    return _("{label}: {text}", label=label, text=text)


def quoted(text: str) -> str:
    return _("“{text}”", text=text)


def decimal(number: float, spec: str) -> str:
    return format(number, spec).replace(".", "," if spoken() == "fr" else ".")


def _filled(text: str, facts: dict[str, object]) -> str:
    if spoken() != "fr":
        return text.format_map(facts)
    from greffe.projections.text.french import Grammar

    return Grammar().vformat(text, (), facts)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == LANGUAGES[0]:
        return NullTranslations()
    with (LOCALE / language / "LC_MESSAGES" / "greffe.mo").open("rb") as compiled:
        return GNUTranslations(compiled)
