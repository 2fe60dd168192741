"""A phone in clumsy hands, on a poor network."""

from playwright.sync_api import expect

from support.browsers import choose, expect_checked, send, unfold, write


def test_a_double_tap_rolls_once(gather, hyde):
    room = gather(hyde)
    ada = room.seat("ada")
    choose(ada.locator("#roll"), "mental")
    ada.locator("#roll > button").dblclick()
    expect_checked(ada, 1)
    write(ada, "quote", "Once is enough")
    assert len(room.server.sent_by("ada")) == 2


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(gather, hyde):
    room = gather(hyde)
    room.excuse("net::ERR_FAILED")
    ada = room.seat("ada")

    def lose_the_answer(route):
        route.fetch(url=f"{room.server.links['seats']['ada']}commands")
        route.abort()

    ada.route("**/commands?*", lose_the_answer, times=1)
    choose(ada.locator("#roll"), "mental")
    answer = send(ada.locator("#roll"))
    assert [entry["entry"] for entry in room.server.sent_by("ada")] == [answer["entry"]]
    expect_checked(ada, 1)


def test_a_half_written_text_outlives_other_entries_and_a_reload(gather, hyde):
    room = gather(hyde)
    ada = room.seat("ada")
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
    ada = room.seat("ada")
    expect_checked(ada, 0)
    room.server.gm("unseat ada")
    expect(ada.locator(".when-gone")).to_be_visible()
    expect(ada.locator("main")).to_be_hidden()
