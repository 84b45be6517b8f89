"""Turns a table's rows into content tables. What no field can take goes to the notes, and is listed."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from attrs import define, field

from nova_tui.core import limits
from nova_tui.core.content import Content, Entry
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import checked_name, paragraphs, quoted, slug
from nova_tui.exchange.cells import CellReader, is_blank, unguarded
from nova_tui.exchange.columns import HEALTH, NAME, ImportColumn, Matcher, SourceTable
from nova_tui.exchange.formats.grid import UNLABELLED, GridRow
from nova_tui.exchange.incoming import Incoming, WithIncoming


@define
class _Row:
    source: SourceTable
    row: GridRow
    incoming: Incoming
    #: For a nested table: its key, and the name of the entry that it belongs to.
    parent: tuple[str, str] | None = None
    notes: list[str] = field(factory=list)

    def cell(self, column: ImportColumn | None) -> str:
        return self.row.cells[column.place] if column and column.place < len(self.row.cells) else ""

    def refuse(self, column: ImportColumn | None, cause: str) -> None:
        self.incoming.fault = f"{self.source.place(self.row, column)}: {cause}"

    def remark(self, column: ImportColumn | None, text: str) -> None:
        self.incoming.remarks.append(f"{self.source.place(self.row, column)}: {text}")


class RowReader:
    def __init__(self, kind: ContentKind[Any], matcher: Matcher, content: Content) -> None:
        self._kind, self._specs, self._notes = kind, matcher.specs, matcher.notes
        self._needs_health = HEALTH in matcher.needed
        self._content = WithIncoming(content)
        self._cells = CellReader(kind, self._content)

    def read(self, tables: Sequence[SourceTable]) -> list[Incoming]:
        """Reads the rows, names and Health first, since only a row that has both can be another's Follower."""
        rows = [self._begin(source, row) for source in tables for row in source.rows]
        good = [row for row in rows if not row.incoming.fault]
        for row in good:
            if not row.parent:
                self._content.add(Entry(self._kind.id, row.incoming.name, {NAME: row.incoming.name}, ""))
        for row in good:
            self._fill(row)
        return list(self._without_repeats(self._nested(rows)))

    def _begin(self, source: SourceTable, grid_row: GridRow) -> _Row:
        row = _Row(source, grid_row, Incoming(self._kind.id, "", {}, source.place(grid_row)))
        for column in source.columns:
            spec = self._specs.get(column.key)
            if spec and spec.type == "tables" and not is_blank(row.cell(column)):
                row.parent = (column.key, unguarded(row.cell(column)))
        self._read_name(row)
        if not row.incoming.fault:
            self._check_health(row)
        return row

    def _check_health(self, row: _Row) -> None:
        column, label = row.source.column(HEALTH), self._specs[HEALTH].label
        reading = self._cells.read(HEALTH, row.cell(column))
        if reading.value is None and reading.why:
            row.refuse(column, f"{quoted(row.incoming.name)} has no {label} that can be read: {reading.why}")
        elif reading.value is None and self._needs_health and not row.parent:
            row.refuse(column, f"{quoted(row.incoming.name)} has no {label}")

    def _read_name(self, row: _Row) -> None:
        column = row.source.column(NAME)
        name, flags = unguarded(row.cell(column)), {}
        if bracketed := re.fullmatch(r"(.+)[(\[](.{1,20})[)\]]", name[: 2 * limits.NAME_LENGTH]):
            spec = self._kind.field(bracketed[2])
            if spec and spec.type == "flag" and not row.source.column(spec.key):
                name, flags = bracketed[1], {spec.key: True}
        if is_blank(row.cell(column)):
            row.refuse(column, "it has no name")
            return
        try:
            row.incoming.name = checked_name(name)
        except Refusal as refusal:
            row.refuse(column, str(refusal))
        row.incoming.table = {NAME: row.incoming.name, **flags}

    def _fill(self, row: _Row) -> None:
        table, own_notes = row.incoming.table, []
        attacks: dict[str, dict[str, Any]] = {}
        for column in row.source.columns:
            cell, spec = row.cell(column), self._specs.get(column.key)
            if not cell or column.key in (NAME, NONE) or (spec and spec.type == "tables"):
                continue
            if spec is None:
                row.notes.append(f"{column.title}: {unguarded(cell)}")
            elif column.key == self._notes:
                own_notes += [] if is_blank(cell) else [unguarded(cell)]
            elif column.header == UNLABELLED and spec.type == "list":
                own_notes += self._read_unlabelled(row, column)
            elif (value := self._read_cell(row, column)) is None:
                continue
            elif column.key in ("harm", "range") and "attacks" in self._specs:
                attack = attacks.setdefault(column.attack, {})
                attack[column.key] = value
                if column.implied_range and isinstance(value, int):
                    attack.setdefault("range", column.implied_range)
            elif isinstance(value, list):
                for item in value:
                    _extend(table, self._list_for(column, item), [item])
            elif _says_something(spec, value, nested=bool(row.parent)):
                table[column.key] = value
        self._add_attacks(row, list(attacks.values()))
        self._add_notes(row, "\n".join((*own_notes, *row.notes)))
        row.incoming.table = {key: table[key] for key in self._specs if key in table}

    def _read_cell(self, row: _Row, column: ImportColumn) -> Any:
        reading = self._cells.read(column.key, row.cell(column))
        if reading.kept:
            title = "Attacks" if column.key == "attacks" and row.source.grid.labelled else column.title
            row.notes.append(f"{title}: {reading.kept}")
            row.remark(column, f"{reading.why}; kept in the notes")
        return reading.value

    def _read_unlabelled(self, row: _Row, column: ImportColumn) -> list[str]:
        """Returns the lines that do not read as the column's field. They are prose, and stay as they were typed."""
        prose = []
        for line in row.cell(column).splitlines():
            reading = self._cells.read(column.key, line.removesuffix("."))
            if isinstance(reading.value, list):
                _extend(row.incoming.table, column.key, reading.value)
            if reading.kept:
                prose.append(reading.kept if reading.value else line)
        if prose:
            row.remark(None, f"kept in the notes: {quoted(' '.join(prose))}")
        return prose

    def _list_for(self, column: ImportColumn, item: str) -> str:
        """The field that an item goes to.

        A column of Abilities also holds keywords, which would do nothing as moves.
        """
        if slug(column.header) in ("ability", "abilities") and column.key == "moves" and "keywords" in self._specs:
            return "moves" if self._cells.read("keywords", item).kept else "keywords"
        return column.key

    def _add_attacks(self, row: _Row, attacks: list[dict[str, Any]]) -> None:
        """Adds attacks such as that of `Harm 2` and `Range 2`.

        If the row has no Harm, the first attack becomes its Harm.
        """
        table = row.incoming.table
        table.update(attacks[0] if attacks else {})
        for attack in attacks[1:]:
            text = " ".join(str(attack[key]) for key in ("harm", "range") if key in attack)
            if items := self._cells.read("attacks", text).value:
                table["attacks"] = [*table.get("attacks", []), *items]
            else:
                row.notes.append(f"Attack: {text}")
                row.remark(None, f"{quoted(text)} is not a whole attack; kept in the notes")
        if not row.parent and not attacks and isinstance(further := table.get("attacks"), list) and " " in further[0]:
            table["harm"], *table["attacks"] = further
            if not further[1:]:
                del table["attacks"]

    def _add_notes(self, row: _Row, notes: str) -> None:
        notes = paragraphs(notes)
        if len(notes) > limits.TEXT_LENGTH:
            row.remark(None, f"notes hold {limits.TEXT_LENGTH:,} characters, so the rest of {len(notes):,} is left out")
        if notes:
            row.incoming.table[self._notes] = notes[: limits.TEXT_LENGTH].rstrip()

    def _nested(self, rows: list[_Row]) -> Iterator[Incoming]:
        owners = {slug(row.incoming.name): row.incoming for row in reversed(rows) if not row.parent}
        for row in rows:
            if row.parent and not row.incoming.fault:
                key, name = row.parent
                owner = owners.get(slug(name))
                if owner and not owner.fault:
                    owner.table.setdefault(key, []).append(row.incoming.table)
                    owner.remarks += row.incoming.remarks
                else:
                    row.refuse(row.source.column(key), f"{quoted(name)} is not among those imported")
        return (row.incoming for row in rows if row.incoming.fault or not row.parent)

    def _without_repeats(self, rows: Iterator[Incoming]) -> Iterator[Incoming]:
        """Numbers a second entry of one name, the same at each import. An exact copy is dropped, with a remark."""
        everyone = list(rows)
        taken = {slug(incoming.name) for incoming in everyone}
        seen: dict[str, Incoming] = {}
        first_of: dict[str, Iterator[int]] = {}
        for incoming in everyone:
            original = seen.setdefault(repr(incoming.table), incoming) if not incoming.fault else incoming
            if original is not incoming:
                original.remarks.append(f"{incoming.place}: the same as {original.place}, so it is imported once")
                continue
            if not incoming.fault and slug(incoming.name) in first_of:
                stem = incoming.name[: limits.NAME_LENGTH - 8]
                names = (f"{stem} {number}" for number in first_of[slug(incoming.name)])
                name = next(name for name in names if slug(name) not in taken)
                incoming.remarks.append(f"{incoming.place}: a second {quoted(incoming.name)}, so it is called {name}")
                incoming.name = incoming.table[NAME] = name
                taken.add(slug(name))
            elif not incoming.fault:
                first_of[slug(incoming.name)] = count(2)
            yield incoming


def _extend(table: dict[str, Any], key: str, items: list[str]) -> None:
    table[key] = table[key] + items if isinstance(table.get(key), list) else list(items)


def _says_something(spec: FieldSpec, value: Any, nested: bool) -> bool:
    """Whether a value is worth writing. A `no` or an empty list is not, unless it undoes what the outer entry has."""
    if spec.type == "number":
        return value != NONE or spec.allows_none
    if spec.type in ("flag", "list", "references"):
        return nested or value not in (False, NONE)
    return True
