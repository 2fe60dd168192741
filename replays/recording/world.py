"""Time and chance, which the domain is given and never takes."""

import os
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct


class World(Struct, frozen=True):
    """All that a recording takes from outside the log."""

    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    random_bytes: Callable[[int], bytes] = os.urandom
