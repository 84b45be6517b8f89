"""Works out all that an import would do, for the preview, and then does it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import define, frozen

from nova_tui.core.content_kinds import ContentKind
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import EMPTY
from nova_tui.core.text import listed, quoted, slug, unknown
from nova_tui.exchange.headers import HEALTH, NAME, Headers, header_id
from nova_tui.exchange.incoming import Incoming, Outcome, with_incoming
from nova_tui.exchange.rows import RowReader
from nova_tui.exchange.sources import Source
from nova_tui.exchange.tables import SourceTable, find_tables
from nova_tui.storage.content.files import BrokenEntry, ContentFile
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.references import Kinds
from nova_tui.storage.content.writing import is_built_in, save_entries
from nova_tui.storage.toml.editing import same

#: The kind of content that a table's rows become.
ENEMY = "enemy"


@frozen
class Choices:
    """What the GM has said about how to import."""

    #: From a column's header or letter to a field.
    mapping: Mapping[str, str] = EMPTY
    #: The one worksheet to read, as `--sheet` names it.
    sheet: str = ""
    replace: bool = False


@define
class ImportPlan:
    source: Source
    entries: list[Incoming]
    tables: list[SourceTable]
    #: Remarks about the whole file. Those about one entry are in its `Incoming`.
    remarks: list[str]
    #: Why nothing can be imported until the GM matches a column.
    lacking: str = ""

    @property
    def written(self) -> list[Incoming]:
        return [entry for entry in self.entries if entry.outcome in ("added", "replaced")]

    def count(self, outcome: Outcome) -> int:
        return sum(entry.outcome == outcome for entry in self.entries)

    def summary(self, done: bool) -> str:
        words: dict[Outcome, str] = {
            "added": "added" if done else "to add",
            "replaced": "replaced" if done else "to replace",
            "unchanged": "already there",
            "taken": "left out, as the name is taken",
            "refused": "refused",
        }
        return ", ".join(f"{self.count(outcome):,} {word}" for outcome, word in words.items() if self.count(outcome))


def plan_import(source: Source, library: Library, kinds: Kinds, choices: Choices) -> ImportPlan:
    """What an import would do. It writes nothing, and raises Refusal if the source as a whole is of no use."""
    try:
        if pack := source.pack:
            plan = _plan_pack(source, pack, library.system, kinds, choices)
        else:
            plan = _plan_tables(source, library, kinds[ENEMY], choices)
    except Refusal as refusal:
        raise (refusal if str(refusal).startswith(source.name) else refusal.at(source.name)) from None
    judge(plan.entries, library, kinds, choices.replace)
    return plan


def run_import(source: Source, library: Library, kinds: Kinds, choices: Choices) -> tuple[ImportPlan, list[Path]]:
    """Plans again against the folder as it is now, and writes. Returns the files written."""
    with locked(library.own):
        library.reload()
        plan = plan_import(source, library, kinds, choices)
        wanted = [(entry.kind, entry.table) for entry in plan.written]
        return plan, save_entries(library, wanted, source.stem)


def _plan_tables(source: Source, library: Library, kind: ContentKind[Any], choices: Choices) -> ImportPlan:
    headers = Headers(kind, choices.mapping)
    grids = source.grids(headers, choices.sheet)
    tables = _chosen([table for grid in grids for table in find_tables(grid, headers)])
    _check_mapping(tables, headers)
    remarks, used = list(source.remarks), {table.grid.name for table in tables}
    for grid in (grid for grid in grids if grid.rows and grid.name not in used):
        cause = "is hidden" if grid.hidden else "has no column for Health"
        remarks.append(f"sheet {quoted(grid.name)} {cause}, and is passed over")
    for table in tables:
        if lacking := [headers.specs[key].label for key in headers.needed if not table.column(key)]:
            titles = listed((quoted(column.title) for column in table.columns[:12]), "and")
            where = f" in sheet {quoted(table.grid.name)}" if table.grid.name else ""
            return ImportPlan(
                source, [], tables, remarks, f"no column{where} is known to be {listed(lacking)}, of {titles}"
            )
        for column in table.columns:
            if column.key == NAME and NAME not in (column.chosen(headers), headers.field(column.header)):
                remarks.append(f"column {quoted(column.title)} is taken for the names")
            elif not column.key:
                remarks.append(f"column {quoted(column.title)} is matched to no field, and goes to the notes")
        for row in table.passed_over:
            remarks.append(f"{table.place(row)} is outside any table: {quoted(' '.join(row.cells).strip())}")
    return ImportPlan(source, RowReader(kind, headers, library).read(tables), tables, list(dict.fromkeys(remarks)))


def _chosen(tables: list[SourceTable]) -> list[SourceTable]:
    """The tables that hold enemies. With no Health anywhere, it is the biggest, whose columns the GM has to match."""
    if not tables:
        raise Refusal("it holds no table with a header and rows, and no stat block with a name and Health")
    with_health = [table for table in tables if table.column(HEALTH)]
    visible = [table for table in with_health if not table.grid.hidden]
    return visible or with_health or [max(tables, key=lambda table: len(table.rows))]


def _check_mapping(tables: list[SourceTable], headers: Headers) -> None:
    columns = [column for table in tables for column in table.columns]
    known = {name for column in columns for name in (header_id(column.header), column.letter.lower())}
    has_stat_blocks = any(table.grid.labelled and table.grid.unit == "line" for table in tables)
    for name in headers.mapping:
        if name not in known and not has_stat_blocks:
            raise unknown("column", name, (slug(column.header) for column in columns if column.header))


def _plan_pack(source: Source, pack: ContentFile, system: str, kinds: Kinds, choices: Choices) -> ImportPlan:
    if choices.mapping or choices.sheet:
        raise Refusal("a TOML file has no columns or sheets to choose")
    if not pack.entries:
        raise Refusal(*pack.faults or ["it holds no entries"])
    return ImportPlan(source, pack_entries(pack, system, kinds), [], source.remarks)


def pack_entries(pack: ContentFile, system: str, kinds: Kinds) -> list[Incoming]:
    entries = [
        Incoming("", "", {}, "", fault=fault.removeprefix(str(pack.path)).lstrip(":, ")) for fault in pack.faults
    ]
    seen = set()
    for owner, entry in pack.entries:
        table = {key: value for key, value in entry.table.items() if slug(key) != "system"}
        incoming = Incoming(entry.kind, entry.name, table, f"{entry.kind} {quoted(entry.name)}")
        if isinstance(entry, BrokenEntry):
            incoming.fault = entry.fault.removeprefix(str(pack.path)).lstrip(":, ")
        elif owner != system:
            incoming.fault = f"{incoming.place}: it is for the system {quoted(owner)}, not {system}"
        elif entry.kind not in kinds:
            incoming.fault = f"{incoming.place}: {unknown('kind of entry to import', entry.kind, kinds)}"
        elif incoming.id in seen:
            incoming.fault = f"{incoming.place}: the name is used twice in the file"
        seen.add(incoming.id)
        entries.append(incoming)
    return entries


def judge(entries: list[Incoming], library: Library, kinds: Kinds, replace: bool) -> None:
    """Gives each entry its outcome. Whatever is written will read, with all that it names."""
    for incoming in entries:
        incoming.outcome = "refused" if incoming.fault else _outcome(incoming, library, kinds[incoming.kind], replace)
        if incoming.outcome == "replaced" and (twice := library.defined_twice(incoming.kind, incoming.name)):
            incoming.outcome, incoming.fault = "refused", f"{incoming.place}: {twice}"
    # Refusing one entry may refuse another that names it.
    written, before = [incoming for incoming in entries if not incoming.fault and incoming.outcome != "unchanged"], 0
    while len(written) != before:
        content, before = with_incoming(library, {incoming.id: incoming for incoming in written}), len(written)
        for incoming in written:
            try:
                kinds[incoming.kind].read_table(incoming.table, content)
            except Refusal as refusal:
                incoming.outcome, incoming.fault = "refused", f"{incoming.place}: {refusal}"
        written = [incoming for incoming in written if not incoming.fault]


def _outcome(incoming: Incoming, library: Library, kind: ContentKind[Any], replace: bool) -> Outcome:
    existing = library.find(incoming.kind, slug(incoming.name))
    if existing is None:
        return "added"
    if same(existing.table, incoming.table) and not isinstance(existing, BrokenEntry):
        return "unchanged"
    with suppress(Refusal):
        if kind.check(existing, library) == kind.read_table(incoming.table, library):
            return "unchanged"
    if not replace:
        where = "is built in" if is_built_in(existing) else f"is in {existing.source}"
        incoming.fault = f"{incoming.place}: a different {quoted(existing.name)} {where}"
        return "taken"
    return "replaced"
