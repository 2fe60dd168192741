"""Write the command reference from the help: python tools/reference.py"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.dispatch.help import EVERYWHERE, chapters, parameters, usage
from greffe.cli.terminal.parsing.verb import Verb
from greffe.domain.games import GAMES
from greffe.projections.text.vocabulary import in_french

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

Row = tuple[str, str]


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    yield "# Commands"
    yield (
        "This page is generated from the help by `tools/reference.py`. Type `greffe` before each"
        " command. French names, in brackets, work in either language, with or without accents."
        " Any command takes:"
    )
    yield _listed(list(EVERYWHERE.items()))
    explained_by: dict[Row, str] = {}
    for title, game, verbs in chapters(GAMES):
        yield f"## {title}"
        for verb in verbs:
            yield from _verb(verb, game, explained_by)


def _verb(verb: Verb, game: str | None, explained_by: dict[Row, str]) -> Iterator[str]:
    """An option that an earlier verb has explained is only named."""
    syntax = usage(verb, None).removeprefix("greffe ").removesuffix(" [OPTIONS]")
    french = ", ".join(f"`{name}`" for name in register.french_for(game, verb) if name != verb.name)
    yield f"### `{syntax}`" + (f" ({french})" if french else "")
    yield verb.summary + (f" Example: `{verb.example}`" if verb.example != verb.name else "")
    full_name = f"{game} {verb.name}" if game else verb.name
    own, shared = [], defaultdict(list)
    for row in parameters(verb):
        option = re.search(r"--[\w-]+", row[0])
        if option and explained_by.setdefault(row, full_name) != full_name:
            shared[explained_by[row].removeprefix(f"{game} ")].append(f"`{option[0]}`")
        else:
            own.append(row)
    lines = [f"- As for `{name}`: {', '.join(options)}" for name, options in shared.items()]
    if own or lines:
        yield "\n".join([_listed(own), *lines]).strip()


def _listed(rows: list[Row]) -> str:
    return "\n".join(f"- `{name}`{_french(name)}: {text}" for name, text in rows)


def _french(syntax: str) -> str:
    """A row's options and fixed values, where their French differs."""
    terms = re.findall(r"(?<![\w-])(?:--)?[a-z][a-z-]+", syntax)
    french = [f"`{in_french(term)}`" for term in terms if in_french(term) != term]
    return f" ({', '.join(french)})" if french else ""


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
