"""What the parts of one import share: its recorder, its files, and its counts."""

from hashlib import sha256

from msgspec import Struct

from greffe.replays.importing.delivery import Delivery
from greffe.replays.importing.documents import Figure
from greffe.replays.recording.recorder import Recorder
from greffe.replays.storage.codec import encode


class Tally(Struct):
    """What is new or changed, and how much is taken away since it has left the file."""

    scenes: int = 0
    clues: int = 0
    pictures: int = 0
    adversaries: int = 0
    notes: int = 0
    removed: int = 0


class ImportContext(Struct, frozen=True):
    recorder: Recorder
    delivery: Delivery
    tally: Tally
    dry_run: bool

    def kept(self, figure: Figure | None) -> str:
        """Put a picture in the album, if it was found, and give its hash."""
        # A dry run would hold the lock only to write megabytes that it then throws away.
        if figure and figure.hash and not self.dry_run:
            self.recorder.album.keep(self.delivery.jpeg(figure.hash))
        return figure.hash if figure else ""


def digest(*parts: object) -> str:
    return sha256(encode(parts)).hexdigest()[:16]
