"""What the television shows is whole."""

from playwright.sync_api import expect

_SETTLED = "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
_IS_WHOLE = """() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const isCut = (line) => line.scrollHeight > line.clientHeight + 4;
    return box(".called").top >= box(".witness").bottom - 2
        && box(".latest").bottom <= box(".party").top + 2
        && ![...document.querySelectorAll(".subject, .sequel .line")].some(isCut);
}"""


def test_a_result_is_whole_on_a_low_screen_with_long_names_and_a_crowd(gather, dystopie):
    guard = "Milicien de la garde rapprochée du Consortium Helix"
    dystopie.play(f"""
        add «Marie-Clémentine de La Rochefoucauld» --physical Agilité=5 --skill Tir=6 --velocity 9
        add «{guard}» --npc --count 9 --physical Force=2 --velocity 1 --health 2
        fight marie kade nyx {" ".join(f"«{guard} {number}»" for number in range(1, 10))}
        call kade Agilité Tir
        attack marie «{guard} 9» Agilité Tir --dice 1,1,1,1,1
    """)
    display = gather(dystopie, "fr").display()
    expect(display.locator(".latest .subject")).to_contain_text(f"{guard} 9")
    for width, height in ((1920, 1080), (1366, 640)):
        display.set_viewport_size({"width": width, "height": height})
        display.evaluate(_SETTLED)
        assert display.evaluate(_IS_WHOLE)
