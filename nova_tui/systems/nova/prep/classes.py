"""Reads a `[[class]]`. Homebrew is data alone: it reuses a behaviour, lists basic effects, or is manual."""

import re
from functools import partial
from typing import Literal, cast

from attrs import evolve, frozen

from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.text import checked_name, one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.prep.keywords import read_band
from nova_tui.systems.nova.prep.mods import ClassMod, read_mod, read_numbers, read_shared_mod
from nova_tui.systems.nova.sparks import behaviours

#: Whom a Power made of basic effects is aimed at. `enemies` and `allies` are all of those in range.
AIMS = ("enemy", "enemies", "ally", "allies", "self")
#: The number that each basic effect fills in.
_EFFECTS = {"harm": "harm", "heal": "heal", "fuel": "refuel", "tag": ""}


@frozen
class SparkClass:
    name: str
    text: str
    abilities: tuple[Ability, ...]
    mods: tuple[ClassMod, ...]

    @property
    def id(self) -> str:
        return slug(self.name)

    def mod(self, name: str) -> ClassMod:
        mods = {entry.mod.id: entry for entry in self.mods}
        if slug(name) not in mods:
            raise unknown(f"{self.name} mod", name, mods)
        return mods[slug(name)]


def load_class(lookup: Lookup, name: str) -> SparkClass:
    return lookup.entry("class", name).read(partial(read_class, lookup))


def read_class(lookup: Lookup, fields: Fields, inherits: bool = True) -> SparkClass:
    name = fields.name()
    fields.require("ability")
    abilities = fields.tables("ability", partial(_read_ability, lookup if inherits else None, slug(name)))
    shared = read_each(fields.texts("shared-mods", ";,"), partial(_shared, lookup))
    # If the abilities could not be read, every mod that names one would seem to be at fault.
    reads_mods = fields.has("mod") and (abilities or fields.sound)
    mods = (*shared, *(fields.tables("mod", partial(read_mod, slug(name), abilities)) if reads_mods else ()))
    if sum(ability.kind == "supernova" for ability in abilities) > 1:
        raise Refusal("a class has only one Supernova")
    parts: list[Ability | Mod] = [*abilities, *(entry.mod for entry in mods)]
    ids = [part.id for part in parts]
    if twice := [part.name for part in parts if ids.count(part.id) > 1]:
        raise Refusal(f"{quoted(twice[0])} is listed twice; a mod gives its number as `copies`")
    return SparkClass(name, fields.paragraphs("text"), abilities, mods)


def _shared(lookup: Lookup, text: str) -> ClassMod:
    """`Fury x2`."""
    match = re.fullmatch(r"(.*?)(?: [x×] ?(\d+))?", text, re.IGNORECASE)
    assert match
    return ClassMod(lookup.entry("mod", match[1]).read(read_shared_mod), whole_number(match[2] or "1", "copies", 1))


def _read_ability(lookup: Lookup | None, class_id: str, fields: Fields) -> Ability:
    name = fields.name()
    own = f"{class_id}/{slug(name)}"
    usual = "effects" if fields.has("effects") else own if own in behaviours.abilities() else "manual"
    behaviour = "/".join(map(slug, fields.text("behaviour", fields.text("behavior", usual)).split("/")))
    if behaviour not in behaviours.abilities():
        raise unknown("behaviour", behaviour, behaviours.abilities())
    base = _model(lookup, class_id, behaviour) or Ability("", "", "power", behaviour)
    kind = fields.choice("kind", ("passive", "power", "supernova"), base.kind)
    if behaviour != "manual" and (kind == "passive") == (behaviour in behaviours.POWERS):
        raise Refusal(f"the behaviour {behaviour} is {'not for' if kind == 'passive' else 'for'} a passive")
    numbers = fields.table("numbers", read_numbers)
    if base.id:
        for key in numbers:
            one_of(key, (*base.numbers, "cost", "targets"), f"number of {behaviour}")
    ability = Ability(
        slug(name),
        name,
        cast(Literal["passive", "power", "supernova"], kind),
        behaviour,
        fields.paragraphs("text", base.text),
        {**base.numbers, **numbers},
        read_band(fields.text("range", base.range.id)),
        read_band(fields.text("nearest", base.nearest.id)),
    )
    return _with_effects(ability, fields) if behaviour == "effects" else ability


def _model(lookup: Lookup | None, class_id: str, behaviour: str) -> Ability | None:
    """The ability whose behaviour is reused, for the numbers and text that are not given anew."""
    owner, slash, _ = behaviour.partition("/")
    entry = lookup.find("class", owner) if lookup and slash and owner != class_id else None
    if lookup is None or entry is None:
        return None
    abilities = entry.read(partial(read_class, lookup, inherits=False)).abilities
    return next((ability for ability in abilities if ability.behaviour == behaviour), None)


def _with_effects(ability: Ability, fields: Fields) -> Ability:
    fields.require("effects")
    numbers, tags, wording = dict(ability.numbers), [], []
    for text in fields.texts("effects", ";,"):
        word, _, rest = text.replace("[", " ").replace("]", " ").partition(" ")
        number = _EFFECTS[one_of(word, _EFFECTS, "effect")]
        if number:
            numbers[number] = read_numbers(Fields({number: rest}))[number]
        else:
            tags.append(slug(checked_name(rest, "the condition")))
        wording.append(f"{word.title()} {{{number}}}" if number else rest.strip().title())
    aim = fields.choice("aim", AIMS, "enemy")
    whom = {"enemy": "{targets enemy}", "ally": "{targets ally}", "self": "itself"}.get(aim, f"all {aim}")
    if aim != "self":
        whom += " {range}"
    text = ability.text or f"{', '.join(wording)}: {whom}."
    return evolve(ability, numbers=numbers, aim=aim, tags=tuple(tags), text=text)
