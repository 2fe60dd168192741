"""What the download's program runs: `app` for a double click, and otherwise the command line."""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import MutableMapping
from pathlib import Path


def command(words: list[str]) -> list[str]:
    """A file that is dropped on the program comes as its one word. No verb has a dot or a slash."""
    is_a_file = len(words) == 1 and words[0] != Path(words[0]).stem and Path(words[0]).is_file()
    return ["app", *words] if is_a_file or not words else words


def spare_other_programs(environment: MutableMapping[str, str]) -> None:
    """On Linux, a browser would load the download's libraries in place of the system's."""
    if sys.platform == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    # greffe's own workers then find those libraries for themselves.
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def main() -> None:
    spare_other_programs(os.environ)
    multiprocessing.freeze_support()
    if sys.platform == "darwin" and not sys.argv[1:]:
        # While the program that Finder started runs, a second double click starts nothing.
        subprocess.Popen([sys.executable, "app"], start_new_session=True)
        return
    from greffe.cli.launcher import launch

    sys.argv[1:] = command(sys.argv[1:])
    launch()


if __name__ == "__main__":
    main()
