"""Everyone's recap at once: the shared one, and each player's own, from that player's view."""

import re
from pathlib import Path

from msgspec import Struct

from greffe.domain.basics.names import fold
from greffe.domain.basics.notices import Notice
from greffe.projections.recap.compose import cast_of
from greffe.projections.recap.model import Recap
from greffe.projections.text.language import _
from greffe.projections.text.lines import Line
from greffe.replays.application import exports
from greffe.replays.application.roles import EVERYONE, Seat
from greffe.replays.application.service import Application
from greffe.replays.application.view import Which
from greffe.replays.errors import using
from greffe.replays.recording.results import warning_keys, warning_lines

_ENDINGS = {"discord": "txt"}
_LONGEST_STEM = 50


class Mailing(Struct, frozen=True):
    """The shared recap comes first."""

    format: exports.RecapFormat
    recaps: dict[Path, Recap]
    warnings: list[Notice]

    def keys(self) -> dict[str, object]:
        files = [{"file": path, "for": one.for_name or None} for path, one in self.recaps.items()]
        shared = next(iter(self.recaps.values()))
        return recap_keys(shared, self.format) | {"files": files} | warning_keys(self.warnings)

    def lines(self) -> list[Line]:
        return [*map(wrote, self.recaps, self.recaps.values()), *warning_lines(self.warnings)]


def write_for_each(
    application: Application,
    which: Which,
    form: exports.RecapFormat,
    folder: Path,
    *,
    story_only: bool,
) -> Mailing:
    public = application.view(EVERYONE)
    shared = public.recap(which, story_only=story_only)
    first = shared.stories[0].episode.session
    title = _("campaign") if which == "all" else _("Session {number}", number=first)
    recaps = {_stem(title): shared}
    for who in _players(shared):
        own = application.view(Seat(who)).recap(which, story_only=story_only)
        stem = _stem(f"{title} {own.for_name}")
        recaps[f"{stem}-{who}" if stem in recaps else stem] = own
    paths = [folder / f"{stem}.{_ENDINGS.get(form, form)}" for stem in recaps]
    # All are made before any is written, so that a refusal leaves no half-filled folder.
    documents = [exports.render(recap, form) for recap in recaps.values()]
    with using(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for path, document in zip(paths, documents, strict=True):
        public.save(document, path)
    warnings = (exports.print_warnings(recap, form) for recap in recaps.values())
    return Mailing(
        form, dict(zip(paths, recaps.values(), strict=True)), next(filter(None, warnings), [])
    )


def recap_keys(recap: Recap, form: str) -> dict[str, object]:
    return {"format": form, "session_numbers": [story.episode.session for story in recap.stories]}


def wrote(path: Path, recap: Recap) -> Line:
    if recap.for_name:
        return Line(_("Wrote {path}, for {name} only.", path=path, name=recap.for_name))
    return exports.wrote(path, recap.for_gm)


def _players(recap: Recap) -> dict[str, None]:
    """Those who were absent get one too, and so do those who have left since they played."""
    return dict.fromkeys(
        character.id
        for episode in (story.episode for story in recap.stories)
        for character in (*episode.table.players, *cast_of(episode))
    )


def _stem(words: str) -> str:
    return "-".join(re.findall(r"\w+", fold(words)))[:_LONGEST_STEM]
