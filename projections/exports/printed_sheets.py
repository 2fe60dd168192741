"""Sheets as a page or a PDF: one character to a leaf, with a box for each step of a meter."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from greffe.projections.recap.formats import pdf
from greffe.projections.recap.games import story_of
from greffe.projections.reports.sheets import SheetView
from greffe.projections.text.language import _, spoken
from greffe.projections.text.lines import dotted, harmless, reworded
from greffe.projections.wording import games
from greffe.projections.wording.sheets import card_of

_TEMPLATE = Path(__file__).parent / "templates" / "sheets.typ"
_MOST_BOXES = 30


def as_html(sheets: Sequence[SheetView]) -> str:
    loader = PackageLoader("greffe.projections.exports")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    data = reworded(msgspec.to_builtins(_data(sheets)), harmless)
    return templates.get_template("sheets.html").render(data)


def as_pdf(sheets: Sequence[SheetView]) -> bytes:
    return pdf.typeset(_TEMPLATE, _data(sheets))


def lacks_glyphs(sheets: Sequence[SheetView]) -> bool:
    return not pdf.can_print(msgspec.json.encode(_data(sheets)).decode())


def _data(sheets: Sequence[SheetView]) -> dict[str, object]:
    table = sheets[0].table
    look = story_of(table.game)
    return {
        "title": dotted(table.name, games.messages(table.game).TITLE),
        "notice": _("GM ONLY · holds secrets · do not send") if sheets[0].behind else "",
        "language": spoken(),
        "accent": look.ACCENT,
        "typeface": look.TYPEFACE,
        "notes": _("Notes"),
        "most_boxes": _MOST_BOXES,
        "sheets": [
            {
                "card": card_of(sheet.table, sheet.character),
                "secrets": [line.text for line in sheet.behind.lines()] if sheet.behind else [],
            }
            for sheet in sheets
        ],
    }
