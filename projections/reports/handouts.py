"""Handouts: the public notes that a page shows as more than a line of plain words."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from greffe.domain.campaign.notes import Genre, Noted
from greffe.domain.table import AnyTable
from greffe.projections.moments import Moment
from greffe.projections.wording.entries import tell_event

Setting = tuple[int, int | None]


class Handout(Struct, frozen=True):
    """One that was added to an earlier session has no `setting`."""

    number: int
    text: str
    picture: str
    genre: Genre | None
    markdown: bool
    setting: Setting | None

    @property
    def is_reading(self) -> bool:
        """Its words are the thing shown, and no caption."""
        return bool(self.text) and self.genre in (Genre.LETTER, Genre.ALOUD)


def handout_of(moment: Moment) -> Handout | None:
    noted = moment.entry.find(Noted)
    if not noted or not (noted.picture or noted.genre or noted.markdown):
        return None
    text = noted.text and tell_event(replace(noted, picture=""), moment)[0].text
    setting = None if noted.past_session else setting_of(moment.after)
    return Handout(moment.number, text, noted.picture, noted.genre, noted.markdown, setting)


def setting_of(table: AnyTable) -> Setting:
    """The session, and the scene that is being played in it, unless it is over."""
    return table.session, table.scene.entry if table.in_session else None


def scenery(table: AnyTable, handouts: Sequence[Handout]) -> Handout | None:
    """The last picture shown in the scene that is being played."""
    here = setting_of(table)
    return next((one for one in reversed(handouts) if one.picture and one.setting == here), None)
