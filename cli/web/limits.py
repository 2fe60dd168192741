"""How much one link may ask of the server. The manual states each of these."""

from time import monotonic

BODY_BYTES = 128_000
CAMPAIGN_BYTES = 2 * 1024**3
SEAT_TEXT_LENGTH = 2_000
CONNECTIONS = 1_000
STREAMS_PER_LINK = 128
UNSENT_MESSAGES = 256
WAITING_REQUESTS = 20
WAITING_PICTURES = 20
WAITING_PROPOSALS = 20
PROPOSED_CELLS = 500
PROPOSED_BYTES = 32_000
REQUEST_SECONDS = 600
BURST = 30
COMMANDS_PER_SECOND = 10


class Bucket:
    """A token bucket: `BURST` commands at once, then `COMMANDS_PER_SECOND`."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._filled_at = monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._tokens = min(self._tokens + (now - self._filled_at) * COMMANDS_PER_SECOND, BURST)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
