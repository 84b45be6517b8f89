"""The fields of a `[[class]]`, of its abilities and of a mod."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import field

from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Malformed
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve, immutable
from nova_tui.core.limits import LARGEST
from nova_tui.core.text import is_number, one_of, quoted, whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES, BANDS
from nova_tui.systems.nova.effects.abilities import read_line
from nova_tui.systems.nova.effects.aims import ENTRY_AIMS


@immutable
class NumbersField(FieldSpec):
    """Numbers by name: a table such as `{ harm = 1 }`, or a list such as `harm = 1; range = 1`."""

    read_table: Callable[[Fields], Mapping[str, Any]] = field(kw_only=True)

    def read(self, fields: Fields, otherwise: Any) -> Any:
        if not fields.has(self.key) or isinstance(fields.raw(self.key), Mapping):
            return fields.table(self.key, self.read_table)
        return Fields({self.key: self.table_of(fields.texts(self.key, ";,"))}).table(self.key, self.read_table)

    def table_of(self, items: tuple[str, ...]) -> dict[str, str | int]:
        """The table that items such as `harm = 1` stand for, with whole numbers as ints."""
        table: dict[str, str | int] = {}
        for item in items:
            match = re.fullmatch(r"([^=:]+?)\s*[=:]\s*(.+)|(\S+)\s+(.+)", item)
            if match is None:
                raise Malformed(f"{self.key}: {quoted(item)} should be a name and a number, as in 'harm = 1'")
            name, value = match[1] or match[3], match[2] or match[4]
            if name in table:
                raise Malformed(f"{self.key}: {quoted(name)} is given twice")
            table[name] = whole_number(value, name, -LARGEST) if is_number(value) else value
        return table

    def written(self, value: Any) -> Any:
        return dict(value)


def read_numbers(fields: Fields) -> dict[str, str]:
    """Reads a table of formulas. Each is a whole number, an Attribute, `fuel`, or a sum of these."""
    keys = fields.keys()
    return {key: "+".join(_term(term, key) for term in fields.text(key).split("+")) for key in keys}


def _term(term: str, key: str) -> str:
    if is_number(term) or not term.strip()[:1].isalpha():
        return str(whole_number(term, key))
    return one_of(term, (*ATTRIBUTES, "fuel"), "number")


def _read_amounts(fields: Fields) -> dict[str, int]:
    keys = fields.keys()
    return {key: fields.number(key, 0, low=-LARGEST) for key in keys}


_NAME = FieldSpec("name", "name", "Name", required=True)
EFFECTS = FieldSpec(
    "effects",
    "list",
    "Effects",
    "Harm 2 to 1 Near enemy, Heal 1 to me; On kill: Fuel 1 to me",
    other_names=("Effect", "Lines"),
    read_item=read_line,
    refers_to="enemy",
)

ABILITY_FIELDS = (
    _NAME,
    FieldSpec("kind", "choice", "Kind", "A Power unless you say.", options=("passive", "power", "supernova")),
    EFFECTS,
    FieldSpec(
        "text",
        "paragraphs",
        "Text",
        "Left blank, it is worded from the effects. {harm} and {range} show their final values.",
        other_names=("Description",),
    ),
    NumbersField(
        "numbers",
        "list",
        "Numbers",
        "cost = 2; targets = moon; or a reused behaviour's own, such as harm = sun+1",
        read_table=read_numbers,
    ),
    FieldSpec("range", "choice", "Range", "For an aim that names no band. Far unless you say.", options=tuple(BANDS)),
    FieldSpec("nearest", "choice", "Nearest", "Its inner limit.", options=tuple(BANDS), noun="range", rare=True),
    FieldSpec("aim", "choice", "Aim", "For a first effect with no aim.", options=tuple(ENTRY_AIMS), rare=True),
    FieldSpec(
        "behaviour",
        "text",
        "Reuses",
        "A built-in ability, in place of effects.",
    ),
)

_MOD_DETAILS = (
    FieldSpec("ability", "text", "Ability", "The ability that it is made for. With none, it is on the Spark."),
    FieldSpec(
        "slot",
        "choice",
        "Slot",
        "With no ability, a Power mod fits any Power. Otherwise this follows from the ability.",
        options=("persistent", "power"),
    ),
    NumbersField(
        "adds",
        "list",
        "Adds",
        "To an ability: harm = 1; range = 1; cost = -1; targets = 1. To the Spark: sun, health, fuel, moves, actions.",
        read_table=_read_amounts,
    ),
    evolve(EFFECTS, hint="Added to its ability, or to the Spark: Tag stunned; On kill: Fuel 1 to me"),
    FieldSpec("text", "paragraphs", "Text", "Left blank, it is worded for you.", other_names=("Description",)),
    FieldSpec("copies", "number", "Copies", "How many a Spark can own.", default=1, low=1),
    NumbersField("sets", "list", "Sets", "Replaces an ability's numbers: harm = moon", read_table=read_numbers),
    FieldSpec("uses", "choice", "Uses", "Replaces the Attribute that it names.", options=ATTRIBUTES, rare=True),
    FieldSpec(
        "behaviour",
        "text",
        "Reuses",
        "What a built-in mod does.",
        rare=True,
    ),
    FieldSpec("amount", "number", "Amount", "The one number of the mod that it reuses.", default=0, rare=True),
    FieldSpec("choices", "list", "Choices", "What the reused mod may be installed as.", separators=";,", rare=True),
)
CLASS_MOD_FIELDS = (_NAME, *_MOD_DETAILS)
MOD_CLASS = FieldSpec(
    "class",
    "reference",
    "Class",
    "It joins this class's list. With none, a class must name it among its shared mods.",
    refers_to="class",
)
MOD_FIELDS = (_NAME, MOD_CLASS, *_MOD_DETAILS)

ABILITIES = FieldSpec(
    "ability",
    "tables",
    "Abilities",
    "The book's classes have a passive, four Powers and a Supernova.",
    other_names=("Powers",),
    required=True,
    fields=ABILITY_FIELDS,
    noun="ability",
)
SHARED_MODS = FieldSpec(
    "shared-mods",
    "list",
    "Shared mods",
    "Mods that other classes have too, as in: Hardy x2; Lethal",
    separators=";,",
    refers_to="mod",
    section="Mods",
)
OWN_MODS = FieldSpec("mod", "tables", "Its own mods", other_names=("Mods",), fields=CLASS_MOD_FIELDS, noun="mod")
CLASS_FIELDS = (
    _NAME,
    FieldSpec("text", "paragraphs", "Text", "A line on how it plays.", other_names=("Description",)),
    ABILITIES,
    SHARED_MODS,
    OWN_MODS,
)
