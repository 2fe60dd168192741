"""The campaign's file changes under the server."""

import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from support.gm import Gm
from support.server import Server, fresh_nonce, refusal

ROLL = "dice 20d1000"
GONE = "the latest entries are not in it"


@pytest.mark.parametrize("put_back", [shutil.copy, Path.replace])
def test_a_command_is_decided_on_the_file_as_it_now_is_and_the_gm_is_told(hyde, put_back):
    with Server(hyde.path) as server, server.seats["ada"].events() as events:
        copy = Gm(shutil.copy(hyde.path, "copy"))
        server.gm("up ada 3 --why VANISHED")
        put_back(copy.play("note one\n note two").path, hyde.path)
        server.gm("up ada 1 --why y")
        assert hyde.sheet("ada")["gauge"] == 3
        assert hyde("verify")["ok"]
        list(events)
        assert [old.get("state").status_code for old in (server.table, server.seats["ada"])] == [
            404
        ] * 2
        assert "VANISHED" not in server.seat("ada").get().text
        assert GONE in server.gm.get().text
        assert server.complaints.count(GONE) == 1
        server.gm.post("screen/dismissal")
        assert GONE not in server.gm.get().text


def test_play_goes_on_in_a_copy_that_takes_the_files_place(hyde):
    with Server(hyde.path) as server, server.table.events() as events:
        shutil.copy(hyde.path, "t")
        Path("t").replace(hyde.path)
        hyde.play("unseat ada\n note ZEBRA --to ada")
        assert server.seats["ada"].get("state").status_code == 404
        assert events.until(id=server.seats["theo"]("d6")["entry"])
        assert (hyde("verify")["entries"], server.complaints) == (3, "")


def test_another_campaign_in_its_place_is_served_as_that_one(hyde, dystopie):
    with Server(hyde.path) as server:
        shutil.copy(dystopie.path, hyde.path)
        assert len(server.gm.state()["seats"]) == 2
        assert server.seat("kade")("roll kade agilite")["roll"]
        assert hyde("verify")["ok"]


def test_a_file_that_is_gone_is_called_gone_until_it_is_back(hyde):
    with Server(hyde.path) as server, server.gm.events() as events:
        away = hyde.path.rename("away")
        assert events.until(event="trouble")[-1]["data"] == {"code": "no_campaign"}
        for answer in (server.gm.send("d6"), server.gm.get("download?format=backup")):
            assert "is gone" in answer.json()["error"]["message"]
        assert hyde.path.name not in server.seats["ada"].send("d6").text
        assert server.complaints.count("is gone") == 1
        away.rename(hyde.path)
        assert server.seats["ada"]("d6")["entry"] == 3


@pytest.mark.parametrize("is_running", [False, True])
def test_a_downloaded_backup_revives_no_link_no_receipt_and_no_dice(hyde, is_running):
    nonce = fresh_nonce()
    with Server(hyde.path) as first:
        ada = first.seats["ada"]
        ada("d6", nonce)
        backup = first.gm.get("download?format=backup").content
        seen = first.gm(ROLL)["roll"]["dice"]
        first.gm("unseat ada")
        if not is_running:
            first.kill()
        hyde.path.write_bytes(backup)
        with nullcontext(first) if is_running else Server(hyde.path) as server:
            assert "Players must join again" in server.gm.get().text
            assert "Players must join again" in server.complaints
            assert refusal(server.link(ada.url).send("d6", nonce)) == (404, "not_found")
            assert server.link(first.table.url).get().status_code == 404
            assert server.gm(ROLL)["roll"]["dice"] != seen


def test_a_link_that_has_just_been_ended_gets_no_receipt(hyde):
    with Server(hyde.path) as server:
        ada, nonce = server.seats["ada"], fresh_nonce()
        ada("d6", nonce)
        hyde("unseat ada")
        assert refusal(ada.send("d6", nonce)) == (404, "not_found")
