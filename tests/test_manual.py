"""The manual's examples, run as they are written."""

import hmac
import re
import shlex
import struct
import tomllib
from os.path import relpath
from pathlib import Path
from typing import get_origin

import pytest

import reference
from greffe.cli.terminal.main import main
from greffe.domain.games import GAMES, command_shapes, game_named
from greffe.domain.log.withheld import may_be_withheld
from greffe.projections.wording.refusals import phrase
from support.forgery import entries_of, event, rewrite, withheld
from support.pictures import saved

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted(Path(relpath(p, DOCS)).as_posix() for p in [*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def read(page):
    return (DOCS / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_each_command_runs_and_prints_what_the_page_shows(page, capsys, monkeypatch):
    monkeypatch.setenv("GREFFE_LANG", "fr" if page.endswith(".fr.md") else "en")
    for step in "".join(blocks(page, "console")).split("$ greffe ")[1:]:
        command, _newline, shown = step.partition("\n")
        assert main(shlex.split(command)) == 0, command
        printed = capsys.readouterr().out.replace("\u00a0", " ")
        pattern = ".*".join(map(re.escape, re.split(" *…\n?", shown)))
        assert not shown or re.fullmatch(pattern, printed, re.DOTALL), printed


def test_the_example_scenario_brings_what_the_page_says(hyde, tmp_path):
    (tmp_path / "lighthouse.md").write_text(*blocks("scenarios.md", "markdown"))
    saved(tmp_path / "images" / "lighthouse.jpg")
    answer = hyde("import lighthouse.md")
    assert [answer[key] for key in ("scenes", "clues", "pictures", "adversaries")] == [1, 2, 1, 2]


def test_the_checker_of_the_format_page_knows_pictures(hyde, tmp_path):
    exec(blocks("format.md", "python")[0], checker := {})
    saved(tmp_path / "a.jpg")
    hyde.play("note --picture a.jpg\n edit ada --portrait a.jpg\n note b --picture a.jpg\n undo")
    log = hyde.players_log()
    assert checker["check"](log.path) == log("verify")["fingerprint"]


def test_the_api_example_runs():
    (example,) = blocks("api.md", "python")
    exec(example, names := {})
    assert names["campaign"].status()["entries"] == 3


@pytest.mark.parametrize("game", GAMES)
def test_the_checker_of_the_format_page_agrees_with_greffe(demo, game):
    exec(blocks("format.md", "python")[0], checker := {})
    log = demo(game).play("dice 9d2!+d66+2dF").players_log()
    for path in (log.path, ROOT / "tests" / "golden" / f"{game}.jsonl"):
        assert checker["check"](path) == type(log)(path)("verify")["fingerprint"]
    entries = entries_of(log.path)
    drawn = next(e for e in entries if any("draw" in each for each in e["events"]))
    event(drawn, "dice.thrown")["faces"][0] += 1
    rewrite(log.path, entries, rechain=True)
    with pytest.raises(AssertionError):
        checker["check"](log.path)


def test_the_worked_example_is_true(hyde):
    shown = dict(re.findall(r"^\| ([A-Z][\w ]+) \| `(.*)` \|$", read("format.md"), re.MULTILINE))
    entry = hyde.play("session end\n session start --seed greffe\n word été")("dice 2d6+d10")[
        "entry"
    ]
    proof = hyde(f"audit {entry}")["proof"]
    message = b"greffe-dice-1" + struct.pack(">II", 0, 5) + "été".encode()
    digest = hmac.digest(bytes.fromhex(proof["link"]), message, "sha256")
    values = struct.unpack(">3I", digest[:12])
    assert [v % sides + 1 for v, sides in zip(values, (6, 6, 10), strict=True)] == proof["faces"]
    assert shown == {
        "Anchor": proof["anchor"],
        "Link 1": proof["link"],
        "Message": message.hex(),
        "HMAC": digest.hex(),
        "Values": phrase(values),
        "Faces": phrase(proof["faces"]),
    }


def test_the_command_reference_is_the_help():
    assert read("commands.md") == reference.reference()


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_is_listed_with_its_default(game):
    for rule in game_named(game).house_rules:
        assert f"| `{rule.name}` | {phrase(rule.default)} |" in read(f"{game}.md")


def links(page):
    return re.findall(r"\]\(([^)]+)\)", re.sub(r"(?s)```.*?```|`[^`\n]*`", "", read(page)))


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?s)```.*?```", "", path.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_to_its_heading(page):
    for link in links(page):
        name, _hash, anchor = link.partition("#")
        target = (DOCS / page).parent / name if name else DOCS / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_index_lists_every_page():
    assert {page for page in PAGES if not page.startswith("../")} == {
        "README.md",
        *links("README.md"),
    }


def test_every_sub_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    layers = (ROOT / layer for layer in ("cli", "domain", "projections", "replays"))
    found = {path.parent.relative_to(ROOT) for layer in layers for path in layer.rglob("*.py")}
    assert set(listed) - {"greffe.guide"} == {
        "greffe",
        *(".".join(("greffe", *path.parts)) for path in found),
    }


def test_the_checker_of_the_format_page_knows_withheld_lines(hyde):
    exec(blocks("format.md", "python")[0], checker := {})
    hyde.play(
        "note a\n up ada --why b\n ada m\n amend 4 up ada --why c\n undo 6\n undo 4\n strike 4"
    )
    log = hyde.play("note d\n strike 10\n session end").players_log()
    assert checker["check"](log.path) == log("verify")["fingerprint"]
    honest = entries_of(log.path)
    for number, claims in ((3, {}), (5, {}), (5, {"kind": "note"})):
        entries = [withheld(e) | claims if e["entry"] == number else e for e in honest]
        rewrite(log.path, entries, rechain=False)
        with pytest.raises(AssertionError):
            checker["check"](log.path)


@pytest.mark.parametrize("game", GAMES)
def test_the_checker_of_the_format_page_knows_which_kinds_may_be_withheld(game):
    exec(blocks("format.md", "python")[0], checker := {})
    for shape in command_shapes(game_named(game)):
        kind = get_origin(shape) or shape
        assert checker["may_be_withheld"](kind.__struct_config__.tag) == may_be_withheld(kind)


def test_the_checker_of_the_format_page_knows_texts_and_sealed_values(dystopie):
    exec(blocks("format.md", "python")[0], checker := {})
    dystopie.play("""
        note kept
        note gone
        undo
        kade agi --for first
        amend kade agi tir
        reword 11 second
        reword 11 third
        milicien force melee --for unsaid
        reword 14 unsaid-too
        undo 14
        milicien force melee
    """)
    log = dystopie.players_log()
    honest = log.path.read_bytes()
    assert checker["check"](log.path) == log("verify")["fingerprint"]
    dropped = re.sub(rb',"prose":\[[^]]*"(kept|third)"}]', b"", honest, count=1)
    for forged in (honest.replace(b'"kept"', b'"lies"'), dropped):
        log.path.write_bytes(forged)
        with pytest.raises(AssertionError):
            checker["check"](log.path)
    log.path.write_bytes(honest)
    entries = entries_of(log.path)
    event(entries[-1], "sheet.opened")["value"]["json"] = "5"
    rewrite(log.path, entries, rechain=False)
    with pytest.raises(AssertionError):
        checker["check"](log.path)
