"""Work grows in step with a campaign. It is counted in calls and bytes, and never timed."""

import shutil
import sys
from functools import partial
from itertools import pairwise

import pytest

from greffe.domain.dice import chances
from greffe.projections.wording.sheets import card_of, stale_cards
from greffe.replays.actions.notebook import NoteSecretly
from greffe.replays.application.roles import GM, Seat
from greffe.replays.application.service import Application
from greffe.replays.storage.opening import open_file
from support.gm import Gm

PAGE = "recap --format html"


def amendments(size):
    return ["ada m 9", *(f"amend ada m 9 {'--adv' * (n % 2)}" for n in range(size))]


def verdicts(size):
    return ["ada m 9", "dispute 3 non", *["verdict 3 overturned oui"] * size]


def crowd(size):
    sheets = [f"add P{n:03} --mental 2 --physique 2 --social 3" for n in range(size)]
    rolls = [f"roll P{n:03} m 9" for n in range(size)]
    return [*sheets, "session end", "session start", *rolls * 2]


def work(gm, command):
    """How many Python calls a command makes, and how much it prints."""
    gm.text(command)  # Imports and templates are paid for once.
    calls, text = counted(lambda: gm.text(command))
    return calls, len(text)


def counted(task):
    """How many Python calls a task makes, and what it gives."""
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    profiler = sys.getprofile()
    sys.setprofile(count)
    try:
        result = task()
    finally:
        sys.setprofile(profiler)
    return calls, result


@pytest.mark.parametrize(
    ("script", "command"), [(amendments, PAGE), (verdicts, "verify"), (crowd, PAGE)]
)
def test_each_further_stretch_of_a_campaign_costs_about_as_much_as_the_last(
    tmp_path, script, command
):
    costs = []
    for size in (10, 30, 50):
        gm = Gm.new(tmp_path / f"{size}.greffe", "hyde --pregens")
        costs.append(work(gm.play("\n".join(["session start", *script(size)])), command))
    for small, medium, large in zip(*costs, strict=True):
        assert large - medium <= 1.1 * (medium - small)


def test_a_page_follows_five_amendments_from_a_roll_and_an_audit_follows_them_all(hyde):
    hyde.play("\n".join([*amendments(8), "dispute 3 non"]))
    row = hyde.text(PAGE).split('<li id="e3"')[1].split("</li>")[0]
    assert [n for n in range(4, 13) if f"<dt>Entry {n}<" in row] == [4, 5, 6, 7, 8, 12]
    assert [later["entry"] for later in hyde("audit 3")["sequels"]] == list(range(4, 13))


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_a_card_that_is_not_drawn_again_has_not_changed(demo, game):
    with open_file(demo(game).path) as source:
        tables = [source.history.table(n) for n in range(1, source.history.head + 1)]
    for before, after in pairwise(tables):
        for who in after.characters.keys() - stale_cards(before, after):
            assert card_of(after, after.characters[who]) == card_of(before, before.characters[who])


@pytest.mark.parametrize("term", ["3d9kh1", "2d15"])
def test_the_terms_of_a_roll_share_one_budget_for_its_odds(hyde, monkeypatch, term):
    monkeypatch.setattr(chances, "_EFFORT", 1_000)
    assert hyde(f"odds dice {term}")
    assert hyde.refused(f"odds dice {term}+{term}").code == "too_many_outcomes"


def queries(gm, command):
    """How many statements a command sends to the campaign's file."""
    statements = []
    with open_file(gm.path) as source, source.store.datastore.held as connection:
        connection.set_trace_callback(statements.append)
        gm.text(command)
    return len(statements)


def test_a_log_makes_no_query_for_each_text(hyde):
    notes = "\n".join(f"note mot {n}" for n in range(30))
    assert 0 < queries(hyde.play(notes), "log") == queries(hyde.play(notes), "log")


def test_a_recap_reads_no_correction_from_before_the_last_session(tmp_path):
    counts = []
    for size in (2, 20):
        gm = Gm.new(tmp_path / f"{size}.greffe", "hyde --pregens")
        later = ["session end", "session start", "ada m 9"] * 2
        gm.play("\n".join(["session start", *amendments(size), *later]))
        counts.append(queries(gm, "recap 3"))
    assert counts[0] == counts[1]


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    """A short session and one five times as long. One entry in 30 amends another, halfway back."""
    folder, gms = tmp_path_factory.mktemp("corrected"), []
    for size in (70, 350):
        rolls = (f"{f'amend {n // 2 + 1}' * (n % 30 == 0)} ada m 9 -d 4,4" for n in range(3, size))
        (script := folder / f"{size}.txt").write_text("\n".join(["session start", *rolls]))
        gms.append(gm := Gm.new(folder / f"{size}.greffe", "hyde --pregens"))
        gm(["run", str(script)])
    return gms


def test_the_gms_desk_costs_the_same_however_much_was_amended(corrected):
    def read_whole(view):
        desk = view.desk()
        return desk.passed, desk.disputes, desk.latest, desk.sealed_rolls

    costs = []
    for gm in corrected:
        with Application(gm.path) as application:
            read_whole(application.view(GM))
            costs.append(counted(partial(read_whole, application.view(GM)))[0])
    assert costs[1] <= 1.5 * costs[0]


def test_an_audit_grows_with_its_session_and_not_with_each_amendment_of_it(corrected):
    short, long = (work(gm, f"audit {gm('status')['entries']}")[0] for gm in corrected)
    assert long <= 1.25 * 5 * short


def test_a_deep_amendment_reads_each_later_entry_once(corrected, tmp_path):
    gm = Gm(shutil.copy(corrected[1].path, tmp_path))
    # An entry takes two statements: its own line, and the next one, which vouches for it.
    assert queries(gm, "amend 4 ada m 9 -d 4,5") <= 2.5 * 350


def test_a_whisper_costs_the_same_beside_many_secret_notes(hyde):
    def whisper():
        application.record(GM, NoteSecretly("Psst", to=("ada",)))
        return application.view(Seat("ada")).notes().all

    with Application(hyde.path, hyde.world) as application:
        whisper()
        alone, _notes = counted(whisper)
        with application.writing():
            for number in range(300):
                application.record(GM, NoteSecretly(f"Indice {number}"))
        whisper()
        crowded, notes = counted(whisper)
    assert len(notes) == 4
    assert crowded <= 1.5 * alone


def test_the_desk_has_the_latest_secret_rolls_that_stand(hyde):
    hyde.play("dice 1d6 --secret\n session end\n session start")
    *kept, _undone = (hyde("dice 1d6 --secret")["entry"] for _ in range(8))
    with Application(hyde.play("undo").path) as application:
        rolls = application.view(GM).desk().sealed_rolls
    assert [roll.after for roll in rolls] == kept[:0:-1]
