"""The download's zip: its name, and how it is made and opened."""

import platform
import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)

_PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}


def name(project: Path) -> str:
    source = (project / "src" / "greffe" / "__init__.py").read_text("utf-8")
    (version,) = re.findall(r'^__version__ = "(.+)"', source, re.MULTILINE)
    processor = platform.machine().lower()
    return f"greffe-{version}-{SYSTEM}-{_PROCESSORS.get(processor, processor)}.zip"


def pack(folder: Path, target: Path) -> None:
    """Links stay links, or the signature of a macOS app would break."""
    target.parent.mkdir(exist_ok=True)
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(inside)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                zipped.writestr(link, str(path.readlink()))
            else:
                zipped.write(path, inside)


def unpack(zipped: Path, folder: Path) -> None:
    if sys.platform == "win32":
        shutil.unpack_archive(zipped, folder)
    else:  # Python's own would drop the links and the right to execute.
        subprocess.run(["unzip", "-q", zipped, "-d", folder], check=True)
