"""Reads a mod. It is any of: numbers (`adds`, `sets`, `uses`), lines (`effects`), and a flag or hook (`behaviour`)."""

from collections.abc import Sequence
from typing import get_args

from attrs import frozen

from nova_tui.core.content_kinds import read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import one_of, quoted, slug, unknown
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, Mod
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.abilities import joined
from nova_tui.systems.nova.effects.wording import changes_worded, worded
from nova_tui.systems.nova.names import SparkFigure, defence
from nova_tui.systems.nova.prep.ability_fields import CLASS_MOD_FIELDS, MOD_CLASS
from nova_tui.systems.nova.sparks import behaviours

#: What a Persistent mod may add to, when it is not made for one ability.
SPARK_FIGURES = (
    *ATTRIBUTES,
    *get_args(SparkFigure),
    *(defence("less", condition) for condition in KNOWN),
    *(defence("safe", condition) for condition in KNOWN),
)
ANY_POWER = ("harm", "range", "cost", "targets")


@frozen
class ClassMod:
    mod: Mod
    #: How many copies of the mod the class's lists hold.
    copies: int


def read_shared_mod(fields: Fields, abilities: Sequence[Ability] = ()) -> Mod:
    """Reads a top-level mod for a class that names it among its `shared-mods`."""
    MOD_CLASS.read(fields, "")
    return read_mod("", abilities, fields).mod


def read_mod(class_id: str, abilities: Sequence[Ability], fields: Fields) -> ClassMod:
    values = read_values(CLASS_MOD_FIELDS, fields)
    name, by_id = values["name"], {ability.id: ability for ability in abilities}
    if fields.text("ability") and not (by_id or class_id):
        raise Refusal("a mod that is made for one ability needs a `class`")
    ability = by_id.get(fields.choice("ability", by_id))
    on_a_power = values["slot"] == "power" if values["slot"] else ability is not None and ability.kind == "power"
    own = f"{class_id}/{slug(name)}"
    behaviour = read_behaviour(fields, own if own in behaviours.mods() else "", behaviours.mods())
    mod = Mod(
        slug(name),
        name,
        "power" if on_a_power else "persistent",
        values["text"],
        ability.id if ability else "",
        adds=values["adds"],
        sets=values["sets"],
        uses=values["uses"],
        behaviour=behaviour,
        amount=values["amount"],
        choices=tuple(map(slug, values["choices"])),
        lines=joined(values["effects"]),
    )
    if fields.sound:
        _check_figures(mod, ability)
    return ClassMod(mod if mod.text else evolve(mod, text=_text(mod)), values["copies"])


def read_behaviour(fields: Fields, usual: str, known: Sequence[str]) -> str:
    typed = (
        fields.text("behavior") if fields.has("behavior") and not fields.has("behaviour") else fields.text("behaviour")
    )
    behaviour = "/".join(map(slug, (typed or usual).split("/")))
    if behaviour and behaviour not in known:
        raise unknown("behaviour", behaviour, known)
    return behaviour


def _text(mod: Mod) -> str:
    return f"{changes_worded(mod.adds, mod.sets, mod.uses)} {worded(aims.of_mod(mod))}".strip()


def _check_figures(mod: Mod, ability: Ability | None) -> None:
    """Refuses a figure or a line that no rule would read, since the mod would silently do nothing."""
    if ability is None and mod.slot == "persistent":
        if mod.sets or mod.uses:
            raise Refusal(f'{quoted(mod.name)} has `sets` or `uses`, so it needs an `ability`, or slot = "power"')
        if any(line.host == "use" for line in mod.lines):
            raise Refusal(
                f"{quoted(mod.name)} is on no ability, so each of its effects needs a trigger, such as 'Turn start:'"
            )
        known: Sequence[str] = SPARK_FIGURES
    else:
        known = (*ANY_POWER, *(ability.numbers if ability else ()))
    for figure in (*mod.adds, *(() if mod.behaviour else mod.sets)):
        one_of(figure, known, "figure")
