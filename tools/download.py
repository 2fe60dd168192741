"""Build this system's download in dist/, and try it: python tools/download.py

It needs Python and pip, with binutils and unzip on Linux. The exit status is 1 if a step misses.
"""

import argparse
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from bundle import archive, timing, trial

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "download" / archive.SYSTEM
PROGRAMS = WORK / "venv" / ("Scripts" if sys.platform == "win32" else "bin")

_NOT_SOURCE = shutil.ignore_patterns(
    ".*", "*.egg-info", "__pycache__", "build", "dist", "node_modules", "tests"
)


def build(target: Path) -> None:
    target.unlink(missing_ok=True)
    shutil.rmtree(WORK, ignore_errors=True)
    copy_of_the_source(WORK / "source")
    venv.create(WORK / "venv", with_pip=True, symlinks=sys.platform != "win32")
    _python("pip", "install", "--quiet", "./source[download]")
    _python("PyInstaller", "--log-level=WARN", "--clean", "source/tools/bundle/greffe.spec")
    archive.pack(WORK / "dist" / "greffe", target)


def copy_of_the_source(folder: Path) -> Path:
    """In the checkout, setuptools would also pack the files that an earlier build left."""
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(ROOT, folder, ignore=_NOT_SOURCE)


def _python(*module: str) -> None:
    if status := subprocess.call([PROGRAMS / "python", "-m", *module], cwd=WORK):
        sys.exit(f"{module[0]} failed, with status {status}.")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--no-build", action="store_true", help="take the last build")
    parser.add_argument(
        "--time", action="store_true", help="instead of trying it, time its start against pip's"
    )
    asked = parser.parse_args()
    target = ROOT / "dist" / archive.name(ROOT)
    if not asked.no_build:
        build(target)
    elif not target.exists():
        parser.error(f"{target} has not been built")
    print(f"{target}: {target.stat().st_size / 1e6:.0f} MB", flush=True)
    holds = timing.holds(target, PROGRAMS / "greffe") if asked.time else trial.passes(target)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
