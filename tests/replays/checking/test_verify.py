import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greffe import GreffeError
from greffe.domain.log.entry import RULES_VERSION
from support.forgery import entries_of, event, retell, rewrite, tamper
from support.gm import Gm
from support.processes import assert_refused, greffe
from support.readers import everything

EVENING = """
    word brouillard --by Mei
    ada m 9
    theo p 9 2,3
    up ada 6 --why fureur
    hide ada chat
    reveal ada
    note fin
    session end
"""
WORD, DRAWN, DECLARED, UP, HIDE, REVEAL, NOTE, END = range(3, 11)
DATED = f'"entry":{NOTE},"session":1,"at":"'


@pytest.fixture
def log(hyde):
    return hyde.play(EVENING).players_log()


def first_problem(log, options=""):
    report = log(f"verify {options}")
    assert not report["ok"]
    return report["problems"][0]["entry"], report["problems"][0]["code"]


def forge(log, number, change, *, rechain=True):
    entries = entries_of(log.path)
    change(entries[number - 1])
    rewrite(log.path, entries, rechain=rechain)


def other_face(entry):
    faces = event(entry, "dice.thrown")["faces"]
    faces[0] = faces[0] % 6 + 1


def other_secret(entry):
    entry["command"]["secret"] = event(entry, "hyde.act_revealed")["text"] = "chien"


def other_word(entry):
    entry["command"]["word"] = entry["events"][0]["word"] = "soleil"


def other_note(entry):
    retell(entry, "autre fin")


def test_an_honest_log_verifies_and_says_what_it_cannot_catch(hyde, log):
    assert log("verify") == hyde("verify")
    assert log("verify")["ok"]
    assert "Without --fingerprint" in log.text("verify")
    kept = hyde("sessions")["sessions"][0]["fingerprint"]
    later = hyde.play("note ensuite").players_log()
    assert later(f"verify --fingerprint {kept[:16].upper()}")["fingerprint_entry"] == END


@pytest.mark.parametrize(
    ("number", "change", "problem"),
    [
        (DRAWN, other_face, (DRAWN, "bad_faces")),
        (DECLARED, other_face, (DECLARED, "bad_faces")),
        (
            DRAWN,
            lambda e: event(e, "dice.thrown")["draw"].update(link="0" * 64),
            (DRAWN, "bad_link"),
        ),
        (DRAWN, lambda e: event(e, "dice.thrown")["draw"].update(index=2), (DRAWN, "bad_link")),
        (DRAWN, lambda e: event(e, "dice.thrown").pop("draw"), (DRAWN, "bad_link")),
        (DECLARED, lambda e: e["events"][1].update(outcome="success"), (DECLARED, "bad_events")),
        (DECLARED, lambda e: e["command"].update(bonus=3), (DECLARED, "bad_events")),
        (UP, lambda e: e["events"].pop(), (UP, "bad_events")),
        (UP, lambda e: e.update(session=2), (UP, "bad_events")),
        (UP, lambda e: e.update(amends=2), (UP, "refused")),
        (UP, lambda e: e["command"].update(who="nobody"), (UP, "refused")),
        (REVEAL, other_secret, (REVEAL, "bad_seal")),
        (WORD, other_word, (DRAWN, "bad_faces")),
        (NOTE, lambda e: e.update(entry=1), (NOTE, "misnumbered")),
        (NOTE, lambda e: e["events"][0].update(type="os.system"), (NOTE, "unreadable")),
        (NOTE, lambda e: e.update(at="yesterday"), (NOTE, "unreadable")),
        (
            1,
            lambda e: e["command"]["cast"].update(c6=e["command"]["cast"].pop("mei")),
            (1, "refused"),
        ),
        (NOTE, lambda e: e["prose"][0].update(text="autre fin"), (NOTE, "bad_text")),
        (NOTE, lambda e: e.update(rules=RULES_VERSION + 1), (NOTE, "newer")),
    ],
)
def test_a_forgery_is_caught_even_with_the_chain_rebuilt(log, number, change, problem):
    forge(log, number, change)
    assert first_problem(log) == problem
    assert not log(f"audit {number}")["ok"]
    assert f"line {problem[0]}" in log.refused("recap").message


