"""The process: how it starts and stops, and how it bears a bad file."""

import sqlite3
from contextlib import closing

import pytest

from greffe.cli.errors import UsageError
from greffe.cli.web import addresses
from support.processes import assert_refused, greffe, without_privilege
from support.server import Server, fresh_nonce, refusal


def test_a_locked_file_is_a_clear_wait_and_then_play_goes_on(hyde):
    with Server(hyde.path) as server, server.table.events() as events:
        ada, nonce = server.seats["ada"], fresh_nonce()
        with closing(sqlite3.connect(hyde.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            refused = ada.send("d6", nonce)
            assert refusal(refused) == (503, "locked")
            assert hyde.path.name not in refused.text
            assert ada.state()["entries"] == 2
        assert ada("d6", nonce)["entry"] == 3
        assert events.until(id=3)


def test_what_was_drawn_for_a_commit_that_fails_reaches_no_screen(hyde):
    with Server(hyde.path) as server, server.table.events() as events:
        with closing(sqlite3.connect(hyde.path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM entries")  # It lets a writer begin, but not end.
            assert refusal(server.gm.send("counter ada Phantom +1")) == (503, "locked")
        hyde("counter ada Shillings +1")
        told = str(events.until(id=3))
        assert "Shillings" in told
        assert "Phantom" not in told + server.gm.get().text + server.seats["ada"].get().text


def test_a_row_drawn_as_it_is_recorded_is_the_row_drawn_from_the_log(hyde):
    evening = ["ada m 9 --for lock", "joker ada", "d6 --gm", "call theo p 9", "answer theo"]
    evening += ["up mei 6 blood", "note Rain.", "cut Cellar --with ada"]
    with Server(hyde.path) as server, server.table.events() as events:
        rows = [events.until(id=server.gm(line)["entry"])[-1]["data"] for line in evening]
    with Server(hyde.path) as server, server.table.events(last_seen=2) as events:
        again = [message["data"] for message in events.welcome[:-1]]
    assert [(r["row"], r.get("flashes")) for r in rows] == [
        (r["row"], r.get("flashes")) for r in again
    ]


def test_url_is_in_the_players_links_and_not_in_the_gms(hyde):
    with Server(hyde.path, "--url", "https://table.example/greffe/") as server:
        assert server.printed["table"] == f"https://table.example/greffe/{server.table.key}/"
        assert server.printed["seats"]["ada"].startswith("https://table.example/greffe/")
        assert server.printed["gm"].startswith("http://127.0.0.1:")
        assert f":{server.printed['port']}/" not in server.printed["gm"]
        assert server.table.state()["role"] == "table"
        keys = {link.key for link in (server.gm, server.table, *server.seats.values())}
        assert [len(bytes.fromhex(key)) for key in keys] == [16] * 6
        taken = greffe(["-f", hyde.path, "serve", "--no-browser", "--port", str(server.port)])
        assert_refused(taken, str(server.port), "--port")


@pytest.mark.parametrize(
    "typed",
    [
        *("", "table.example", "ftp://table.example", "https://", "http://[", "http://a:b"),
        *("http://a.example?", "http://a.example/#", "http://a.example/?x", "http://a.example\n"),
        *("http://a b", "http://a.example/\udce9", f"http://a.example/{'x' * 3_000}"),
    ],
    ids=lambda typed: ascii(typed[:30]),
)
def test_url_takes_only_an_address_that_a_key_can_follow(typed):
    with pytest.raises(UsageError, match="--url"):
        addresses.base_url(typed)


def test_a_players_log_is_served_to_be_read_through_the_tables_link_alone(hyde):
    log = hyde.play("ada m 9 3,4\nnote x --to ada").players_log().path
    before = log.read_bytes()
    with Server(log) as server:
        table = server.table
        assert server.printed.keys() == {"table"}
        assert table.state()["entries"] == 3
        assert table.get("log").content == before
        assert [table.get(r).status_code for r in ("", "recap", "audit?entry=3")] == [200] * 3
        assert refusal(table.send("d6")) == (403, "forbidden")
        assert refusal(table.post("requests", json={"who": "ada"})) == (409, "no_such_seat")
        with table.events(last_seen=2) as events:
            assert events.welcome[0]["id"] == 3
    assert log.read_bytes() == before


def test_a_read_only_campaign_is_refused_in_words(hyde):
    hyde.path.chmod(0o444)
    serve = ["-f", hyde.path, "serve", "--no-browser", "--port", "0"]
    assert_refused(greffe(serve, preexec_fn=without_privilege, timeout=30), "read-only")
