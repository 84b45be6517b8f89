"""Lays the GM's remapped keys over a system's own, and finds the mistakes that only a system can show."""

from pathlib import Path
from typing import Any

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.core.system import System
from nova_tui.core.text import one_of, quoted, unknown
from nova_tui.storage.settings import APP_KEYS, Keys, Settings, read_settings


def keymap(settings: Settings, system: System[Any]) -> Keys:
    """The keys of every id in one system. Raises Refusal for an unknown id or a clash."""
    keys = default_keys(system)
    shared, own = settings.keys.get("", {}), settings.keys.get(system.id, {})
    try:
        for name in filter(None, settings.keys):
            one_of(name, systems.NAMES, "system")
        _check_ids(own, keys)
        # Other systems are loaded only to vouch for an id that this one lacks.
        if not shared.keys() <= keys.keys():
            _check_ids(shared, {name: () for other in systems.NAMES for name in default_keys(systems.load(other))})
        keys |= {name: given for name, given in (*shared.items(), *own.items()) if name in keys}
        _check_clashes(keys, system)
    except Refusal as refusal:
        raise Refusal(f"{settings.source}: keys: {refusal}") from None
    return keys


def default_keys(system: System[Any]) -> dict[str, tuple[str, ...]]:
    return {hotkey.id: (hotkey.key,) for hotkey in system.hotkeys} | APP_KEYS


def check_settings(path: Path) -> Settings:
    """Reads a settings file, and tries its keys on every system. Raises Refusal."""
    settings = read_settings(path)
    for system in systems.NAMES if settings.keys else ():
        keymap(settings, systems.load(system))
    return settings


def _check_ids(keys: Keys, known: Keys) -> None:
    for name in keys:
        if name not in known:
            raise unknown("id", name, known)


def _check_clashes(keys: Keys, system: System[Any]) -> None:
    owners: dict[str, str] = {}
    for name, given in keys.items():
        for key in given:
            if owners.setdefault(key, name) != name:
                raise Refusal(f"{quoted(key)} is both {owners[key]} and {name} in {system.name}; move one of them")
