"""The templates of the live pages."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from lucide.jinja import lucide
from markupsafe import Markup

from greffe.cli.web.forms.model import as_json
from greffe.domain.games import GAMES, withholdable
from greffe.projections.text.dates import day_in_words
from greffe.projections.text.language import _, decimal, plural, quoted, spoken
from greffe.projections.text.lines import harmless
from greffe.projections.text.markup import as_html, plain

_REMEMBERED = 768


def page(name: str, **facts: object) -> str:
    return _templates().get_template(f"{name}.html").render(language=spoken(), **facts)


def draw(macro: str, *data: object, library: str = "parts") -> str:
    return str(getattr(_templates().get_template(f"{library}.html").module, macro)(*data))


def redraw(macro: str, *data: Hashable, library: str = "parts") -> str:
    """`draw`, unless the same was drawn lately. Most entries change one card in a page."""
    return _remembered(spoken(), library, macro, data)


@lru_cache(maxsize=_REMEMBERED)
def _remembered(language: str, library: str, macro: str, data: tuple[Hashable, ...]) -> str:
    return draw(macro, *data, library=library)


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="l")
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


@cache
def _icon(name: str) -> str:
    return lucide(name, size=None, **{"class": "icon", "aria-hidden": "true"})


def _initials(name: str) -> str:
    """Of the first word and the last, which for one of a group is its number."""
    first, *others = name.split() or [""]
    last = others[-1] if others else ""
    return (first[:1] + (last if last.isdecimal() else last[:1])).upper()


def _markdown(text: str) -> Markup:
    return Markup(as_html(harmless(text)))


def _shown(value: Any) -> Any:
    return harmless(value) if type(value) is str else value


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=ChoiceLoader(
            [
                PackageLoader("greffe.cli.web"),
                PrefixLoader({game: PackageLoader(f"greffe.cli.web.{game}") for game in GAMES}),
                PackageLoader("greffe.projections.wording"),
            ]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_shown,
    )
    templates.globals.update(
        _=_,
        plural=plural,
        spoken=spoken,
        redraw=redraw,
        withholdable=withholdable,
        icon=_icon,
        games=GAMES,
    )
    templates.filters.update(
        day=day_in_words,
        qr_code=_qr_code,
        quoted=quoted,
        decimal=decimal,
        initials=_initials,
        markdown=_markdown,
        plain=plain,
        json=as_json,
    )
    return templates
