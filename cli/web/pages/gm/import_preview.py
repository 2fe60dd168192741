"""The preview of an import: what its files hold, scene by scene."""

from collections import defaultdict

from msgspec import Struct

from greffe.cli.web.pages.rendering import draw
from greffe.domain.basics.notices import Notice, ScreenWhy
from greffe.domain.campaign.notes import Genre
from greffe.projections.text.language import _, listing
from greffe.projections.wording.refusals import word
from greffe.replays.application.imports import ImportReport
from greffe.replays.importing.delivery import Delivery


class SceneContents(Struct):
    """What comes for one scene, or for none."""

    aloud: int = 0
    clues: int = 0
    pictures: int = 0
    notes: int = 0
    adversaries: list[str] = []


def preview(delivery: Delivery, report: ImportReport) -> str:
    scenes: list[tuple[str, SceneContents]] = []
    loose = SceneContents()
    for document in delivery.documents:
        own = defaultdict(SceneContents, {title: SceneContents() for title in document.scenes})
        for piece in document.pieces:
            contents = own[piece.scene] if piece.scene else loose
            if piece.figure:
                contents.pictures += bool(piece.figure.hash)
            elif piece.genre is Genre.ALOUD:
                contents.aloud += 1
            elif piece.genre:
                contents.notes += 1
            else:
                contents.clues += 1
        for foe in document.foes:
            name = f"{foe.sheet.name} ({foe.count})" if foe.count else foe.sheet.name
            (own[foe.scene] if foe.scene else loose).adversaries.append(name)
        scenes += own.items()
    if loose != SceneContents():
        scenes.append(("", loose))
    warnings = list(map(_warning, report.warnings))
    is_lacking = any(notice.reason is ScreenWhy.MISSING_PICTURE for notice in report.warnings)
    return draw("preview", delivery.name, scenes, report, warnings, is_lacking, library="imports")


def told(report: ImportReport) -> str:
    if report.counts:
        return _("Imported: {counts}. Only you see it for now.", counts=listing(report.counts))
    return _("The scenario is up to date.")


def _warning(notice: Notice) -> str:
    """A page gets only the files that were chosen, whatever else their folder holds."""
    if notice.reason is ScreenWhy.MISSING_PICTURE:
        return _("The picture {name} did not come with the scenario.", name=notice.facts["name"])
    return word(notice)
