"""Write the command reference from the help: python tools/reference.py"""

import re
import textwrap
from collections import Counter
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
# Fewer options, or an option of fewer verbs, are not worth sending the reader elsewhere for.
_MANY = 5

Row = tuple[str, str]


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    verbs = [verb for _title, _game, chapter in chapters(GAMES) for verb in chapter]
    uses = Counter(row for verb in verbs for row in parameters(verb))
    common = [row for row in uses if _option(row) and uses[row] >= _MANY]
    yield "# Commands"
    yield (
        "This page is generated from the help by `tools/reference.py`. Type `greffe` before each"
        " command, and add `--help` for an example. French names, in round brackets, work in either"
        " language, with or without accents. Any command takes:"
    )
    yield _fenced("\n".join(map(_explained, EVERYWHERE.items())))
    yield "Many commands share these options:"
    yield _fenced("\n".join(map(_explained, common)))
    earlier: dict[str, list[Row]] = {}
    for title, game, chapter in chapters(GAMES):
        yield f"## {title}"
        described = (_verb(verb, game, common, earlier) for verb in chapter)
        yield _fenced("\n\n".join(map("\n".join, described)))


def _verb(
    verb: Verb, game: str | None, common: list[Row], earlier: dict[str, list[Row]]
) -> Iterator[str]:
    """`earlier` has the options of the verbs above, which are not explained again."""
    syntax = usage(verb, None).removeprefix("greffe ").removesuffix(" [OPTIONS]")
    french = [name for name in register.french_for(game, verb) if name != verb.name]
    rows = parameters(verb)
    options = left = [row for row in rows if _option(row)]
    references = []
    if model := _model(options, earlier):
        lacking = _names([row for row in earlier[model] if row not in options])
        name = model.removeprefix(f"{game} ")
        references.append(f"Takes the options of {name}{f', except {lacking}' * bool(lacking)}.")
        left = [row for row in left if row not in earlier[model]]
    named = [f"[{_option(row)}]" for row in left if row in common]
    left = [row for row in left if row not in common]
    for name, theirs in earlier.items():
        if shared := [row for row in left if row in theirs]:
            references.append(f"As for {name.removeprefix(f'{game} ')}: {_names(shared)}.")
            left = [row for row in left if row not in shared]
    earlier[f"{game} {verb.name}" if game else verb.name] = options
    yield _wrapped(" ".join([syntax, *named]) + _bracketed(french), "", 8)
    yield _wrapped(verb.summary, "  ", 2)
    yield from (_explained(row) for row in rows if row in left or row not in options)
    yield from (_wrapped(reference, "  ", 4) for reference in references)


def _model(options: list[Row], earlier: dict[str, list[Row]]) -> str | None:
    """The verb that has so many of these options that it is shorter to name its others."""
    gains = {
        name: sum(1 if row in options else -1 for row in theirs) for name, theirs in earlier.items()
    }
    best = max(gains, key=gains.__getitem__, default="")
    return best if gains.get(best, 0) >= _MANY else None


def _names(options: list[Row]) -> str:
    return ", ".join(map(_option, options))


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
