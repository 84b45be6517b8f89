"""Splits a TOML content file into its entries, without reading their fields."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import quoted, slug
from nova_tui.storage.toml.mending import Section
from nova_tui.storage.toml.parsing import TomlText

#: The system of an entry that names none.
DEFAULT_SYSTEM = "nova"
#: Finds the name and the system in an entry whose TOML does not parse.
_LABELS = re.compile(r"""^[ \t]*+(name|system)[ \t]*+=[ \t]*+["']([^"\n]{1,200}?)["']?[ \t]*+(?:#.*)?$""", re.I | re.M)


@frozen
class ContentFile:
    path: Path
    #: Each entry, with the id of its system.
    entries: tuple[tuple[str, Entry], ...]
    #: What is wrong outside any entry that has a name.
    faults: tuple[str, ...]


@frozen
class BrokenEntry(Entry):
    """An entry whose lines are not TOML. It keeps its name, so that a built-in entry is not silently used instead."""

    fault: str

    def read(self, reader: object) -> NoReturn:
        raise Refusal(self.fault)


def read_toml(path: Path) -> dict[str, Any]:
    """Parses the whole file. Raises Refusal."""
    return TomlText(path).parse()


def read_content_file(path: Path, data: bytes | None = None) -> ContentFile:
    try:
        text = TomlText(path, data)
    except Refusal as refusal:
        return ContentFile(path, (), (str(refusal),))
    try:
        return _split(path, text.parse())
    except Refusal as refusal:
        return _salvaged(path, text) if text.salvageable else ContentFile(path, (), (str(refusal),))


def _split(path: Path, document: dict[str, Any], system: str = DEFAULT_SYSTEM) -> ContentFile:
    system = _system(document, system)
    entries, faults = [], []
    for kind, tables in document.items():
        if slug(kind) == "system":
            continue
        if isinstance(tables, list) and len(tables) > limits.LIST_LENGTH:
            faults.append(f"{path}: {quoted(kind)} has {len(tables):,} entries; the limit is {limits.LIST_LENGTH:,}")
            continue
        for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
            if not isinstance(table, Mapping):
                faults.append(f"{path}: {quoted(kind)} stands outside any entry; put a heading like [[enemy]] above it")
                break
            try:
                entries.append(_entry(path, slug(kind), table, system))
            except Refusal as refusal:
                faults.append(f"{path}: {slug(kind)} number {number}: {refusal}")
    return ContentFile(path, tuple(entries), tuple(faults))


def _entry(path: Path, kind: str, table: Mapping[str, Any], system: str) -> tuple[str, Entry]:
    # Other keys are left for the entry's reader, whose refusal can then name the entry.
    named = {key: value for key, value in table.items() if slug(key) in ("name", "system")}
    fields = Fields(named if "name" in map(slug, named) else table)
    return slug(fields.text("system", system)), Entry(kind, fields.name(), table, str(path))


def _system(document: Mapping[str, Any], default: str) -> str:
    return next((str(value).strip() for key, value in document.items() if slug(key) == "system"), "") or default


def _salvaged(path: Path, text: TomlText) -> ContentFile:
    """Reads each entry by itself, so that a slip in one never hides the others."""
    top, *blocks = text.blocks()
    document: dict[str, Any] = {}
    faults: list[str] = []
    try:
        document = text.parse(top)
    except Refusal as refusal:
        if re.search(r"""^[ \t"']*+system\b""", top[0].text, re.IGNORECASE | re.MULTILINE):
            # The system that these entries belong to is unknown.
            return ContentFile(path, (), (str(refusal),))
        faults.append(str(refusal))
    system = _system(document, DEFAULT_SYSTEM)
    files = [_split(path, document), *(_read_block(text, block, system) for block in blocks)]
    entries = tuple(entry for file in files for entry in file.entries)
    return ContentFile(path, entries, (*faults, *(fault for file in files for fault in file.faults)))


def _read_block(text: TomlText, block: list[Section], system: str) -> ContentFile:
    path, kind = text.path, block[0].path[0]
    try:
        file = _split(path, text.parse(block), system)
    except Refusal as refusal:
        with suppress(Refusal):
            owner, entry = _entry(path, kind, dict(reversed(_LABELS.findall(block[0].text))), system)
            fault = f"{path}: {kind} '{entry.name}'{str(refusal).removeprefix(str(path))}"
            return ContentFile(path, ((owner, BrokenEntry(kind, entry.name, entry.table, entry.source, fault)),), ())
        return ContentFile(path, (), (str(refusal),))
    # Read by itself, each entry would be "number 1", so its line number locates it instead.
    numbered, placed = f"{path}: {kind} number 1", f"{path}, line {block[0].first_line}: {kind}"
    return ContentFile(path, file.entries, tuple(fault.replace(numbered, placed) for fault in file.faults))
