"""The recap as a PDF. Typst gets every word as data, never as markup."""

import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import category

import msgspec

from greffe.projections.pictures import Gallery, no_pictures
from greffe.projections.recap.beats import Beat, Kind, Throw, capitalised
from greffe.projections.recap.formats.charts import charts
from greffe.projections.recap.games import story_of
from greffe.projections.recap.model import Recap, Section, SessionRecap
from greffe.projections.text.language import _, quoted, spoken
from greffe.projections.text.lines import harmless, reworded
from greffe.projections.text.markup import Run

_TEMPLATE = Path(__file__).parent / "templates" / "recap.typ"
_INVISIBLE, _LAST_LATIN = ("Zs", "Zl", "Zp", "Cf"), "\u017f"
_PROBE = b"#set document(date: datetime(year: 1888, month: 1, day: 1))\n#sys.inputs.text"
# Typst breaks no word, so a very long one gets places to break. A hash, at 64, stays whole.
_LONG_WORD = re.compile(r"\S{65,}")


def render(recap: Recap) -> bytes:
    gallery = Gallery(recap.album)
    return typeset(_TEMPLATE, _data(recap, gallery), gallery)


def lacks_glyphs(recap: Recap) -> bool:
    return not can_print(_as_json(_data(recap, Gallery(no_pictures))))


def typeset(template: Path, data: Mapping[str, object], gallery: Gallery) -> bytes:
    """The template finds each picture under its plate's name."""
    import typst

    with TemporaryDirectory() as folder:
        for plate, jpeg in gallery.jpegs():
            Path(folder, f"{plate.name}.jpg").write_bytes(jpeg)
        main = Path(folder, template.name)
        main.write_bytes(template.read_bytes())
        document: bytes = typst.compile(
            main, root=Path(folder), sys_inputs={"recap": _as_json(data)}
        )
    return document


def can_print(text: str) -> bool:
    """Typst prints a box for what no font has, and complains only when it makes a PDF/A."""
    import typst

    visible = (c for c in sorted(set(text)) if category(c) not in _INVISIBLE)
    if not (unusual := "".join(c for c in visible if c > _LAST_LATIN)):
        return True
    try:
        typst.compile(_PROBE, sys_inputs={"text": unusual}, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


def _as_json(data: Mapping[str, object]) -> str:
    return msgspec.json.encode(reworded(msgspec.to_builtins(data), _printable)).decode()


def _data(recap: Recap, gallery: Gallery) -> dict[str, object]:
    look = story_of(recap.game)
    return {
        "title": recap.title,
        "campaign": recap.campaign,
        "game": recap.game_title,
        "notice": recap.notice,
        "for_gm": recap.for_gm,
        "language": spoken(),
        "accent": look.ACCENT,
        "inks": look.INKS,
        "typeface": look.TYPEFACE,
        "contents": _("Contents"),
        "proofs": _("Proofs"),
        "columns": [_("Who"), _("Side"), _("Dealt"), _("Took")],
        "stories": [_story(story, recap.story_only, gallery) for story in recap.stories],
    }


def _story(story: SessionRecap, story_only: bool, gallery: Gallery) -> dict[str, object]:
    return {
        "heading": story.heading,
        "byline": story.byline,
        "sections": [_section(section, gallery) for section in story.sections],
        "standing_title": story.standing_title,
        "standing": [
            {"card": one.card, "tally": one.tally, "portrait": gallery.portrait(one.picture)}
            for one in story.standing
        ],
        "charts_title": _("Through the session"),
        "charts": [] if story_only else charts(story.episode),
        "closing": [_section(section, gallery) for section in story.closing],
        "seals": story.seals,
    }


def _section(section: Section, gallery: Gallery) -> dict[str, object]:
    return {
        "title": section.title,
        "lead": section.lead,
        "listed": section.listed,
        "blocks": [[_beat(beat, gallery) for beat in block] for block in section.blocks],
    }


def _throw(throw: Throw) -> dict[str, object]:
    return {
        "name": throw.roll.name,
        "what": throw.what,
        "dice": throw.roll.dice,
        "outcome": capitalised(throw.outcome),
        "tone": throw.roll.tone,
        "detail": throw.detail,
    }


def _beat(beat: Beat, gallery: Gallery) -> dict[str, object]:
    runs = [Run(quoted(beat.words))] if beat.kind is Kind.QUOTE and beat.text else beat.runs
    plate = gallery.figure(beat.picture)
    return {
        "kind": beat.kind,
        "label": beat.label,
        "runs": runs,
        "throws": list(map(_throw, beat.throws)),
        "moves": [{"text": str(move), "was": move.was, "meter": move.meter} for move in beat.moves],
        "fighters": beat.fighters,
        "remarks": beat.remarks,
        "plate": plate,
        "absent": _("A picture") if beat.picture and not plate else "",
        "is_letter": beat.is_letter,
    }


def _printable(text: str) -> str:
    return _LONG_WORD.sub(
        lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), harmless(text)
    )
