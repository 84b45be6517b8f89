"""Splits a TOML content file into its entries, without reading their fields."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import clean, quoted, slug
from nova_tui.storage.decoding import read_text

#: The system of an entry that names none.
DEFAULT_SYSTEM = "nova"


@frozen
class ContentFile:
    path: Path
    #: Each entry, with the id of its system.
    entries: tuple[tuple[str, Entry], ...]
    faults: tuple[str, ...]


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, limits.CONTENT_BYTES)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise Refusal(f"{path}: nested more than {limits.NESTING} deep") from None
    except ValueError as error:
        raise Refusal(f"{path}{_syntax_fault(text, str(error))}") from None
    try:
        return dict(plain(document))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def read_content_file(path: Path) -> ContentFile:
    try:
        document = read_toml(path)
    except Refusal as refusal:
        return ContentFile(path, (), (str(refusal),))
    system = next((str(value) for key, value in document.items() if slug(key) == "system"), DEFAULT_SYSTEM)
    entries, faults = [], []
    for kind, tables in document.items():
        if slug(kind) == "system":
            continue
        for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
            if not isinstance(table, Mapping):
                faults.append(f"{path}: {quoted(kind)} stands outside any entry; put a heading like [[enemy]] above it")
                break
            try:
                fields = Fields(table)
                entry = Entry(slug(kind), fields.name(), table, str(path))
                entries.append((slug(fields.text("system", system)), entry))
            except Refusal as refusal:
                faults.append(f"{path}: {slug(kind)} number {number}: {refusal}")
    return ContentFile(path, tuple(entries), tuple(faults))


def plain(value: Any, depth: int = 0) -> Any:
    """Only what JSON can hold, since a step stores the entries that it read."""
    if depth > limits.NESTING:
        raise Refusal(f"nested more than {limits.NESTING} deep")
    if isinstance(value, Mapping):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, int) and abs(value) > 10**30:
        raise Refusal(f"a number has too many digits; the limit is {limits.DIGITS}")
    return value if value is None or isinstance(value, str | int) else str(value)


def _syntax_fault(text: str, message: str) -> str:
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
    if not place:
        return f": {clean(message)}"
    lines = text.rstrip("\n").split("\n")
    number = min(int(place[1] or len(lines)), len(lines))
    fault = f", line {number}: {clean(message.replace(place[0], '')).lower()} in {quoted(lines[number - 1].strip())}"
    if re.search("[“”„‘’]", lines[number - 1]):
        return f'{fault}; replace the curly quotes with straight ones (")'
    return fault
