"""The witness in a real browser, on a plain HTTP page whose every request is answered here."""

import hmac
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest
from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import expect

from greffe.domain.basics import proofs
from greffe.domain.games import withholdable
from greffe.replays.errors import GreffeError
from support.forgery import event, rewrite, withheld
from support.gm import Gm
from support.seats import log_lines, send

ROOT = Path(__file__).parents[3]
STATIC = {
    f"/{path.relative_to(ROOT / folder)}": path
    for folder in ("cli/web", "projections/wording")
    for path in (ROOT / folder / "static").rglob("*.*")
}
PAGE = """{% from "witness.html" import status, alarm %}<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="/static/styles/witness.css">
<body data-campaign="c" data-who="ada" data-session-start="{{ start }}"
data-withholdable="{{ kinds }}">{{ status() }}{{ alarm() }}
"""
WATCH = "async () => { window.witness = (await import('/static/witness/panel.js')).watch(); }"


def with_prose(line, prose):
    return line[:-2] + b',"prose":%s}\n' % json.dumps(prose).encode() if prose else line


class Phone:
    """Ada's. It is served `forged` lines if there are any, and no log while it is `cut_off`."""

    def __init__(self, context, gm):
        self.gm, self.forged, self.cut_off, self.start, self.asked = gm, None, False, 1, []
        self.context = context
        context.route("**/*", self._answer)

    def _answer(self, route):
        url = urlsplit(route.request.url)
        if url.path in STATIC:
            route.fulfill(path=STATIC[url.path])
        elif url.path == "/key/log":
            self.asked.append(after := int(url.query.removeprefix("after=")))
            route.fulfill(status=503 if self.cut_off else 200, body=b"".join(self.lines()[after:]))
        else:
            templates = Environment(loader=FileSystemLoader(ROOT / "cli/web/templates"))
            templates.globals["_"] = str
            policy = {"Content-Security-Policy": "default-src 'self'"}
            page = templates.from_string(PAGE).render(
                start=self.start, kinds=" ".join(withholdable(self.gm("status")["game"]))
            )
            route.fulfill(body=page, content_type="text/html", headers=policy)

    def lines(self):
        return self.forged or log_lines(self.gm)

    def open(self):
        self.page = self.context.new_page()
        self.page.goto("http://table.test/key/")
        self.page.evaluate(WATCH)
        return self.check(anew=True)

    def call(self, method, *arguments):
        return self.page.evaluate(f"given => witness.{method}(...given)", list(arguments))

    def check(self, anew=False):
        self.call("check", len(self.lines()), {"anew": anew})
        return self

    def roll(self, meanwhile=lambda: None):
        nonce = self.call("nonce")
        meanwhile()
        send(self.gm, "ada", "ada m", nonce)
        self.call("settled", nonce, True)
        return nonce

    def forge(self, change, rechain=True):
        entries = [None, *map(json.loads, self.lines())]
        change(entries)
        beside = [entry.pop("prose", None) for entry in entries[1:]]
        rewrite(path := Path("forged.jsonl"), entries[1:], rechain=rechain)
        self.forged = list(map(with_prose, path.read_bytes().splitlines(keepends=True), beside))
        return self

    @property
    def line(self):
        return " ".join(self.page.locator(".witness-line, .witness-count").all_text_contents())

    @property
    def notes(self):
        return self.page.locator(".witness-notes li").all_text_contents()

    @property
    def alarm(self):
        cause = self.page.locator("#witness-cause")
        return cause.text_content() if cause.is_visible() else ""


@pytest.fixture
def phone(browser, hyde):
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield Phone(context, hyde)
    assert errors == []


def test_the_hashes_are_pythons_with_no_crypto_subtle(phone):
    page, chance = phone.open().page, Random(1)
    messages = [chance.randbytes(size) for size in (*range(200), 70_000)]
    link, sides = chance.randbytes(32), [6, 10, 2**31 + 1] * 20
    subtle, digests, faces = page.evaluate(
        """async ([messages, link, sides]) => {
            const { sha256, hmac, toHex, facesOf } = await import("/static/proofs.js");
            const digests = messages.map((m) => [toHex(sha256(m)), toHex(hmac(m, m))]);
            return ["subtle" in crypto, digests, facesOf(link, ["e\\u0301", "🎲"], sides)];
        }""",
        [list(map(list, messages)), link.hex(), sides],
    )
    assert not subtle
    assert digests == [[sha256(m).hexdigest(), hmac.digest(m, m, "sha256").hex()] for m in messages]
    assert tuple(faces) == proofs.faces(link, ["é", "🎲"], sides)


