"""Bring the French catalogue in line with the source, and compile it: python tools/catalogue.py"""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "projections" / "text" / "locale" / "fr" / "LC_MESSAGES" / "greffe.po"
COMPILED = SOURCE.with_suffix(".mo")

# How many of each function's first arguments are messages.
_MARKERS = {"_": 1, "N_": 1, "plural": 2, "said_of": 2}

MessageId = str | tuple[str, ...]
# A function's name and its arguments, with None for any that is not a constant.
Call = tuple[str, list[object]]


def sources(pattern: str = "*.py") -> list[Path]:
    layers = ("cli", "projections", "replays")
    return [path for layer in layers for path in sorted((ROOT / layer).rglob(pattern))]


def python_calls(path: Path) -> Iterator[Call]:
    calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name):
            yield (
                call.func.id,
                [a.value if isinstance(a, ast.Constant) else None for a in call.args],
            )


def template_calls(path: Path) -> Iterator[Call]:
    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            yield (
                call.node.name,
                [a.value if isinstance(a, nodes.Const) else None for a in call.args],
            )


def messages() -> Iterator[tuple[MessageId, str]]:
    """Each message that the source marks, with its file."""
    for pattern, calls in (("*.py", python_calls), ("*.html", template_calls)):
        for path in sources(pattern):
            for function, arguments in calls(path):
                count = _MARKERS.get(function, 0)
                if texts := [text for text in arguments[:count] if isinstance(text, str)]:
                    message = tuple(texts) if count > 1 else texts[0]
                    yield message, path.relative_to(ROOT).as_posix()


def french() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalog)
    return buffer.getvalue()


def main() -> None:
    catalog = french()
    template = Catalog(creation_date=catalog.creation_date)
    for message, _path in messages():
        template.add(message)
    catalog.update(template, no_fuzzy_matching=True)
    with SOURCE.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, no_location=True)
    COMPILED.write_bytes(compiled(french()))
    for entry in catalog:
        if not all(entry.string if isinstance(entry.string, tuple) else [entry.string]):
            print(f"To translate: {entry.id}")


if __name__ == "__main__":
    main()
