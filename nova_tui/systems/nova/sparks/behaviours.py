"""Every behaviour that a class file may name. Importing this registers them."""

from importlib import import_module

from nova_tui.systems.nova.reducers.hooks import MODS, PASSIVES, POWERS

__all__ = ["POWERS", "abilities", "mods"]

_CLASSES = ("pyre", "scorch", "voyager", "warden", "pox", "grim", "drifter", "sanguine", "infernal", "homebrew")

for _name in _CLASSES:
    import_module(f"{__package__}.{_name}")


def abilities() -> list[str]:
    return sorted({*POWERS, *PASSIVES})


def mods() -> list[str]:
    return sorted(MODS)
