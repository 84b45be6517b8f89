"""Changed copies of frozen things."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["EMPTY", "evolve", "with_item", "without_item"]

K = TypeVar("K")
V = TypeVar("V")

EMPTY: Mapping[Any, Any] = MappingProxyType({})

if TYPE_CHECKING:
    from attrs import evolve
else:

    def evolve(instance, **changes):
        """`attrs.evolve` for a `@frozen(slots=False)` class, at a tenth of the cost: loads are made of it."""
        copy = object.__new__(type(instance))
        copy.__dict__.update(instance.__dict__, **changes)
        return copy


def with_item(mapping: Mapping[K, V], key: K, value: V) -> Mapping[K, V]:
    copy = mapping.copy() if isinstance(mapping, MappingProxyType) else dict(mapping)
    copy[key] = value
    return MappingProxyType(copy)


def without_item(mapping: Mapping[K, V], key: K) -> Mapping[K, V]:
    copy = dict(mapping)
    del copy[key]
    return MappingProxyType(copy)
