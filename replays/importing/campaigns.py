"""What another campaign gives: every adversary that it has had, and its catalogue."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from greffe.domain.basics.names import fold
from greffe.domain.campaign.notes import Genre
from greffe.domain.character import Sheet, Side
from greffe.projections.text.language import _
from greffe.projections.wording import games
from greffe.replays.errors import GreffeError
from greffe.replays.importing.documents import Document, Figure, Foe, Piece, Spot
from greffe.replays.importing.tables import own_part
from greffe.replays.storage.codec import encode
from greffe.replays.storage.opening import CampaignFile, open_file


def read(path: Path, game: str, keep: Callable[[bytes], str]) -> Document:
    """`keep` takes a portrait along, and gives its hash."""
    with open_file(path) as file:
        campaign = file.campaign()
        if (table := campaign.reading.now).game != game:
            title = games.messages(table.game).TITLE
            raise GreffeError(
                "other_game", _("This campaign plays another game, {game}.", game=title)
            )
        document = Document(path.name)
        for sheet in {fold(sheet.name): sheet for sheet in _adversaries(campaign)}.values():
            jpeg = campaign.store.album.picture(sheet.portrait)
            portrait = Figure("", Spot(path.name), False, *[keep(jpeg)] * 2) if jpeg else None
            sheet = replace(sheet, portrait="", side=sheet.side or Side.FOE)
            document.foes.append(Foe(sheet, portrait=portrait))
    document.pieces += (
        Piece(text=words, title=_("For the catalogue"), genre=Genre.REMARK, defines=stored)
        for words, command in own_part(game).definitions(table)
        for stored in [encode(command).decode()]
    )
    return document


def _adversaries(campaign: CampaignFile) -> list[Sheet]:
    """Each as it last stood, and under its real name."""
    reading = campaign.reading.lifting(campaign.screen.lift)
    ends = (reading.span(session)[-1] for session in range(1, reading.sessions + 1))
    met = {who: one.sheet for end in ends for who, one in reading.table(end).characters.items()}
    for foe in campaign.screen.adversaries():
        last, real = met.get(foe.id, foe.sheet), foe.sheet
        about, portrait = real.about or last.about, real.portrait or last.portrait
        met[foe.id] = replace(last, name=real.name, about=about, portrait=portrait)
    return [sheet for sheet in met.values() if sheet.npc]
