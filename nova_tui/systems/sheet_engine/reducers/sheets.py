"""Reads characters, enemies, squads and encounters, whether from TOML or from a command's options."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from attrs import field, frozen

from nova_tui.core import limits
from nova_tui.core.content import Content, Entry, missing
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.questions import NONE
from nova_tui.core.text import checked_name, quoted, slug, whole_number
from nova_tui.systems.sheet_engine.layout import Layout, ListStat
from nova_tui.systems.sheet_engine.state import ENEMY, PC

#: For each kind of group: the kind of its members, and the key that lists them.
GROUPS = {"squad": (PC, "members"), "encounter": (ENEMY, "enemies")}

_RANKED = re.compile(r"(.*\S)\s*:\s*(\S*)|(.*\S)\s+\[?([+-]?[0-9.]+)\]?")
_COUNTED = re.compile(r"([0-9]+)\s*[x×]?\s+(.+)")


@frozen
class Sheet:
    """Holds only what was written, so that one can be laid over another."""

    name: str
    numbers: dict[str, int] = field(factory=dict)
    lists: dict[str, dict[str, int]] = field(factory=dict)
    about: str = ""
    id: str = ""

    def over(self, base: "Sheet") -> "Sheet":
        # A new figure for a pool replaces the old maximum too.
        kept = {key: value for key, value in base.numbers.items() if key.removeprefix("max-") not in self.numbers}
        lists = base.lists | self.lists
        return Sheet(base.name, kept | self.numbers, lists, self.about or base.about, self.id or base.id)


@frozen
class Member:
    sheet: Sheet
    count: int = 1
    hidden: bool = False


@frozen
class Party:
    name: str
    members: tuple[Member, ...]
    notes: tuple[str, ...]


def read_sheet(layout: Layout, kind: str, fields: Fields, name: str = "") -> Sheet:
    stats = layout.stats_of(kind)
    lows = {stat.key: stat.low for stat in stats} | {f"max-{stat.key}": 0 for stat in stats if stat.pool}
    numbers = {key: fields.number(key, 0, low) for key, low in lows.items() if fields.has(key)}
    lists = {listing.key: _items(listing, fields) for listing in layout.lists_of(kind) if fields.has(listing.key)}
    handle = fields.text("id") if kind == PC else ""
    return Sheet(name or fields.name(), numbers, lists, fields.text("about"), handle)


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
    return name, whole_number(rank, f"the {listing.rank} of {quoted(name)}", 1, listing.high)


def read_party(layout: Layout, entry: Entry, find: Callable[[str, str], Entry | None], content: Content) -> Party:
    kind, key = GROUPS[entry.kind]

    def member(sheet: Sheet, count: int, hidden: bool = False) -> Member:
        found = find(kind, sheet.name)
        if found is None and not sheet.numbers:
            raise missing(content, kind, sheet.name)
        return Member(sheet.over(found.read(partial(read_sheet, layout, kind))) if found else sheet, count, hidden)

    def written_out(fields: Fields) -> Member:
        sheet = read_sheet(layout, kind, fields)
        if kind == PC:
            return member(sheet, 1)
        return member(sheet, fields.number("count", 1, 1, limits.UNITS), fields.flag("hidden"))

    def named(text: str) -> Member:
        match = _COUNTED.fullmatch(text) if kind == ENEMY else None
        count = whole_number(match[1], "the count", 1, limits.UNITS) if match else 1
        return member(Sheet(checked_name(match[2] if match else text)), count)

    def party(fields: Fields) -> Party:
        fields.require(key)
        return Party(fields.name(), fields.tables(key, written_out, named), fields.texts("notes", "\n"))

    return entry.read(party)


def checks(layout: Layout) -> dict[str, Callable[[Entry, Content], object]]:
    def sheet(entry: Entry, content: Content) -> Sheet:
        return entry.read(partial(read_sheet, layout, entry.kind))

    def party(entry: Entry, content: Content) -> Party:
        return read_party(layout, entry, content.find, content)

    return {PC: sheet, ENEMY: sheet} | dict.fromkeys(GROUPS, party)
