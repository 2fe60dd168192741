"""What the routes give, and how they refuse bad input."""

import json

import pytest

from greffe.cli.web import limits
from greffe.cli.web.routes.app import ROUTES
from support.server import Server, fresh_nonce, new_evening, refusal

NONCE = "0" * 32
ODD_WORDS = ("", " ", "\0", "a\0b", "\n", "\x1b[2J", "-", "--", "--help", "-h", "--version")
ODD_WORDS += ("=", "²", "9" * 5_000, "\u202e", "{0}", "%s", '"', "#", "S1", "-1", "😀")


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    return new_evening(tmp_path_factory.mktemp("requests"))


@pytest.fixture(scope="module")
def server(gm):
    with Server(gm.path, throttled=False) as server:
        yield server
        assert server.complaints == ""


def test_state_gives_each_role_its_own_keys(server, gm):
    shared = {"role", "who", "entries", "fingerprint", "sheets", "calls"}
    table, seat, screen = (link.state() for link in (server.table, server.seats["ada"], server.gm))
    assert table.keys() == shared
    assert seat.keys() == shared | {"whispers"}
    assert screen["seats"] == server.printed["seats"]
    roles = [(state["role"], state["who"]) for state in (table, seat, screen)]
    assert roles == [("table", None), ("seat", "ada"), ("gm", None)]
    assert table["fingerprint"] == gm("status")["fingerprint"]


def test_a_stream_resumes_after_the_last_event_and_follows_the_terminal(server, gm):
    first, second, third = (gm(f"note {word}")["entry"] for word in ("one", "two", "three"))
    with server.table.events(last_seen=first) as events:
        assert [message.get("id") for message in events.welcome] == [second, third, None]
        (message,) = events.until(id=gm("note four")["entry"])
        assert "four" in message["data"]["row"]
    for last_seen in (None, third + 1, third + 1_000):
        with server.table.events(last_seen) as events:
            assert [message["event"] for message in events.welcome] == ["sync"]
    assert refusal(server.table.get("events", headers={"last-event-id": "x"})) == (400, "usage")


def test_every_page_is_under_a_strict_policy_and_keeps_text_as_text(server):
    entry = server.seats["ada"](["note", "<img src=x onerror=alert(1)>"])["entry"]
    for link in (server.gm, server.table, server.seats["ada"], server.link("unknown")):
        for route in ("", "join", "recap", f"audit?entry={entry}", "recap?session=9", "nowhere"):
            page = link.get(route, headers={"accept": "text/html"})
            policy = page.headers["content-security-policy"]
            assert "default-src 'none'" in policy
            assert "script-src 'unsafe" not in policy
            assert page.headers["referrer-policy"] == "no-referrer"
            assert "set-cookie" not in page.headers
            assert "<img src=x" not in page.text


def test_a_refusal_is_the_usual_error_in_the_readers_language(server):
    body = {"command": "answer ada", "nonce": fresh_nonce()}
    english, french = (
        server.seats["ada"].post("commands", json=body, headers={"accept-language": language})
        for language in ("en", "fr-CA,en;q=0.5")
    )
    assert refusal(english) == refusal(french) == (409, "not_called")
    assert english.json()["ok"] is False
    assert english.json()["error"]["message"] != french.json()["error"]["message"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        *(("fr;q=0,en", "en"), ("en;q=0.4, fr-CA;q=0.8", "fr"), ("de, fr; q=0.1", "fr")),
        *(("fr;q=0.000", "en"), ("fry, en", "en"), ("FR;q=x", "fr"), (",;", "en")),
    ],
)
def test_a_page_is_in_the_language_that_the_browser_likes_best(server, accepted, language):
    assert f'lang="{language}"' in server.table.get(headers={"accept-language": accepted}).text


