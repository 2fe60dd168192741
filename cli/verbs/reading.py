"""What the verbs that read whole sessions share."""

from collections.abc import Iterator
from contextlib import contextmanager

from greffe.cli.dispatch.context import Desk
from greffe.cli.output import terminal
from greffe.projections.episodes.asides import Asides, no_asides
from greffe.projections.episodes.episode import Episode, episodes
from greffe.projections.screen import Secrets
from greffe.replays.storage.history import History


def asides_for(desk: Desk, gm: bool) -> Asides:
    """The one place where `--gm` hands the screen to a listing, a recap or an export."""
    return Secrets(desk.campaign.screen).of if gm else no_asides


@contextmanager
def with_progress(history: History) -> Iterator[Iterator[Episode]]:
    """Every session in turn, with a progress bar if there is much to read."""
    with terminal.progress(history.head) as advance:

        def counted() -> Iterator[Episode]:
            for episode in episodes(history):
                yield episode
                advance(len(episode.span))

        yield counted()
