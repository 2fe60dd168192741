"""The parts of each reader's page. Each is made from that reader's view, and from no other."""

from collections.abc import Iterable

from msgspec.structs import replace

from greffe.cli.web.forms import seat as seats
from greffe.cli.web.forms.answers import called_test
from greffe.cli.web.forms.model import Control, Form
from greffe.cli.web.pages import gm
from greffe.cli.web.pages.feed import Feed
from greffe.cli.web.pages.gm.board import draw_board
from greffe.cli.web.pages.rendering import draw, redraw
from greffe.cli.web.pages.server_status import ServerStatus
from greffe.domain.table import AnyCharacter, AnyTable, CharacterId, Scene
from greffe.projections.reports.calls import CallView
from greffe.projections.reports.status import whereabouts
from greffe.projections.text.language import spoken
from greffe.projections.wording import games
from greffe.projections.wording.sheets import card_of
from greffe.replays.actions.links import Keys
from greffe.replays.application.roles import Gm, Reader, Seat
from greffe.replays.application.view import View

_WHISPERS_SHOWN = 20


class Painter:
    """Draws pages. What is public is drawn once for all readers, and whispers once for each."""

    def __init__(self) -> None:
        self._public: dict[tuple[str, bool], _Public] = {}
        self._whispers: dict[tuple[CharacterId, str], str] = {}

    def forget_secrets(self) -> None:
        self._whispers.clear()

    def parts(self, view: View, feed: Feed, setting: ServerStatus, keys: Keys) -> dict[str, str]:
        public = self._of(view.table, view.reader)
        if isinstance(view.reader, Seat):
            return self._seat(view, view.table.characters[view.reader.who], public, setting)
        if isinstance(view.reader, Gm):
            own = gm.parts(view, setting, keys)
            return {"where": public.where, "board": public.board(), **own}
        calls, link = public.calls(view), f"{setting.link(keys.table)}join"
        return {
            "where": public.where,
            "party": public.party,
            "latest": feed.latest_roll,
            "calls": redraw("called", tuple(calls.values())) if calls else "",
            "code": redraw("join_code", link, setting.reach == "local") if keys.seats else "",
        }

    def _of(self, table: AnyTable, reader: Reader) -> "_Public":
        """The GM's table has the sealed sheets whole, so nothing drawn from it is shared."""
        key = (spoken(), isinstance(reader, Gm))
        public = self._public.get(key)
        if public is None or public.table is not table:
            public = self._public[key] = _Public(table)
        return public

    def _seat(
        self, view: View, character: AnyCharacter, public: "_Public", setting: ServerStatus
    ) -> dict[str, str]:
        table, who = view.table, character.id
        if (who, spoken()) not in self._whispers:
            heard = view.notes().pages[-_WHISPERS_SHOWN:]
            self._whispers[who, spoken()] = draw("whispers", heard, table.current_session)
        called = ""
        if call := public.calls(view).get(who):
            answers = seats.answers(table, called_test(view, who))
            called = redraw("call", call, *_allowed(answers, setting))
        return public.own_parts(who, setting) | {
            "whispers": self._whispers[who, spoken()],
            "call": called,
            "party": public.party,
        }


class _Public:
    """What follows from the table alone."""

    def __init__(self, table: AnyTable) -> None:
        self.table = table
        self.where = _where(table, table.scene)
        self.party = _party(table)
        self._calls: dict[int, dict[CharacterId, CallView]] = {}
        self._board = ""

    def calls(self, view: View) -> dict[CharacterId, CallView]:
        if view.entries not in self._calls:
            self._calls = {view.entries: {call.who: call for call in view.calls()}}
        return self._calls[view.entries]

    def board(self) -> str:
        self._board = self._board or draw_board(self.table)
        return self._board

    def own_parts(self, who: CharacterId, setting: ServerStatus) -> dict[str, str]:
        table = self.table
        card = card_of(table, table.characters[who])
        forms = _allowed(seats.forms(table, table.characters[who]), setting)
        turn = games.sheets(table.game).whose_turn(table)
        return {
            "where": _where(table, table.scene_of(who) or table.scene),
            "me": redraw("own_card", card),
            "turn": redraw("turn", table.characters[turn].name, turn == who) if turn else "",
            "controls": "".join(redraw("form", form, library="forms") for form in forms),
            "sheet": redraw("facts", card.facts),
            "recaps": redraw("recaps", table.session),
        }


def _where(table: AnyTable, scene: Scene) -> str:
    return redraw("where", whereabouts(replace(table, scene=scene)), table.in_session)


def _party(table: AnyTable) -> str:
    sheets = games.sheets(table.game)
    order, turn = list(sheets.turns(table)), sheets.whose_turn(table)
    staged = [who for scene in table.scenes for who in scene.cast] if table.in_session else []
    everyone = dict.fromkeys([*order, *staged] or [player.id for player in table.players])
    return "".join(
        redraw(
            "card",
            card_of(table, table.characters[who]),
            who == turn,
            who in table.scene.cast or not staged,
        )
        for who in everyone
    )


def _allowed(forms: Iterable[Form], setting: ServerStatus) -> Iterable[Form]:
    if not setting.drawn_only:
        return forms
    return [
        replace(form, fields=tuple(f for f in form.fields if f.control is not Control.DICE))
        for form in forms
    ]
