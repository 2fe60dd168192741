"""The GM's file must hold every picture that was recorded, as it was."""

from greffe.domain.basics.notices import Notice, ScreenWhy
from greffe.domain.log import prose
from greffe.domain.log.entry import Entry
from greffe.domain.screen.secrets import ScreenEntry, SecretNoted
from greffe.projections.sessions.notes import note_id
from greffe.replays.checking.problems import Fault, Problem
from greffe.replays.storage.album import Album
from greffe.replays.storage.opening import CampaignFile


def check_pictures(album: Album, entry: Entry) -> None:
    if entry.prose and (references := prose.texts_in(entry.command, prose.PICTURES)):
        for picture in filter(None, map(entry.texts.get, references)):
            if album.picture(picture) is None or entry.entry not in album.entries(picture):
                raise Problem(Fault.PICTURE, entry.entry)


def check_secret_pictures(campaign: CampaignFile, entry: ScreenEntry) -> None:
    if not all(map(campaign.store.album.picture, prose.texts_in(entry.event, prose.PICTURES))):
        which = Notice(ScreenWhy.DAMAGED_PORTRAIT)
        if isinstance(entry.event, SecretNoted):
            number = campaign.screen.note_number(entry.entry)
            which = Notice(ScreenWhy.DAMAGED_PICTURE, id=note_id(number))
        raise Problem(Fault.SCREEN_PICTURE, entry.after, which)
