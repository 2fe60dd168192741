"""The program's icon, drawn from the pages' own."""

from importlib.resources import files
from io import BytesIO
from pathlib import Path

import typst
from PIL import Image

_PAGE = b"""
#set page(width: 1024pt, height: 1024pt, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), width: 100%)
"""


def write(path: Path) -> None:
    """The ending chooses the format: .ico for Windows, .icns for macOS."""
    svg = (files("greffe.cli.web") / "static" / "icon.svg").read_text("utf-8")
    png = typst.compile(_PAGE, format="png", ppi=72, sys_inputs={"svg": svg})
    assert isinstance(png, bytes)
    Image.open(BytesIO(png)).save(path)
