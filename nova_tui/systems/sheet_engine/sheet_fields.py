"""The fields of a game's characters, enemies, squads and encounters, as they follow from its layout."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import field

from nova_tui.core import limits
from nova_tui.core.content import Table, plain_keys
from nova_tui.core.content_kinds import ENEMY_NAME_NAMES, HARM_NAMES, HEALTH_NAMES, NOTES_NAMES, FieldSpec, Shorthand
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve, immutable
from nova_tui.core.questions import NONE
from nova_tui.core.text import checked_name, quoted, slug, whole_number
from nova_tui.systems.clocks.reading import CLOCKS
from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import ENEMY, PC

_OTHER_NAMES = {"health": HEALTH_NAMES, "damage": HARM_NAMES}
_COUNTED = re.compile(r"([0-9]+)\s*[x×]?\s+(.+)")
_RANKED = re.compile(r"(.*\S)\s*:\s*(\S*)|(.*\S)\s+\[?([+−–-]?[0-9.]+)\]?")

_NAME = FieldSpec("name", "name", "Name", required=True)
_HANDLE = FieldSpec("id", "text", "Handle", "A short name for commands. Left blank, it is the name.")
_ABOUT = FieldSpec("about", "paragraphs", "About", "For your eyes only.", other_names=NOTES_NAMES)
_NOTES = FieldSpec("notes", "list", "Notes", "They go in the log when it joins a fight.", separators="\n")
_COUNT = FieldSpec("count", "number", "How many", default=1, low=1, high=limits.UNITS)
_HIDDEN = FieldSpec("hidden", "flag", "Hidden", "The players' view shows no trace of them until you reveal them.")


@immutable
class _ItemList(FieldSpec):
    """One of a sheet's lists. It reads as each item's id and its rank, which is 0 if it has none."""

    stat: ListStat = field(kw_only=True)

    def read(self, fields: Fields, otherwise: Any) -> Any:
        if not fields.has(self.key):
            return otherwise
        table = fields.raw(self.key)
        if isinstance(table, Mapping) and self.stat.rank:
            fields = Fields({self.key: [f"{name}:{rank}" for name, rank in table.items()]})
        items: dict[str, int] = {}
        for text in fields.texts(self.key, self.separators):
            name, rank = self._name_and_rank(text)
            name = slug(checked_name(name, f"an item of {self.key}"))
            if name in items:
                raise Refusal(f"{self.key} has {quoted(name)} twice")
            items[name] = rank
        items.pop(NONE, None)
        return items

    def _name_and_rank(self, text: str) -> tuple[str, int]:
        stat, match = self.stat, _RANKED.fullmatch(text)
        if not stat.rank or slug(text) == NONE or (stat.rank_optional and not match):
            return text, 0
        if not match:
            raise Refusal(f"{self.key} takes name:{stat.rank}, and {quoted(text)} has no {stat.rank}")
        name, rank = match[1] or match[3], match[2] or match[4] or ""
        return name, whole_number(rank, f"the {stat.rank} of {quoted(name)}", stat.low, stat.high)


@cache
def sheet_fields(layout: Layout, kind: str) -> tuple[FieldSpec, ...]:
    stats = layout.stats_of(kind)
    return (
        *((_NAME, _HANDLE) if kind == PC else (evolve(_NAME, other_names=ENEMY_NAME_NAMES),)),
        *map(_number, stats),
        *map(_list, layout.lists_of(kind)),
        _ABOUT,
        *(_maximum(stat) for stat in stats if stat.pool),
    )


@cache
def squad_fields(layout: Layout) -> tuple[FieldSpec, ...]:
    name, *overrides = _member_fields(layout, PC, "Character")
    members = FieldSpec(
        "members",
        "tables",
        "Characters",
        "Enter on a character opens its sheet. Del takes it out of the list, and keeps its file.",
        other_names=("PCs", "Players"),
        required=True,
        refers_to=PC,
        fields=(name, *overrides),
        shorthand=Shorthand(lambda text: {"name": text}, _abbreviated),
        noun="character",
    )
    return _NAME, members, _NOTES


@cache
def encounter_fields(layout: Layout) -> tuple[FieldSpec, ...]:
    name, *overrides = _member_fields(layout, ENEMY, "Enemy")
    enemies = FieldSpec(
        "enemies",
        "tables",
        "Enemies",
        "Each row is enemies of one kind.",
        other_names=("Monsters", "Group"),
        required=True,
        refers_to=ENEMY,
        fields=(name, _COUNT, _HIDDEN, *overrides),
        shorthand=Shorthand(_counted_name, _abbreviated),
        noun="group",
    )
    return _NAME, enemies, CLOCKS, _NOTES


def _counted_name(text: str) -> Table:
    """`3 Silt Crawler`, or just the name."""
    match = _COUNTED.fullmatch(text)
    if not match:
        return {"name": text}
    return {"name": match[2], "count": whole_number(match[1], "the count", 1, limits.UNITS)}


def _abbreviated(table: Table) -> str | None:
    rest = plain_keys(table)
    name, count = str(rest.pop("name", "")), rest.pop("count", 1)
    # A name that starts with a number, or holds a semicolon, would read back as something else.
    if rest or _COUNTED.fullmatch(name) or ";" in name:
        return None
    return name if count == 1 else f"{count} {name}"


def _member_fields(layout: Layout, kind: str, label: str) -> list[FieldSpec]:
    """The fields of a squad's or an encounter's member, which names a prepared sheet and may override any field."""
    _, *others = sheet_fields(layout, kind)
    name = FieldSpec("name", "reference", label, required=True, refers_to=kind)
    return [name, *(evolve(spec, rare=True, default=None, hint="Blank for its own sheet's.") for spec in others)]


def _number(stat: Stat) -> FieldSpec:
    return FieldSpec(
        stat.key,
        "number",
        stat.label,
        stat.hint,
        default=stat.default,
        other_names=(*stat.other_names, *_OTHER_NAMES.get(stat.key, ())),
        low=stat.low,
        rare=not stat.asked,
    )


def _maximum(stat: Stat) -> FieldSpec:
    hint = f"Only if it starts a fight with less than its full {stat.label}."
    return FieldSpec(f"max-{stat.key}", "number", f"Max {stat.label}", hint, rare=True)


def _list(listing: ListStat) -> FieldSpec:
    shape = f"Each is name: {listing.rank}" if listing.rank else "Names"
    hint = f"{shape}, with commas between."
    return _ItemList(listing.key, "list", listing.label, hint, separators=",;", rare=listing.rare, stat=listing)
