"""The fields of a game's characters, enemies, squads and encounters, as they follow from its layout."""

import re
from functools import cache

from attrs import evolve

from nova_tui.core import limits
from nova_tui.core.content import Table, plain_keys
from nova_tui.core.content_kinds import ENEMY_NAME_NAMES, HARM_NAMES, HEALTH_NAMES, NOTES_NAMES, FieldSpec, Shorthand
from nova_tui.core.text import whole_number
from nova_tui.systems.clocks.reading import CLOCKS
from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import ENEMY, PC

_OTHER_NAMES = {"health": HEALTH_NAMES, "damage": HARM_NAMES}
_COUNTED = re.compile(r"([0-9]+)\s*[x×]?\s+(.+)")

_NAME = FieldSpec("name", "name", "Name", required=True)
_HANDLE = FieldSpec("id", "text", "Handle", "A short name for commands. Left blank, it is the name.")
_ABOUT = FieldSpec("about", "paragraphs", "About", "For your eyes only.", other_names=NOTES_NAMES)
_NOTES = FieldSpec("notes", "list", "Notes", "They go in the log when it joins a fight.", separators="\n")
COUNT = FieldSpec("count", "number", "How many", default=1, low=1, high=limits.UNITS)
HIDDEN = FieldSpec("hidden", "flag", "Hidden", "The players' view shows no trace of them until you reveal them.")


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
        fields=(name, COUNT, HIDDEN, *overrides),
        shorthand=Shorthand(counted_name, _abbreviated),
        noun="group",
    )
    return _NAME, enemies, CLOCKS, _NOTES


def counted_name(text: str) -> Table:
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
    """A member names a prepared sheet, and may give any of its fields anew."""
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
    return FieldSpec(listing.key, "list", listing.label, hint, separators=",;", rare=listing.rare)