def test_an_honest_evening_raises_nothing(phone, hyde):
    phone.open()
    evening = (
        "word été🎲; dice 9d2!; note a\u2028b; undo; theo p 1,2; amend theo p --adv; scene a;"
        "mei s; amend 9 scene b; note x; strike 12; session end; session start; dice d6 --secret"
    )
    for command in evening.split(";"):
        hyde(command.strip().split(" "))
        phone.check()
    phone.roll(lambda: send(hyde, "theo", "theo m", "ab" * 16))
    assert (phone.check(anew=True).alarm, phone.notes) == ("", [])
    assert phone.line == "✓ Dice checked Draws checked: 5"
    assert phone.page.evaluate("witness.fingerprint") == hyde("status")["fingerprint"]


def test_it_follows_a_session_onto_its_next_chain(phone, hyde):
    Path("many.txt").write_text("dice d6\n" * 1030)
    hyde.play("word x\n run many.txt")
    assert phone.open().line == "✓ Dice checked Draws checked: 1030"


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_it_follows_a_campaign_from_version_1_into_the_present_one(phone, game):
    phone.gm = Gm(shutil.copy(ROOT / "tests" / "golden" / f"{game}.greffe", "old.greffe"))
    entries = [entry for entry in map(json.loads, phone.lines()) if "command" in entry]
    phone.start = max(e["entry"] for e in entries if e["command"]["type"] == "session.start")
    phone.open().gm.play("dice d6\n note x\n undo")
    assert phone.check().line.startswith("✓")
    assert phone.asked[0] == phone.start - 1
    assert phone.call("paste", phone.gm("status")["fingerprint"]) == "holds"


def thrown(entries):
    return event(entries[4], "dice.thrown")


def hide_the_roll(entries):
    entries[4] = {"entry": 4, "session": 1, "kind": "dice", "withheld": entries[5]["prev"]}


@pytest.mark.parametrize(
    ("change", "rechain", "cause"),
    [
        (lambda e: e[3].update(at="2020-01-01T00:00:00Z"), False, "chain is broken at entry 4"),
        (lambda e: e[4].update(trail="0" * 64), False, "chain is broken at entry 4"),
        (lambda e: e[4].update(rules=1), True, "chain is broken at entry 4"),
        (lambda e: e[4].pop("events"), True, "chain is broken at entry 4"),
        (hide_the_roll, True, "chain is broken at entry 4"),
        (lambda e: thrown(e)["draw"].update(link="0" * 64), True, "dice of entry 4"),
        (lambda e: thrown(e).pop("draw"), True, "dice of entry 4"),
        (lambda e: e[3]["events"].append(event(e[2], "dice.anchored")), True, "dice of entry 3"),
        (lambda e: thrown(e).update(faces=[7]), True, "faces of entry 4"),
        (lambda e: thrown(e).update(sides=[2**40]), True, "faces of entry 4"),
        (lambda e: e[2].update(at="2020-01-01T00:00:00Z"), True, "no longer holds entry 2"),
    ],
)
def test_a_forged_log_raises_an_alarm_until_it_is_accepted(phone, hyde, change, rechain, cause):
    phone.open()
    hyde.play("note x\n dice d6\n note z")
    assert cause in phone.forge(change, rechain).check().alarm
    phone.page.get_by_role("button", name="Accept").click()
    expect(phone.page.get_by_role("alertdialog")).to_be_hidden()
    assert phone.check(anew=True).alarm == ""


def test_a_withheld_line_hides_no_rewrite_of_what_was_kept(phone, hyde):
    hyde.play("note x\n mark ada y")
    phone.open().gm("undo")
    phone.forge(lambda entries: entries[3].update(salt="0" * 32))
    assert "broken at entry 5" in phone.check().alarm