def test_a_link_gets_its_slash_and_nothing_else_is_redirected(server):
    moved = server.client.get(f"/{server.table.key}")
    assert (moved.status_code, moved.headers["location"]) == (308, f"{server.table.key}/")
    for method, path in (("GET", "state/"), ("POST", "state"), ("HEAD", "events")):
        with server.table.stream(method, path) as response:
            assert response.status_code == 404
    assert refusal(server.client.get("/")) == (404, "not_found")


def test_a_page_is_compressed_and_a_stream_is_not(server):
    assert server.gm.get().headers["content-encoding"] == "gzip"
    with server.gm.stream("GET", "events") as response:
        assert "content-encoding" not in response.headers
        assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"null", b"[]", b"\xff\xfe", b"\0", b'{"command": "d6"}'),
        pytest.param(b'{"x":' + b"[" * 50_000, id="deep"),
        *(
            json.dumps({"command": command, "nonce": NONCE}).encode()
            for command in (None, 3, [3], [["d6"]], [], "", "# no", 'note "x', "note \ud800")
        ),
        pytest.param(json.dumps({"command": ["x"] * 2_001, "nonce": NONCE}).encode(), id="long"),
        *(
            json.dumps({"command": "d6", "nonce": nonce}).encode()
            for nonce in (None, 0, "", NONCE[1:], f"{NONCE}\n", "g" * 32, "٠" * 32)
        ),
        b'{"command": "note \xed\xa0\x80", "nonce": "%b"}' % NONCE.encode(),
    ],
)
def test_a_malformed_body_is_a_bad_request(server, body):
    assert refusal(server.seats["ada"].post("commands", content=body)) == (400, "usage")
    assert refusal(server.table.post("requests", content=body)) == (400, "usage")
    assert refusal(server.gm.post("admissions", content=body)) == (400, "usage")


@pytest.mark.parametrize("start", ["", "hyde", "note", "dice", "roll ada", "dispute 2", "amend"])
def test_no_odd_word_breaks_the_server(server, start):
    for word in ODD_WORDS:
        for link in (server.gm, server.seats["mei" if start == "note" else "ada"]):
            sent = link.send([*start.split(), word])
            assert sent.status_code in (200, 400, 403, 409), (word, sent.text)
    assert server.table.get().status_code == server.table.get("recap").status_code == 200


def test_no_odd_stamp_breaks_the_server(server):
    for seen in (*ODD_WORDS[1:], "a:b:c", "calls:ada", "::", "calls.ada.0", "__class__:x:y"):
        body = {"command": "d6", "nonce": fresh_nonce(), "seen": seen}
        assert refusal(server.seats["ada"].post("commands", json=body)) == (409, "changed")


def test_no_odd_number_breaks_the_server(server):
    paths = [path for method, path in ROUTES if method == "GET" and path != "events"]
    for value in ("0", "-1", "x", "²", "\0", "9" * 12, "9" * 30):
        names = dict.fromkeys(("after", "session", "entry", "ticket", "lang"), value)
        for path in paths:
            for link in (server.table, server.gm):
                assert link.get(path, params=names).status_code < 500, (path, value)


def test_a_body_is_at_most_128_kb_even_if_it_gives_no_length(server):
    body = json.dumps({"command": "d6", "nonce": fresh_nonce()}).encode().ljust(limits.BODY_BYTES)
    assert server.gm.post("commands", content=body).status_code == 200
    for content in (body + b" ", iter([body, b" "])):
        assert refusal(server.gm.post("commands", content=content)) == (413, "too_large")


@pytest.mark.parametrize("start", ["note", "note --secret", "dispute 2", "d6 --for", "ada m --for"])
def test_a_seats_text_has_at_most_2000_characters(server, start):
    assert server.seats["ada"].send([*start.split(), "é" * 2_000]).status_code == 200
    assert refusal(server.seats["ada"].send([*start.split(), "é" * 2_001])) == (400, "usage")


def test_a_bucket_gives_thirty_at_once_then_ten_a_second(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    now = 0
    bucket = limits.Bucket()
    for now, due in ((0, 30), (1, 10), (1_000, 30)):
        assert sum(bucket.take() for _ in range(50)) == due, now
