"""Turns a table's rows into content tables. What no field can take goes to the notes, and is listed."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from attrs import define, field

from nova_tui.core import limits
from nova_tui.core.content import Content
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE
from nova_tui.core.text import checked_name, paragraphs, quoted, slug
from nova_tui.exchange.attacks import ATTACK_RANGES
from nova_tui.exchange.cells import CellReader, is_blank, unguarded
from nova_tui.exchange.formats.grid import GridRow
from nova_tui.exchange.headers import HEALTH, NAME, UNLABELLED, Headers
from nova_tui.exchange.incoming import Incoming, with_incoming
from nova_tui.exchange.tables import ImportColumn, SourceTable


@define
class _Row:
    source: SourceTable
    row: GridRow
    incoming: Incoming
    #: For a nested table: its key, and the name of the entry that it belongs to.
    parent: tuple[str, str] | None = None
    notes: list[str] = field(factory=list)

    def cell(self, column: ImportColumn | None) -> str:
        return self.row.cell(column.place) if column else ""

    def refuse(self, column: ImportColumn | None, cause: str) -> None:
        self.incoming.fault = f"{self.source.place(self.row, column)}: {cause}"

    def remark(self, column: ImportColumn | None, text: str) -> None:
        self.incoming.remarks.append(f"{self.source.place(self.row, column)}: {text}")


class RowReader:
    def __init__(self, kind: ContentKind[Any], headers: Headers, content: Content) -> None:
        self._kind, self._specs, self._notes = kind, headers.specs, headers.notes
        self._needs_health = HEALTH in headers.needed
        #: The entries that others can name.
        self._named: dict[tuple[str, str], Incoming] = {}
        self._cells = CellReader(kind, with_incoming(content, self._named))

    def read(self, tables: Sequence[SourceTable]) -> list[Incoming]:
        """Reads the rows, names and Health first, since only a row that has both can be another's Follower."""
        rows = [self._begin(source, row) for source in tables for row in source.rows]
        good = [row for row in rows if not row.incoming.fault]
        for row in good:
            if not row.parent:
                self._named[row.incoming.id] = evolve(row.incoming, table={NAME: row.incoming.name})
        for row in good:
            self._fill(row)
        return list(_without_repeats(_nested(rows)))

    def _begin(self, source: SourceTable, grid_row: GridRow) -> _Row:
        row = _Row(source, grid_row, incoming := Incoming(self._kind.id, "", {}, source.place(grid_row)))
        for column in source.columns:
            if (spec := self._specs.get(column.key)) and spec.type == "tables" and not is_blank(row.cell(column)):
                row.parent = (column.key, unguarded(row.cell(column)))
        name = unguarded(cell := row.cell(source.column(NAME)))
        bracketed = re.fullmatch(r"(.+)[(\[](.{1,20})[)\]]", name[: 2 * limits.NAME_LENGTH])
        if (
            bracketed
            and (flag := self._kind.field(bracketed[2]))
            and flag.type == "flag"
            and not source.column(flag.key)
        ):
            name, incoming.table[flag.key] = bracketed[1], True
        try:
            incoming.name = incoming.table[NAME] = checked_name("" if is_blank(cell) else name)
        except Refusal as refusal:
            row.refuse(source.column(NAME), "it has no name" if is_blank(cell) else str(refusal))
            return row
        health = self._cells.read(HEALTH, row.cell(source.column(HEALTH)))
        if health.value is None and (health.why or (self._needs_health and not row.parent)):
            cause = health.why and f" that can be read: {health.why}"
            row.refuse(source.column(HEALTH), f"{quoted(incoming.name)} has no {self._specs[HEALTH].label}{cause}")
        return row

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
                if column.attack in ATTACK_RANGES and isinstance(value, int):
                    attack.setdefault("range", ATTACK_RANGES[column.attack])
            elif isinstance(value, list):
                for item in value:
                    _extend(table, self._list_for(column, item), [item])
            elif _says_something(spec, value, nested=bool(row.parent)):
                table[column.key] = value
        self._add_attacks(row, list(attacks.values()))
        notes = paragraphs("\n".join((*own_notes, *row.notes)))
        if len(notes) > limits.TEXT_LENGTH:
            row.remark(None, f"notes hold {limits.TEXT_LENGTH:,} characters, so the rest of {len(notes):,} is left out")
        if notes:
            table[self._notes] = notes[: limits.TEXT_LENGTH].rstrip()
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
            if (flag := self._specs.get(line.lower())) and flag.type == "flag":
                row.incoming.table[flag.key] = True
                continue
            reading = self._cells.read(column.key, line.removesuffix("."))
            if isinstance(reading.value, list):
                _extend(row.incoming.table, column.key, reading.value)
            if reading.kept:
                prose.append(reading.kept if reading.value else line)
        if "attacks" in self._specs and not any(row.cell(row.source.column(key)) for key in ("harm", "attacks")):
            # With no other Harm, a short line with an amount and a range is an attack, as `Claw (Close): 2 damage` is.
            for line in (line for line in prose if len(line.split()) < 7 and " to " not in line):
                if (attacks := self._cells.read("attacks", line).value) and " " in attacks[0]:
                    _extend(row.incoming.table, "attacks", attacks)
                    row.remark(None, f"{quoted(line)} is taken as the attack {', '.join(attacks)}")
        if prose:
            row.remark(None, f"kept in the notes: {quoted(' '.join(prose))}")
        return prose

    def _list_for(self, column: ImportColumn, item: str) -> str:
        """The field that an item goes to. A column of Abilities also holds keywords, which do nothing as moves."""
        if slug(column.header) in ("ability", "abilities") and column.key == "moves" and "keywords" in self._specs:
            return "moves" if self._cells.read("keywords", item).kept else "keywords"
        return column.key

    def _add_attacks(self, row: _Row, attacks: list[dict[str, Any]]) -> None:
        """Adds attacks such as that of `Harm 2` and `Range 2`. If the row has no Harm, the first becomes its Harm."""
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


def _nested(rows: list[_Row]) -> list[Incoming]:
    owners = {slug(row.incoming.name): row.incoming for row in reversed(rows) if not row.parent}
    for row in rows:
        if row.parent and not row.incoming.fault:
            key, name = row.parent
            if (owner := owners.get(slug(name))) and not owner.fault:
                owner.table.setdefault(key, []).append(row.incoming.table)
                owner.remarks += row.incoming.remarks
            else:
                row.refuse(row.source.column(key), f"{quoted(name)} is not among those imported")
    return [row.incoming for row in rows if row.incoming.fault or not row.parent]


def _without_repeats(entries: list[Incoming]) -> Iterator[Incoming]:
    """Numbers a second entry of one name, the same at each import. An exact copy is dropped, with a remark."""
    taken = {slug(incoming.name) for incoming in entries}
    originals: dict[str, Incoming] = {}
    numbers: dict[str, Iterator[int]] = {}
    for incoming in entries:
        if not incoming.fault and (original := originals.setdefault(repr(incoming.table), incoming)) is not incoming:
            original.remarks.append(f"{incoming.place}: the same as {original.place}, so it is imported once")
            continue
        if not incoming.fault and slug(incoming.name) in numbers:
            names = (f"{incoming.name[: limits.NAME_LENGTH - 8]} {number}" for number in numbers[slug(incoming.name)])
            name = next(name for name in names if slug(name) not in taken)
            incoming.remarks.append(f"{incoming.place}: a second {quoted(incoming.name)}, so it is called {name}")
            incoming.name = incoming.table[NAME] = name
            taken.add(slug(name))
        elif not incoming.fault:
            numbers[slug(incoming.name)] = count(2)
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
