"""Write the command reference from the help: python tools/reference.py"""

import re
from collections.abc import Iterator
from pathlib import Path

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.help import EVERYWHERE, chapters, parameters, usage
from greffe.domain.games import GAMES
from greffe.projections.text.vocabulary import in_french

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    yield "# Commands"
    yield (
        "This page is generated from the help by `tools/reference.py`. French names, in brackets,"
        " work in either language, with or without accents. Any command takes:"
    )
    yield _listed(list(EVERYWHERE.items()))
    for title, game, verbs in chapters(GAMES):
        yield f"## {title}"
        for verb in verbs:
            french = ", ".join(f"`{name}`" for name in register.french_for(game, verb))
            yield f"### {verb.name}"
            yield f"`{usage(verb, game)}`"
            yield verb.summary + (f" In French: {french}." if french else "")
            if rows := parameters(verb):
                yield _listed(rows)
            yield f"Example: `greffe {verb.example}`"


def _listed(rows: list[tuple[str, str]]) -> str:
    return "\n".join(f"- `{name}`{_french(name)}: {text}" for name, text in rows)


def _french(syntax: str) -> str:
    """A row's options and fixed values, where their French differs."""
    terms = re.findall(r"(?<![\w-])(?:--)?[a-z][a-z-]+", syntax)
    french = [f"`{in_french(term)}`" for term in terms if in_french(term) != term]
    return f" ({', '.join(french)})" if french else ""


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
