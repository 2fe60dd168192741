"""The painter keeps what it has drawn, and that must never show."""

import pytest

from greffe.cli.web.live.engine import Engine
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.painter import Painter
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.games import GAMES
from greffe.replays.actions.links import Keys
from greffe.replays.application.roles import EVERYONE, GM, Seat
from greffe.replays.application.service import Application
from greffe.replays.application.view import View, unwatched
from greffe.replays.storage.opening import LogFile, open_file
from simulation import simulate


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("step", [1, 7])
def test_a_page_kept_up_to_date_is_the_page_drawn_afresh(tmp_path, game, step):
    simulate(path := tmp_path / "campaign.greffe", game, 1)
    painter, feed = Painter(), Feed()
    rest = (feed, ServerStatus("http://table", "gm"), Keys("", {}))
    with open_file(path) as file:
        for head in range(1, file.history.head + 1, step):
            history, fresh = file.history.until(head), Painter()
            # One history folds every table, so that they share objects as a server's do.
            history.table = file.history.table
            then = LogFile(history)
            feed.follow(View(file, EVERYONE, lambda then=then: then, unwatched))
            for reader in (EVERYONE, GM, *(Seat(player.id) for player in history.now.players)):
                view = View(file, reader, lambda then=then: then, unwatched)
                assert painter.parts(view, *rest) == fresh.parts(view, *rest), head


EVENINGS = {
    "hyde": """
        scene Docks
        roll ada mental --dd 9 --charged --dice 2,3
        roll theo physique --vs ada --dice 1,2
        joker theo
        call theo social --dd 8
        up theo 2
        answer theo
        mark ada Soaked --scenes 1
        edit theo --name Théodore
        up ada 8
        hide ada She bit him
        cut Roof theo
        roll theo mental --for Climb
        amend roll theo mental --bonus 1
        undo
        note Behind you --to ada
        session end
        session start
    """,
    "dystopie": """
        add Iris --physical Agilité=3 --skill Tir=6 --weapon Couteau=1
        add Tourelle --npc --physical Moteur=2 --skill Tir=8 --weapon Laser=1 --health 30
        fight tourelle kade iris --dice 10,1,1
        attack tourelle kade moteur tir --dice 1,2
        roll iris agilité
        defend kade agilité
        mark iris Soaked --rounds 1
        next
        attack iris tourelle agilité tir
        call kade agilité
        next
        answer kade
        undo
        fight --end
        session end
    """,
}


@pytest.mark.parametrize("game", GAMES)
def test_no_page_keeps_what_an_entry_or_a_secret_has_changed(request, game):
    gm = request.getfixturevalue(game)

    def opened(application):
        engine = Engine(application, ServerStatus("http://table", "gm"), list, str)
        engine.open(1888, "")
        return engine

    def pages(engine):
        engine.follow()
        readers = {"gm": GM, **engine.readers}
        return [engine.parts(engine.application.view(reader)) for reader in readers.values()]

    with Application(gm.path) as application:
        kept = opened(application)
        for line in EVENINGS[game].strip().splitlines():
            gm(line)
            with Application(gm.path) as other:
                assert pages(kept) == pages(opened(other)), line
