"""The campaigns in golden/ stand for users' files: never write them again.

Those in golden/2/ follow version 2 of the rules, and its Dystopie campaign was begun in 1.0.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from msgspec.inspect import multi_type_info

from greffe.domain.games import GAMES, command_shapes, event_shapes, game_named
from greffe.domain.screen import secret_shapes
from greffe.replays.application.service import Application
from support.forgery import sql
from support.gm import Gm
from support.shapes import shapes

GOLDEN = Path(__file__).parent / "golden"


def holds(value, expected):
    """Whether `value` has all that was frozen. It may have more keys."""
    if isinstance(expected, dict):
        return all(key in value and holds(value[key], item) for key, item in expected.items())
    if isinstance(expected, list):
        return len(value) == len(expected) and all(map(holds, value, expected))
    return value == expected


@pytest.mark.parametrize("suffix", [".greffe", ".jsonl"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("folder", [GOLDEN, GOLDEN / "2"], ids=["1", "2"])
def test_a_frozen_file_opens_verifies_and_gives_the_same_json(folder, game, suffix):
    gm = Gm(shutil.copy(folder / f"{game}{suffix}", "."))
    for command, expected in json.loads((folder / f"{game}.json").read_bytes()).items():
        assert holds(gm(command), expected), command
    assert (
        gm.players_log("again.jsonl").path.read_bytes() == (folder / f"{game}.jsonl").read_bytes()
    )


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_in_a_frozen_campaign_whose_screen_still_reads(game):
    gm = Gm(shutil.copy(GOLDEN / f"{game}.greffe", "."))
    assert gm.play("dice 2d6\n introduce attente\n session end")("verify")["ok"]
    for language in ("en", "fr"):
        gm.language = language
        assert "secret corrigé" in gm.text("recap --all --gm --format html")
        assert "secret corrigé" in gm.text("log --gm")


def test_every_shape_of_version_1_keeps_its_fields():
    def fields(line):
        return set(re.findall(r"\w+: [\w/| ]*[\w/](?: = [^,}]*)?", line))

    now = {}
    for line in shapes():
        now.setdefault(line.partition("{")[0], []).append(fields(line))
    for line in (GOLDEN / "shapes.txt").read_text("utf-8").splitlines():
        old = {field.partition("/")[0] for field in fields(line)}
        assert any(
            old <= {field.partition("/")[0] for field in new} for new in now[line.partition("{")[0]]
        ), line


def test_no_stored_shape_changes_unnoticed():
    assert shapes() == (GOLDEN / "shapes-2.txt").read_text("utf-8").splitlines()


def types_stored_in(path):
    rows = sql(shutil.copy(path, "."), "SELECT state FROM entries")
    lines = [json.loads(state) for (state,) in rows]
    parts = ([line.get("command"), line.get("event"), *line.get("events", ())] for line in lines)
    return {part["type"] for some in parts for part in some if part}


def types_of(game):
    rules = game_named(game)
    listed = (*command_shapes(rules), *event_shapes(rules), *secret_shapes(rules.sheet))
    return {shape.tag for shape in multi_type_info(listed)}


@pytest.mark.parametrize("game", GAMES)
def test_the_frozen_campaigns_use_every_stored_type_of_version_1(game):
    frozen = re.findall(r"(?m)^\w+ (\S+) \{", (GOLDEN / "shapes.txt").read_text("utf-8"))
    assert types_stored_in(GOLDEN / f"{game}.greffe") == types_of(game).intersection(frozen)


def test_the_frozen_campaigns_together_use_every_stored_type():
    used = set().union(*map(types_stored_in, GOLDEN.rglob("*.greffe")))
    assert used == set().union(*map(types_of, GAMES))


@pytest.mark.parametrize("game", GAMES)
def test_a_frozen_screen_of_version_2_keeps_its_notebook_and_its_links(game):
    gm = Gm(shutil.copy(GOLDEN / "2" / f"{game}.greffe", "."))
    texts = [note["text"] for note in gm("notes --gm")["notes"]]
    assert {"La clé est sous la dalle", "Je garde la bague"} <= set(texts)
    assert "Un indice abandonné" not in texts
    with Application(gm.path) as application:
        keys = application.keys()
        assert keys.suit(application.table)
        assert keys.port == 1888
    assert Gm(GOLDEN / "2" / f"{game}.jsonl")("verify")["withheld"] >= 2
