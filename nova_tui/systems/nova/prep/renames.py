"""Follows the renaming of a mod or a Power into the Sparks that have it, wherever they are written."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from nova_tui.core.content import Lookup, Table, plain_keys
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.classes import load_class

#: Given a class's name, returns the new id of each of its renamed Powers and mods, by the old id.
_Renames = Callable[[str], Mapping[str, str]]


def after_class_edit(lookup: Lookup, old: Table, new: Table, user: Table) -> Table:
    was, now = plain_keys(old), plain_keys(new)
    renames = {**_renamed(was.get("ability"), now.get("ability")), **_renamed(was.get("mod"), now.get("mod"))}
    return _followed(user, lambda name: renames if slug(name) == _id(now) else {}) if renames else user


def after_mod_edit(lookup: Lookup, old: Table, new: Table, user: Table) -> Table:
    def renames(class_name: str) -> Mapping[str, str]:
        # Another class may have a mod of its own by the old name.
        with suppress(Refusal):
            ids = {entry.mod.id for entry in load_class(lookup, class_name).mods}
            return {_id(old): _id(new)} if _id(new) in ids and _id(old) not in ids else {}
        return {}

    return user if _id(old) == _id(new) else _followed(user, renames)


def _id(table: Table) -> str:
    return slug(str(plain_keys(table).get("name", "")))


def _tables(value: Any) -> list[Table]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Mapping)]


def _renamed(before: Any, after: Any) -> dict[str, str]:
    """The new id of each renamed ability or mod, by the old id.

    A part that has gone was renamed if a new part differs from it only in name, or else if a new part has its position.
    """
    old, new = _tables(before), _tables(after)
    gone = {index: table for index, table in enumerate(old) if _id(table) not in map(_id, new)}
    come = {index: table for index, table in enumerate(new) if _id(table) not in map(_id, old)}
    renames = {}
    for index, table in list(gone.items()):
        alike = [place for place, other in come.items() if _unnamed(other) == _unnamed(table)]
        if alike:
            renames[_id(gone.pop(index))] = _id(come.pop(index if index in alike else alike[0]))
    return renames | {_id(table): _id(come[index]) for index, table in gone.items() if index in come}


def _unnamed(table: Table) -> Table:
    return {key: value for key, value in plain_keys(table).items() if key != "name"}


def _followed(entry: Table, renames: _Renames) -> Table:
    classes = {_id(table): name for table in _all_tables(entry) if (name := _class_of(table))}

    def follow(table: Table) -> Table:
        return {key: value_of(table, slug(key), value) for key, value in table.items()}

    def value_of(table: Table, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [value_of(table, key, item) for item in value]
        if isinstance(value, Mapping):
            return follow(value)
        if isinstance(value, str) and key in ("mods", "owned", "ability") and _class_of(table):
            return _in_list(value, lambda item: _with_new_ids(item, renames(_class_of(table))))
        # A campaign's mission lists what it gave as `Flint: hardy`.
        return _in_list(value, unlock) if isinstance(value, str) and key == "unlocked" else value

    def unlock(item: str) -> str:
        spark, colon, mod = item.rpartition(":")
        return spark + colon + _with_new_ids(mod, renames(classes[slug(spark)])) if slug(spark) in classes else item

    return follow(entry)


def _all_tables(table: Table) -> Iterator[Table]:
    yield table
    for inner in (inner for value in table.values() for inner in _tables(value)):
        yield from _all_tables(inner)


def _class_of(table: Table) -> str:
    return str(plain_keys(table).get("class", ""))


def _in_list(text: str, change: Callable[[str], str]) -> str:
    return ";".join(",".join(map(change, part.split(","))) for part in text.split(";"))


def _with_new_ids(item: str, renames: Mapping[str, str]) -> str:
    """An item such as `dash:lethal`, with its Power and its mod renamed. The spaces round each are kept."""
    return ":".join(
        word.replace(word.strip(), renames[slug(word)]) if slug(word) in renames else word for word in item.split(":")
    )
