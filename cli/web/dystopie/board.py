"""This game's characters on the GM's board."""

from collections.abc import Sequence

from greffe.cli.web.pages.gm.board import plain_cards
from greffe.domain.table import AnyCharacter
from greffe.replays.application.view import View


def draw_cast(view: View, cast: Sequence[AnyCharacter]) -> str:
    return plain_cards(view.table, cast)
