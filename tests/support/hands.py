"""Two ways to work the GM's screen."""

from playwright.sync_api import expect

_MOST_KEYS = 200
_KEY_TOWARDS = """(target) => {
    const here = document.activeElement;
    if (here === target) return null;
    if (target.type === "radio" && here.name === target.name) return "ArrowRight";
    const isBehind = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
    return isBehind ? "Shift+Tab" : "Tab";
}"""


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, *selectors):
        for selector in selectors:
            self._press(self.page.locator(f"{selector} >> visible=true").first)

    def write(self, selector, text):
        self.page.locator(selector).first.fill(text)

    def record(self, button="#drawer .primary"):
        self.press(button)
        expect(self.page.locator("#drawer")).to_be_hidden()

    def _press(self, target):
        target.click()


class Keyboard(Mouse):
    def write(self, selector, text):
        self._reach(self.page.locator(selector).first)
        self.page.keyboard.insert_text(text)

    def _press(self, target):
        self._reach(target)
        self.page.keyboard.press("Space")

    def _reach(self, target):
        for _key in range(_MOST_KEYS):
            if (key := target.evaluate(_KEY_TOWARDS)) is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard does not reach {target}")


def button(text):
    return f'button:text-is("{text}")'


def blank(name):
    """The drawer's control for this field of its action."""
    return f'#drawer [name="{name}"]'
