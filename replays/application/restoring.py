"""Renewing the links and dice of a restored backup, since players may know the old ones."""

from msgspec.structs import replace

from greffe.domain.basics import proofs
from greffe.domain.basics.notices import Notice, Why
from greffe.domain.campaign.sessions import RenewDice
from greffe.domain.screen.housekeeping import Restored
from greffe.domain.screen.secrets import SeedKept
from greffe.replays.recording.recorder import Recorder, links
from greffe.replays.recording.results import Recorded
from greffe.replays.recording.world import World
from greffe.replays.storage.opening import CampaignFile
from greffe.replays.storage.watch import Watch


def renew(campaign: CampaignFile, world: World) -> bool:
    """Under the write lock, end a backup's links and its dice. Say whether it was one."""
    if not campaign.store.is_backup():
        return False
    recorder, history = Recorder(campaign, world), campaign.history
    if history.now.in_session:
        seed = world.random_bytes(proofs.SEED_BYTES)
        kept = SeedKept(history.head + 1, history.now.session, seed.hex())
        recorder.publish(RenewDice(links(seed, 0)[0].hex()), kept)
    recorder.conceal(Restored(world.random_bytes(proofs.LINE_SALT_BYTES).hex()))
    campaign.store.unmark_backup()
    return True


def notice(watch: Watch) -> Notice:
    return Notice(Why.ENTRIES_GONE if watch.has_lost_entries else Why.RESTORED)


def told(recorded: Recorded, watch: Watch) -> Recorded:
    """The answer to the first command on a restored copy."""
    if recorded.results:
        first, *others = recorded.results
        return replace(recorded, results=(told(first, watch), *others))
    return replace(recorded, warnings=[notice(watch), *recorded.warnings])
