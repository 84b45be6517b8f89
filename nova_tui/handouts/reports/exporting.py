"""The export formats, and writing one to a file."""

from pathlib import Path
from typing import Any

import tomli_w

from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.handouts.reports import markdown, replay_script, web_page
from nova_tui.handouts.reports.recap import recap
from nova_tui.handouts.reports.summary import summarise
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.output import write_output

#: Each format's file suffix.
FORMATS = {"md": ".md", "html": ".html", "toml": ".toml", "script": ".nova"}
#: The formats that are for people to read. The others hold the whole of a combat.
_READABLE = ("md", "html")
#: Suffixes of formats that no export has. A file of any other name, such as `.txt`, gets Markdown.
_NOT_WRITTEN = (".json", ".csv", ".tsv", ".xml", ".yaml", ".yml", ".tex", ".svg")


def format_of(path: Path) -> str:
    """The format that a file's suffix asks for, or else Markdown."""
    wanted = ".html" if path.suffix.lower() in (".htm", ".xhtml") else path.suffix.lower()
    if wanted in _NOT_WRITTEN:
        raise Refusal(f"{path}: no export is a {wanted} file; give a name that ends in .md, .html, .toml or .nova")
    return next((kind for kind, suffix in FORMATS.items() if suffix == wanted), "md")


def check_readable(kind: str, what: str) -> None:
    if kind not in _READABLE:
        raise Refusal(f"{what} is written as md or html, not as {kind}")


def export(past: CombatHistory, kind: str, players: bool = False) -> str:
    if players:
        check_readable(kind, "the players' recap")
    with drawing(past):
        if kind == "toml":
            return tomli_w.dumps(_without_nulls(past.system.to_json(past.state)))
        if kind == "script":
            return replay_script.report(past)
        summary, log = recap(past) if players else (summarise(past), past.logs())
        return markdown.report(summary, log) if kind == "md" else web_page.report(summary, log)


def export_beside(past: CombatHistory, kind: str, folder: Path, players: bool = False) -> Path:
    """Writes a new file, named after the save, in a folder."""
    stem, suffix = past.path.stem if past.path else "combat", FORMATS[kind]
    paths = (folder / f"{name}{suffix}" for name in numbered_names(f"{stem}-recap" if players else stem))
    path = next(path for path in paths if not path.exists())
    write_output(path, export(past, kind, players))
    return path


def _without_nulls(value: Any) -> Any:
    """The value without its nulls, which TOML cannot hold."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(item) for item in value if item is not None]
    return value
