"""Pictures as cameras and drawing programs save them."""

from io import BytesIO
from random import Random

from PIL import Image


def drawn(seed=0, size=(64, 48), form="JPEG", mode="RGB", **options):
    """A picture that differs with its seed."""
    pixels = Random(seed).randbytes(8 * 6 * 3)
    image = Image.frombytes("RGB", (8, 6), pixels).resize(size).convert(mode)
    image.save(file := BytesIO(), form, **options)
    return file.getvalue()


def saved(path, seed=0, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(drawn(seed, **options))
    return path


def opened(data):
    return Image.open(BytesIO(data))
