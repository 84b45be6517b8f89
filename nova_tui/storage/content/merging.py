"""Carries an edit of a table over to the table as its file has it now, and leaves all else as it was typed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from nova_tui.core.content import Table
from nova_tui.core.errors import Objection
from nova_tui.core.text import paragraphs, quoted, slug
from nova_tui.storage.toml.editing import are_tables, named_alike, paired, same


def merged(before: Table, after: Table, current: Table, force: bool = False) -> dict[str, Any]:
    """`current`, with the edit that turned `before` into `after`.

    Where both have changed one value, it raises Objection; with `force` the edit wins.
    """
    return _Merge(force).table(before, after, current)


def patched(before: Table, after: Table, typed: Table) -> dict[str, Any]:
    """Applies the edit from `before` to `after` to `typed`, which is `before` as the GM spelt it in the file."""
    return _Patch(force=True).table(before, after, typed)


class _Merge:
    """Merges two edits of one table. None stands for a missing key or table."""

    def __init__(self, force: bool) -> None:
        self._force = force

    def table(self, before: Table, after: Table, current: Table) -> dict[str, Any]:
        old, new, result = _by_slug(before), _by_slug(after), _by_slug(current)
        for key in new | old:
            if key != "system" and not same(old.get(key), new.get(key)):
                result[key] = self._value(key, old.get(key), new.get(key), result.get(key))
        return {key: value for key, value in result.items() if value is not None}

    def _value(self, key: str, before: Any, after: Any, current: Any) -> Any:
        if all(isinstance(each, Mapping) for each in (before, after, current)):
            return self.table(before, after, current)
        lists: list[Any] = [[each] if isinstance(each, Mapping) else each or [] for each in (before, after, current)]
        if not isinstance(after, Mapping) and any(lists) and all(are_tables(each) for each in lists if each):
            return self._tables(key, *lists) or None
        return _as_typed(self._settled(key, before, after, current), current)

    def _settled(self, key: str, before: Any, after: Any, current: Any) -> Any:
        if same(before, current) or same(after, current):
            return after
        lists: list[Any] = [[] if each is None else each for each in (before, after, current)]
        if all(isinstance(each, list | tuple) for each in lists):
            return _with_both_changes(*lists) or None
        if self._force:
            return after
        change = "removed" if current is None else "changed"
        words = f", to {quoted(str(current))}" if isinstance(current, str | int) else ""
        raise Objection(f"{key} was {change} in the file meanwhile{words}, and your edit would replace that")

    def _tables(self, key: str, before: Sequence[Table], after: Sequence[Table], current: Sequence[Table]) -> Any:
        origins, places = paired(before, after), self._places(before, current)
        now = {old: current[place] for place, old in places.items()}
        tables: list[Table | None] = []
        for number, table in enumerate(after):
            old = origins.get(number)
            if old is None:
                tables.append(table)
            elif same(before[old], table):
                tables.append(now.get(old))
            else:
                tables.append(self._value(f"a {key}", before[old], table, now.get(old)))
        for old in now.keys() - origins.values():
            self._settled(f"a {key}", before[old], None, now[old])
        tables += (table for place, table in enumerate(current) if place not in places)
        return [table for table in tables if table is not None]

    def _places(self, before: Sequence[Table], current: Sequence[Table]) -> dict[int, int]:
        """From the index of each table in the file to the index of the same table in `before`."""
        return paired(before, current, (same, named_alike))


class _Patch(_Merge):
    def _settled(self, key: str, before: Any, after: Any, current: Any) -> Any:
        if isinstance(after, list) and isinstance(current, list):
            spellings = {slug(str(item)): item for item in current if item not in (before or ())}
            return [spellings.get(slug(str(item)), item) for item in after]
        return after

    def _places(self, before: Sequence[Table], current: Sequence[Table]) -> dict[int, int]:
        return {number: number for number in range(min(len(before), len(current)))}


def _by_slug(table: Table) -> dict[str, Any]:
    return {slug(key): value for key, value in table.items()}


def _with_both_changes(before: Sequence[Any], after: Sequence[Any], current: Sequence[Any]) -> list[Any]:
    """A list with both sides' changes. An item that both sides added, or both removed, counts once."""
    old, new, now = (Counter(map(str, items)) for items in (before, after, current))
    wanted = old + ((new - old) | (now - old)) - ((old - new) | (old - now))
    result = []
    for item in (*current, *after):
        if wanted[str(item)]:
            wanted[str(item)] -= 1
            result.append(item)
    return result


def _as_typed(value: Any, current: Any) -> Any:
    """The edited text, with its unchanged lines as they are in the file, since reading removes tabs and the like."""
    if not (isinstance(value, str) and isinstance(current, str) and "\n" in current):
        return value
    typed = {paragraphs(f"{line}\n\n"): line for line in current.split("\n") if line.strip()}
    text = "\n".join(typed.get(line, line) for line in value.split("\n"))
    return f"{text}\n" if current.endswith("\n") and not text.endswith("\n") else text
