"""Campaign files: finding them, creating one, and copying one."""

from contextlib import closing
from pathlib import Path

from greffe.domain.basics import proofs
from greffe.domain.campaign.characters import Found
from greffe.replays.errors import using
from greffe.replays.recording.recorder import Recorder
from greffe.replays.recording.results import Recorded
from greffe.replays.recording.world import World
from greffe.replays.storage import files
from greffe.replays.storage.codec import codec_for
from greffe.replays.storage.connection import Datastore
from greffe.replays.storage.opening import CampaignFile
from greffe.replays.storage.store import Store

SUFFIX = files.SUFFIX
is_open = files.is_open
require_free = files.require_free


def campaigns_in(folder: Path) -> list[Path]:
    with using(folder):
        # On a memory stick, macOS leaves a "._" twin beside each file.
        named_so = (path for path in folder.glob(f"*{SUFFIX}") if path.name[:2] != "._")
        return sorted(filter(Path.is_file, named_so))


def create(path: Path, name: str, game: str, world: World, *, pregens: bool = False) -> Recorded:
    codec = codec_for(game)
    cast = dict(codec.game.pregens) if pregens else {}
    founding = Found(world.random_bytes(proofs.CAMPAIGN_BYTES).hex(), name, game, cast)
    with files.creating(path) as draft, closing(Datastore(draft, shown_as=path)) as datastore:
        store = Store(datastore)
        with datastore.transaction(commit=True):
            store.lay_out()
            return Recorder(CampaignFile(store, codec), world).publish(founding)