def test_a_log_cut_short_fills_the_screen_and_outlives_escape_and_a_reload(phone, hyde):
    kept = hyde.play("dice d6")("status")["fingerprint"]
    phone.open().forged = phone.lines()[:2]
    assert "no longer holds entry 3" in phone.check(anew=True).alarm
    phone.forged = None
    dialog = phone.open().page.get_by_role("alertdialog")
    for key in ("Enter", "Escape"):
        phone.page.keyboard.press(key)
    expect(dialog).to_be_visible()
    expect(dialog).not_to_contain_text(re.compile("[0-9a-f]{16}"))
    assert dialog.bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 700}
    dialog.get_by_role("button").click()
    expect(phone.page.locator(".witness-former")).to_contain_text(kept)


def test_a_reconnection_catches_a_rewrite_of_the_same_length(phone, hyde):
    hyde("note x")
    phone.open().forge(lambda entries: entries[3].update(salt="0" * 32))
    assert "no longer holds entry 3" in phone.check(anew=True).alarm


def test_a_draw_in_its_name_is_reported_unless_it_came_before_or_from_another_tab(phone, hyde):
    send(hyde, "ada", "ada m", "ab" * 16)
    first_tab = phone.open().page
    nonce = phone.call("nonce")
    phone.open()
    send(hyde, "ada", "ada m", nonce)
    assert phone.check().notes == []
    send(hyde, "ada", "ada m", "cd" * 16)
    phone.check().page = first_tab
    (note,) = phone.check().notes
    assert note.startswith("Entry 5 drew dice in your name")
    first_tab.get_by_role("button", name="Clear").click()
    assert (phone.notes, phone.line) == ([], "✓ Dice checked Draws checked: 3")


def test_a_refused_nonce_is_no_longer_its_own(phone, hyde):
    nonce = phone.open().call("nonce")
    phone.call("settled", nonce, False)
    assert phone.check(anew=True).notes == []
    send(hyde, "ada", "ada m", nonce)
    assert "Entry 3 drew dice in your name" in phone.check().notes[0]


@pytest.mark.parametrize("script", ["word x", "dice d6", "session end\n session start"])
def test_what_changes_the_dice_is_reported_only_between_a_nonce_and_its_draw(phone, hyde, script):
    phone.open().gm.play(script)
    phone.check().roll(lambda: hyde("note x"))
    assert phone.notes == []
    phone.roll(lambda: hyde.play(script))
    (note,) = phone.notes
    assert note.startswith(f"Entry {len(phone.lines()) - 1} came between")


def test_only_a_seats_first_word_after_an_anchor_is_ordinary(phone, hyde):
    phone.open().roll(lambda: send(hyde, "theo", "word x --by «Theo Sutcliffe»", "ab" * 16))
    assert phone.notes == []
    phone.roll(lambda: send(hyde, "theo", "word y --by «Theo Sutcliffe»", "cd" * 16))
    assert phone.notes[0].startswith("Entry 5 came between")


def test_a_request_said_to_be_recorded_is_reported_until_it_shows(phone, hyde):
    nonce = phone.open().call("nonce")
    assert phone.check(anew=True).notes == []
    phone.call("settled", nonce, True)
    assert "after entry 2, but that is not in the log" in phone.notes[0]
    send(hyde, "ada", "ada m", nonce)
    assert phone.check().notes == []


def test_a_log_out_of_reach_is_unchecked_and_no_alarm(phone, hyde):
    phone.open().cut_off = True
    hyde("dice d6")
    assert "not checked" in phone.check().line
    phone.cut_off = False
    assert phone.check().line == "✓ Dice checked Draws checked: 1"


def test_checks_made_together_share_one_request(phone, hyde):
    phone.open().gm.play("note x\n note y\n note z")
    phone.page.evaluate("Promise.all([3, 4, 5].map((head) => witness.check(head)))")
    assert phone.check().asked == [0, 1]


def test_a_pasted_fingerprint_stands_in_for_what_the_browser_forgot(phone, hyde):
    saved, undone = hyde("status")["fingerprint"], hyde.play("mark ada x")("status")["fingerprint"]
    hyde("undo")
    page = phone.open().page
    assert [phone.call("paste", text) for text in ("xyz", undone)] == ["malformed", "weak"]
    expect(page.locator(".witness-since")).to_contain_text("joined at entry 4")
    page.locator("summary").click()
    page.get_by_label("A fingerprint that you saved").fill(f" {saved.upper()} ")
    page.keyboard.press("Enter")
    expect(page.locator("output")).to_contain_text("nothing up to there has changed")
    expect(page.locator(".witness-since")).to_be_empty()
    assert phone.call("paste", "f" * 64) == "fails"
    assert "that you pasted" in phone.alarm


