"""Showing why `app` cannot start, to someone who may have no console."""

import traceback
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from tempfile import NamedTemporaryFile

from greffe.projections.text.language import _, spoken
from greffe.replays.errors import GreffeError, refusals_worded

# It needs no template and no server, since either may be what failed.
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 40em; margin: 15vh auto; padding: 0 16px; background: #12110d; color: #f0e6d0;
  font: 18px/1.5 sans-serif; }}
h1 {{ font-family: serif; }}
p, pre {{ white-space: pre-wrap; overflow-wrap: anywhere; }}
pre {{ color: #b3a78c; font-size: 13px; }}
</style>
<h1>{title}</h1>
<p>{message}</p>
<pre>{details}</pre>
</html>
"""


@contextmanager
def shown_in_a_browser(browser: bool) -> Iterator[None]:
    """The error then goes on to the terminal, if there is one."""
    try:
        with refusals_worded():
            yield
    except GreffeError as error:
        if browser:
            _show(error.message)
        raise
    except Exception as error:
        message = _(
            "greffe has met a fault of its own. Start it again. If this comes back, send these"
            " details to those who make greffe."
        )
        details = traceback.format_exc()
        if browser:
            _show(message, details)
        raise GreffeError("fault", f"{message}\n{details}") from error


def _show(message: str, details: str = "") -> None:
    texts = {"title": _("greffe could not start"), "message": message, "details": details}
    page = _PAGE.format(language=spoken(), **{name: escape(text) for name, text in texts.items()})
    with suppress(OSError):  # A full disk must not hide the first error from a terminal.
        with NamedTemporaryFile(prefix="greffe-", suffix=".html", delete=False) as file:
            file.write(page.encode(errors="replace"))
        webbrowser.open(Path(file.name).as_uri())
