"""A recorded date, in the reader's language."""

from datetime import date

from greffe.projections.text.language import _


def day_in_words(recorded: str) -> str:
    try:
        day = date.fromisoformat(recorded)
    except ValueError:
        return recorded
    months = _(
        "January February March April May June July August September October November December"
    )
    month = months.split()[day.month - 1]
    if day.day == 1:  # The one day that French writes as an ordinal.
        return _("1 {month} {year}", month=month, year=day.year)
    return f"{day.day} {month} {day.year}"
