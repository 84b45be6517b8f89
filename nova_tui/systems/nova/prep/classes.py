"""Reads a `[[class]]`. Homebrew is data alone: an ability is lines of effects, reuses a behaviour, or is manual."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from attrs import frozen

from nova_tui.core.content import Lookup, plain_keys
from nova_tui.core.content_kinds import read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.immutable import evolve
from nova_tui.core.reading_cache import ReadingCache
from nova_tui.core.text import one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.blocks import BANDS, Ability, Mod
from nova_tui.systems.nova.effects import abilities as lines_of
from nova_tui.systems.nova.effects.model import EffectLine
from nova_tui.systems.nova.effects.names import Names
from nova_tui.systems.nova.prep.ability_fields import (
    ABILITIES,
    ABILITY_FIELDS,
    CLASS_FIELDS,
    MOD_CLASS,
    OWN_MODS,
    SHARED_MODS,
)
from nova_tui.systems.nova.prep.mods import ClassMod, read_behaviour, read_mod, read_shared_mod
from nova_tui.systems.nova.sparks import behaviours


@frozen
class SparkClass:
    name: str
    text: str
    abilities: tuple[Ability, ...]
    mods: tuple[ClassMod, ...]
    #: Notices about parts of the class's entry that are ignored, or do not mean what they seem to.
    remarks: tuple[str, ...] = ()

    @property
    def parts(self) -> list[Ability | Mod]:
        return [*self.abilities, *(entry.mod for entry in self.mods)]

    @property
    def names(self) -> Names:
        """The counters and tags that the class's lines give."""
        return Names(spark=True).adding(lines_of.effects_of(line for part in self.parts for line in part.lines))

    @property
    def id(self) -> str:
        return slug(self.name)

    def mod(self, name: str) -> ClassMod:
        mods = {entry.mod.id: entry for entry in self.mods}
        if slug(name) not in mods:
            raise unknown(f"{self.name} mod", name, mods)
        return mods[slug(name)]


@frozen
class TopLevelMod:
    mod: Mod
    #: The class whose list the mod joins, as it is without the mod.
    spark_class: SparkClass | None


def load_class(lookup: Lookup, name: str, wanted: Iterable[str] = ()) -> SparkClass:
    """A class, with the top-level mods that name it as their `class`.

    `wanted` are the mods that a Spark has, as it writes them. Only those are looked up, so that a step or a pack keeps
    just them, and only their faults count.
    """
    spark_class = _CLASSES.read(lookup, lookup.entry("class", name))
    ids = dict.fromkeys(slug(word) for text in wanted for word in text.split(":"))
    listed = {slug(entry.name): entry for entry in lookup.content.entries("mod")}
    own = {part.id for part in spark_class.parts}
    found = {mod_id: lookup.find("mod", mod_id) for mod_id in ids if mod_id in listed or mod_id not in own}
    mods = {entry.mod.id: entry for entry in spark_class.mods}
    for mod_id, entry in (listed | found).items():
        if entry and slug(str(plain_keys(entry.table).get("class", ""))) == spark_class.id:
            with suppress(*(() if mod_id in ids else (Refusal,))):
                mods[mod_id] = entry.read(partial(_read_mod_for, spark_class))
    return evolve(spark_class, mods=tuple(mods.values()))


def read_top_level_mod(lookup: Lookup, fields: Fields) -> TopLevelMod:
    class_name = MOD_CLASS.read(fields, "")
    if class_name:
        spark_class = _CLASSES.read(lookup, lookup.entry("class", class_name))
        return TopLevelMod(_read_mod_for(spark_class, fields).mod, spark_class)
    mod = read_shared_mod(fields)
    _check_names(Names(spark=True).adding(lines_of.effects_of(mod.lines)), mod)
    return TopLevelMod(mod, None)


def read_class(lookup: Lookup, fields: Fields, inherits: bool = True) -> SparkClass:
    values = read_values(CLASS_FIELDS, fields)
    class_id = slug(values["name"])
    read = ABILITIES.read_tables(fields, partial(_read_ability, lookup if inherits else None, class_id))
    abilities = tuple(ability for ability, _ in read)
    # The list is read again here, so that a missing mod is blamed on this key.
    shared = read_each(SHARED_MODS.read(fields, ()), partial(_shared, lookup, abilities))
    # If the abilities could not be read, every mod that names one would seem to be at fault.
    reads_mods = fields.has("mod") and (abilities or fields.sound)
    mods = (*shared, *(OWN_MODS.read_tables(fields, partial(read_mod, class_id, abilities)) if reads_mods else ()))
    if sum(ability.kind == "supernova" for ability in abilities) > 1:
        raise Refusal("a class has only one Supernova")
    remarks = tuple(f"{ability.name}: {remark}" for ability, found in read for remark in found)
    spark_class = SparkClass(values["name"], values["text"], abilities, mods, remarks)
    ids = [part.id for part in spark_class.parts]
    if twice := [part.name for part in spark_class.parts if ids.count(part.id) > 1]:
        raise Refusal(f"{quoted(twice[0])} is listed twice; a mod gives its number as `copies`")
    if fields.sound:
        fields.check(partial(read_each, spark_class.parts, partial(_check_part, spark_class.names)))
    return spark_class


