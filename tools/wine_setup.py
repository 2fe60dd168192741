"""Windows' Python under Wine, in a folder that is called `home`."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from download import copy_of_the_source

ROOT = Path(__file__).resolve().parents[1]
# Later ones make a WMI query and call CopyFile2, and either crashes Wine 8.
PYTHON = "3.11"
COMPILER = "x86_64-w64-mingw32-gcc"
# typst needs this library, which Windows has and Wine 8 lacks. Ours is for Wine's own folder only.
STAND_IN = "bcryptprimitives.dll"

_STAND_IN_EXPORTS = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def python(home: Path) -> str:
    return windows_path(home / "python" / "python.exe")


def windows_path(path: Path) -> str:
    """Wine shows the whole file system as drive Z."""
    return str(PureWindowsPath("Z:", path))


def environment(home: Path) -> dict[str, str]:
    theirs = ("PYTHON", "GREFFE", "LC_", "COLUMNS")
    return {name: value for name, value in os.environ.items() if not name.startswith(theirs)} | {
        "LANG": "C.UTF-8",
        "WINEDEBUG": "-all",
        # A crash would wait for its debugger, and menus would be written into the user's desktop.
        "WINEDLLOVERRIDES": "winedbg.exe,winemenubuilder.exe=d",
        "WINEPATH": windows_path(home / "python" / "Library" / "bin"),
        "WINEPREFIX": str(home / "prefix"),
    }


def install_python(home: Path) -> None:
    if not (home / "python" / f"python{PYTHON.replace('.', '')}.dll").exists():
        for name in ("python", "wheels"):
            shutil.rmtree(home / name, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(home / "python")]
        wanted = [
            "--platform=win-64",
            "--override-channels",
            "--channel=conda-forge",
            f"python={PYTHON}",
        ]
        subprocess.run([*create, *wanted], check=True)


def install_greffe(home: Path) -> tuple[str, ...]:
    """The words that run it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    # pip reads markers for this machine, and so leaves out what typer needs on Windows alone.
    _install_wheels(home / "wheels", [*project["project"]["dependencies"], "colorama"])
    shutil.rmtree(home / "source", ignore_errors=True)
    _pip_install(home / "source", "--no-deps", str(copy_of_the_source(home / "checkout")))
    folders = "".join(f"{windows_path(home / name)}\n" for name in ("source", "wheels"))
    (home / "python" / "Lib" / "site-packages" / "greffe.pth").write_text(folders, "utf-8")
    return python(home), "-c", "from greffe.cli.launcher import launch; launch()"


def _install_wheels(folder: Path, requirements: list[str]) -> None:
    receipt, wanted = folder / "requirements.txt", "\n".join(requirements)
    if receipt.exists() and receipt.read_text("utf-8") == wanted:
        return
    shutil.rmtree(folder, ignore_errors=True)
    _pip_install(folder, *requirements)
    receipt.write_text(wanted, "utf-8")


def _pip_install(folder: Path, *words: str) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", f"--target={folder}"]
    for_windows = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
    subprocess.run([*pip, *for_windows, *words], check=True)


@contextmanager
def windows_running(home: Path) -> Iterator[None]:
    """Wine's services hold the streams of the process that starts them, so one idles throughout."""
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment(home), check=True, **quiet)
    _add_the_stand_in(home)
    with subprocess.Popen(["wine", "cmd"], env=environment(home), stdin=subprocess.PIPE, **quiet):
        yield


def _add_the_stand_in(home: Path) -> None:
    library = home / "prefix" / "drive_c" / "windows" / "system32" / STAND_IN
    if not library.exists():
        (exports := home / "stand-in.def").write_text(_STAND_IN_EXPORTS, "ascii")
        subprocess.run([COMPILER, "-shared", "-o", library, exports], check=True)
