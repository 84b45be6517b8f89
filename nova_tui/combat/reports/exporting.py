"""The export formats, and writing one to a file."""

from importlib import import_module
from pathlib import Path

from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.storage.decoding import cause
from nova_tui.storage.saves.save_file import is_save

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
    if is_save(path):
        raise Refusal(f"{path} is a save, and an export never overwrites one; choose another name")
    data = export(past, kind).encode()
    try:
        path.write_bytes(data)
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}") from None


def export_beside(past: CombatHistory, kind: str, folder: Path) -> Path:
    """Writes a new file, named after the save, in a folder."""
    stem, suffix = past.path.stem if past.path else "combat", FORMATS[kind][1]
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        path = folder / f"{stem}-{(number := number + 1)}{suffix}"
    export_to(path, past, kind)
    return path
