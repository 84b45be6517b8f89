"""The export formats, and writing one to a file."""

from importlib import import_module
from pathlib import Path

from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.reports.recap import recap
from nova_tui.core.errors import Refusal
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.output import write_output

#: Each format's module and file suffix.
FORMATS = {
    "md": ("markdown", ".md"),
    "html": ("web_page", ".html"),
    "toml": ("state_toml", ".toml"),
    "script": ("replay_script", ".nova"),
}
#: The formats that are for people to read. The others hold the whole of a combat.
_READABLE = ("md", "html")
#: Suffixes of formats that no export has. A file of any other name, such as `.txt`, gets Markdown.
_NOT_WRITTEN = (".json", ".csv", ".tsv", ".xml", ".yaml", ".yml", ".tex", ".svg")


def format_of(path: Path) -> str:
    """The format that a file's suffix asks for, or else Markdown."""
    wanted = ".html" if path.suffix.lower() in (".htm", ".xhtml") else path.suffix.lower()
    if wanted in _NOT_WRITTEN:
        raise Refusal(f"{path}: no export is a {wanted} file; give a name that ends in .md, .html, .toml or .nova")
    return next((kind for kind, (_, suffix) in FORMATS.items() if suffix == wanted), "md")


def check_readable(kind: str, what: str) -> None:
    if kind not in _READABLE:
        raise Refusal(f"{what} is written as md or html, not as {kind}")


def export(past: CombatHistory, kind: str, players: bool = False) -> str:
    if players:
        check_readable(kind, "the players' recap")
    module = import_module(f"{__package__}.{FORMATS[kind][0]}")
    with drawing(past):
        text: str = module.render(*recap(past)) if players else module.report(past)
    return text


def export_beside(past: CombatHistory, kind: str, folder: Path, players: bool = False) -> Path:
    """Writes a new file, named after the save, in a folder."""
    stem, suffix = past.path.stem if past.path else "combat", FORMATS[kind][1]
    paths = (folder / f"{name}{suffix}" for name in numbered_names(f"{stem}-recap" if players else stem))
    path = next(path for path in paths if not path.exists())
    write_output(path, export(past, kind, players))
    return path
