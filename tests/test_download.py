"""The parts of the download that need no build. tools/download.py tries the whole."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import greffe
from bundle import archive, entry, icon, licences, trial

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ([], ["app"]),
        (["été 1.greffe"], ["app", "été 1.greffe"]),
        (["./recap"], ["app", "./recap"]),
        (["recap"], ["recap"]),
        (["--help"], ["--help"]),
        (["run", "été 1.greffe"], ["run", "été 1.greffe"]),
    ],
)
def test_only_a_double_click_or_a_dropped_file_runs_the_app(words, command):
    for name in ("été 1.greffe", "recap"):
        Path(name).touch()
    assert entry.command(words) == command


@on_linux
@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_a_browser_gets_the_users_own_library_path(own):
    environment = {"LD_LIBRARY_PATH": "_internal"} | ({"LD_LIBRARY_PATH_ORIG": own} if own else {})
    entry.spare_other_programs(environment)
    assert environment.get("LD_LIBRARY_PATH") == own


def test_the_zip_is_named_for_the_version_and_the_system():
    name = archive.name(Path(__file__).parents[1])
    assert name.startswith(f"greffe-{greffe.__version__}-{archive.SYSTEM}-")


def zip_of(script):
    Path("greffe/parts").mkdir(parents=True)
    Path("greffe/greffe").write_text(f"#!/bin/sh\n{script}\n")
    Path("greffe/greffe").chmod(0o755)
    Path("greffe/current").symlink_to("parts")
    archive.pack(Path("greffe"), zipped := Path("dist/greffe.zip"))
    return zipped


@on_linux
def test_the_zip_keeps_links_and_the_right_to_execute():
    archive.unpack(zip_of("echo played"), Path("été 1"))
    assert subprocess.check_output("été 1/greffe/greffe") == b"played\n"
    assert Path("été 1/greffe/current").readlink() == Path("parts")


@on_linux
@pytest.mark.parametrize(
    ("script", "miss"),
    [
        ("exit 3", "status 3"),
        ('"$BROWSER" file:///error.html', "given file:///error.html"),
        ('LD_LIBRARY_PATH=_internal "$BROWSER" http://127.0.0.1/', "libraries from _internal"),
    ],
)
def test_a_broken_download_fails_its_trial(script, miss, capsys):
    assert not trial.passes(zip_of(script))
    assert miss in capsys.readouterr().out


@pytest.mark.parametrize("name", ["greffe.ico", "greffe.icns"])
def test_the_icon_is_the_pages_die(name):
    icon.write(Path(name))
    with Image.open(name) as picture:
        side = picture.width
        corner, face, pip = (
            picture.getpixel((x, y)) for x, y in ((0, 0), (side // 2, 9), (side // 2,) * 2)
        )
    assert side >= 256
    assert (corner[3], face, pip) == (0, (0x86, 0x20, 0x1C, 255), (0xF6, 0xF0, 0xE2, 255))


def test_the_licences_are_of_what_is_bundled(monkeypatch):
    # PyInstaller is installed only where the download is built.
    Path("pyinstaller-6.dist-info").mkdir()
    Path("pyinstaller-6.dist-info/METADATA").write_text("Name: pyinstaller\nVersion: 6\n")
    monkeypatch.syspath_prepend(Path.cwd())
    text = licences.text(["typst", "fontpkg_chakra_petch", "json.decoder"], ["libz.so.1"])
    for expected in (
        "Apache License",
        "SIL OPEN FONT",
        "typst-pdf: ",
        "PYTHON SOFTWARE",
        "libz.so.1",
    ):
        assert expected in text
    assert "\nstarlette " not in text
