"""The rolls as CSV, one a row."""

import csv
from collections.abc import Iterable
from typing import TextIO

from greffe.projections.exports.rows import roll_row
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.projections.text.lines import harmless
from greffe.projections.wording.rolls import roll_of, source_of

# The byte-order mark is what makes Excel read the accents.
ENCODING = "utf-8-sig"
COLUMNS = (
    *("entry", "session", "scene", "at", "character", "kind", "subject", "label", "opponent"),
    *("dice", "total", "target", "outcome", "source", "voided"),
)

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_rolls(
    file: TextIO, episodes: Iterable[Episode], delimiter: str, secrets: Secrets
) -> None:
    """For the GM, a sealed roll is listed where it was made rather than where it was shown."""
    # Quoting every text keeps it in one cell, whichever delimiter a spreadsheet expects.
    csv.writer(file, delimiter=delimiter).writerow(COLUMNS)
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for episode in episodes:
        for moment in map(episode.as_told, episode.moments):
            roll = roll_of(moment)
            if secrets.is_gm and source_of(moment) == "sealed":
                roll = secrets.roll(moment)
            if roll:
                row = roll_row(episode, moment, roll)
                writer.writerow(_cell(row[column]) for column in COLUMNS)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
