"""A property that is computed once, with no lock."""

import functools
from typing import TYPE_CHECKING, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):  # noqa: TID251
    """Python 3.11's holds one lock for all the instances of a class while it computes.

    A thread that waited there for one campaign would hold up those that use another.
    """

    if not TYPE_CHECKING:  # The overloads that it inherits are the right ones.

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
