"""The GM's settings file: the theme, the ASCII mode and the keys."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import EMPTY
from nova_tui.core.system import System
from nova_tui.core.text import quoted, unknown
from nova_tui.storage.folders import user_folder

THEMES = ("dark", "light", "high-contrast")

#: The keys that every system has, by id.
APP_KEYS = {
    "undo": ("u", "ctrl+z"),
    "redo": ("U", "ctrl+y"),
    "command": (":",),
    "menu": ("space",),
    "squad-screen": ("S",),
    "enemies-screen": ("E",),
    "gm-screen": ("G",),
    "log": ("L",),
    "history": ("H",),
    "summary": ("v",),
    "keep": ("ctrl+s",),
    "help": ("?",),
    "home": ("~",),
    "quit": ("q",),
}

_NAMED_KEY = re.compile(r"space|insert|delete|f[1-9]|f1[0-2]|ctrl\+[abd-gklnopr-z]")
Keys = Mapping[str, tuple[str, ...]]


class Settings(NamedTuple):
    theme: str = THEMES[0]
    ascii: bool = False
    #: The remapped keys by system; those under "" are for every system that has the id.
    keys: Mapping[str, Keys] = EMPTY
    source: str = ""
    #: Why the file could not be used, for the screen to say.
    fault: str = ""

    def keymap(self, system: System[Any]) -> Keys:
        """The keys of every id in one system. Raises Refusal for an unknown id or a clash."""
        keymap = default_keys(system)
        shared, own = self.keys.get("", {}), self.keys.get(system.id, {})
        try:
            _check_ids(own, keymap)
            if foreign := {name: keys for name, keys in shared.items() if name not in keymap}:
                _check_ids(foreign, {name: () for other in systems.NAMES for name in default_keys(systems.load(other))})
            keymap |= {name: keys for name, keys in (*shared.items(), *own.items()) if name in keymap}
            _check_clashes(keymap, system)
        except Refusal as refusal:
            raise Refusal(f"{self.source}: keys: {refusal}") from None
        return keymap


def default_keys(system: System[Any]) -> dict[str, tuple[str, ...]]:
    return {hotkey.id: (hotkey.key,) for hotkey in system.hotkeys} | APP_KEYS


def settings_path() -> Path:
    named = os.environ.get("NOVA_TUI_SETTINGS")
    return Path(os.path.expanduser(named)) if named else user_folder() / "settings.toml"


def read_settings(path: Path) -> Settings:
    """Checks everything, the keys of all systems included. Raises Refusal."""
    settings = _read(path)
    for system in systems.NAMES if settings.keys else ():
        settings.keymap(systems.load(system))
    return settings


def load_settings() -> Settings:
    """For the app, which a bad file must not keep from a fight: it gives the defaults, and says why."""
    path = settings_path()
    try:
        return _read(path) if os.path.exists(path) else Settings(source=str(path))
    except Refusal as refusal:
        return Settings(source=str(path), fault=str(refusal))


def _read(path: Path) -> Settings:
    from nova_tui.storage.content_files import read_toml

    def read(fields: Fields) -> Settings:
        theme = fields.choice("theme", THEMES, THEMES[0])
        return Settings(theme, fields.flag("ascii"), fields.table("keys", _read_tables), str(path))

    document = read_toml(path)
    try:
        return Fields(document).read(read)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _read_tables(fields: Fields) -> dict[str, Keys]:
    names = fields.keys()
    tables = {name: fields.table(name, _read_keys) for name in names if name in systems.NAMES}
    for name in names:
        if name not in tables and isinstance(fields.raw(name), Mapping):
            raise unknown("system", name, systems.NAMES)
    tables[""] = {name: _keys(fields, name) for name in names if name not in tables}
    return {name: keys for name, keys in tables.items() if keys}


def _read_keys(fields: Fields) -> Keys:
    names = fields.keys()
    return {name: _keys(fields, name) for name in names}


def _keys(fields: Fields, name: str) -> tuple[str, ...]:
    """One key or a list. An empty one leaves the action to the menu."""
    keys = [key if len(key) == 1 else re.sub(r"\s*[-+]\s*", "+", key.lower()) for key in fields.texts(name, "\t")]
    for key in keys:
        if key.isdigit() or not (len(key) == 1 or _NAMED_KEY.fullmatch(key)):
            raise Refusal(f"{name}: {quoted(key)} cannot be used; give a letter or sign, ctrl+LETTER, or f1 to f12")
    return tuple(dict.fromkeys(keys))


def _check_ids(keys: Keys, known: Keys) -> None:
    for name in keys:
        if name not in known:
            raise unknown("id", name, known)


def _check_clashes(keymap: Keys, system: System[Any]) -> None:
    owners: dict[str, str] = {}
    for name, keys in keymap.items():
        for key in keys:
            if owners.setdefault(key, name) != name:
                raise Refusal(f"{quoted(key)} is both {owners[key]} and {name} in {system.name}; move one of them")
