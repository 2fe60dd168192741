"""The index that a campaign keeps gives what reading the whole log gives."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from greffe import GreffeError
from greffe.replays.application import searching
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.storage import connection
from support.forgery import sql
from support.gm import Gm

MOVES = (
    *("note {word}", "note {word} --secret", "note {word} --to {pc}", "scene {word}"),
    *("note {word} --to {pc} --scene Cave", "send S{s}", "reword S{s} {word}", "retract S{s}"),
    *("reveal S{s}", "mark {pc} {word}", "dice d6 --for {word}", "dispute {n} {word}"),
    *("reword {n} {word}", "reword {n} {word}", "retract {n}", "strike {n}", "undo", "undo {n}"),
    *("add {word} --npc --secret", "introduce {foe} --as Masque{n}", "edit {foe} --name {word}"),
    *("session end\n session start {word}", "session end\n session start --resume"),
)
SEARCHES = ("search zoe", "search zoe --gm")


@pytest.fixture(autouse=True)
def kept_from_the_start(monkeypatch):
    monkeypatch.setattr(searching, "KEPT_FROM", 0)


@pytest.fixture
def past(hyde):
    return hyde.play("note Zœ1\n note Zœ2 --secret\n note Zœ3\n session end\n session start")


def read_whole(gm, line):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searching, "KEPT_FROM", 10**9)
        return gm(line)


def kept(gm, table):
    return [text for (text,) in sql(gm.path, f"SELECT text FROM search_{table} WHERE text != ''")]


@pytest.mark.parametrize(("game", "pc", "seed"), [("hyde", "ada", 1), ("dystopie", "kade", 2)])
def test_it_follows_any_play(request, game, pc, seed):
    gm, random, foes = request.getfixturevalue(game), Random(seed), ["nobody"]
    head = gm("status")["entries"]
    for turn in range(150):
        move, word = random.choice(MOVES), f"Zœ{turn}x"
        numbers = {"n": random.randint(1, head), "s": random.randint(1, 1 + turn // 10)}
        foes += [word] * move.startswith("add")
        with suppress(GreffeError):
            gm.play(move.format(word=word, pc=pc, foe=random.choice(foes[-3:]), **numbers))
            head = gm("status")["entries"]
            for line in SEARCHES if random.random() < 0.25 else ():
                gm.language = "fr" if random.random() < 0.1 else "en"
                assert gm(line) == read_whole(gm, line), (turn, move)
    assert kept(gm, "gm_en_secrets")


def test_a_search_reads_no_past_session_again_and_leaves_the_file_as_it_is(past, monkeypatch):
    found = past("search zoe --gm")
    before, read, episode = past.play("ada m 9").path.read_bytes(), [], searching.Episode
    monkeypatch.setattr(searching, "Episode", lambda *at: read.append(at[1]) or episode(*at))
    assert past("search zoe --gm") == found
    assert (read, past.path.read_bytes()) == ([2], before)


def test_the_players_index_holds_no_secret_and_no_words_taken_back(past):
    past.play("search zoe --gm\n search zoe\n retract 3\n search zoe")
    assert [text for text in kept(past, "players_en_entries") if "Zœ" in text] == ["Zœ3"]


@pytest.mark.parametrize(
    "harm",
    [
        "DROP TABLE search_gm_en_entries_fts",
        "DROP TABLE search_gm_en_secrets",
        "UPDATE search_gm_en_mark SET mark = x'ff'",
        "DELETE FROM search_gm_en_entries_fts_data WHERE id > 10",
    ],
)
def test_a_damaged_index_changes_no_result(past, harm):
    found = past("search zoe --gm")
    sql(past.path, harm)
    assert past("search zoe --gm") == found
    assert past("verify")["ok"]


def test_the_index_of_another_log_is_thrown_away(past, tmp_path):
    other = Gm(shutil.copy(past.path, tmp_path / "other.greffe")).play("reword 3 Zœ4\n search zoe")
    past.play("note Autre\n search zoe")
    ((mark,),) = sql(past.path, "SELECT hex(mark) FROM search_players_en_mark")
    sql(other.path, "UPDATE search_players_en_entries SET text = 'stale'")
    sql(other.path, f"UPDATE search_players_en_mark SET mark = x'{mark}'")
    assert [hit["text"] for hit in other("search zoe")["entries"]][:2] == ["Zœ4", "Zœ3"]


def test_what_cannot_be_written_is_read_whole(past, monkeypatch):
    log, before, uri = past.players_log(), past.path.read_bytes(), connection.uri
    monkeypatch.setattr(connection, "uri", lambda path: uri(path).replace("mode=rw", "mode=ro"))
    for reader in (past, log):
        assert [hit["entry"] for hit in reader("search zoe")["entries"]] == [3, 4]
    assert past.path.read_bytes() == before


def test_a_page_asks_for_the_latest_that_are_not_void(past):
    past.play("note Zœ5\n dice d6 --for Zœ6\n undo")
    with Application(past.path) as application:
        found = application.view(GM).search("zoe", latest=2)
    assert [hit.text for hit in found.entries] == ["Zœ3", "Zœ5"]
