"""A picture as it comes, made into the JPEG that a campaign keeps: upright, small and bare."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps

from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError, using
from greffe.replays.storage import files

MOST_BYTES = 30_000_000
MOST_PIXELS = 100_000_000
SIDE, PORTRAIT_SIDE = 2560, 800

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITY = 85


def from_file(path: Path, side: int = SIDE) -> bytes:
    with using(path):
        if path.exists() and (not path.is_file() or files.is_open(path)):
            raise _unreadable(b"")
        with path.open("rb") as file:
            return prepared(read(file), side)


def read(file: IO[bytes]) -> bytes:
    """No more than tells that it is too large."""
    return file.read(MOST_BYTES + 1)


def prepared(data: bytes, side: int = SIDE) -> bytes:
    """It is drawn on a new white sheet, so that nothing but its pixels comes along."""
    if len(data) > MOST_BYTES:
        raise too_large()
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = _in_colour(image)
            image.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1)
            image = ImageOps.exif_transpose(image)
    except (Image.DecompressionBombError, MemoryError):
        raise too_large() from None
    except (OSError, SyntaxError, ValueError, TypeError):
        raise _unreadable(data) from None
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image if image.mode == "RGBA" else None)
    sheet.save(jpeg := BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
    return jpeg.getvalue()


def too_large() -> GreffeError:
    message = _("A picture has at most 30 MB and 100 million pixels. Save it smaller.")
    return GreffeError("too_large", message)


def _in_colour(image: Image.Image) -> Image.Image:
    """In a mode that scales smoothly. A photograph is left unread, to be decoded smaller."""
    if image.mode.startswith("I"):  # Sixteen bits of grey, which a conversion would clip to white.
        return image.convert("I").point(lambda grey: grey * (1 / 256)).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        return image.convert("RGBA")
    return image.convert("RGB") if image.mode in ("1", "P") else image


def _unreadable(data: bytes) -> GreffeError:
    if data[4:8] == b"ftyp":
        message = _(
            "This is a HEIC or AVIF picture. Open it and export it as JPEG. On an iPhone, choose"
            " Settings, Camera, Formats, Most Compatible."
        )
    elif b"<svg" in data[:2000]:
        message = _("This is an SVG drawing. Open it and export it as PNG.")
    else:
        message = _("This is no JPEG, PNG, WebP or GIF picture, or it is damaged. Save it again.")
    return GreffeError("bad_picture", message)
