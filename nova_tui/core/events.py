"""Events, and their form in a save."""

import marshal
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar

from attrs import has
from cattrs import Converter

from nova_tui.core.text import clean, paragraphs

Json = dict[str, Any]
#: Text that keeps its line breaks in a save. Any other text is read back as one line.
Paragraphs = Annotated[str, "paragraphs"]


class Event:
    """A small past-tense fact. Its tag, field names and defaults are the save format: add, never change."""

    __slots__ = ()
    tag: ClassVar[str]


class Codec:
    def __init__(self, kinds: Iterable[type[Event]], upcasts: Mapping[str, Callable[[Json], Json]]) -> None:
        self._kinds = {kind.tag: kind for kind in kinds}
        self._upcasts = upcasts
        self._readers: dict[str, Callable[[Any, Any], Event]] = {}
        self._seen: dict[bytes, Event] = {}
        self._converter = _converter()

    def write(self, event: Event) -> Json:
        return {"is": event.tag, **self._converter.unstructure(event)}

    def read(self, data: Json) -> Event:
        """Decodes an event. Raises KeyError, TypeError or ValueError, among others, for data that is no event."""
        # Most of a long save's events are repeats, and marshal makes an exact key faster than anything else.
        key = marshal.dumps(data, 2)
        event = self._seen.get(key)
        if event is None:
            event = self._seen[key] = self._structure(dict(data))
        return event

    def _structure(self, fields: Json) -> Event:
        while fields["is"] in self._upcasts:
            fields = self._upcasts[fields["is"]](fields)
        tag = fields.pop("is")
        if tag not in self._readers:
            if tag not in self._kinds:
                raise ValueError(f"unknown event {tag!r}, perhaps from a newer nova-tui")
            # The decoders are made on first use, since making all of them would slow every launch.
            self._readers[tag] = self._converter.get_structure_hook(self._kinds[tag])
        return self._readers[tag](fields, self._kinds[tag])


@cache
def _converter() -> Converter:
    """The one converter that all codecs share, since compiling its hooks costs more than reading a usual save."""
    converter = Converter(omit_if_default=True, detailed_validation=False, forbid_extra_keys=True)
    # Left alone, cattrs turns 3.7 into 3 and "no" into True.
    converter.register_structure_hook(int, _number)
    converter.register_structure_hook(bool, _exactly)
    converter.register_structure_hook(IntEnum, lambda value, kind: kind(_exactly(value, int)))
    converter.register_structure_hook(StrEnum, lambda value, kind: kind(_exactly(value, str)))
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook_func(
        lambda kind: kind == Paragraphs, lambda value, _: paragraphs(_exactly(value, str))
    )
    converter.register_structure_hook_factory(_is_part, lambda kind: _remembering(converter, kind))
    return converter


def _is_part(kind: Any) -> bool:
    return isinstance(kind, type) and has(kind) and not issubclass(kind, Event)


def _remembering(converter: Converter, kind: type) -> Callable[[Any, Any], Any]:
    """Caches decoded values, since the same condition or stat block appears many times in a save."""
    structure: Callable[[Any, Any], Any] = converter.gen_structure_attrs_fromdict(kind)
    remembered = lru_cache(maxsize=256)(lambda key: structure(marshal.loads(key), kind))
    return lambda data, _: remembered(marshal.dumps(data, 2))


def _text(value: Any, kind: type) -> Any:
    """Decodes a text field. Like `_number` it runs very often, so the usual case makes no further call."""
    return value if type(value) is str and value.isascii() and value.isprintable() else clean(_exactly(value, kind))


def _number(value: Any, kind: type) -> Any:
    if type(value) is int and -(2**63) < value < 2**63:
        return value
    _exactly(value, kind)
    raise ValueError("a number is too large")


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {value!r:.40}")
    return value
