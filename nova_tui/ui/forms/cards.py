"""Any kind's entries and nested tables as lists and previews show them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from textual.content import Content

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.rehearsal import Setup, rehearse
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.display import Row
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.ui.forms import text
from nova_tui.ui.forms.fields import typed
from nova_tui.ui.play.views.sheet import sheet_lines, sheet_title

#: How many of an entry's fields a list shows beside its name.
_FACTS = 3


def about(kind: ContentKind[Any], entry: Entry) -> str:
    """A few words for a list. The entry has not been read, so its values may be anything."""
    table = plain_keys(entry.table)
    if not kind.fields:
        return typed(table.get("text"))
    brief = [spec for spec in kind.fields[1:] if spec.type != "paragraphs" and spec.key not in ("id", "notes")]
    return " · ".join(_facts(brief, table)[:_FACTS])


def table_line(specs: Sequence[FieldSpec], item: Any) -> Content:
    """A nested table on one line, however badly it was typed. Its first field serves as its name."""
    if not isinstance(item, Mapping):
        return text.strong(typed(item))
    first, *rest = specs
    table = plain_keys(item)
    facts = " · ".join(_facts(rest, table, labelled=True))
    return text.joined(text.strong(typed(table.get(first.key))), text.muted(facts), between="  ")


def table_card(specs: Sequence[FieldSpec], table: Table) -> Content:
    """Each field that has a value, as it was typed."""
    first, *rest = specs
    values = plain_keys(table)
    rows = [text.title(typed(values.get(first.key))), Content()]
    for spec in rest:
        if spec.key in values:
            value = values[spec.key]
            words = text.prose(str(value)) if spec.type == "paragraphs" else _worded(spec, value)
            rows.append(text.joined(text.muted(f"{spec.label} ·"), words, between=" "))
    return text.lines(rows)


def entry_card(library: Library, kind: ContentKind[Any], table: Table) -> Content:
    """What a combat would make of the entry, so that the figures which the rules work out show too."""
    if not kind.verb:
        return table_card(kind.fields, table)
    name = typed(plain_keys(table).get("name"))
    combat = Combat(systems.load(library.system), seed=0)
    combat.library = library.with_entry(Entry(kind.id, name, table, "this form"))
    members = next((spec for spec in kind.fields if spec.type == "tables" and spec.refers_to), None)
    if members and not plain_keys(table).get(members.key):
        return text.lines([text.title(name), "", text.muted("Nobody is in it yet. Press Enter on the + row.")])
    setup = rehearse(combat, [Command(kind.verb, (slug(name),))], start=False)
    rows = [text.title(name), *map(text.warning, setup.warnings)]
    if not members:
        unit = next(row for group in setup.board.groups for row in group.rows)
        sheet = combat.system.sheet(combat.state, unit.handle)
        return sheet_card(sheet, setup.warnings) if sheet else text.lines([*rows, *unit.details])
    others = nested_rows([spec for spec in kind.fields if spec is not members], table)
    written = plain_keys(table).get("notes") or []
    notes = "\n".join(map(str, written if isinstance(written, list) else [written]))
    return text.lines([*rows, *board_rows(setup), *others, *text.after_gap([text.notes(notes)] if notes else [])])


def sheet_card(sheet: CharacterSheet, warnings: Iterable[str] = ()) -> Content:
    title = text.of_lines([sheet_title(sheet, active=True)])
    return text.lines([title, *map(text.warning, warnings), *filter(None, [text.of_lines(sheet_lines(sheet))])])


def nested_rows(specs: Sequence[FieldSpec], table: Table) -> Iterator[Content]:
    """Each list of nested tables under its label, a table a line."""
    for spec in specs:
        if spec.type == "tables" and (value := plain_keys(table).get(spec.key)):
            yield from (Content(), text.strong(spec.label))
            yield from (table_line(spec.fields, item) for item in (value if isinstance(value, list) else [value]))


def board_rows(setup: Setup) -> Iterator[Content]:
    for group in setup.board.groups:
        if group.rows:
            yield from (Content(), text.strong(group.title), *_unit_lines(group.rows))


def _unit_lines(rows: Iterable[Row]) -> Iterator[Content]:
    for (name, facts), count in Counter((row.name, _unit_facts(row)) for row in rows).items():
        yield text.joined(f"{count} {name}" if count > 1 else name, text.muted(facts), between="  ")


def _unit_facts(row: Row) -> str:
    meters = (f"{meter.label} {meter.value}" for meter in row.meters[:1])
    return " · ".join(filter(None, (row.subtitle, *meters, "hidden" if row.hidden else "")))


def _facts(specs: Sequence[FieldSpec], table: Table, labelled: bool = False) -> list[str]:
    facts = []
    for spec in specs:
        value = table.get(spec.key, "")
        if spec.type == "flag" and value is True:
            facts.append(spec.label.lower())
        elif spec.type in ("number", "flag") and value != "":
            facts.append(f"{spec.label} {_worded(spec, value)}")
        elif value:
            facts.append(f"{spec.label}: {_worded(spec, value)}" if labelled else _worded(spec, value))
    return facts


def _worded(spec: FieldSpec, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    items = value if isinstance(value, list) else [value]
    if spec.type == "tables":
        first = spec.fields[0].key
        items = [plain_keys(item).get(first, "") if isinstance(item, Mapping) else item for item in items]
    return ", ".join(map(typed, items))
