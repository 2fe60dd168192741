"""A search: past sessions from the index that the file keeps, and the last one read afresh."""

from collections.abc import Callable
from typing import Any

from greffe.projections.exports.index import Words, in_memory, words_of
from greffe.projections.exports.search import Matches, Query
from greffe.projections.sessions.asides import Secrets
from greffe.projections.sessions.episode import Episode
from greffe.replays.storage.opening import CampaignFile, LogFile
from greffe.replays.storage.reading import Reading
from greffe.replays.storage.search_index import KeptIndex

# A campaign of fewer entries is read whole in no time, and its file is left as it is.
KEPT_FROM = 500


def search(
    file: LogFile, story: Reading, secrets: Secrets, query: Query, advance: Callable[[int], Any]
) -> Matches:
    def episode(session: int) -> Episode:
        found = Episode(story, session)
        advance(len(found.span))
        return found

    def words(session: int) -> Words:
        return words_of(episode(session), secrets)

    past, last = None, story.sessions
    if isinstance(file, CampaignFile) and last > 1 and story.head >= KEPT_FROM:
        past = KeptIndex(file, is_gm=secrets.is_gm).find(query, words)
    with in_memory(map(episode, range(last if past else 1, last + 1)), secrets) as index:
        found = index.find(query, last)
    return past.followed_by(found, query) if past else found
