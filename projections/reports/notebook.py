"""The GM's notebook: secret notes and whispers, across sessions."""

from collections.abc import Iterable

from msgspec import Struct

from greffe.domain.basics.names import fold
from greffe.domain.campaign.notes import Genre
from greffe.domain.table import AnyTable, CharacterId
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.notes import Page, whisper_label
from greffe.projections.text.language import _, labelled
from greffe.projections.text.lines import Line, Tone, dotted
from greffe.projections.wording.entries import captioned, spoken_line


class Notebook(Struct, frozen=True):
    pages: list[Page]

    def keys(self) -> dict[str, object]:
        return {"notes": list(map(page_keys, self.pages))}

    def lines(self) -> list[Line]:
        return list(map(page_line, self.pages)) or [Line(_("No secret note or whisper."))]


def page_keys(page: Page) -> dict[str, object]:
    return {
        "id": page.id or None,
        "kind": page.kind,
        "title": page.title or None,
        "text": page.text,
        "picture": page.picture or None,
        "to": page.to,
        "waits": page.waits,
        "revealed": page.revealed_in is not None,
        "revealed_in": page.revealed_in,
        "about": page.about or None,
        "scene": page.scene or None,
        "speaker": page.speaker or None,
        "session": page.session,
    }


def page_line(page: Page) -> Line:
    label = dotted(
        page.title,
        page.genre is Genre.ALOUD and not page.title and _("To read aloud"),
        page.to and whisper_label(page.to, waits=page.waits),
        page.about and _("About {name}", name=page.about),
        page.scene and _("For the scene “{title}”", title=page.scene),
        page.revealed_in and _("Revealed in entry {entry}", entry=page.revealed_in),
    )
    text = spoken_line(captioned(page.text, page.picture), page.speaker)
    tone = Tone.QUIET if page.revealed_in else Tone.SECRET
    return Line(labelled(label, text) if label else text, tone, margin=page.id)


def for_this_scene(table: AnyTable, pages: Iterable[Page]) -> list[Page]:
    """What was prepared for the scene that is on."""
    if not (table.in_session and table.scene.title):
        return []
    return [page for page in pages if fold(page.scene) == fold(table.scene.title)]


def subjects(
    table: AnyTable, secrets: Secrets, pages: Iterable[Page]
) -> list[tuple[str, CharacterId]]:
    """The names that a note may be about, beyond those on the table."""
    return [
        *((foe.name, foe.id) for foe in secrets.waiting(table)),
        *((name, who) for who, name in secrets.real_names().items() if who in table.characters),
        *((p.about, p.subject) for p in pages if p.subject and p.subject not in table.characters),
    ]