def renew(entries, at="2026-01-31T12:00:00Z"):
    renewal = {
        "entry": len(entries),
        "at": at,
        "command": {"type": "dice.renew", "anchor": "a" * 64},
        "events": [{"type": "dice.anchored", "anchor": "a" * 64}],
    }
    entries.append(entries[2] | renewal)


@pytest.mark.parametrize(
    ("at", "title"),
    [
        ("2026-01-31T12:00:00Z", "The GM went back to a backup"),
        ("2026-01-30T12:00:00Z", "Part of the game is gone"),
    ],
)
def test_a_restore_is_called_one_if_the_dice_were_renewed_since(phone, hyde, at, title):
    backup = phone.lines()
    phone.open().gm.play("dice d6\n dice d6")
    phone.check().forged = backup
    dialog = phone.forge(lambda entries: renew(entries, at)).check().page.get_by_role("alertdialog")
    expect(dialog.get_by_role("heading")).to_have_text(title)
    expect(dialog).not_to_contain_text(re.compile("[0-9a-f]{16}"))
    dialog.get_by_role("button").click()
    expect(dialog).to_be_hidden()
    assert (phone.check(anew=True).alarm, phone.notes) == ("", [])


def test_a_renewal_is_followed_and_never_withheld(phone):
    assert phone.open().forge(renew).check().alarm == ""
    phone.forge(renew).forge(lambda entries: entries.append(withheld(entries.pop())))
    assert "broken at entry 4" in phone.check().alarm


def test_a_renewal_has_the_phone_give_another_word(phone):
    page, given = phone.open().page, []
    page.route("**/actions?*", lambda route: route.fulfill(json={}))
    page.evaluate("""async () => {
        const { giveWords } = await import("/static/witness/words.js");
        window.witness = (await import("/static/witness/panel.js")).watch(giveWords("ada"));
    }""")
    for _renewal in range(2):
        with page.expect_request(lambda sent: sent.method == "POST" and sent not in given) as sent:
            phone.forge(renew).check()
        given.append(sent.value)
    first, second = (request.post_data_json["action"] for request in given)
    assert first["type"] == "word"
    assert first["word"] != second["word"]


def words(entries):
    return entries[3]["prose"][0]


def swallow_a_letter(entries):
    salt, text = words(entries).values()
    words(entries).update(salt=salt + text[0].encode().hex(), text=text[1:])


def withhold(entries):
    entries[3] = withheld(entries[3]) | {"withheld": entries[4]["prev"]}


ALTERED, MISSING = "words of entry 3 are not those", "words of entry 3 are missing"


@pytest.mark.parametrize("is_kept", [False, True])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda e: words(e).update(text="Voss did it"), ALTERED),
        (lambda e: words(e).update(salt="0" * 32), ALTERED),
        (lambda e: e[3]["prose"].append(e[4]["prose"][0]), ALTERED),
        (lambda e: e[3]["prose"].append(None), ALTERED),
        (swallow_a_letter, ALTERED),
        (lambda e: e[3].pop("prose"), MISSING),
        (withhold, MISSING),
    ],
)
def test_a_live_text_can_be_neither_altered_nor_dropped(phone, hyde, change, cause, is_kept):
    phone.open().gm("note Nobody did it")
    if is_kept:
        phone.check()
    hyde("note A bell")
    assert cause in phone.forge(change, rechain=False).check().alarm
    phone.page.get_by_role("button", name="Accept").click()
    expect(phone.page.get_by_role("alertdialog")).to_be_hidden()
    assert phone.check(anew=True).alarm == ""


def test_nothing_beside_a_line_overrides_a_field(phone, hyde):
    phone.open().gm("dice d6 --for Luck")
    *lines, last = phone.lines()
    phone.forged = [*lines, last[:-2] + b',"events":[]}\n']
    assert "broken at entry 3" in phone.check().alarm