_CLASSES = ReadingCache(read_class)


def _read_mod_for(spark_class: SparkClass, fields: Fields) -> ClassMod:
    MOD_CLASS.read(fields, "")
    entry = read_mod(spark_class.id, spark_class.abilities, fields)
    if any(ability.id == entry.mod.id for ability in spark_class.abilities):
        raise Refusal(f"name: {spark_class.name} has an ability called {quoted(entry.mod.name)}")
    _check_names(spark_class.names.adding(lines_of.effects_of(entry.mod.lines)), entry.mod)
    return entry


def _check_part(names: Names, part: Ability | Mod) -> None:
    try:
        _check_names(names, part)
    except Refusal as refusal:
        raise refusal.at(f"{'mod' if isinstance(part, Mod) else 'ability'} {quoted(part.name)}") from None


def _check_names(names: Names, part: Ability | Mod) -> None:
    try:
        read_each(lines_of.effects_of(part.lines), names.check)
    except Refusal as refusal:
        raise refusal.at("effects") from None


def _shared(lookup: Lookup, abilities: Sequence[Ability], text: str) -> ClassMod:
    """Reads one item of `shared-mods`, such as `Fury x2`."""
    match = re.fullmatch(r"(.*?)(?: [x×] ?(\d+))?", text, re.IGNORECASE)
    assert match
    mod = lookup.entry("mod", match[1]).read(partial(read_shared_mod, abilities=abilities))
    return ClassMod(mod, whole_number(match[2] or "1", "copies", 1))


def _read_ability(lookup: Lookup | None, class_id: str, fields: Fields) -> tuple[Ability, list[str]]:
    """Reads an ability, and returns it with the remarks for `SparkClass.remarks`."""
    own = f"{class_id}/{slug(fields.name())}"
    usual = "effects" if fields.has("effects") else own if own in behaviours.abilities() else "manual"
    behaviour = read_behaviour(fields, usual, behaviours.abilities())
    has_lines = behaviour == "effects"
    unused = [] if has_lines else [key for key in ("effects", "aim") if fields.has(key)]
    values = read_values([spec for spec in ABILITY_FIELDS if spec.key not in unused], fields)
    base = _model(lookup, class_id, behaviour) or Ability("", "", "power", behaviour)
    kind = values["kind"] or base.kind
    if behaviour not in ("manual", "effects") and (kind == "passive") == (behaviour in behaviours.POWERS):
        fields.raw("kind")
        raise Refusal(f"the behaviour {behaviour} is {'not for' if kind == 'passive' else 'for'} a passive")
    for key in values["numbers"] if base.id else ():
        fields.raw("numbers")
        one_of(key, (*base.numbers, "cost", "targets"), f"number of {behaviour}")
    ability = Ability(
        slug(values["name"]),
        values["name"],
        kind,
        behaviour,
        values["text"] or base.text,
        {**base.numbers, **values["numbers"]},
        BANDS[values["range"] or base.range.id],
        BANDS[values["nearest"] or base.nearest.id],
    )
    if has_lines:
        fields.require("effects")
        return _with_lines(ability, lines_of.joined(values["effects"]), values["aim"])
    return ability, [f"its `{key}` is not used, since its behaviour is {behaviour}" for key in unused]


def _model(lookup: Lookup | None, class_id: str, behaviour: str) -> Ability | None:
    """The ability whose behaviour is reused, for the numbers and text that are not given anew."""
    owner, slash, _ = behaviour.partition("/")
    entry = lookup.find("class", owner) if lookup and slash and owner != class_id else None
    if lookup is None or entry is None:
        return None
    abilities = entry.read(partial(read_class, lookup, inherits=False)).abilities
    return next((ability for ability in abilities if ability.behaviour == behaviour), None)


def _with_lines(ability: Ability, lines: tuple[EffectLine, ...], aim: str) -> tuple[Ability, list[str]]:
    if ability.kind == "passive" and lines and lines[0].host == "use":
        raise Refusal(
            f"effects: a passive is never used, so {quoted(str(lines[0]))} needs a trigger, such as 'Turn start:'"
        )
    if lines and lines_of.is_basic(lines):
        line, numbers = lines_of.as_basic(lines[0], ability.numbers)
        reordered = f"with no aim in its lines it plays as {quoted(str(line))}; give the first effect one to keep yours"
        remarks = [reordered] if str(line) != str(lines[0]) else []
        return evolve(ability, numbers=numbers, aim=aim or "enemy", lines=(line,)), remarks
    lines, numbers = lines_of.with_numbers_named(lines)
    unused = [key for key in ability.numbers if key not in ("cost", "targets") and f"{{{key}" not in ability.text]
    remarks = [f"its number `{key}` is not used; its lines give the amounts" for key in unused]
    return evolve(ability, numbers={**ability.numbers, **numbers}, aim=aim, lines=lines), remarks
