"""The book's tables as the mission screen offers and shows them."""

from collections.abc import Iterator
from typing import Any

from textual.content import Content

from nova_tui.core.text import titled
from nova_tui.systems.nova.prep.mission_tables import FACTIONS, STRUCTURES, THEMES, TYPES, ZONES
from nova_tui.systems.nova.prep.missions import MissionType, Plan, describe
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.nova.campaign.cards import PARTS

_ELITE, _TWICE = "Roll again + Elite", "Roll twice, use both"
_MISSION_TYPES = [MissionType(kind, variant) for kind, variants in TYPES.items() for variant in (*variants, "")]
CHOICES: dict[str, list[Item[Any]]] = {
    "types": [Item(objective, str(objective), objective.about or "with no variant") for objective in _MISSION_TYPES],
    "factions": [Item(faction, titled(faction)) for faction in FACTIONS],
    "themes": [Item(name, titled(name), theme.mood) for name, theme in THEMES.items()],
    "structures": [Item(name, titled(name)) for name in STRUCTURES],
}


def table_rows(plan: Plan, part: str) -> Iterator[Content]:
    """The table behind one part of a mission, with its result marked, for a GM who would rather roll real dice."""
    if part == "locales":
        for structure in plan.structures:
            yield text.strong(f"{titled(structure)}, 2d6")
            yield from (_row(total, name, name in plan.locales) for total, name in STRUCTURES[structure].items())
    elif part in ("zone", "pool"):
        yield text.strong("Zone, d6")
        for name, zone in ZONES.items():
            faces = "-".join(map(str, dict.fromkeys((zone.faces[0], zone.faces[-1]))))
            yield _row(faces, f"{titled(name)}, {zone.suggested} Health", name == plan.zone)
    else:
        yield from _d6_rows(plan, "factions" if part == "elite" else part)
    value, about = describe(plan)[part]
    yield from (Content(), text.joined(value, text.muted(about), between=": ")) if about else ()


def _d6_rows(plan: Plan, part: str) -> Iterator[Content]:
    rows, held = {
        "types": ((*TYPES, "GM's choice", _TWICE), [each.type for each in plan.types]),
        "factions": ((*FACTIONS, _ELITE, _TWICE), [*plan.factions, *([_ELITE] if plan.elite else [])]),
        "themes": (tuple(THEMES), list(plan.themes)),
        "structures": (tuple(STRUCTURES), list(plan.structures)),
    }[part]
    yield text.strong(f"{PARTS[part]}, d6")
    yield from (_row(face, titled(row) if row.islower() else row, row in held) for face, row in enumerate(rows, 1))


def _row(faces: object, words: str, held: bool) -> Content:
    return text.muted(f"{faces!s:>3} ") + (text.title(f"▶ {words}") if held else text.plain(f"  {words}"))
