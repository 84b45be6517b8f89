"""Every behaviour that a class file may name. Importing this registers them."""

from importlib import import_module

from nova_tui.systems.nova.reducers.hooks import MODS, PASSIVES, POWERS

__all__ = ["POWERS", "abilities", "mods"]

_MODULES = (
    *("pyre", "scorch", "scorch_drops", "voyager", "warden", "pox", "pox_symptoms", "pox_panic"),
    *("grim", "grim_raising", "drifter", "sanguine", "infernal", "homebrew"),
)

for _name in _MODULES:
    import_module(f"{__package__}.{_name}")


def abilities() -> list[str]:
    return sorted({*POWERS, *PASSIVES})


def mods() -> list[str]:
    return sorted(MODS)
