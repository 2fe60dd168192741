"""The campaigns in golden/ stand for users' files: never write them again.

Those in golden/2/ follow version 2 of the rules, and its Dystopie campaign was begun in 1.0.
Those in golden/3/ follow version 3, and its Dystopie campaign carries that same one on.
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
from support.forgery import entries_of, sql, withheld
from support.gm import Gm
from support.shapes import shapes

GOLDEN = Path(__file__).parent / "golden"
FOLDERS = {"1.0": GOLDEN, "1.1": GOLDEN / "2", "2.0": GOLDEN / "3"}


def holds(value, expected):
    """Whether `value` has all that was frozen. It may have more keys."""
    if isinstance(expected, dict):
        return all(key in value and holds(value[key], item) for key, item in expected.items())
    if isinstance(expected, list):
        return len(value) == len(expected) and all(map(holds, value, expected))
    return value == expected


def fingerprints(gm):
    return [entry["fingerprint"] for entry in gm("log")["entries"]]


@pytest.mark.parametrize("suffix", [".greffe", ".jsonl"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("folder", FOLDERS.values(), ids=FOLDERS)
def test_a_frozen_file_opens_verifies_and_gives_the_same_json(folder, game, suffix):
    gm = Gm(shutil.copy(folder / f"{game}{suffix}", "."))
    for command, expected in json.loads((folder / f"{game}.json").read_bytes()).items():
        assert holds(gm(command), expected), command


@pytest.mark.parametrize("suffix", [".greffe", ".jsonl"])
@pytest.mark.parametrize(
    ("release", "game", "retracted"),
    [
        ("1.0", "hyde", [99]),
        ("1.0", "dystopie", [77]),
        ("1.1", "hyde", []),
        ("1.1", "dystopie", [77]),
    ],
)
def test_a_new_export_is_the_frozen_log_less_what_was_taken_back(release, game, retracted, suffix):
    frozen = Gm(FOLDERS[release] / f"{game}.jsonl")
    log = Gm(shutil.copy(FOLDERS[release] / f"{game}{suffix}", ".")).players_log()
    assert log(f"verify --fingerprint {frozen('status')['fingerprint']}")["problems"] == []
    assert fingerprints(log) == fingerprints(frozen)
    lines = zip(*(gm.path.read_bytes().split(b"\n") for gm in (frozen, log)), strict=True)
    changed = [(json.loads(old), json.loads(new)) for old, new in lines if old != new]
    assert [new["entry"] for _old, new in changed] == retracted
    assert all(new == withheld(old) for old, new in changed)


REST = "--physique 1 --social 1"
# Each has an old note to reword, an old adversary to edit, and a newcomer. Then come the entries
# that hashed a label since taken back, or a text since reworded.
SEQUELS = [
    ("1.0", "hyde", 11, "thrale --mental 77", "--rank boss --talent MASQUE", "11, 103"),
    ("1.0", "dystopie", 17, "milicien --health 77", "--skill MASQUE=5", "17, 62, 81"),
    ("1.1", "hyde", 34, f"portier --mental 77 {REST}", "--rank boss --talent MASQUE", "3, 5, 34"),
    ("1.1", "dystopie", 167, "milicien --health 77", "--skill MASQUE=5", "62, 81, 135, 137, 167"),
]


@pytest.mark.parametrize(("release", "game", "note", "edit", "newcomer", "older"), SEQUELS)
def test_a_frozen_campaign_goes_on_in_version_3_under_its_old_fingerprint(
    release, game, note, edit, newcomer, older
):
    gm = Gm(shutil.copy(FOLDERS[release] / f"{game}.greffe", "."))
    frozen = json.loads((FOLDERS[release] / f"{game}.json").read_bytes())["verify"]
    if not gm("status")["in_session"]:
        gm("session start")
    gm.play(f"""
        note GARDÉE
        note REGRET
        undo
        reword {note} MIEUX
        edit {edit}
        add Zéphyr --npc {newcomer}
    """)
    log = gm.players_log()
    for reader in (gm, log):
        report = reader(f"verify --fingerprint {frozen['fingerprint']}")
        assert (report["problems"], report["fingerprint_entry"]) == ([], frozen["entries"])
        assert {"GARDÉE", "MIEUX"} <= set(reader.text("log").split())
        assert reader.sheet("zéphyr")["sealed"]
    assert {line["rules"] for line in entries_of(log.path)[frozen["entries"] :]} == {3}
    assert not re.search("REGRET|MASQUE", log.path.read_text("utf-8"))
    assert "MASQUE" in gm.text("sheet zéphyr --gm")

    who, option, *_rest = edit.split()
    field = option.removeprefix("--")
    assert [gm.sheet(f"{who} --gm")[field], log.sheet(who)[field]] == [77, None]

    (warning,) = gm("export -o again.jsonl")["warnings"]
    assert warning["code"] == "older_words"
    assert warning["message"].endswith(f": {older}.")


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_in_a_frozen_campaign_whose_screen_still_reads(game):
    gm = Gm(shutil.copy(GOLDEN / f"{game}.greffe", "."))
    assert gm.play("dice 2d6\n introduce attente\n session end")("verify")["ok"]
    for language in ("en", "fr"):
        gm.language = language
        assert "secret corrigé" in gm.text("recap --all --gm --format html")
        assert "secret corrigé" in gm.text("log --gm")


def test_an_older_file_is_closed_to_an_older_greffe_only_once_something_is_recorded():
    gm = Gm(shutil.copy(FOLDERS["1.1"] / "hyde.greffe", "."))
    Path("note.txt").write_text("note Plus tard")
    assert sql(gm.play("log\n run note.txt --dry-run").path, "PRAGMA user_version") == [(1,)]
    assert sql(gm.play("run note.txt").path, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize("frozen", ["shapes.txt", "shapes-2.txt"])
def test_every_shape_of_versions_1_and_2_keeps_its_fields(frozen):
    def fields(line):
        return set(re.findall(r"\w+: [\w/| ]*[\w/](?: = [^,}]*)?", line))

    now = {}
    for line in shapes():
        now.setdefault(line.partition("{")[0], []).append(fields(line))
    for line in (GOLDEN / frozen).read_text("utf-8").splitlines():
        old = {field.partition("/")[0] for field in fields(line)}
        assert any(
            old <= {field.partition("/")[0] for field in new} for new in now[line.partition("{")[0]]
        ), line


def test_no_stored_shape_changes_unnoticed():
    assert shapes() == (GOLDEN / "shapes-3.txt").read_text("utf-8").splitlines()


def shapes_stored_in(path):
    """Each command, event and secret."""
    rows = sql(shutil.copy(path, "."), "SELECT state FROM entries")
    lines = [json.loads(state) for (state,) in rows]
    parts = ([line.get("command"), line.get("event"), *line.get("events", ())] for line in lines)
    return [part for some in parts for part in some if part]


def types_stored_in(path):
    return {part["type"] for part in shapes_stored_in(path)}


def types_of(game):
    rules = game_named(game)
    listed = (*command_shapes(rules), *event_shapes(rules), *secret_shapes(rules.sheet))
    return {shape.tag for shape in multi_type_info(listed)}


def types_listed_in(name):
    return set(re.findall(r"(?m)^\w+ (\S+) \{", (GOLDEN / name).read_text("utf-8")))


@pytest.mark.parametrize("game", GAMES)
def test_the_frozen_campaigns_use_every_stored_type_of_version_1(game):
    assert types_stored_in(GOLDEN / f"{game}.greffe") == types_of(game) & types_listed_in(
        "shapes.txt"
    )


def test_the_frozen_campaigns_together_use_every_stored_type_of_version_2():
    files = (FOLDERS[release] / f"{game}.greffe" for release in ("1.0", "1.1") for game in GAMES)
    assert set().union(*map(types_stored_in, files)) == types_listed_in("shapes-2.txt")


def fields_listed_in(name):
    """Each type with each of its own fields, `type` included."""
    found = set()
    for line in (GOLDEN / name).read_text("utf-8").splitlines():
        if listed := re.fullmatch(r"\w+ ([\w.]+) \{(.*)\}", line):
            kind, fields = listed.groups()
            while "{" in fields:
                fields = re.sub(r"\{[^{}]*\}", "", fields)
            found |= {(kind, field) for field in ("type", *re.findall(r"(\w+): ", fields))}
    return found


def test_the_frozen_campaigns_use_every_type_and_field_that_is_new_in_version_3():
    files = [FOLDERS["2.0"] / f"{game}.greffe" for game in GAMES]
    used = {
        (part["type"], key) for path in files for part in shapes_stored_in(path) for key in part
    }
    assert fields_listed_in("shapes-3.txt") - fields_listed_in("shapes-2.txt") - used == set()

    rows = (sql(shutil.copy(path, "."), "SELECT state FROM entries") for path in files)
    stored = b"".join(state for some in rows for (state,) in some).decode()
    old, new = (
        set(re.findall(r"\w+(?=: |/)|(?<=/)\w+", (GOLDEN / name).read_text("utf-8")))
        for name in ("shapes-2.txt", "shapes-3.txt")
    )
    # A player's character is on the party's side unsaid.
    assert {word for word in new - old if f'"{word}"' not in stored} == {"party"}


@pytest.mark.parametrize("game", GAMES)
def test_a_frozen_campaign_of_version_3_keeps_its_secrets_and_exports_the_same_log(game):
    folder = FOLDERS["2.0"]
    gm = Gm(shutil.copy(folder / f"{game}.greffe", "."))
    for command, expected in json.loads((folder / f"{game}.gm.json").read_bytes()).items():
        assert holds(gm(command), expected), command
    assert gm.players_log().path.read_bytes() == (folder / f"{game}.jsonl").read_bytes()
    assert "data:image/jpeg" in gm.text("recap --all --format html")
    assert gm.play("session start\n dice 2d6\n session end")("verify")["ok"]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_the_campaign_carried_through_every_release_verifies_under_its_old_fingerprints(release):
    frozen = json.loads((FOLDERS[release] / "dystopie.json").read_bytes())["verify"]
    log = Gm(FOLDERS["2.0"] / "dystopie.jsonl")
    report = log(f"verify --fingerprint {frozen['fingerprint']}")
    assert (report["problems"], report["fingerprint_entry"]) == ([], frozen["entries"])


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
