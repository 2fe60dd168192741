"""What a player may propose, who learns of it, and what accepting it writes."""

import re

from greffe.cli.web import limits
from support.proposing import answer, asked, making, propose, upload, waiting
from support.server import Server, fresh_nonce, refusal


def test_nothing_of_a_proposal_reaches_anyone_else_even_once_declined(hyde):
    with Server(hyde.path) as server:
        table, ada, theo = server.table, server.seats["ada"], server.seats["theo"]
        mine, other, log = fresh_nonce(), fresh_nonce(), server.table.get("log").text
        picture = upload(table, mine)
        assert propose(table, mine, name="Zebulon", portrait=picture).status_code == 200
        assert propose(ada, mine, about="Zebulon's sister").status_code == 200
        assert table.get(f"pictures/{picture}?ticket={mine}").status_code == 200
        assert server.gm.get(f"pictures/{picture}").status_code == 200
        for number in waiting(server):
            for link, ticket in ((table, other), (theo, mine)):
                seen = [link.get(route).text for route in ("", "state", "log", "recap", "propose")]
                seen += [table.get("join").text, str(asked(link, ticket))]
                assert not re.search(f"Zebulon|{picture}", "".join(seen))
                assert link.get(f"pictures/{picture}?ticket={ticket}").status_code == 404
                stolen = propose(link, ticket, name="Thief", portrait=picture)
                assert refusal(stolen) == (409, "bad_sheet")
                link.post("proposals/withdrawal", json=making(ticket))
            assert answer(server, number, accept=False).status_code == 200
        assert "declined" in asked(table, mine)["html"]
        assert "declined" in ada.get().text
        assert table.get("log").text == log


def test_a_proposal_outlives_the_server_and_seats_its_phone_once(hyde):
    ticket = fresh_nonce()
    with Server(hyde.path) as server:
        picture = upload(server.table, ticket)
        propose(server.table, ticket, name="Iris", portrait=picture, npc="yes", recurring="yes")
    with Server(hyde.path) as server:
        assert asked(server.table, ticket)["state"] == "waiting"
        assert server.table.get(f"pictures/{picture}?ticket={ticket}").status_code == 200
        (number,) = waiting(server)
        assert answer(server, number).status_code == 200
        assert refusal(answer(server, number)) == (409, "changed")
        key = asked(server.table, ticket)["key"]
        assert key == server.seat("iris").key
        server.gm("unseat iris")
        assert asked(server.table, ticket)["key"] == key
    sheet = hyde("sheet iris")
    assert (sheet["npc"], sheet["portrait"]) == (False, picture)
    assert hyde("verify")["ok"]


def test_accepting_reverts_nothing_that_was_changed_meanwhile(hyde):
    with Server(hyde.path) as server:
        cells = {"mental": ("2", "4"), "social": ("2", "5"), "talents/+0/name": "Boxing"}
        assert propose(server.seats["theo"], fresh_nonce(), **cells).status_code == 200
        server.gm("edit theo --social 1 --physique 6 --talent Rowing=2")
        page = server.gm.get().text
        assert "Mental: 2 → 4 · Talents: + Boxing (1)" in page
        assert "changed meanwhile" in page
        assert answer(server, *waiting(server)).status_code == 200
        cells = server.seats["theo"].post("proposals/draft", json=making(fresh_nonce())).json()
    held = dict(re.findall(r'name="(mental|physique|social)"[^>]* value="(\d+)"', cells["html"]))
    assert held == {"mental": "4", "physique": "6", "social": "1"}
    assert hyde("sheet theo")["talents"] == {"Rowing": 2, "Boxing": 1}


def test_proposals_are_limited_and_lapse_with_their_link(hyde):
    with Server(hyde.path, throttled=False) as server:
        table, ada, ticket = server.table, server.seats["ada"], fresh_nonce()
        assert refusal(propose(ada, ticket, about="x" * 2001)) == (409, "bad_sheet")
        assert refusal(propose(ada, ticket)) == (409, "nothing_changed")
        assert propose(ada, ticket, **{f"c{n}": "" for n in range(501)}).status_code == 400
        long = {f"{k}/+{n}/name": f"{k}{n:190}" for n in range(90) for k in ("gear", "talents")}
        assert propose(ada, ticket, **long).status_code == 413
        for _ in range(limits.WAITING_PROPOSALS):
            assert propose(table, fresh_nonce(), name="Iris").status_code == 200
        assert propose(table, ticket, name="Iris").status_code == 429
        for trade in ("Thief", "Maid"):
            assert propose(ada, ticket, trade=trade).status_code == 200
        server.gm("unseat --table")
        assert len(waiting(server)) == 1
        server.gm("unseat ada")
        assert waiting(server) == []
        assert "Maid" not in str(asked(server.seat("ada"), ticket))
