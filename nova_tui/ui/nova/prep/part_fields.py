"""The fields that the forms of an ability and of a mod share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from nova_tui.core.content import ContentLookup, Lookup, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.ability_fields import EFFECTS, NumbersField
from nova_tui.systems.nova.prep.classes import SparkClass, load_class
from nova_tui.systems.nova.prep.mods import ANY_POWER, SPARK_FIGURES
from nova_tui.systems.nova.sparks import behaviours
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.systems.nova.views.view import fresh_sheet
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import Field
from nova_tui.ui.nova.prep.line_fields import LinesField, NamedNumbersField
from nova_tui.ui.nova.prep.spark_plays import sample_spark

NO_ABILITY = Item("", "None", "It is on the Spark, or fits any Power")


def part_field(
    spec: FieldSpec, library: Library, owner: Callable[[], Table], numbers: Callable[[], Iterable[str]]
) -> Field | None:
    """A spec's special field, if it has one. `owner` gives the class's table, and `numbers` the names to offer."""
    if spec.key == EFFECTS.key:
        return LinesField(spec, library, owner)
    if isinstance(spec, NumbersField):
        return NamedNumbersField(spec, numbers)
    return None


def behaviour_field(spec: FieldSpec, items: Iterable[Item[str]]) -> Field:
    return ChoiceField(spec.key, spec.label, [Item("", "Nothing"), *items], spec.hint)


def ability_behaviours() -> Iterator[Item[str]]:
    for spark_class in _built_in():
        for ability, item in zip(spark_class.abilities, ability_items(spark_class), strict=True):
            yield Item(ability.behaviour, ability.name, f"{spark_class.name} · {item.about}")


def mod_behaviours() -> Iterable[Item[str]]:
    mods = (entry.mod for spark_class in _built_in() for entry in spark_class.mods)
    known = behaviours.mods()
    return {mod.behaviour: Item(mod.behaviour, mod.name, mod.text) for mod in mods if mod.behaviour in known}.values()


def ability_items(spark_class: SparkClass | None) -> list[Item[str]]:
    abilities = fresh_sheet(sample_spark(spark_class)).abilities if spark_class else ()
    return [Item(each.id, each.name, f"{each.kind} · {' '.join(each.text.split())}") for each in abilities]


def figures_for(spark_class: SparkClass | None, mod: Table) -> Iterable[str]:
    """The figures that a mod can add to."""
    abilities = spark_class.abilities if spark_class else ()
    ability = next((each for each in abilities if each.id == slug(str(mod.get("ability", "")))), None)
    if ability is None and mod.get("slot") != "power":
        return SPARK_FIGURES
    return dict.fromkeys((*ANY_POWER, *(ability.numbers if ability else ())))


def class_or_none(lookup: Lookup, name: str) -> SparkClass | None:
    with suppress(Refusal):
        return load_class(lookup, name) if name else None
    return None


@cache
def _built_in() -> list[SparkClass]:
    lookup = ContentLookup(Library(SYSTEM.id))
    return [load_class(lookup, entry.name) for entry in lookup.content.entries("class")]
