"""Play an evening of each game on Windows, under Wine: python tools/wine.py [FOLDER]

It needs pip, and on the PATH `wine` (64-bit), `micromamba` and MinGW's gcc. The first run fetches
conda-forge's Python for Windows and greffe's libraries into FOLDER, or into the user's cache. The
exit status is 1 if any step misses.

With --download it builds Windows' download and tries it, as tools/download.py does, and then plays
on that: in Chromium, with playwright, and on the command line.
"""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from wine_evening import GAMES, STEPS, Evening, Step
from wine_setup import COMPILER, install_greffe, install_python, windows_running

from bundle.desktop import Miss

LANGUAGES = ("en", "fr")


def play(home: Path, program: tuple[str, ...], steps: list[Step], game: str, language: str) -> int:
    """The number of steps that missed."""
    misses = 0
    with TemporaryDirectory(prefix="greffe-") as temporary:
        (folder := Path(temporary, "Mes parties d'été #1")).mkdir()
        for each in steps:
            title = f"{game} {language}: {each.__name__.replace('_', ' ')}"
            try:
                each(Evening(home, program, folder, game, language))
            except (Miss, OSError, ValueError, subprocess.TimeoutExpired) as miss:
                misses += 1
                print(f"MISS  {title}\n{miss}", flush=True)
            else:
                print(f"ok    {title}", flush=True)
    return misses


def main() -> int:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path, default=cache / "greffe-wine")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--lang", choices=LANGUAGES, help="only this language")
    parser.add_argument("--step", help="after the first, only the steps with this in their name")
    parser.add_argument("--download", action="store_true", help="on the download")
    parser.add_argument("--no-build", action="store_true", help="take the last build of it")
    asked = parser.parse_args()
    if missing := [name for name in ("wine", "micromamba", COMPILER) if not shutil.which(name)]:
        parser.error(f"install {' and '.join(missing)} first")
    if not (chosen := [each for each in STEPS if (asked.step or "") in each.__name__]):
        parser.error(f"no step has {asked.step} in its name")
    steps = [each for each in STEPS if each is STEPS[0] or each in chosen]
    home = asked.folder.resolve()
    install_python(home)
    games = [asked.game] if asked.game else list(GAMES)
    evenings = product(games, [asked.lang] if asked.lang else LANGUAGES)
    with windows_running(home), ThreadPoolExecutor(os.cpu_count()) as pool:
        if asked.download:
            import wine_download

            program = wine_download.tried(home, build=not asked.no_build)
        else:
            program = install_greffe(home)
        misses = sum(pool.map(lambda evening: play(home, program, steps, *evening), evenings))
    print(f"Steps missed: {misses}")
    return 1 if misses else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Miss as miss:
        sys.exit(f"MISS  {miss}")
