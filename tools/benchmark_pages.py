"""The benchmark's real pages, in Chromium, each of which notes when it has laid an entry out."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, ViewportSize, sync_playwright

LAPTOP = ViewportSize(width=1366, height=650)
TELEVISION = ViewportSize(width=1920, height=1080)
PHONE = ViewportSize(width=360, height=640)

_WATCH = """(id) => {
  window.laidOut = new Promise((resolve) => new MutationObserver((_changes, observer) => {
    const element = document.getElementById(id);
    if (!element) return;
    element.getBoundingClientRect();
    resolve((performance.timeOrigin + performance.now()) / 1000);
    observer.disconnect();
  }).observe(document.body, { childList: true, subtree: true }));
}"""
_PANELS = """[...document.querySelectorAll("[data-panel]")]
  .filter((panel) => !panel.closest("[hidden]")).map((panel) => panel.dataset.panel)"""


@contextmanager
def chromium() -> Iterator[Browser]:
    names = ("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None)
        )


class LivePage:
    """An entry's element has its number, after `prefix`, as its id."""

    def __init__(self, browser: Browser, link: str, size: ViewportSize, prefix: str = "e") -> None:
        self._prefix = prefix
        self._page = browser.new_page(viewport=size, reduced_motion="reduce")
        self._page.goto(link)
        self._page.wait_for_selector("[data-link=live]", state="attached")

    def watch_for(self, entry: int) -> None:
        self._page.evaluate(_WATCH, f"{self._prefix}{entry}")

    def laid_out_at(self) -> float:
        """As `time.time` counts."""
        return float(self._page.evaluate("laidOut"))

    def panels(self) -> list[str]:
        """Those in view, which the GM's page asks for again after each entry."""
        return list(self._page.evaluate(_PANELS))

    def close(self) -> None:
        self._page.close()