@pytest.mark.parametrize(
    ("taking", "bringing"),
    [("undo 3", "undo 4"), ("retract 3", "undo"), ("reword 3 A bell", "strike 4")],
)
@pytest.mark.parametrize("is_honest", [True, False])
def test_words_that_come_back_must_be_served_again(phone, hyde, taking, bringing, is_honest):
    phone.open().gm.play(f"note ZEBRA\n {taking}")
    assert b"ZEBRA" not in b"".join(phone.lines())
    assert phone.check().alarm == ""
    hyde(bringing)
    if not is_honest:
        phone.forge(lambda entries: entries[3].pop("prose"), rechain=False)
    assert (MISSING in phone.check().alarm, bool(phone.alarm)) == (not is_honest,) * 2


def test_a_cause_that_lies_before_the_kept_place_raises_no_alarm(phone, hyde):
    phone.open().gm.play("note x\n undo 3\n undo 4\n dice d6")
    phone.check().gm.play("reword 3 ZEBRA\n undo 5")
    assert b"ZEBRA" not in b"".join(phone.lines())
    assert phone.check().line == "✓ Dice checked Draws checked: 1"


def test_a_reference_to_an_earlier_line_costs_no_longer_reading(phone, hyde):
    phone.open().gm.play("call ada m 9 --for Calm\n dice d6")
    phone.check().gm.play("answer ada\n note x\n undo")
    assert (phone.check().line, phone.asked) == ("✓ Dice checked Draws checked: 2", [0, 1, 3])


PLAY = (
    *("note {text}", "scene {text}", "cut {text} --with mei", "roll ada m 9 --for {text}"),
    *("call theo m 9 --for {text}", "answer theo", "joker ada", "up mei 1 --why {text}"),
    *(
        "add N{text} --npc --mental 1 --physique 1 --social 1 --about {text}",
        "edit ada --about {text}",
        "dispute {n} {text}",
    ),
    *("undo", "undo --why {text}", "undo {n}", "undo {n}", "retract {n}", "strike {n}"),
    *("reword {n} {text}", "reword {n} {text}", "amend {n} note {text}", "amend {n} scene {text}"),
    *("amend {n} roll ada m 7 --for {text}", "amend {n} call theo m 7 --for {text}"),
)
UNNOTICED = """async (lines) => {
    const { ORIGIN, follow } = await import("/static/witness/chain.js");
    const { unexplained } = await import("/static/witness/prose.js");
    let position = ORIGIN;
    const steps = lines.map((line) => {
        const step = follow(position, line, document.body.dataset.withholdable.split(" "));
        position = step.position;
        return step;
    });
    const without = (lost) => steps.map((step) => (step === lost ? { ...step, hashes: [] } : step));
    return steps.filter((step) => step.hashes.length && !unexplained(without(step)).length)
        .map((step) => step.entry.entry);
}"""


@pytest.mark.parametrize("seed", range(4))
def test_it_asks_for_exactly_the_words_that_players_get(phone, hyde, seed):
    chance, played = Random(seed), []
    phone.open()
    while len(played) < 50:
        entry = max(3, len(played) + 2 - chance.randrange(6))
        command = chance.choice(PLAY).format(text=chance.choice("ABC") * 3, n=entry)
        try:
            hyde(command)
        except GreffeError:
            continue
        played.append(command)
        if chance.random() < 0.3:
            assert phone.check().alarm == "", played
    assert phone.call("paste", hyde("status")["fingerprint"]) == "holds", played
    lines = [line.decode().rstrip() for line in phone.lines()]
    assert phone.page.evaluate(UNNOTICED, lines) == [], played


def test_it_accepts_sealed_adversaries_and_their_opened_values(phone, hyde):
    phone.open()
    for command in (
        "add Voss --npc --secret --mental 3 --physique 2 --social 2 --about Killer",
        "introduce voss --as Stranger --about Tall",
        "roll ada p --vs stranger",
        "edit stranger --mental 4",
        "roll stranger m 9",
        "add Rat --npc --mental 1 --physique 1 --social 1 --about Small",
        "undo",
    ):
        hyde(command)
        assert phone.check().line.startswith("✓"), command
    assert all(mark in b"".join(phone.lines()) for mark in (b'"seals"', b'"sheet.opened"'))
