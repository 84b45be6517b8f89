"""The rule systems. Each is imported only when a combat uses it."""

from importlib import import_module
from typing import Any

from nova_tui.core.system import System
from nova_tui.core.text import one_of

DEFAULT = "nova"

NAMES = {
    "nova": "NOVA",
    "miasma": "Miasma (LUMEN)",
    "novacore": "NOVACore (Void Pirates)",
    "novus": "Novus",
    "quantum": "Quantum (live action)",
}


def load(system_id: str) -> System[Any]:
    system: System[Any] = import_module(f"{__name__}.{one_of(system_id, NAMES, 'system')}.system").SYSTEM
    return system
