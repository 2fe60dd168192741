"""Pictures through a link: sent ahead of their action, and served to those who may see them."""

from hashlib import sha256

import pytest

from greffe.cli.web import limits
from support.pictures import drawn, opened
from support.server import Server, new_evening, refusal


@pytest.fixture
def server(tmp_path):
    with Server(new_evening(tmp_path).path, throttled=False) as server:
        yield server


def upload(link, seed=0, **options):
    return link.post("pictures", content=drawn(seed, **options)).json()["picture"]


def statuses(picture, *links):
    return [link.get(f"pictures/{picture}").status_code for link in links]


def test_a_picture_is_served_to_all_until_it_is_taken_back(server):
    ada, picture = server.seat("ada"), upload(server.gm)
    assert statuses(picture, server.gm, ada, server.table) == [200, 404, 404]
    server.gm.act({"type": "note", "text": "", "picture": picture}).raise_for_status()
    served = ada.get(f"pictures/{picture}")
    assert sha256(served.content).hexdigest() == picture
    again = {"headers": {"if-none-match": served.headers["etag"]}}
    assert ada.get(f"pictures/{picture}", **again).status_code == 304
    server.gm("undo")
    assert ada.get(f"pictures/{picture}", **again).status_code == 404
    assert statuses(picture, ada, server.table) == [404, 404]


def test_a_whispered_picture_is_served_to_its_listener_alone(server):
    picture = upload(server.gm)
    who = next(who for who, key in server.gm.state()["seats"].items() if "ada" in who)
    whisper = {"type": "note.secret", "text": "", "to": [who], "picture": picture}
    server.gm.act(whisper).raise_for_status()
    links = server.seat("ada"), server.seat("mei"), server.table
    assert statuses(picture, *links) == [200, 404, 404]


def test_a_seat_cannot_name_a_picture_that_it_did_not_send(server):
    picture = upload(server.gm)
    server.gm.act({"type": "note.secret", "text": "", "picture": picture}).raise_for_status()
    answer = server.seat("ada").act({"type": "note", "text": "Look", "picture": picture})
    assert refusal(answer) == (409, "no_such_picture")


def test_a_player_sends_only_portraits_and_the_oldest_give_way(server):
    ada = server.seat("ada")
    first = upload(ada, size=(2000, 1000))
    assert opened(ada.get(f"pictures/{first}").content).size == (800, 400)
    for seed in range(1, limits.WAITING_PICTURES + 1):
        last = upload(ada, seed)
    assert [*statuses(first, ada), *statuses(last, ada)] == [404, 200]


def test_what_is_no_picture_or_is_too_large_is_refused(server):
    assert refusal(server.gm.post("pictures", content=b"<svg/>")) == (409, "bad_picture")
    endless = (bytes(1_000_000) for _ in range(31))
    assert refusal(server.table.post("pictures", content=endless)) == (413, "too_large")
