"""The recap as a PDF. Typst gets every word as data, never as markup."""

import re
from pathlib import Path

import msgspec

from greffe.projections import games
from greffe.projections.models.beats import Beat, Kind
from greffe.projections.recap.charts import charts
from greffe.projections.recap.model import Recap, Section, SessionRecap
from greffe.projections.text.language import _, quoted, spoken
from greffe.projections.text.lines import harmless, reworded

_TEMPLATE = Path(__file__).parent / "templates" / "recap.typ"
# Typst breaks no word, so a very long one gets places to break. A hash, at 64, stays whole.
_LONG_WORD = re.compile(r"\S{65,}")


def render(recap: Recap) -> bytes:
    import typst

    look = games.story(recap.game)
    data = {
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
        "stories": [_story(story) for story in recap.stories],
    }
    text = msgspec.json.encode(reworded(msgspec.to_builtins(data), _printable)).decode()
    document: bytes = typst.compile(_TEMPLATE.read_bytes(), sys_inputs={"recap": text})
    return document


def _story(story: SessionRecap) -> dict[str, object]:
    return {
        "heading": story.heading,
        "byline": story.byline,
        "sections": [_section(section) for section in story.sections],
        "standing_title": story.standing_title,
        "standing": story.standing,
        "charts_title": _("Through the session"),
        "charts": charts(story.episode),
        "closing": [_section(section) for section in story.closing],
        "seals": story.seals,
    }


def _section(section: Section) -> dict[str, object]:
    return msgspec.structs.asdict(section) | {"beats": [_beat(beat) for beat in section.beats]}


def _beat(beat: Beat) -> dict[str, object]:
    roll = beat.roll and {"dice": beat.roll.dice, "sum": beat.roll.sum}
    text = quoted(beat.text) if beat.kind is Kind.QUOTE else beat.text
    return {"kind": beat.kind, "entry": beat.entry, "label": beat.label, "text": text, "roll": roll}


def _printable(text: str) -> str:
    return _LONG_WORD.sub(
        lambda word: "\u200b".join(re.findall(".{1,20}", word[0])), harmless(text)
    )
