"""NOVA's kinds of content. Reading an entry through its kind also looks up every entry that it names."""

from collections.abc import Iterable
from functools import partial

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import ContentKind, by_id
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.blocks import Ability, Mod, StatBlock
from nova_tui.systems.nova.effects.abilities import effects_of
from nova_tui.systems.nova.prep import builds, classes, encounters, enemies, notices, printing, renames, templates
from nova_tui.systems.nova.prep.ability_fields import CLASS_FIELDS, MOD_FIELDS
from nova_tui.systems.nova.prep.enemy_fields import ENEMY_FIELDS


def _find_named_enemies(lookup: Lookup, fields: Fields, block: StatBlock) -> None:
    for name in (*(follower.enemy for follower in block.followers), *enemies.summoned(block)):
        fields.check(partial(enemies.load_enemy, lookup, name))


def _read_enemy(lookup: Lookup, fields: Fields) -> enemies.Enemy:
    enemy = enemies.read_enemy(fields)
    for block in (enemy.block, *enemy.variants):
        _find_named_enemies(lookup, fields, block)
    return enemy


def _find_summoned(lookup: Lookup, fields: Fields, parts: Iterable[Ability | Mod]) -> None:
    for effect in effects_of(line for part in parts for line in part.lines):
        if effect.kind == "summon":
            fields.check(partial(enemies.load_enemy, lookup, effect.detail))


def _read_class(lookup: Lookup, fields: Fields) -> classes.SparkClass:
    spark_class = classes.read_class(lookup, fields)
    _find_summoned(lookup, fields, spark_class.parts)
    return spark_class


def _read_mod(lookup: Lookup, fields: Fields) -> classes.TopLevelMod:
    found = classes.read_top_level_mod(lookup, fields)
    _find_summoned(lookup, fields, [found.mod])
    return found


def _read_spark(lookup: Lookup, fields: Fields) -> builds.Build:
    build = builds.read_build(fields)
    fields.check(partial(builds.check_mods, lookup, build))
    return build


def _read_encounter(lookup: Lookup, fields: Fields) -> encounters.Encounter:
    encounter = encounters.read_encounter(lookup, fields)
    for group in encounter.groups:
        _find_named_enemies(lookup, fields, group.arrival.block)
    return encounter


SPARK = ContentKind(
    id="spark",
    verb="spark",
    noun="Spark",
    title="Sparks",
    about="Class, points and mods",
    read=_read_spark,
    fields=builds.SPARK_FIELDS,
    blank={"class": "Pyre", "sun": 1, "moon": 1, "shade": 1, "health": 2, "fuel": 2},
    notices=builds.unspent,
    printout=printing.spark_printout,
)
SQUAD = ContentKind(
    id="squad",
    verb="squad",
    noun="squad",
    title="Squads",
    about="The Sparks who deploy together",
    read=builds.read_squad,
    fields=builds.SQUAD_FIELDS,
    printout=printing.squad_printout,
)
ENEMY = ContentKind(
    id="enemy",
    verb="add",
    noun="enemy",
    title="Bestiary",
    about="Stat blocks, Variants and Elites",
    read=_read_enemy,
    fields=ENEMY_FIELDS,
    blank={"harm": 1, "range": "close"},
    notices=notices.enemy_notices,
)
ENCOUNTER = ContentKind(
    id="encounter",
    verb="encounter",
    noun="encounter",
    title="Encounters",
    about="Bands, waves and their cost",
    read=_read_encounter,
    fields=encounters.ENCOUNTER_FIELDS,
    notices=notices.encounter_notices,
)
TEMPLATE = ContentKind(
    id="template",
    noun="template",
    title="Templates",
    about="The shapes that the generator fills",
    read=templates.read_template,
    fields=templates.TEMPLATE_FIELDS,
    blank={"force": [{"share": 1}]},
)
CLASS = ContentKind(
    id="class",
    noun="class",
    title="Classes",
    about="A Spark of your own: its Powers and mods",
    read=_read_class,
    fields=CLASS_FIELDS,
    # The mods that most of the book's classes have.
    blank={"shared-mods": ["Fury", "Cyclical", "Cool", "Wellspring", "Hardy", "Finder", "Lethal", "Efficient"]},
    notices=notices.class_notices,
    follow_edit=renames.after_class_edit,
)
MOD = ContentKind(
    id="mod",
    noun="mod",
    title="Mods",
    about="A new mod for any class",
    read=_read_mod,
    fields=MOD_FIELDS,
    notices=notices.mod_notices,
    follow_edit=renames.after_mod_edit,
)

KINDS = by_id(SPARK, SQUAD, ENEMY, ENCOUNTER, CLASS, MOD, TEMPLATE)
