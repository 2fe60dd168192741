"""The licences of what the download holds, as one text."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NATIVE = """These libraries came with Python or with the system that built this download.
Python's manual gives the terms of those that it uses: https://docs.python.org/3/license.html
"""


def text(modules: Iterable[str], libraries: Iterable[str]) -> str:
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    # The program that starts Python is PyInstaller's.
    others = sorted(({name.lower() for name in names} | {"pyinstaller"}) - {"greffe"})
    sections = [_package(distribution(name)) for name in ("greffe", *others)]
    sections.append(_section(f"Python {platform.python_version()}", [_python()]))
    sections.append(_section("Other libraries", [_NATIVE, "\n".join(sorted(libraries))]))
    return "\n\n".join(sections) + "\n"


def _package(package: Distribution) -> str:
    found = (file for file in package.files or () if file.suffix not in (".py", ".pyc"))
    notices = [file.read_text("utf-8") for file in found if _NOTICE.search(file.name)]
    declared = [
        f"{field}: {value}"
        for field in ("Author", "License", "License-Expression")
        for value in package.metadata.get_all(field, ())
    ]
    parts = [*dict.fromkeys(notices or declared), *_compiled_into(package)]
    return _section(f"{package.name} {package.version}", parts)


def _compiled_into(package: Distribution) -> Iterator[str]:
    """A wheel's bill of materials names what its own licence does not, such as typst's crates."""
    for file in package.files or ():
        if file.parent.name == "sboms":
            parts = json.loads(file.read_text("utf-8")).get("components", ())
            lines = {
                f"  {part['name']}: {terms['expression']}"
                for part in parts
                for terms in part.get("licenses", ())
                if "expression" in terms
            }
            if lines:
                yield "\n".join(["It is built with:", *sorted(lines)])


def _python() -> str:
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    return next(folder.glob("LICENSE*.txt")).read_text("utf-8")


def _section(title: str, parts: Iterable[str]) -> str:
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *(part.strip("\n") for part in parts)])
