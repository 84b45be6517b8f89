"""The tables that a copy of a class or of a mod starts as."""

from collections.abc import Mapping, Sequence
from typing import Any

from nova_tui.core.content import Table, plain_keys
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.sparks import behaviours


def class_copy(table: Table, name: str) -> dict[str, Any]:
    """The table of a renamed copy of a class. The copy plays as the original does, under any name."""
    values = plain_keys(table)
    class_id = slug(str(values.get("name", "")))
    parts = (("ability", behaviours.abilities()), ("mod", behaviours.mods()))
    named = {
        key: [with_behaviour(class_id, part, known) for part in values[key]]
        for key, known in parts
        if isinstance(values.get(key), list)
    }
    return {**values, **named, "name": name}


def with_behaviour(class_id: str, part: Any, known: Sequence[str]) -> Any:
    """An ability's or a mod's table, with the behaviour written out if it was only implied by its name and class."""
    values = plain_keys(part) if isinstance(part, Mapping) else {}
    own = f"{class_id}/{slug(str(values.get('name', '')))}"
    says = {"behaviour", "behavior"} | ({"effects"} if own in behaviours.abilities() else set())
    return {**values, "behaviour": own} if own in known and says.isdisjoint(values) else part


def mod_copy(mod: Mod, name: str) -> dict[str, Any]:
    """The table of a renamed copy of a mod.

    The text is kept only for a mod with a behaviour. Any other mod is worded anew, and so stays true as the copy is
    changed.
    """
    values = {
        "name": name,
        "ability": mod.ability,
        "slot": "power" if mod.slot == "power" and not mod.ability else "",
        "adds": dict(mod.adds),
        "effects": [str(line) for line in mod.lines],
        "text": mod.text if mod.behaviour else "",
        "sets": dict(mod.sets),
        "uses": mod.uses,
        "behaviour": mod.behaviour,
        "amount": mod.amount,
        "choices": list(mod.choices),
    }
    return {key: value for key, value in values.items() if value}
