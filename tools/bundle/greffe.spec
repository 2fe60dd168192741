# PyInstaller's recipe. It leaves in dist/greffe the folder that a person unzips.

import shutil
import sys
from importlib.metadata import entry_points, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

here, folder = Path(SPECPATH), Path(DISTPATH, "greffe")
sys.path.append(str(here.parent))
from bundle import icon, licences

on_windows, on_macos = sys.platform == "win32", sys.platform == "darwin"
fonts = [font.module for font in entry_points(group="fontpkg.family")]

found = Analysis(
    [str(here / "entry.py")],
    # Verbs, games and fonts are imported by name.
    hiddenimports=[*collect_submodules("greffe", on_error="raise"), *fonts],
    datas=[
        *(file for package in ("greffe", "lucide", *fonts) for file in collect_data_files(package)),
        *copy_metadata("greffe", recursive=True),
    ],
    # greffe uses none of these, and readline is under the GPL.
    excludes=["PIL._avif", "pip", "readline", "setuptools", "tkinter"],
)
modules = PYZ(found.pure)

picture = Path(workpath, "greffe.icns" if on_macos else "greffe.ico")
icon.write(picture)


def program(name, *, console):
    shown = str(picture) if on_windows else None
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=shown)


programs = [program("greffe", console=not (on_windows or on_macos))]
if on_windows:  # There, a program either always has a console or never has one.
    programs.append(program("greffe-cli", console=True))
collected = COLLECT(*programs, found.binaries, found.datas, name="parts" if on_macos else "greffe")

if on_macos:
    BUNDLE(
        collected,
        name="greffe.app",
        icon=str(picture),
        bundle_identifier="greffe",
        version=version("greffe"),
        info_plist={"LSUIElement": True},  # It has no window, and so no place in the Dock.
    )
    folder.mkdir()
    Path(DISTPATH, "greffe.app").rename(folder / "greffe.app")

for name in ("README.txt", "LISEZMOI.txt"):
    shutil.copy(here / name, folder)
libraries = [
    name
    for name, source, kind in found.binaries
    if kind == "BINARY" and not Path(source).is_relative_to(sys.prefix)
]
notices = licences.text((name for name, _source, _kind in found.pure), libraries)
(folder / "LICENSES.txt").write_text(notices, "utf-8")
