"""Rare entries are found through indexes, and found the same in a file that has none."""

import pytest

from greffe.replays.storage import schema
from greffe.replays.storage.opening import open_file
from support.forgery import sql


def found(path):
    with open_file(path) as source:
        history = source.history
        disputes = [entry.command.entry for entry in history.open_disputes()]
        fixes = [entry.command.steps for entry in history.amended_into_fixes(history.span(1))]
        return disputes, fixes, [entry.command.entry for entry in history.retitlings()]


def shortcuts(path):
    return {name for (name,) in sql(path, "SELECT name FROM sqlite_master")} & {*schema.SHORTCUTS}


@pytest.fixture
def evening(hyde):
    settled, reopened, standing = (hyde("ada m 9")["entry"] for _roll in range(3))
    for number in (settled, reopened, standing):
        hyde(f'dispute {number} "dispute.ruled"')
    hyde.play(f"verdict {settled} upheld non\n verdict {reopened} upheld non")
    scene = hyde('scene "entry.retitled"')["entry"]
    hyde.play(f"reword {scene} Le quai\n reword {standing} entry.retitled")
    hyde.play(f"dispute {reopened} encore\n session end\n session start\n up theo --why peur")
    hyde(f"amend up theo 2 --fixes {settled}")
    return [standing, reopened], [2], [scene]


def test_a_campaign_and_its_players_log_answer_alike(hyde, evening):
    assert shortcuts(hyde.path) == {*schema.SHORTCUTS}
    assert found(hyde.path) == found(hyde.players_log().path) == evening


def test_an_older_file_answers_alike_and_gains_the_indexes_with_its_next_entry(hyde, evening):
    for name in schema.SHORTCUTS:
        sql(hyde.path, f"DROP INDEX {name}")
    before = hyde.path.read_bytes()
    assert found(hyde.path) == evening
    hyde.refused("session start")
    assert hyde.path.read_bytes() == before

    hyde("ada m 9")
    laid_out = {statement for (statement,) in sql(hyde.path, "SELECT sql FROM sqlite_master")}
    assert laid_out >= {*schema.SHORTCUTS.values()}
    assert found(hyde.path) == evening
