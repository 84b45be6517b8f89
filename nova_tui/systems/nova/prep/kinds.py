"""NOVA's kinds of content. Each kind's fields are listed beside its reader; here it also finds all that it names."""

from functools import partial

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import ContentKind, by_id
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep import builds, classes, encounters, enemies, mods, notices, printing, templates
from nova_tui.systems.nova.prep.enemy_fields import ENEMY_FIELDS


def _find_named_enemies(lookup: Lookup, fields: Fields, block: StatBlock) -> None:
    for name in (*(follower.enemy for follower in block.followers), *enemies.summoned(block)):
        fields.check(partial(enemies.load_enemy, lookup, name))


def _read_enemy(lookup: Lookup, fields: Fields) -> enemies.Enemy:
    enemy = enemies.read_enemy(fields)
    for block in (enemy.block, *enemy.variants):
        _find_named_enemies(lookup, fields, block)
    return enemy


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
TEMPLATE = ContentKind(id="template", noun="template", title="Templates", read=templates.read_template)
CLASS = ContentKind(id="class", noun="class", title="Classes", read=classes.read_class, notices=notices.class_notices)
MOD = ContentKind(
    id="mod",
    noun="mod",
    title="Mods",
    read=lambda lookup, fields: mods.read_shared_mod(fields),
    notices=notices.mod_notices,
)

KINDS = by_id(SPARK, SQUAD, ENEMY, ENCOUNTER, TEMPLATE, CLASS, MOD)
