"""Frozen classes that are quick to define and to copy, since every launch does much of both."""

from collections.abc import Mapping
from threading import RLock
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

__all__ = ["EMPTY", "changed_item", "evolve", "immutable", "with_item", "without_item"]

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")

_FINISHING = RLock()
#: The classes whose `__dict__` holds their fields and nothing else, so that copying it copies the record.
_IMMUTABLE_CLASSES: set[type] = set()
EMPTY: Mapping[Any, Any] = MappingProxyType({})

if TYPE_CHECKING:
    from attrs import evolve
    from attrs import frozen as immutable
else:

    def immutable(cls):
        """`attrs.frozen`, put off until the class is first used: a launch defines twice as many as it needs."""

        def first_init(self, *arguments, **keywords):
            _finish(cls)
            cls.__init__(self, *arguments, **keywords)

        cls.__init__, cls.__attrs_attrs__ = first_init, _FieldsOnDemand(cls)
        # These methods are shared, not compiled for each class, which halves the cost of finishing a class.
        cls.__eq__, cls.__hash__, cls.__repr__ = _equal, _hash, _repr
        _IMMUTABLE_CLASSES.add(cls)
        return cls

    class _FieldsOnDemand:
        """Stands in for `__attrs_attrs__`, and finishes the class when attrs or cattrs asks for its fields."""

        def __init__(self, cls):
            self._cls = cls

        def __get__(self, instance, owner):
            _finish(self._cls)
            return self._cls.__attrs_attrs__

    def _finish(cls):
        with _FINISHING:
            if isinstance(cls.__dict__["__attrs_attrs__"], _FieldsOnDemand):
                # Without `auto_detect`, attrs overwrites the stand-ins for `__init__` and the fields, so another thread
                # never finds the class without them.
                attrs.frozen(cls, slots=False, eq=False, repr=False, auto_detect=False, unsafe_hash=False)

    def evolve(instance, /, **changes):
        """A changed copy of any attrs record. For an `immutable` class it costs a tenth of `attrs.evolve`."""
        if type(instance) not in _IMMUTABLE_CLASSES:
            return attrs.evolve(instance, **changes)
        fields = instance.__dict__ | changes
        if len(fields) != len(instance.__dict__):
            raise _no_such_field(instance, changes)
        copy = _new(type(instance))
        _set(copy, "__dict__", fields)
        return copy


_new, _set = object.__new__, object.__setattr__


def changed_item(owner: T, field: str, key: str, changes: dict[str, Any]) -> T:
    """A copy of `owner` in which one `immutable` value of a mapping has changed. Most events do just this."""
    items = owner.__dict__[field].copy()
    old = items[key]
    changed = old.__dict__ | changes
    if len(changed) != len(old.__dict__):
        raise _no_such_field(old, changes)
    item, copy = _new(type(old)), _new(type(owner))
    _set(item, "__dict__", changed)
    items[key] = item
    _set(copy, "__dict__", fields := owner.__dict__.copy())
    fields[field] = MappingProxyType(items)
    return copy


def _no_such_field(instance: object, changes: Mapping[str, Any]) -> TypeError:
    strays = ", ".join(name for name in changes if name not in instance.__dict__)
    return TypeError(f"{type(instance).__name__} has no field {strays}")


def _equal(self: object, other: object) -> bool:
    return type(self) is type(other) and self.__dict__ == other.__dict__


def _hash(self: object) -> int:
    return hash(tuple(self.__dict__.values()))


def _repr(self: object) -> str:
    return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.__dict__.items())})"


def with_item(mapping: Mapping[K, V], key: K, value: V) -> Mapping[K, V]:
    copy = mapping.copy() if type(mapping) is MappingProxyType else dict(mapping)
    copy[key] = value
    return MappingProxyType(copy)


def without_item(mapping: Mapping[K, V], key: K) -> Mapping[K, V]:
    copy = dict(mapping)
    del copy[key]
    return MappingProxyType(copy)
