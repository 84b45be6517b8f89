"""Reads characters, enemies, squads and encounters, whether from TOML or from a command's options."""

import re
from collections.abc import Mapping
from functools import partial

from attrs import field, frozen

from nova_tui.core.content import Lookup, Table
from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.questions import NONE
from nova_tui.core.text import checked_name, quoted, slug, whole_number
from nova_tui.systems.clocks.model import Clock
from nova_tui.systems.clocks.reading import read_clocks
from nova_tui.systems.sheet_engine.layout import Layout, ListStat
from nova_tui.systems.sheet_engine.sheet_fields import (
    COUNT,
    HIDDEN,
    counted_name,
    encounter_fields,
    sheet_fields,
    squad_fields,
)
from nova_tui.systems.sheet_engine.state import ENEMY, PC

#: For each kind of group: the kind of its members, and the key that lists them.
GROUPS = {"squad": (PC, "members"), "encounter": (ENEMY, "enemies")}

_RANKED = re.compile(r"(.*\S)\s*:\s*(\S*)|(.*\S)\s+\[?([+−–-]?[0-9.]+)\]?")


@frozen
class WrittenSheet:
    """Holds only what was written, so that one can be laid over another."""

    name: str
    numbers: dict[str, int] = field(factory=dict)
    lists: dict[str, dict[str, int]] = field(factory=dict)
    about: str = ""
    id: str = ""

    def over(self, base: "WrittenSheet") -> "WrittenSheet":
        # A new figure for a pool replaces the old maximum too.
        kept = {key: value for key, value in base.numbers.items() if key.removeprefix("max-") not in self.numbers}
        lists = base.lists | self.lists
        return WrittenSheet(base.name, kept | self.numbers, lists, self.about or base.about, self.id or base.id)


@frozen
class Member:
    sheet: WrittenSheet
    count: int = 1
    hidden: bool = False


@frozen
class Party:
    name: str
    members: tuple[Member, ...]
    notes: tuple[str, ...]
    clocks: tuple[Clock, ...] = ()


def read_sheet(layout: Layout, kind: str, fields: Fields, name: str = "") -> WrittenSheet:
    specs = sheet_fields(layout, kind)
    fields.suggest_from(partial(key_names, specs))
    numbers = {spec.key: spec.read(fields, 0) for spec in specs if spec.type == "number" and fields.has(spec.key)}
    lists = {listing.key: _items(listing, fields) for listing in layout.lists_of(kind) if fields.has(listing.key)}
    handle = fields.text("id") if kind == PC else ""
    return WrittenSheet(name or fields.name(), numbers, lists, fields.paragraphs("about"), handle)


def _items(listing: ListStat, fields: Fields) -> dict[str, int]:
    table = fields.raw(listing.key)
    if isinstance(table, Mapping) and listing.rank:
        fields = Fields({listing.key: [f"{name}:{rank}" for name, rank in table.items()]})
    items: dict[str, int] = {}
    for text in fields.texts(listing.key, ",;"):
        name, rank = _ranked(listing, text) if listing.rank and slug(text) != NONE else (text, 0)
        name = slug(checked_name(name, f"an item of {listing.key}"))
        if name in items:
            raise Refusal(f"{listing.key} has {quoted(name)} twice")
        items[name] = rank
    items.pop(NONE, None)
    return items


def _ranked(listing: ListStat, text: str) -> tuple[str, int]:
    match = _RANKED.fullmatch(text)
    if not match and listing.rank_optional:
        return text, 0
    if not match:
        raise Refusal(f"{listing.key} takes name:{listing.rank}, and {quoted(text)} has no {listing.rank}")
    name, rank = match[1] or match[3], match[2] or match[4] or ""
    return name, whole_number(rank, f"the {listing.rank} of {quoted(name)}", listing.low, listing.high)


def read_party(layout: Layout, party_kind: str, lookup: Lookup, fields: Fields) -> Party:
    kind, key = GROUPS[party_kind]

    def member(sheet: WrittenSheet, count: int, hidden: bool = False) -> Member:
        # One that gives its own numbers needs no prepared sheet.
        found = lookup.find(kind, sheet.name) if sheet.numbers else lookup.entry(kind, sheet.name)
        return Member(sheet.over(found.read(partial(read_sheet, layout, kind))) if found else sheet, count, hidden)

    def written_out(fields: Fields) -> Member:
        sheet = read_sheet(layout, kind, fields)
        if kind == PC:
            return member(sheet, 1)
        return member(sheet, COUNT.read(fields, 1), HIDDEN.read(fields, False))

    def named(text: str) -> Member:
        table: Table = counted_name(text) if kind == ENEMY else {"name": text}
        return member(WrittenSheet(checked_name(table["name"])), table.get("count", 1))

    specs = squad_fields if kind == PC else encounter_fields
    fields.suggest_from(lambda: key_names(specs(layout)))
    fields.require(key)
    name, members = fields.name(), fields.tables(key, written_out, named)
    return Party(name, members, fields.texts("notes", "\n"), read_clocks(fields) if kind == ENEMY else ())
