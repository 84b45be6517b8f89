"""The one layout of a stat block. Forms, the combat screen and the printed page all draw the sheet that it gives."""

from collections.abc import Iterator
from typing import Any

from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.display import Meter
from nova_tui.core.text import titled
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.enemy_fields import FACTION, STAT_BLOCK

#: The fields that `block_sheet` lays out by name. Any other field is laid out by its type.
_PLACED = ("health", "harm", "range", "attacks", "keywords", FACTION.key, "side", "notes")


def block_sheet(block: StatBlock, handle: str = "", name: str = "") -> CharacterSheet:
    """A stat block as a sheet. `name` is what a reskin is called."""
    values = ((spec, getattr(block, spec.key)) for spec in STAT_BLOCK if spec.key not in _PLACED)
    given = [(spec, value) for spec, value in values if value not in (spec.usual, None)]
    about = (
        "" if block.side == "enemy" else block.side.title(),
        *(spec.label for spec, value in given if value is True),
        block.variant,
        block.faction,
        f"as {block.name}" if name not in ("", block.name) else "",
    )
    return CharacterSheet(
        handle,
        name or block.name,
        " · ".join(filter(None, about)),
        meters=(Meter("Health", block.health, block.health),) if block.health else (),
        figures=(
            *(Figure("Harm", f"{attack.harm} {attack.range}") for attack in block.attacks),
            *(Figure(spec.label, str(value)) for spec, value in given if spec.type == "number"),
        ),
        lists=(
            *(Feature("", str(keyword)) for keyword in block.keywords),
            *(feature for spec, value in given for feature in _features(spec, value)),
        ),
        notes=tuple(block.notes.splitlines()),
    )


def _features(spec: FieldSpec, value: Any) -> Iterator[Feature]:
    if isinstance(value, tuple):
        yield from (Feature(spec.noun or spec.label, str(item)) for item in value)
    elif value is False:
        yield Feature(spec.label, "No")
    elif spec.type not in ("number", "flag"):
        yield Feature(spec.label, titled(value) if spec.type == "choice" else str(value))
