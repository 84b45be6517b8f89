"""Which entries name which others, so that renaming or deleting one breaks nothing unannounced."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from nova_tui.core.content import Content, ContentFoundBy, ContentLookup, Entry, Table
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import is_built_in, save_entry

Kinds = Mapping[str, ContentKind[Any]]


def fault_of(kinds: Kinds, content: Content, entry: Entry) -> str:
    try:
        kinds[entry.kind].check(entry, content)
    except Refusal as refusal:
        return str(refusal)
    return ""


def free_name(library: Library, kind: str, name: str) -> str:
    names = (name if number == 1 else f"{name[: NAME_LENGTH - 5]} {number}" for number in count(1))
    return next(free for free in names if not library.find(kind, slug(free)))


def users_of(kinds: Kinds, library: Library, entry: Entry) -> list[Entry]:
    """The GM's entries that would stop loading without this entry. There are none if it only overrides a built-in."""

    def uses(other: Entry) -> bool:
        asked_for = set()

        def find(kind: str, name: str) -> Entry | None:
            asked_for.add((kind, slug(name)))
            return library.find(kind, name)

        fault_of(kinds, ContentFoundBy(library, find), other)
        return (entry.kind, slug(entry.name)) in asked_for

    if overrides(library, entry) or is_built_in(entry):
        return []
    others = (other for kind in kinds for other in library.entries(kind))
    return [other for other in others if not is_built_in(other) and uses(other)]


def overrides(library: Library, entry: Entry) -> bool:
    return not is_built_in(entry) and Library(library.system).find(entry.kind, slug(entry.name)) is not None


def follow_rename(kinds: Kinds, library: Library, users: Sequence[Entry], old: Entry, name: str) -> list[str]:
    """After an edit of `old`: writes its new name, and those of its parts, wherever the old ones stood.

    Returns the faults that remain.
    """
    changed = []
    for user in users:
        itself = (user.kind, user.name) == (old.kind, old.name)
        if current := library.find(user.kind, slug(name if itself else user.name)):
            changed.append(_rewrite(library, current, renamed_table(current.table, kinds[user.kind].fields, old, name)))
    follow_edit, new = kinds[old.kind].follow_edit, library.find(old.kind, slug(name))
    if follow_edit and new:
        for other in library.own_entries():
            table = follow_edit(ContentLookup(library), old.table, new.table, other.table)
            if other.kind in kinds and table != other.table:
                changed.append(_rewrite(library, other, table))
    latest = (library.find(*key) for key in dict.fromkeys((entry.kind, slug(entry.name)) for entry in changed))
    return [fault for entry in latest if entry and (fault := fault_of(kinds, library, entry))]


def _rewrite(library: Library, entry: Entry, table: Table) -> Entry:
    """Saves an entry's new table. An entry that cannot be written stays as it is, and its fault is reported later."""
    with suppress(Refusal):
        return entry if table == entry.table else save_entry(library, entry.kind, table, entry)
    return entry


def renamed_table(table: Table, specs: Sequence[FieldSpec], old: Entry, name: str) -> Table:
    by_key = {spec.key: spec for spec in specs}
    return {
        key: _renamed(value, by_key[slug(key)], old, name) if slug(key) in by_key else value
        for key, value in table.items()
    }


def _renamed(value: Any, spec: FieldSpec, old: Entry, name: str) -> Any:
    if isinstance(value, Mapping):
        return renamed_table(value, spec.fields, old, name)
    if isinstance(value, list):
        return [_renamed(item, spec, old, name) for item in value]
    if not isinstance(value, str) or spec.refers_to != old.kind:
        return value
    if slug(value) == slug(old.name):
        return name
    # Only a whole item matches, with any count or condition: renaming Hound leaves Ash Hound alone.
    spelt = f"(?:{re.escape(old.name)}|{re.escape(slug(old.name))}){'s?' if old.kind == 'enemy' else ''}"
    item = rf"((?:^|[;:,]|\d[\]x×]?\s)\s*){spelt}(?=\s*(?:[;,]|$)| [x×] ?\d| if | per )"
    return re.sub(item, lambda match: match[1] + name, value, flags=re.IGNORECASE)