def test_a_broken_chain_names_the_entry_that_changed(log):
    forge(log, NOTE, other_note, rechain=False)
    assert first_problem(log) == (NOTE, "altered")
    forge(log, UP, lambda entry: entry.update(prev="0" * 64), rechain=False)
    assert first_problem(log) == (UP, "broken_chain")


@pytest.mark.parametrize("edit", [lambda e: e.pop(4), lambda e: e.insert(4, e[3])])
def test_a_missing_or_doubled_line_is_caught(log, edit):
    entries = entries_of(log.path)
    edit(entries)
    rewrite(log.path, entries, rechain=False)
    assert first_problem(log) == (5, "misnumbered")


@pytest.mark.parametrize("truncate", [True, False])
def test_only_a_fingerprint_catches_a_log_cut_short_or_consistently_rewritten(log, truncate):
    kept = log("status")["fingerprint"]
    if truncate:
        rewrite(log.path, entries_of(log.path)[:-2], rechain=False)
    else:
        forge(log, NOTE, other_note)
    assert log("verify")["ok"]
    assert first_problem(log, f"--fingerprint {kept}")[1] == "fingerprint"


@pytest.mark.parametrize(
    "mangle",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data + b"\r\n \n\n",
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"\n  \t\r\n\n"),
        lambda data: b" \n" + data,
    ],
)
def test_what_mail_and_windows_do_to_a_log_changes_nothing(log, mangle):
    before = log("verify"), log.text("recap")
    log.path.write_bytes(mangle(log.path.read_bytes()))
    assert (log("verify"), log.text("recap")) == before


@pytest.mark.parametrize(
    ("mangle", "fragment"),
    [
        (lambda data: data[:-40], f"line {END}"),
        (lambda data: data[:40], "line 1"),
        (lambda data: data.replace(b"brouillard", b"\xff\xfe"), f"line {WORD}"),
        (lambda data: data + b"[" * 100_000, f"line {END + 1}"),
        (lambda data: data + b"x" * 1_000_001, f"line {END + 1}"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "Upgrade"),
        (lambda data: data.decode().encode("utf-16"), "line 1"),
    ],
)
def test_a_log_cut_short_garbled_or_newer_gets_a_message_with_its_line(log, mangle, fragment):
    log.path.write_bytes(mangle(log.path.read_bytes()))
    for command in ("verify", "status"):
        assert_refused(greffe(f"-f table.jsonl {command}"), fragment)


def test_a_message_counts_the_blank_lines(log):
    forge(log, DRAWN, other_face)
    log.path.write_bytes(log.path.read_bytes().replace(b"\n", b"\n   \n"))
    assert first_problem(log) == (DRAWN, "bad_faces")
    assert f"Entry {DRAWN} (line 7)" in log.refused("status").message
    assert_refused(greffe("-f table.jsonl verify"), f"entry {DRAWN} (line 7 ")


def each_line(**style):
    style = {"ensure_ascii": False, "separators": (",", ":")} | style
    return lambda entries: "\n".join(json.dumps(entry, **style) for entry in entries)


@pytest.mark.parametrize(
    "saved",
    [
        each_line(sort_keys=True),
        each_line(separators=(", ", ": ")),
        each_line(ensure_ascii=True),
        each_line(indent=2),
        lambda entries: each_line()(dict(reversed(entry.items())) for entry in entries),
        lambda entries: f"{each_line()(entries[:4])}\n{each_line(sort_keys=True)(entries[4:])}",
        lambda entries: f"{each_line()(entries[:4])}\n{each_line(indent=2)(entries[4:])}",
        lambda entries: each_line()(entries).replace("\n", "\r"),
        lambda entries: unicodedata.normalize("NFD", each_line()(entries)),
        lambda entries: json.dumps(entries),
        lambda entries: json.dumps(entries, indent=2),
    ],
)
def test_a_log_that_an_editor_saved_again_fails_and_blames_nobody(log, saved):
    log.path.write_text(saved(entries_of(log.path)), "utf-8")
    report = log("verify")
    assert not report["ok"]
    for message in (report["problems"][0]["message"], log.refused("recap").message):
        assert "this file was saved again by another program" in message
    assert "saved again" in everything(log, f"audit {END}")


