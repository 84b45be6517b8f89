"""Reads a mod. It is numbers (`adds`, `sets`, `uses`), or a flag or hook (`behaviour`), or both."""

from collections.abc import Sequence
from typing import get_args

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.limits import LARGEST
from nova_tui.core.text import is_number, one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, Mod
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.names import SparkFigure, defence
from nova_tui.systems.nova.sparks import behaviours

#: What a Persistent mod may add to, when it is not made for one ability.
SPARK_FIGURES = (
    *ATTRIBUTES,
    *get_args(SparkFigure),
    *(defence("less", condition) for condition in KNOWN),
    *(defence("safe", condition) for condition in KNOWN),
)
_ANY_POWER = ("harm", "range", "cost", "targets")


@frozen
class ClassMod:
    mod: Mod
    #: How many of it the class's lists hold.
    copies: int


def read_shared_mod(fields: Fields) -> Mod:
    return read_mod("", (), fields).mod


def read_mod(class_id: str, abilities: Sequence[Ability], fields: Fields) -> ClassMod:
    name = fields.name()
    by_id = {ability.id: ability for ability in abilities}
    ability = by_id.get(fields.choice("ability", by_id))
    slot = fields.choice("slot", ("persistent", "power"), "power" if ability and ability.kind == "power" else "")
    own = f"{class_id}/{slug(name)}"
    behaviour = fields.text("behaviour", fields.text("behavior", own if own in behaviours.mods() else ""))
    behaviour = "/".join(map(slug, behaviour.split("/")))
    if behaviour and behaviour not in behaviours.mods():
        raise unknown("behaviour", behaviour, behaviours.mods())
    mod = Mod(
        slug(name),
        name,
        "power" if slot == "power" else "persistent",
        fields.paragraphs("text"),
        ability.id if ability else "",
        adds=fields.table("adds", _read_amounts),
        sets=fields.table("sets", read_numbers),
        uses=fields.choice("uses", ATTRIBUTES),
        behaviour=behaviour,
        amount=fields.number("amount", 0),
        choices=tuple(map(slug, fields.texts("choices", ";,"))),
    )
    if fields.sound:
        _check_figures(mod, ability)
    return ClassMod(mod, fields.number("copies", 1, low=1))


def read_numbers(fields: Fields) -> dict[str, str]:
    """Each is a whole number, an Attribute, `fuel`, or a sum of these."""
    numbers = {}
    for key in fields.keys():  # noqa: SIM118 - not a dict
        terms = fields.text(key).split("+")
        numbers[key] = "+".join(_term(term, key) for term in terms)
    return numbers


def _term(term: str, key: str) -> str:
    if is_number(term) or not term.strip()[:1].isalpha():
        return str(whole_number(term, key))
    return one_of(term, (*ATTRIBUTES, "fuel"), "number")


def _read_amounts(fields: Fields) -> dict[str, int]:
    return {key: fields.number(key, 0, low=-LARGEST) for key in fields.keys()}  # noqa: SIM118 - not a dict


def _check_figures(mod: Mod, ability: Ability | None) -> None:
    """A figure that nothing reads would make a mod that silently does nothing."""
    if ability is None and mod.slot == "persistent":
        if mod.sets or mod.uses:
            raise Refusal(f'{quoted(mod.name)} has `sets` or `uses`, so it needs an `ability`, or slot = "power"')
        known: Sequence[str] = SPARK_FIGURES
    else:
        known = (*_ANY_POWER, *(ability.numbers if ability else ()))
    for figure in (*mod.adds, *(() if mod.behaviour else mod.sets)):
        one_of(figure, known, "figure")
