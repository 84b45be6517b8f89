"""Prose with enemies in it: in tables, in stat blocks or in front matter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.exchange.formats.data import Value, cells_of, find_entries, parse_yaml
from nova_tui.exchange.formats.grid import Grid, GridRow, filled_rows
from nova_tui.exchange.formats.markup import DataBlock, TextLine, read_markup
from nova_tui.exchange.formats.stat_blocks import read_stat_blocks
from nova_tui.exchange.headers import HEALTH, NAME, Headers
from nova_tui.exchange.names import OTHER_HEADERS, is_section, is_words, suggests_names

#: A cell such as `Harm 3 Close` holds its own figure, where `Harm (at 0 Fuel)` is only a label.
_HAS_FIGURE = re.compile(r"\d$|^[^(]*[\s:]\d")


def read_document(text: str, headers: Headers) -> list[Grid]:
    """A document's tables of enemies and its stat blocks; or, with neither, whatever tables it has."""
    parts = read_markup(text)
    heading = next((part.text for part in parts if isinstance(part, TextLine) and part.heading), "")
    lines, of_enemies, others = list[TextLine](), list[Grid](), list[Grid]()
    for part in parts:
        if isinstance(part, TextLine):
            lines.append(part)
        elif isinstance(part, DataBlock):
            lines += _data_lines(part, headers, "" if lines else heading)
        elif rows := filled_rows(part):
            lists_enemies = _lists_enemies(rows, headers, not all(is_section(line.text) for line in lines[-9:]))
            (of_enemies if lists_enemies else others).append(Grid(rows, unit="line"))
            lines += () if lists_enemies else _table_lines(rows, headers)
    blocks = read_stat_blocks(lines, headers, {slug(n) for grid in of_enemies for row in grid.rows for n in row.cells})
    return [*of_enemies, blocks] if of_enemies or blocks.rows[1:] else others


def _lists_enemies(rows: list[GridRow], headers: Headers, below_name: bool) -> bool:
    """Whether each row of a table is an enemy. Otherwise it holds the figures of the enemy that is named above it."""
    named = any(headers.field(cell) == NAME or suggests_names(cell) for cell in rows[0].cells)
    heads = [row.cells for row in rows[: 2 if named else 1] if not any(cell[:1].isdigit() for cell in row.cells)]
    # One row is an enemy's own if it begins with words that its header does not explain, as `Size` or `Type` would.
    header, first = slug(rows[0].cells[0]), rows[-1].cells[0]
    explained = headers.field(header) or OTHER_HEADERS.fullmatch(header) or header in ("type", "kind")
    has_names = named or len(rows) > 2 or not below_name or (is_words(first) and not (first[0].isdigit() or explained))
    return has_names and any(headers.field(cell) == HEALTH for cells in heads for cell in cells)


def _table_lines(rows: list[GridRow], headers: Headers) -> Iterator[TextLine]:
    """One enemy's table as lines. Labels may head the columns, stand left of their figures, or share their cells."""
    top, *body = rows
    if body and not re.search("[0-9]", "".join(top.cells)):
        if len(body) == 1 and not headers.field(body[0].cells[0]):
            rows = [GridRow(body[0].number, list(pair)) for pair in zip_longest(top.cells, body[0].cells, fillvalue="")]
        elif slug(top.cell(1)) in ("value", "details"):
            rows = body
        elif len(top.cells) > (2 if any(headers.field(row.cells[0]) for row in body) else 1):
            # Headers have no figures, so `Name | Damage` above some attacks labels nothing.
            rows = [GridRow(top.number, [f"({', '.join(top.cells)})"]), *body]
    for row in rows:
        text = ""
        for cell in filter(None, row.cells):
            field = "" if text.endswith(": ") or _HAS_FIGURE.search(cell) else headers.field(cell)
            text += f"{field}: " if field in headers.specs else re.sub(r"^(\D+)\n(?=\d)", r"\1 ", f"{cell} | ")
        yield from (TextLine(row.number, line) for line in text.removesuffix(" | ").split("\n") if line)


def _data_lines(block: DataBlock, headers: Headers, heading: str) -> Iterator[TextLine]:
    """Each entry of a data block as a heading and its figures. An entry with no name of its own takes `heading`."""
    value: Value = None
    with suppress(Refusal):
        value = parse_yaml(block.text)
    if not (isinstance(value, list) or (isinstance(value, tuple) and len(dict(value)) == len(value))):
        # Stat blocks between two rules look like front matter.
        yield from (part for part in read_markup(f"\n{block.text}", block.number - 1) if isinstance(part, TextLine))
        return
    for own_key, entry in list(find_entries(value, headers)) or [("", value if isinstance(value, tuple) else ())]:
        cells = cells_of(own_key, entry, headers) if entry else {}
        keys = [key for key in cells if headers.field(key) == NAME] or [*filter(suggests_names, cells)]
        if name := cells.pop(keys[0]) if keys else heading:
            yield TextLine(block.number, name, heading=1, opens=True)
        for key, (first, *more) in ((key, text.splitlines()) for key, text in cells.items() if text):
            yield TextLine(block.number, f"{field if (field := headers.field(key)) in headers.specs else key}: {first}")
            yield from (TextLine(block.number, line, bullet=True, depth=1) for line in more if line)
