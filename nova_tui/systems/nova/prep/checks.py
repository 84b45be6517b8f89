"""For each kind of content entry, a check that it reads and that all it names exists."""

from collections.abc import Callable
from functools import partial

from nova_tui.core.content import Content, Entry
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep import builds, classes, encounters, enemies, mods
from nova_tui.systems.nova.prep.lookup import ContentLookup, Lookup


def _named_enemies(lookup: Lookup, fields: Fields, block: StatBlock) -> None:
    for name in (*(follower.enemy for follower in block.followers), *enemies.summoned(block)):
        fields.vet(partial(enemies.load_enemy, lookup, name))


def _enemy(lookup: Lookup, fields: Fields) -> None:
    enemy = enemies.read_enemy(fields)
    for block in (enemy.block, *enemy.variants):
        _named_enemies(lookup, fields, block)


def _spark(lookup: Lookup, fields: Fields) -> None:
    build = builds.read_build(fields)
    fields.vet(partial(builds.check_mods, lookup, build))


def _encounter(lookup: Lookup, fields: Fields) -> None:
    for group in encounters.read_encounter(lookup, fields).groups:
        _named_enemies(lookup, fields, group.arrival.block)


def _check(read: Callable[[Lookup, Fields], object], entry: Entry, content: Content) -> object:
    return entry.read(partial(read, ContentLookup(content)))


CHECKS: dict[str, Callable[[Entry, Content], object]] = {
    "enemy": partial(_check, _enemy),
    "class": partial(_check, classes.read_class),
    "mod": lambda entry, content: entry.read(mods.read_shared_mod),
    "spark": partial(_check, _spark),
    "squad": partial(_check, builds.read_squad),
    "encounter": partial(_check, _encounter),
}
