"""A double click confirms nothing, and what is to be pressed or read is in view."""

import pytest
from playwright.sync_api import expect

from support.browsers import serious_findings, turn_to

SMALL_LAPTOP = {"width": 1366, "height": 650}


def upper_middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 4


def test_a_double_click_does_not_end_the_session(gather, hyde):
    page = gather(hyde.play("session end\nsession start")).gms_page()
    page.set_viewport_size(SMALL_LAPTOP)
    ending, confirm = page.locator("#ending summary"), page.locator("#end-session .costly")
    expect(ending).to_be_in_viewport(ratio=1)
    page.evaluate("addEventListener('submit', () => (window.isSent = true))")
    x, y = upper_middle(ending)
    page.mouse.dblclick(x, y)
    assert confirm.evaluate("(b, at) => b === document.elementFromPoint(...at)", [x, y])
    assert not page.evaluate("window.isSent")
    page.mouse.click(x, y)
    expect(page.locator("main")).to_have_attribute("data-tab", "afterwards")


@pytest.mark.parametrize(("is_revealed", "presses"), [(True, 0), (False, 1)])
def test_a_double_tap_presses_only_a_button_that_was_there(gather, hyde, is_revealed, presses):
    phone = gather(hyde).seat("ada")
    counted = phone.evaluate(
        """(isRevealed) => {
        const [first, second] = document.querySelectorAll(".tabs button");
        const { right, top } = first.getBoundingClientRect();
        let presses = 0;
        second.addEventListener("click", () => presses++);
        const tap = (button, clientX) => {
            const at = { bubbles: true, clientX, clientY: top + 20, pointerType: "touch" };
            button.dispatchEvent(new PointerEvent("pointerdown", at));
            button.dispatchEvent(new MouseEvent("click", { ...at, detail: 1 }));
        };
        second.style.visibility = isRevealed ? "hidden" : "";
        tap(first, right - 5);
        second.style.visibility = "";
        tap(second, right + 5);
        return presses;
    }""",
        is_revealed,
    )
    assert counted == presses


def test_an_open_dialog_leaves_one_curtain_button(gather, hyde):
    page = gather(hyde).gms_page()
    page.locator(".masthead .phones").click()
    expect(page.locator("#phones [data-curtain]")).to_be_visible()
    corner = page.locator("#curtain").bounding_box()
    assert page.locator("#phones [data-curtain]").bounding_box() == pytest.approx(corner, abs=1)


def test_a_phone_that_joins_late_has_nothing_to_clear_and_copies_its_fingerprint(gather, hyde):
    phone = gather(hyde.play("d6\n" * 12)).seat("ada")
    turn_to(phone, "evening")
    expect(phone.locator(".witness")).to_have_attribute("data-state", "holds")
    phone.locator(".witness summary").tap()
    expect(phone.locator(".witness-copy")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".witness-since")).to_contain_text("joined at entry")
    expect(phone.locator(".witness-dismiss")).to_be_hidden()
    phone.locator(".witness-copy").tap()
    expect(phone.locator(".witness-copied")).to_have_text("Copied.")
    shown = phone.locator(".witness-fingerprint").first.input_value()
    phone.locator(".witness input").press("Control+V")
    expect(phone.locator(".witness input")).to_have_value(shown)
    assert len(shown) == 64
    assert serious_findings(phone) == []
