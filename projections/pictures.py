"""Pictures for a file that stands alone: each is there once, and no larger than it is shown."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from io import BytesIO

from msgspec import Struct

# A picture's JPEG by its hash, if the reader may see it and the file has it.
Album = Callable[[str], bytes | None]

# The longest side in pixels: about twice what a screen shows, which also prints well.
FIGURE, PORTRAIT = 1400, 400

_QUALITY = 75


def no_pictures(picture: str) -> None:
    return None


class Plate(Struct, frozen=True):
    """A picture in a document. Its `name` says nothing of it, and its size gives its shape."""

    name: str
    width: int
    height: int


class Gallery:
    """The pictures that one document has asked for so far."""

    def __init__(self, album: Album) -> None:
        self._album = album
        self._plates: dict[str, Plate] = {}
        self._sides: dict[str, int] = {}

    def figure(self, picture: str) -> Plate | None:
        return self._plate(picture, FIGURE)

    def portrait(self, picture: str) -> Plate | None:
        return self._plate(picture, PORTRAIT)

    def jpegs(self) -> Iterator[tuple[Plate, bytes]]:
        """They are read again one by one, since a campaign's pictures may not fit in memory."""
        for picture, plate in self._plates.items():
            if jpeg := self._album(picture):
                yield plate, _scaled(jpeg, self._sides[picture])

    def addresses(self) -> Iterator[tuple[Plate, str]]:
        for plate, jpeg in self.jpegs():
            yield plate, f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"

    def _plate(self, picture: str, side: int) -> Plate | None:
        if picture not in self._plates:
            if not picture or (jpeg := self._album(picture)) is None:
                return None
            from PIL import Image

            size = Image.open(BytesIO(jpeg), formats=["JPEG"]).size
            self._plates[picture] = Plate(f"picture-{len(self._plates) + 1}", *size)
        self._sides[picture] = max(side, self._sides.get(picture, 0))
        return self._plates[picture]


def _scaled(jpeg: bytes, side: int) -> bytes:
    from PIL import Image

    image = Image.open(BytesIO(jpeg), formats=["JPEG"])
    if max(image.size) <= side:
        return jpeg
    image.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1)
    image.save(smaller := BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
    return smaller.getvalue()
