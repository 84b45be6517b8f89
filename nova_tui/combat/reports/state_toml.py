"""A combat's present state as TOML: the keys of `show --json`."""

from typing import Any

import tomli_w

from nova_tui.combat.combat_history import CombatHistory


def report(past: CombatHistory) -> str:
    return tomli_w.dumps(_without_nulls(past.system.to_json(past.state)))


def _without_nulls(value: Any) -> Any:
    """The value without its nulls, which TOML cannot hold."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(item) for item in value if item is not None]
    return value
