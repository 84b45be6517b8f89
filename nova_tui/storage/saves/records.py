"""The lines of a save, to and from JSON. The format is described in docs/reference/files.md."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from nova_tui.core.events import Codec, Json
from nova_tui.core.history import Moved, Record, Revised, Step
from nova_tui.core.immutable import EMPTY
from nova_tui.core.text import clean

T = TypeVar("T")

FORMAT = "nova-tui-save"
VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def header_line(system: str) -> str:
    return _encode({"format": FORMAT, "version": VERSION, "system": system})


def record_line(number: int, record: Record, codec: Codec) -> str:
    """A record as a line of a save. Records are numbered from 1, so that a lost or doubled line shows."""
    if isinstance(record, Step):
        return _encode({"n": number, **_step_data(record, codec)})
    if isinstance(record, Moved):
        return _encode({"n": number, record.how: record.amount})
    steps = [_step_data(step, codec) for step in record.steps]
    return _encode({"n": number, "revision": record.command, "kept": record.kept, "steps": steps})


def entries_read(lines: Iterable[str]) -> set[tuple[str, str]]:
    """The kind and id of each content entry that a save's steps looked up. A damaged line gives none."""
    keys: set[str] = set()
    for line in (line for line in lines if '"blocks"' in line):
        with suppress(AttributeError, TypeError, ValueError):
            record = _parse(line)
            keys.update(*(step.get("blocks", ()) for step in (record, *record.get("steps", ()))))
    return {(kind, name) for kind, _, name in (str(key).partition("/") for key in keys)}


class RecordReader:
    """Decodes a save's lines. Many lines of a long save differ only in their number, and those are decoded once."""

    def __init__(self, codec: Codec) -> None:
        self._codec = codec
        self._seen: dict[str, Record] = {}

    def read(self, number: int, line: str) -> Record:
        """Decodes one record. Raises KeyError, TypeError or ValueError, among others, for a line that is no record."""
        head, _, body = line.partition(",")
        if head != f'{{"n":{number}':
            return _read_record(number, _parse(line), self._codec)
        record = self._seen.get(body)
        if record is None:
            record = self._seen[body] = _read_record(number, _parse(line), self._codec)
        return record


def _parse(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return _parse_leniently(line)


def _parse_leniently(line: str) -> Any:
    """Parses a line with `json`, which is slower than orjson but takes the `NaN` that a content file can hold."""
    try:
        # Bytes that were not UTF-8 are lone surrogates by now, which cannot be encoded.
        line.encode()
        return json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("it is not a line of JSON in UTF-8") from None


def _read_record(number: int, data: Json, codec: Codec) -> Record:
    if data["n"] != number:
        raise ValueError(f"record {number} belongs here, not {data['n']!r:.20}; a line is missing or doubled")
    if "events" in data:
        return _read_step(data, codec)
    for how in ("undo", "redo", "jump"):
        if how in data:
            return Moved(how, _a(int, data[how]))
    steps = tuple(_read_step(step, codec) for step in data["steps"])
    return Revised(_text(data["revision"]), _a(int, data["kept"]), steps)


def _step_data(step: Step, codec: Codec) -> Json:
    optional = {"answers": step.answers, "overruled": step.overruled, "by": step.by, "blocks": dict(step.blocks)}
    return {
        "command": step.command,
        **{key: value for key, value in optional.items() if value},
        "events": [codec.write(event) for event in step.events],
    }


def _read_step(data: Json, codec: Codec) -> Step:
    blocks = _a(dict, data["blocks"]) if "blocks" in data else EMPTY
    for table in blocks.values():
        _a(dict, table or {})
    if not (command := _text(data["command"]).strip()):
        raise ValueError("a step has no command")
    return Step(
        command,
        tuple(map(codec.read, _a(list, data["events"]))),
        tuple((_text(key), _text(value)) for key, value in data["answers"]) if "answers" in data else (),
        blocks,
        tuple(map(_text, data.get("overruled", ()))),
        _text(data["by"]) if "by" in data else "",
    )


def _text(value: Any) -> str:
    return clean(_a(str, value))


def _a(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {value!r:.40}")
    return value
