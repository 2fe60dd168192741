"""The screen: the GM's own stream. No decider and no player's projection may import this."""

from typing import Any

from greffe.domain.basics.stored import shapes_in
from greffe.domain.screen import housekeeping, proposals, scenario, secrets


def secret_shapes(sheet: Any) -> tuple[Any, ...]:
    """Every kind of secret, in a game whose sheets are of type `sheet`."""
    shapes = shapes_in((secrets, scenario, housekeeping, proposals), secrets.Secret)
    return tuple(shape[sheet] if hasattr(shape, "__parameters__") else shape for shape in shapes)
