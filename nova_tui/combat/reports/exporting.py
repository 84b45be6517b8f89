"""The export formats, and writing one to a file."""

from importlib import import_module
from pathlib import Path

from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.output import write_output

#: Each format's module and file suffix.
FORMATS = {
    "md": ("markdown", ".md"),
    "html": ("web_page", ".html"),
    "toml": ("state_toml", ".toml"),
    "script": ("replay_script", ".nova"),
}


def export(past: CombatHistory, kind: str) -> str:
    module = import_module(f"{__package__}.{FORMATS[kind][0]}")
    with drawing(past):
        text: str = module.report(past)
    return text


def export_to(path: Path, past: CombatHistory, kind: str) -> None:
    write_output(path, export(past, kind))


def export_beside(past: CombatHistory, kind: str, folder: Path) -> Path:
    """Writes a new file, named after the save, in a folder."""
    stem, suffix = past.path.stem if past.path else "combat", FORMATS[kind][1]
    paths = (folder / f"{name}{suffix}" for name in numbered_names(stem))
    path = next(path for path in paths if not path.exists())
    export_to(path, past, kind)
    return path
