"""The templates of the live pages."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from greffe.domain.games import withholdable
from greffe.projections.text.language import _, decimal, plural, quoted, spoken
from greffe.projections.text.lines import harmless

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


def _shown(value: Any) -> Any:
    return harmless(value) if type(value) is str else value


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=ChoiceLoader(
            [PackageLoader("greffe.cli.web"), PackageLoader("greffe.projections.wording")]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_shown,
    )
    templates.globals.update(
        _=_, plural=plural, spoken=spoken, redraw=redraw, withholdable=withholdable
    )
    templates.filters.update(qr_code=_qr_code, quoted=quoted, decimal=decimal)
    return templates
