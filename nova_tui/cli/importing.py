"""`nova-tui import`: brings enemies, packs and archives into the GM's content."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from nova_tui import systems
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, quoted
from nova_tui.exchange import limits, sources
from nova_tui.exchange.importing import Choices, ImportPlan, plan_import, run_import
from nova_tui.exchange.incoming import Incoming
from nova_tui.storage.content.library import Library
from nova_tui.storage.decoding import read_up_to
from nova_tui.storage.folders import Folders


def import_file(options: Namespace, folders: Folders) -> int:
    choices = Choices(dict(map(_pair, options.map)), options.sheet, options.replace)
    if options.file == "-":
        data = read_up_to(sys.stdin.buffer, limits.ZIP_BYTES + 1)
        source = sources.from_bytes(data, "standard input", "imported", encoding=options.encoding)
    else:
        source = sources.from_file(Path(options.file).expanduser(), options.encoding)
    own_system = next((system for system, _ in source.pack.entries), None) if source.pack else None
    library = Library(systems.load(options.system or own_system or systems.DEFAULT).id, folders.content)
    files: list[Path] = []
    if source.is_archive:
        from nova_tui.archives.restoring import plan_restore, run_restore

        plan, files = (
            (plan_restore(source, folders, choices), []) if options.dry_run else run_restore(source, folders, choices)
        )
    elif options.dry_run:
        plan = plan_import(source, library, kinds_with_campaign(library.system), choices)
    else:
        plan, files = run_import(source, library, kinds_with_campaign(library.system), choices)
    if plan.lacking:
        raise Refusal(f"{source.name}: {plan.lacking}; say which with --map COLUMN=FIELD")
    if options.json:
        print(json.dumps(_to_json(plan, library.system, files, options.dry_run), ensure_ascii=False))
    else:
        _print(plan, files, options.dry_run)
    faults = [entry for entry in plan.entries if entry.fault]
    for entry in faults:
        advice = "; --replace puts this one in its place" if entry.outcome == "taken" else ""
        print(clean(f"nova-tui: {source.name}, {entry.fault}{advice}"), file=sys.stderr)
    return 1 if faults else 0


def _pair(text: str) -> tuple[str, str]:
    column, _, field = text.rpartition("=")
    if not (column.strip() and field.strip()):
        raise Refusal(f"--map takes COLUMN=FIELD, as in Vigour=health, and not {quoted(text)}")
    return column, field


def _print(plan: ImportPlan, files: list[Path], dry_run: bool) -> None:
    matchings = (", ".join(f"{c.title} → {c.key or 'notes'}" for c in table.columns) for table in plan.tables)
    lines = [f"Columns: {matching}" for matching in dict.fromkeys(matchings)]
    lines += (f"{entry.outcome:10}{_described(entry)}" for entry in plan.entries if entry.name)
    lines += (f"Note: {remark}" for remark in _remarks(plan))
    lines.append(f"{plan.summary(done=not dry_run)}." + (" Nothing was written." if not files else ""))
    lines += (f"Wrote {path}" for path in files)
    print("\n".join(map(clean, lines)))


def _described(entry: Incoming) -> str:
    if entry.outcome == "refused" or entry.kind != "enemy":
        return f"{entry.name} ({entry.kind})" if entry.kind != "enemy" else entry.name
    values = (f"{key} {_value(value)}" for key, value in entry.table.items() if key != "name")
    return " · ".join((entry.name, *values))


def _value(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(str(item.get("name", "")) if isinstance(item, dict) else str(item) for item in value)
    return "yes" if value is True else str(value).replace("\n", " / ")


def _remarks(plan: ImportPlan) -> list[str]:
    return [*plan.remarks, *(remark for entry in plan.entries for remark in entry.remarks)]


def _to_json(plan: ImportPlan, system: str, files: list[Path], dry_run: bool) -> dict[str, Any]:
    columns = [
        {"sheet": table.grid.name, "column": column.letter, "header": column.header, "field": column.key or None}
        for table in plan.tables
        for column in table.columns
    ]
    entries = [
        {
            "kind": entry.kind,
            "name": entry.name,
            "place": entry.place,
            "outcome": entry.outcome,
            "fault": entry.fault or None,
            "fields": None if entry.outcome == "refused" else json.loads(json.dumps(entry.table, default=str)),
        }
        for entry in plan.entries
    ]
    return {
        "system": system,
        "dry_run": dry_run,
        "columns": columns,
        "entries": entries,
        "remarks": _remarks(plan),
        "files": list(map(str, files)),
    }
