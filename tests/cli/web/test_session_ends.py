"""A player's memory, the files that are offered, and what the display recalls."""

from support.server import Server, refusal

MEMORY = {"type": "note", "text": "The cold", "genre": "memory", "session": 2}
FORBIDDEN = (403, "forbidden")


def test_a_seat_remembers_only_the_session_that_has_ended_and_only_as_itself(hyde):
    with Server(hyde.play("session end\nsession start").path, throttled=False) as server:
        ada = server.seat("ada")
        assert refusal(ada.act(MEMORY)) == FORBIDDEN
        server.gm("session end")
        for more in (
            {"session": 1},
            {"speaker": "mei"},
            {"genre": "letter"},
            {"after": 2},
            {"summary": True},
            {"revealed": True},
            {"markdown": True},
        ):
            assert refusal(ada.act(MEMORY | more)) == FORBIDDEN, more
        assert refusal(server.table.act(MEMORY)) == FORBIDDEN
        assert ada.act(MEMORY).json()["command"]["speaker"] == "ada"
        assert server.gm.send("note The heat --memory ada --secret").status_code == 400
        server.gm("note The heat --memory ada")
        assert "The heat</textarea>" in ada.get().text
        server.gm("session start")
        assert refusal(ada.act(MEMORY)) == FORBIDDEN


def test_previously_recalls_only_what_stands_in_public(hyde):
    hyde.play("note --secret A ledger\nnote --secret A slip\nnote --secret A key\nreveal S1")
    slip = hyde("reveal S2")["entry"]
    with Server(hyde.play("session end\nsession start").path) as server:
        server.seat("ada")("note Hello")
        assert "A slip" in server.table.get().text
        server.gm(f"retract {slip}")
        page = server.table.get().text
    assert [clue in page for clue in ("A ledger", "A slip", "A key")] == [True, False, False]
