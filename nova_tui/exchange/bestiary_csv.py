"""The bestiary as a spreadsheet that imports back the same."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.fields import Fields
from nova_tui.core.questions import NONE
from nova_tui.core.text import paragraphs, slug
from nova_tui.exchange.cells import NO_FIGURE, guarded
from nova_tui.exchange.headers import HEALTH, NAME, parent_header

#: Without this mark, Excel reads the file in its own country's code page.
_BYTE_ORDER_MARK = "\ufeff"


def bestiary_csv(kind: ContentKind[Any], entries: Sequence[Entry]) -> str:
    rows = []
    for entry in entries:
        table = plain_keys(entry.table)
        row = _cells(kind.fields, table)
        row[HEALTH] = row[HEALTH] or NO_FIGURE
        rows.append(row)
        for spec in kind.fields:
            nested = table.get(spec.key, []) if spec.type == "tables" else []
            for inner in nested if isinstance(nested, list) else [nested]:
                rows.append(_cells(kind.fields, plain_keys(inner)) | {spec.key: entry.name})
    used = [spec for spec in kind.fields if spec.key in (NAME, HEALTH) or any(row[spec.key] for row in rows)]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(parent_header(spec).capitalize() if spec.type == "tables" else _header(kind, spec) for spec in used)
    writer.writerows([guarded(row[spec.key]) for spec in used] for row in rows)
    return _BYTE_ORDER_MARK + file.getvalue()


def _header(kind: ContentKind[Any], spec: FieldSpec) -> str:
    return spec.label if kind.field(spec.label) is spec else spec.key


def _cells(specs: Sequence[FieldSpec], table: Table) -> dict[str, str]:
    return {spec.key: _cell(spec, table[spec.key]) if spec.key in table else "" for spec in specs}


def _cell(spec: FieldSpec, value: Any) -> str:
    if spec.type == "tables" or value == "":
        return ""
    if spec.type == "flag":
        return "yes" if Fields({spec.key: value}).flag(spec.key) else "no"
    if spec.type == "number" and slug(str(value)) == NONE:
        return NO_FIGURE
    if spec.type not in ("list", "references"):
        return paragraphs(str(value))
    if isinstance(value, Mapping):
        value = [f"{name}:{rank}" for name, rank in value.items()]
    text = "; ".join(Fields({spec.key: value}).texts(spec.key)) or NONE
    # In a cell with no semicolon, an import would take a bar to separate the items.
    return f"{text};" if "|" in text and ";" not in text else text
