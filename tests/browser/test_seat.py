"""A phone in clumsy hands, on a poor network."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from support.browsers import choose, expect_checked, send, turn_to, unfold, write

ACTIONS = "**/actions?*"
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"


def seated(room, who="ada"):
    """A phone that has given its word, and checked it."""
    page = room.seat(who)
    expect_words(room, page, 1, who)
    return page


def sent(room, kind, who="ada"):
    return [entry for entry in room.server.sent_by(who) if entry["command"]["type"] == kind]


def expect_words(room, page, count, who="ada"):
    for _try in range(400):
        if len(sent(room, "word", who)) >= count:
            break
        page.wait_for_timeout(50)
    expect_up_to_date(room, page)
    assert len(sent(room, "word", who)) == count


def expect_up_to_date(room, page):
    fingerprint = room.server.get("state").json()["fingerprint"]
    expect(page.locator(".witness-fingerprint").first).to_have_text(fingerprint)
    expect(page.locator(".witness")).to_have_attribute("data-state", "holds")


def go_offline_on_sending(room, page, *, arrives):
    """The next command is the last thing to leave the phone, which then has a clock to wind."""

    def cut(route):
        if arrives:
            route.fetch(url=f"{room.server.links['seats']['ada']}actions")
        page.context.set_offline(True)
        route.abort()

    room.excuse("net::ERR_")
    page.clock.install()
    page.route(ACTIONS, cut, times=1)


def stay_offline(page, seconds):
    expect(page.locator("#toast")).to_contain_text("No answer yet")
    for _step in range(10):
        page.clock.fast_forward(seconds * 100)
        page.wait_for_timeout(20)


def roll(page):
    if page.locator(".result").is_visible():
        page.locator(".result [data-sets-aside]").tap()
    choose(page.locator("#roll"), "mental")
    page.locator("#roll > .primary").tap()


def expect_answered(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_a_double_tap_rolls_once(gather, hyde):
    ada = seated(room := gather(hyde))
    choose(ada.locator("#roll"), "mental")
    ada.locator("#roll > .primary").dblclick()
    expect_checked(ada, 1)
    write(ada, "quote", "Once is enough")
    assert len(sent(room, "hyde.roll")) == 1


@pytest.mark.parametrize("seconds", [0, 30, 300])
def test_a_roll_whose_answer_is_lost_counts_once_and_so_does_the_next(gather, hyde, seconds):
    ada = seated(room := gather(hyde))
    go_offline_on_sending(room, ada, arrives=True)
    roll(ada)
    stay_offline(ada, seconds)
    room.server.gm("dice d6")
    ada.context.set_offline(False)
    expect_answered(ada)
    (first,) = sent(room, "hyde.roll")
    expect(ada.locator(f"#result-{first['entry']} .die").first).to_be_visible()
    expect(ada.locator("#roll .refusal")).to_be_empty()
    roll(ada)
    expect_checked(ada, 3)
    assert len(sent(room, "hyde.roll")) == 2


def test_a_roll_that_no_answer_ever_reaches_is_found_in_the_log(gather, hyde):
    ada = seated(room := gather(hyde))
    room.excuse("net::ERR_FAILED")

    def lose_the_answer(route):
        route.fetch(url=f"{room.server.links['seats']['ada']}actions")
        route.abort()

    ada.route(ACTIONS, lose_the_answer)
    roll(ada)
    expect_checked(ada, 1)
    expect_answered(ada)
    expect(ada.locator("#roll .refusal")).to_be_empty()
    assert len(sent(room, "hyde.roll")) == 1


@pytest.mark.parametrize("reloads", [False, True])
def test_a_passed_note_whose_answer_is_lost_comes_once_and_raises_no_doubt(gather, hyde, reloads):
    ada = seated(room := gather(hyde))
    form = unfold(ada, "pass")
    form.locator("textarea").fill("I pocket the key")
    go_offline_on_sending(room, ada, arrives=True)
    form.locator("> button").tap()
    stay_offline(ada, 30)
    if reloads:
        ada.goto("about:blank")
    ada.context.set_offline(False)
    if reloads:
        ada.go_back()
    expect(ada.locator("#toast")).to_have_text("Sent.")
    expect(form.locator("textarea")).to_have_value("")
    assert len(room.server.gm("notes --gm")["notes"]) == 1
    room.server.gm("dice d6")
    expect_up_to_date(room, ada)


def test_a_tap_that_never_arrived_is_not_rolled_long_after(gather, hyde):
    ada = seated(room := gather(hyde))
    room.excuse("409")
    go_offline_on_sending(room, ada, arrives=False)
    roll(ada)
    stay_offline(ada, 300)
    ada.context.set_offline(False)
    expect(ada.locator("#roll .refusal")).to_contain_text("Nothing was recorded")
    assert sent(room, "hyde.roll") == []
    send(ada.locator("#roll"))
    expect_checked(ada, 1)


def test_what_the_gm_rolled_while_the_stream_was_down_was_not_slipped_in(gather, hyde):
    ada = seated(room := gather(hyde))
    ada.route("**/events?*", lambda _route: None)  # It stays silent, with no error.
    ada.reload()
    expect_checked(ada, 0)
    room.server.gm("dice d6")
    roll(ada)
    expect_checked(ada, 2)


def test_a_phone_gives_one_word_for_each_session_however_many_tabs_it_has(gather, hyde):
    ada = seated(room := gather(hyde))
    expect(ada.locator("form[data-action*=word]")).to_have_count(0)
    tab = ada.context.new_page()
    tab.goto(ada.url)
    ada.reload()
    room.server.gm("note A bell")
    for page in (ada, tab):
        expect_words(room, page, 1)
    room.server.gm("session end", "session start")
    for page in (ada, tab):
        expect_words(room, page, 2)
    assert len({entry["command"]["word"] for entry in sent(room, "word")}) == 2


def test_a_phone_gives_no_word_between_sessions_and_one_with_no_storage(gather, hyde):
    room = gather(hyde.play("session end"))
    ada = room.seat("ada")
    ada.add_init_script(BLOCK_STORAGE)
    ada.reload()
    expect_words(room, ada, 0)
    room.server.gm("session start")
    expect_words(room, ada, 1)
    ada.reload()
    room.server.gm("note A bell")
    expect_words(room, ada, 1)


def test_after_a_restore_the_phone_says_so_plainly_and_gives_a_fresh_word(gather, hyde):
    ada = seated(room := gather(hyde))
    room.excuse("net::ERR_")
    room.excuse("404")
    hyde("backup copy.greffe.bak")
    roll(ada)
    expect_checked(ada, 1)
    room.server.kill()
    old = room.server.links["seats"]["ada"]
    shutil.copy("copy.greffe.bak", room.server.path)
    room.server.start()
    ada.goto(ada.url.replace(old.split("/")[-2], room.server.links["seats"]["ada"].split("/")[-2]))
    alarm = ada.get_by_role("alertdialog")
    expect(alarm.get_by_role("heading")).to_have_text("The GM went back to a backup")
    expect(alarm).not_to_contain_text(re.compile("[0-9a-f]{16}"))
    alarm.get_by_role("button").tap()
    expect_words(room, ada, 2)
    roll(ada)
    expect_checked(ada, 1)


def test_a_word_given_unasked_troubles_neither_a_roll_nor_an_undo(gather, hyde):
    ada = seated(room := gather(hyde))
    held = []
    ada.route(ACTIONS, lambda route: held.append(route), times=1)
    note = room.server.gm("note A bell")
    with ada.expect_request(ACTIONS):
        roll(ada)
    seated(room, "theo")
    assert room.server.gm("undo")["events"][0]["entry"] == note["entry"]
    held[0].continue_()
    expect_checked(ada, 1)


@pytest.mark.parametrize("correction", ["undo", "retract {}", "reword {} A bell"])
def test_an_open_audit_loses_the_words_that_are_taken_back(gather, hyde, correction):
    ada = seated(room := gather(hyde))
    room.excuse("409")  # A withheld entry has no audit.
    display = room.display()
    entry = room.server.gm("note ZEBRA")["entry"]
    ada.locator(f"#e{entry} > button").dispatch_event("click")
    expect(ada.locator("#drawer")).to_contain_text("ZEBRA")
    expect(display.locator(".news")).to_contain_text("ZEBRA")
    dispute = unfold(ada, f"dispute-{entry}").locator("textarea")
    dispute.fill("I never")
    room.server.gm(correction.format(entry))
    for page in (ada, display):
        expect(page.locator("body")).not_to_contain_text("ZEBRA")
    if correction.startswith("reword"):
        expect(ada.locator("#drawer")).to_contain_text("A bell")
        expect(dispute).to_have_value("I never")


def test_an_audit_that_cannot_be_read_again_is_closed(gather, hyde):
    ada = seated(room := gather(hyde))
    room.excuse("net::ERR_FAILED")
    turn_to(ada, "evening")
    ada.locator(f"#e{room.server.gm('note ZEBRA')['entry']}").tap()
    expect(ada.locator("#drawer")).to_contain_text("ZEBRA")
    ada.route("**/audit?*", lambda route: route.abort())
    room.server.gm("undo")
    expect(ada.locator("body")).not_to_contain_text("ZEBRA")
    expect(ada.locator("#drawer")).to_be_hidden()


def test_a_flash_goes_with_its_entry_and_no_other(gather, hyde):
    ada = seated(room := gather(hyde))
    room.server.gm("up ada 10 --why Terror", "note ZEBRA")
    expect(ada.locator(".feed")).to_contain_text("ZEBRA")
    room.server.gm("undo")
    expect(ada.locator(".feed")).not_to_contain_text("ZEBRA")
    expect(ada.locator("#flash")).to_be_visible()
    room.server.gm("undo")
    expect(ada.locator("#flash")).to_be_hidden()
    expect(ada.locator("#flash")).not_to_contain_text("HYDE")


def test_a_half_written_text_outlives_other_entries_and_a_reload(gather, hyde):
    room = gather(hyde)
    ada = seated(room)
    text = unfold(ada, "quote").locator("textarea")
    text.fill("I never")
    room.server.gm("roll ada m 11 --dice 1,2", "call ada p 9", "note The bell rings")
    expect(ada.locator(".feed")).to_contain_text("The bell rings")
    ada.keyboard.type(" saw him")
    expect(text).to_have_value("I never saw him")
    ada.reload()
    expect(text).to_have_value("I never saw him")
    send(unfold(ada, "quote"))
    ada.reload()
    expect(ada.locator(".feed")).to_contain_text("I never saw him")
    expect(text).to_have_value("")


def test_an_unseated_phone_is_told_and_shows_nothing_more(gather, hyde):
    room = gather(hyde)
    room.excuse("404")
    ada = seated(room)
    turn_to(ada, "evening")
    ada.locator(f"#e{room.server.gm('note A bell')['entry']}").tap()
    expect(ada.locator("#drawer")).to_be_visible()
    room.server.gm("unseat ada")
    expect(ada.locator("#drawer")).to_be_hidden()
    expect(ada.locator(".when-gone")).to_be_visible()
    expect(ada.locator("main")).to_be_hidden()