def test_every_way_of_looking_back_works_on_a_players_log_and_no_other(hyde, log):
    for command in (
        "status",
        "sessions",
        "sheet --at 5",
        "log",
        "search chat",
        "replay",
        "why ada",
    ):
        assert log(command) == hyde(command)
    for command in ("recap", f"audit {DRAWN}", "odds ada m", "fairness", "acts", "rules"):
        assert log(command) == hyde(command)
    assert log.players_log("again.jsonl").path.read_bytes() == log.path.read_bytes()
    for command in ("note x", "undo", "status --gm", "recap --for mei", "log --gm", "backup b"):
        assert log.refused(command).code == "players_log"


@pytest.mark.parametrize(
    ("stream", "old", "new", "problem"),
    [
        ("table", '"fin"', '"FIN"', (NOTE, "bad_text")),
        ("table", f"{DATED}2026", f"{DATED}2025", (NOTE, "altered")),
        ("screen", '"chat"', '"chien"', (HIDE, "screen_seal")),
        ("screen", '"seed":"', '"seed":"0', (2, "screen_seed")),
        ("screen", "murmure", "cri", (END, "screen")),
    ],
)
def test_the_gms_file_is_checked_with_its_screen(hyde, log, stream, old, new, problem):
    hyde.play("note murmure --to mei\n note suite --secret")
    change = f"CAST(replace(state, '{old}', '{new}') AS BLOB)"
    tamper(hyde.path, f"UPDATE entries SET state = {change} WHERE originator_id = '{stream}'")
    assert first_problem(hyde) == problem


def test_an_audit_follows_the_chain_to_the_last_entry(hyde, log):
    tamper(hyde.path, f"UPDATE entries SET state = replace(state, '{DATED}2026', '{DATED}2025')")
    assert hyde(f"audit {DRAWN}")["problems"][0]["entry"] == NOTE


def test_an_audit_names_a_damaged_text_of_its_session(hyde, log):
    tamper(hyde.path, "UPDATE entries SET state = replace(state, '\"fin\"', '\"FIN\"')")
    refusal = hyde.refused(f"audit {DRAWN}")
    assert (refusal.code, refusal.message.startswith(f"Entry {NOTE} ")) == ("damaged", True)


def test_a_misfiled_entry_is_caught(hyde, log):
    tamper(hyde.path, "UPDATE entries SET topic = 'entry' WHERE topic LIKE 'about:%'")
    assert first_problem(hyde) == (REVEAL, "misfiled")


VALUES = st.sampled_from(
    [None, True, 0, -1, 2, 7, 2**70, 1.5, "", "ada", "c5", "0" * 64, [], [0], {}]
)


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_no_change_to_a_log_makes_the_reader_crash(demo, game):
    log = demo(game).players_log()
    honest, kept = log.path.read_bytes(), log("verify")["fingerprint"]

    @settings(max_examples=150)
    @given(st.randoms(), VALUES, st.binary(min_size=1, max_size=3), st.booleans())
    def check(random, value, noise, structurally):
        if structurally:
            entries = [json.loads(line) for line in honest.splitlines()]
            holder, key = random.choice(list(places(random.choice(entries))))
            holder[key] = value
            rewrite(log.path, entries, rechain=True)
        else:
            at = random.randrange(len(honest) - 5)
            log.path.write_bytes(honest[:at] + noise + honest[at + len(noise) :])
        try:
            report = Gm(log.path)("verify")
        except GreffeError as error:
            assert error.code == "newer_format"
            return
        if report["ok"]:
            assert (report["fingerprint"] == kept) == (log.path.read_bytes() == honest)
            log.text("recap --all --format html")
        else:
            assert report["problems"][0]["entry"] >= 1

    check()


def test_a_screen_line_from_a_newer_greffe_asks_for_an_upgrade(hyde):
    hyde("note x --secret")
    now, newer = (f'"rules":{version}' for version in (RULES_VERSION, RULES_VERSION + 1))
    change = f"replace(replace(state, 'screen.noted', 'screen.new'), '{now}', '{newer}')"
    tamper(hyde.path, f"UPDATE entries SET state = {change} WHERE topic LIKE 'notes:%'")
    assert hyde.refused("undo").code == "newer_format"
    assert first_problem(hyde)[1] == "newer"
