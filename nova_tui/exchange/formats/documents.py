"""Prose with enemies in it: in tables, in stat blocks or in front matter."""

import re
from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.exchange.formats.data import cells_of, parse_yaml, read_data
from nova_tui.exchange.formats.grid import Grid, GridRow, Labels, filled_rows
from nova_tui.exchange.formats.markup import DataBlock, TextLine, read_markup
from nova_tui.exchange.formats.names import OTHER_HEADERS, is_section, is_words, suggests_names
from nova_tui.exchange.formats.stat_blocks import read_stat_blocks

#: A cell such as `Harm 3 Close` holds its own figure, where `Harm (at 0 Fuel)` is only a label.
_HAS_FIGURE = re.compile(r"\d$|^[^(]*[\s:]\d")


def read_document(text: str, labels: Labels) -> list[Grid]:
    """A document's tables of enemies and its stat blocks; or, with neither, whatever tables it has."""
    parts = read_markup(text, lambda text: slug(text[:40]) in labels.columns)
    heading = next((part.text for part in parts if isinstance(part, TextLine) and part.heading), "")
    lines: list[TextLine] = []
    of_enemies, others = list[Grid](), list[Grid]()
    for part in parts:
        if isinstance(part, TextLine):
            lines.append(part)
        elif isinstance(part, DataBlock):
            lines += _data_lines(part, labels, "" if lines else heading)
        elif rows := filled_rows([(row.number, row.cells) for row in part]):
            lists_enemies = _lists_enemies(rows, labels, not all(is_section(line.text) for line in lines[-9:]))
            (of_enemies if lists_enemies else others).append(Grid(rows, unit="line"))
            lines += () if lists_enemies else _table_lines(rows, labels)
    listed = {slug(cell) for grid in of_enemies for row in grid.rows for cell in row.cells}
    blocks = read_stat_blocks(lines, labels, listed)
    return [*of_enemies, *([blocks] if blocks.rows[1:] else [])] or others


def _lists_enemies(rows: list[GridRow], labels: Labels, below_name: bool) -> bool:
    """Whether each row of a table is an enemy. Otherwise it holds the figures of the enemy that is named above it."""
    named = any(labels.column_of(cell) == labels.name or suggests_names(cell) for cell in rows[0].cells)
    headers = [row.cells for row in rows[: 2 if named else 1] if not any(cell[:1].isdigit() for cell in row.cells)]
    has_health = any(labels.column_of(cell) == labels.health for cells in headers for cell in cells)
    # One row is an enemy's own if it begins with words that its header does not explain, as `Size` or `Type` would.
    header, first = slug(rows[0].cells[0]), rows[-1].cells[0]
    explained = labels.column_of(header) or OTHER_HEADERS.fullmatch(header) or header in ("type", "kind", "role")
    return has_health and (
        named or len(rows) > 2 or not below_name or (is_words(first) and not first[0].isdigit() and not explained)
    )


def _table_lines(rows: list[GridRow], labels: Labels) -> Iterator[TextLine]:
    """One enemy's table as lines. Labels may head the columns, stand left of their figures, or share their cells."""
    headed = not any(char.isdigit() for cell in rows[0].cells for char in cell)
    if len(rows) == 2 and headed and not labels.column_of(rows[1].cells[0]):
        headed = False
        rows = [GridRow(rows[1].number, list(pair)) for pair in zip(rows[0].cells, rows[1].cells, strict=False)]
    elif rows[1:] and [slug(cell) for cell in rows[0].cells[1:]] in (["value"], ["details"]):
        rows = rows[1:]
    labels_at_left = any(labels.column_of(row.cells[0]) for row in rows[1:])
    for row in rows:
        text = ""
        for cell in filter(None, row.cells):
            column = "" if text.endswith(": ") or _HAS_FIGURE.search(cell) else labels.column_of(cell)
            text += f"{column}: " if column else re.sub(r"^(\D+)\n(?=\d)", r"\1 ", f"{cell} | ")
        if row is rows[0] and headed and len(row.cells) > (2 if labels_at_left else 1):
            # Headers have no figures, so `Name | Damage` above some attacks labels nothing.
            text = f"({', '.join(row.cells)})"
        yield from (TextLine(row.number, line) for line in text.removesuffix(" | ").split("\n") if line)


def _data_lines(block: DataBlock, labels: Labels, heading: str) -> Iterator[TextLine]:
    """Each entry of a data block as a heading and its figures. An entry with no name of its own takes `heading`."""
    try:
        (value,) = parse_yaml(block.text)
        is_data = isinstance(value, list) or (isinstance(value, tuple) and len(dict(value)) == len(value))
    except (Refusal, ValueError):
        is_data = False
    if not is_data:
        # Stat blocks between two rules look like front matter.
        parts = read_markup(f"\n{block.text}", labels.column_of, block.number - 1)
        yield from (part for part in parts if isinstance(part, TextLine))
        return
    header, *rows = read_data([value], labels).rows
    entries = [dict(zip(header.cells, row.cells, strict=True)) for row in rows]
    if isinstance(value, tuple) and labels.health not in map(labels.column_of, header.cells):
        entries = [cells_of("", value, labels)]
    for cells in entries:
        keys = [key for key in cells if labels.column_of(key) == labels.name] or [*filter(suggests_names, cells)]
        if name := cells.pop(keys[0]) if keys else heading:
            yield TextLine(block.number, name, heading=1, opens=True)
        for key, text in cells.items():
            first, *more = text.split("\n")
            yield from [TextLine(block.number, f"{labels.column_of(key) or key}: {first}")] if text else []
            yield from (TextLine(block.number, line, bullet=True, depth=1) for line in more if line)
