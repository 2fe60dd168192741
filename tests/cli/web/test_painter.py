"""The painter keeps what it has drawn, and that must never show."""

import pytest

from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.painter import Painter
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.games import GAMES
from greffe.replays.actions.links import Keys
from greffe.replays.application.roles import EVERYONE, GM, Seat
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
