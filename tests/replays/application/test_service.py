import pytest

from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.terminal.dispatch.lookup import inner_order
from greffe.cli.terminal.dispatch.runner import perform
from greffe.cli.terminal.parsing import words
from greffe.domain.basics.notices import Refusal, Why
from greffe.replays.application.roles import EVERYONE, Seat
from greffe.replays.application.scope import Scope
from greffe.replays.application.service import Application
from support.processes import greffe


def from_the_first_seat(gm, line):
    with Application(gm.path) as application, application.writing() as scope:
        seat = Seat(scope.table.players[0].id)
        return application.record(seat, inner_order(scope, words.split(line)))


def test_a_feed_that_follows_its_own_recording_reads_as_one_opened_later(hyde):
    lines = [
        "add Voss --npc --mental 2 --physique 2 --social 3",
        "roll ada social --vs voss --for lie",
        "roll ada mental --dd 9 --for calm",
        "amend roll ada mental --dd 3",
        "note rude",
        "undo",
        "session end",
        "session start Again",
        "note polite",
    ]
    with Context(hyde.path) as context:
        live = context.application
        for line in lines:
            head = live.entries
            live.view(EVERYONE).feed(None, 40)
            perform(context, words.split(line))
            with Application(hyde.path) as later:
                assert live.view(EVERYONE).feed(head, 40) == later.view(EVERYONE).feed(head, 40)


@pytest.mark.parametrize(
    ("game", "line"),
    [("hyde", "ada m --vs theo"), ("hyde", "note x --quote ada"), ("dystopie", "kade agi -C 1")],
)
def test_a_seat_acts_for_its_own_character(request, game, line):
    gm = request.getfixturevalue(game)
    assert from_the_first_seat(gm, line).moment.number == gm("status")["entries"]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        *(("hyde", line) for line in ("theo m", "ada m 9", "undo", "note x", "dice d6 --secret")),
        *(("dystopie", line) for line in ("kade agi 2", "kade agi -e", "next", "heal kade")),
    ],
)
def test_a_seat_is_refused_what_is_the_gms(request, game, line):
    with pytest.raises(Refusal) as caught:
        from_the_first_seat(request.getfixturevalue(game), line)
    assert caught.value.reason is Why.FORBIDDEN


def test_a_text_is_asked_for_with_the_lock_free_and_its_verb_runs_once(hyde, monkeypatch):
    looked_up, who = [], Scope.who
    monkeypatch.setattr(Scope, "who", lambda *given: looked_up.append(given[1]) or who(*given))
    hyde("up ada 6 --why x")

    def ask(from_input):
        assert greffe("note pendant", env={"GREFFE_LOCK_TIMEOUT": "1"}).returncode == 0
        return "le chat"

    with Context(hyde.path) as context:
        assert perform(context, ["hide", "Ada"], ask=ask).keys["entry"] == 5
    assert looked_up.count("Ada") == 1
    assert "le chat" in hyde.text("acts --gm")
