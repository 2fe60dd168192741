"""The base of every shape that is written to the log.

Tags, field names and defaults are the storage format: a field at its default is left out of
the stored line. `tests/golden/shapes.txt` holds them still.
"""

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and never part of a reference cycle."""
