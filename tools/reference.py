"""Write the command reference from the help: python tools/reference.py"""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.help import EVERYWHERE, chapters, parameters, usage
from greffe.cli.terminal.parsing.verb import Verb
from greffe.domain.games import GAMES
from greffe.projections.text.vocabulary import in_french

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_WIDTH = 100
_COLUMN = 38
# An option that this many verbs take is explained at the top of the page.
_COMMON_FROM = 5

Row = tuple[str, str]


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    verbs = [verb for _title, _game, chapter in chapters(GAMES) for verb in chapter]
    uses = Counter(row for verb in verbs for row in parameters(verb) if _option(row))
    common = [row for row, count in uses.items() if count >= _COMMON_FROM]
    yield "# Commands"
    yield (
        "This page is generated from the help by `tools/reference.py`. Type `greffe` before each"
        " command, and add `--help` for an example. French names, in round brackets, work in either"
        " language, with or without accents. Any command takes:"
    )
    yield _fenced("\n".join(map(_explained, EVERYWHERE.items())))
    yield "A command takes these if its first line names them:"
    yield _fenced("\n".join(map(_explained, common)))
    explained_by: dict[Row, str] = {}
    for title, game, chapter in chapters(GAMES):
        yield f"## {title}"
        yield _fenced(
            "\n\n".join("\n".join(_verb(verb, game, common, explained_by)) for verb in chapter)
        )


def _verb(
    verb: Verb, game: str | None, common: list[Row], explained_by: dict[Row, str]
) -> Iterator[str]:
    """An option that is common, or that an earlier verb has explained, is only named."""
    rows = parameters(verb)
    syntax = usage(verb, None).removeprefix("greffe ").removesuffix(" [OPTIONS]")
    named = [f"[{_option(row)}]" for row in rows if row in common]
    french = [name for name in register.french_for(game, verb) if name != verb.name]
    yield _wrapped(" ".join([syntax, *named]) + _bracketed(french), "", 8)
    yield _wrapped(verb.summary, "  ", 2)
    full_name = f"{game} {verb.name}" if game else verb.name
    shared = defaultdict(list)
    for row in (row for row in rows if row not in common):
        if _option(row) and explained_by.setdefault(row, full_name) != full_name:
            shared[explained_by[row].removeprefix(f"{game} ")].append(_option(row))
        else:
            yield _explained(row)
    for name, options in shared.items():
        yield _wrapped(f"As for {name}: {', '.join(options)}", "  ", 4)


def _option(row: Row) -> str:
    """Its long name, or nothing for an argument."""
    found = re.search(r"--[\w-]+", row[0])
    return found[0] if found else ""


def _explained(row: Row) -> str:
    syntax, text = row
    terms = re.findall(r"(?<![\w-])(?:--)?[a-z][a-z-]+", syntax)
    name = f"  {syntax}{_bracketed([in_french(term) for term in terms if in_french(term) != term])}"
    if len(name) + 2 > _COLUMN:
        return f"{name}\n{_wrapped(text, ' ' * _COLUMN, _COLUMN)}"
    return _wrapped(text, name.ljust(_COLUMN), _COLUMN)


def _bracketed(names: list[str]) -> str:
    return f" ({', '.join(names)})" if names else ""


def _wrapped(text: str, start: str, indent: int) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=start, subsequent_indent=" " * indent, break_on_hyphens=False
    )


def _fenced(text: str) -> str:
    return f"```text\n{text}\n```"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
