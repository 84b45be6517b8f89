"""Lays the GM's remapped keys over a system's own, and finds the mistakes that only a system can show."""

from collections import Counter
from pathlib import Path
from typing import Any

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.core.system import System
from nova_tui.core.text import one_of, quoted, unknown
from nova_tui.storage.settings import APP_KEYS, Keys, Settings, read_settings

#: The default keys that settings files were first written against. Never add to these: any other default key
#: gives way to a settings file that uses it, so that a file which worked goes on working.
_ORIGINAL_APP_KEYS = {*"uU:SEGLHv?~q", "ctrl+z", "ctrl+y", "ctrl+s", "space"}
_ORIGINAL_HOTKEYS = {
    "nova": set("tmhxregndcaoXCwsFRA+fpkKzZ=iINO"),
    "miasma": set("txrw1234ozegdcnCRMh+kKVFaN=XIpPAs"),
    "novacore": set("xromeih+kKVFaN=XIpPAs"),
    "novus": set("xrwcoefiRh+kKVFaN=XIpPAs"),
    "quantum": set("xcrfjmezbwRotgiMh+kKVFaN=XIpPAs"),
}


def keymap(settings: Settings, system: System[Any]) -> Keys:
    """The keys of every action in one system, by the action's id. Raises Refusal for an unknown id or a clash."""
    keys = default_keys(system)
    shared, own = settings.keys.get("", {}), settings.keys.get(system.id, {})
    try:
        for name in filter(None, settings.keys):
            one_of(name, systems.NAMES, "system")
        _check_ids(own, keys)
        # Other systems are loaded only to check an id that this one lacks.
        if not shared.keys() <= keys.keys():
            _check_ids(shared, {name: () for other in systems.NAMES for name in default_keys(systems.load(other))})
        keys |= {name: given for name, given in (*shared.items(), *own.items()) if name in keys}
        keys = _without_yielded(keys, settings, system)
        _check_clashes(keys, system)
    except Refusal as refusal:
        raise Refusal(f"{settings.source}: keys: {refusal}") from None
    return keys


def default_keys(system: System[Any]) -> dict[str, tuple[str, ...]]:
    """A system's keys before any remapping. Only a game that keeps positions has a key for the map."""
    own: dict[str, tuple[str, ...]] = {hotkey.id: (hotkey.key,) for hotkey in system.hotkeys}
    return own | ({"map": ("M",)} if system.field_map(system.initial).legend else {}) | APP_KEYS


def check_settings(path: Path) -> Settings:
    """Reads a settings file, and tries its keys on every system. Raises Refusal."""
    settings = read_settings(path)
    for system in systems.NAMES if settings.keys else ():
        keymap(settings, systems.load(system))
    return settings


def _without_yielded(keys: Keys, settings: Settings, system: System[Any]) -> dict[str, tuple[str, ...]]:
    """Resolves clashes: a key that two ids share is taken from the one that `_gives_way`."""
    uses = Counter(key for given in keys.values() for key in given)
    return {
        name: tuple(key for key in given if uses[key] == 1 or not _gives_way(name, key, settings, system))
        for name, given in keys.items()
    }


def _gives_way(name: str, key: str, settings: Settings, system: System[Any]) -> bool:
    if name in settings.keys.get(system.id, {}):
        return False
    if name not in settings.keys.get("", {}):
        return not _is_original_key(key, system)
    # A line under [keys] may have been written for another system, before this one had the id.
    others = map(systems.load, systems.NAMES)
    return not _is_original_id(name, system) and any(_is_original_id(name, other) for other in others)


def _is_original_key(key: str, system: System[Any]) -> bool:
    return key in _ORIGINAL_APP_KEYS or key in _ORIGINAL_HOTKEYS.get(system.id, ())


def _is_original_id(name: str, system: System[Any]) -> bool:
    return any(_is_original_key(key, system) for key in default_keys(system).get(name, ()))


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
