"""The GM's settings file: the theme, the ASCII mode and the keys."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import EMPTY
from nova_tui.core.text import quoted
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
    "keep": ("ctrl+s", "f2"),
    "suggest": ("Y",),
    "phones": ("W",),
    "take-proposal": ("]",),
    "decline-proposal": ("[",),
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


def settings_path() -> Path:
    named = os.environ.get("NOVA_TUI_SETTINGS")
    return Path(os.path.expanduser(named)) if named else user_folder() / "settings.toml"


def is_settings(path: Path) -> bool:
    return os.path.realpath(path) == os.path.realpath(settings_path()) or path.name.lower() == "settings.toml"


def load_settings() -> Settings:
    """The settings, or for a bad file the defaults and a `fault`, so that the GM can still play."""
    path = settings_path()
    try:
        return read_settings(path) if os.path.exists(path) else Settings(source=str(path))
    except Refusal as refusal:
        return Settings(source=str(path), fault=str(refusal))


def read_settings(path: Path) -> Settings:
    """Reads a settings file. Raises Refusal. `combat.keymaps` checks that its ids exist and its keys do not clash."""

    def read(fields: Fields) -> Settings:
        theme = fields.choice("theme", THEMES, THEMES[0])
        return Settings(theme, fields.flag("ascii"), fields.table("keys", _read_tables), str(path))

    # Imported only now, since most launches have no settings file to read.
    from nova_tui.storage.content.files import read_toml

    document = read_toml(path)
    try:
        return Fields(document).read(read)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _read_tables(fields: Fields) -> dict[str, Keys]:
    names = fields.keys()
    tables = {name: fields.table(name, _read_keys) for name in names if isinstance(fields.raw(name), Mapping)}
    tables[""] = {name: _keys(fields, name) for name in names if name not in tables}
    return {name: keys for name, keys in tables.items() if keys}


def _read_keys(fields: Fields) -> Keys:
    names = fields.keys()
    return {name: _keys(fields, name) for name in names}


def _keys(fields: Fields, name: str) -> tuple[str, ...]:
    """Reads one key or a list of keys. With an empty list, the action is only in the menu."""
    keys = [key if len(key) == 1 else re.sub(r"\s*[-+]\s*", "+", key.lower()) for key in fields.texts(name, "\t")]
    for key in keys:
        if key.isdigit() or not (len(key) == 1 or _NAMED_KEY.fullmatch(key)):
            raise Refusal(f"{name}: {quoted(key)} cannot be used; give a letter or sign, ctrl+LETTER, or f1 to f12")
    return tuple(dict.fromkeys(keys))
