"""Chooses a file to read, or a name to write under, by typing a path or walking through folders."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from nova_tui.core.search import Searchable, search
from nova_tui.storage.file_names import typed_path
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.key_order import in_turn

_MOST_LISTED = 300


class FileDialog(Dialog[Path]):
    """A dialog for a path. With a `suggested` name it is for writing, and Enter takes what is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("tab", "complete")]

    def __init__(self, title: str, suffixes: Collection[str], about: str = "", suggested: str = "") -> None:
        super().__init__(title, [], about=about)
        self._suffixes, self._suggested = suffixes, suggested
        self._line.placeholder = "Type a name or a path, or drop a file here"
        self._items = self._shown = self._listing(suggested)

    def on_mount(self) -> None:
        self._type(self._suggested)

    def narrowed(self, typed: str) -> list[Item[Path]]:
        self._items = self._listing(typed)
        return self._items

    def action_complete(self) -> None:
        if self._shown:
            path = self._shown[self._list.highlighted or 0].value
            self._type(f"{path}{os.sep}" if os.path.isdir(path) else str(path))

    def action_choose(self, wanted: bool = True) -> None:
        if wanted and self._shown and os.path.isdir(path := self._shown[self._list.highlighted or 0].value):
            self._type(os.path.join(os.path.abspath(path), self._suggested))
        else:
            super().action_choose(wanted)

    def _type(self, path: str) -> None:
        self._line.value = path
        self._line.cursor_position = len(path)

    def _listing(self, typed: str) -> list[Item[Path]]:
        path = typed_path(typed)
        in_folder = not typed.strip() or typed.endswith(("/", os.sep))
        folder, name = (path, "") if in_folder else (path.parent, path.name)
        items = self._inside(folder)
        if name and (self._suggested or os.path.exists(path)):
            others = items if name == self._suggested else _matching(items, name)
            return [self._as_typed(path), *(item for item in others if item.value != path)][:_MOST_LISTED]
        return _matching(items, name)[:_MOST_LISTED]

    def _as_typed(self, path: Path) -> Item[Path]:
        if os.path.isdir(path):
            return Item(path, f"{path.name}{os.sep}")
        about = f"in {os.path.abspath(path.parent)}"
        if self._suggested:
            about = f"replace the file {about}" if os.path.exists(path) else f"write it {about}"
        return Item(path, path.name, about)

    def _inside(self, folder: Path) -> list[Item[Path]]:
        """The files that could be meant, the newest first, and then the folders."""
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not entry.name.startswith(".") and os.path.exists(entry)]
            files = [entry for entry in entries if entry.is_file() and Path(entry).suffix.lower() in self._suffixes]
            files.sort(key=lambda entry: -entry.stat().st_mtime)
            folders = sorted(entry.name for entry in entries if entry.is_dir())
        except (OSError, ValueError):
            return []
        above = Path(os.path.abspath(folder)).parent
        return [
            *(Item(folder / entry.name, entry.name, "replace it" if self._suggested else "") for entry in files),
            *(Item(folder / name, f"{name}{os.sep}") for name in folders),
            Item(above, f"..{os.sep}", f"up to {above}"),
        ]


def _matching(items: list[Item[Path]], name: str) -> list[Item[Path]]:
    return search(items, name, lambda item: Searchable(item.label))
