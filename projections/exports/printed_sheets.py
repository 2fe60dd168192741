"""Sheets as a page or a PDF: one character to a leaf, with a box for each step of a meter."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from greffe.projections.pictures import Gallery, no_pictures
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
    loader = ChoiceLoader([PackageLoader(__package__), PackageLoader("greffe.projections.wording")])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    gallery = Gallery(sheets[0].album)
    data = reworded(msgspec.to_builtins(_data(sheets, gallery)), harmless)
    return templates.get_template("sheets.html").render(data, gallery=gallery)


def as_pdf(sheets: Sequence[SheetView]) -> bytes:
    gallery = Gallery(sheets[0].album)
    return pdf.typeset(_TEMPLATE, _data(sheets, gallery), gallery)


def lacks_glyphs(sheets: Sequence[SheetView]) -> bool:
    return not pdf.can_print(msgspec.json.encode(_data(sheets, Gallery(no_pictures))).decode())


def _data(sheets: Sequence[SheetView], gallery: Gallery) -> dict[str, object]:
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
                "portrait": gallery.portrait(sheet.character.sheet.portrait),
                "secrets": [line.text for line in sheet.behind.lines()] if sheet.behind else [],
            }
            for sheet in sheets
        ],
    }
