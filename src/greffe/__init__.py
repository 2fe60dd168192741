"""greffe: the session record for Hyde 1888 and Dystopie.

The names in `__all__` are the whole public API, described in `docs/api.md`. Every sub-package
is private, and may change in any release.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greffe.cli.api import Campaign, GreffeError

__all__ = ["Campaign", "GreffeError", "__version__"]
__version__ = "2.0.0"


def __getattr__(name: str) -> object:
    # Every command imports this package, and none of them needs the API.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from greffe.cli import api

    return getattr(api, name)
