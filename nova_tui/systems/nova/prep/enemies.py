"""Reads an `[[enemy]]`, and the fields that a Variant, an encounter or the `add` command lays over one."""

from functools import partial
from typing import Any

from attrs import frozen

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.reading_cache import ReadingCache
from nova_tui.core.text import listed, quoted, slug, unknown
from nova_tui.systems.nova.blocks import BANDS, Attack, Band, Keyword, Move, StatBlock
from nova_tui.systems.nova.effects.stat_blocks import BOOK_HOSTS
from nova_tui.systems.nova.prep.enemy_fields import NAME, STAT_BLOCK
from nova_tui.systems.nova.prep.keywords import with_own_names

#: The fields of a stat block that `add` takes as options, besides `notes`.
FIELDS = tuple(spec.key for spec in STAT_BLOCK if spec.key not in ("elite", "notes"))
_WITHOUT_RANGE = tuple(spec for spec in STAT_BLOCK if spec.key != "range")


@frozen
class Enemy:
    block: StatBlock
    #: Each Variant is a whole stat block, with its name in `variant`.
    variants: tuple[StatBlock, ...] = ()
    #: The names of the Variants that give a Health of their own.
    renewing: frozenset[str] = frozenset()

    def variant(self, name: str) -> StatBlock:
        blocks = {slug(block.variant): block for block in self.variants}
        if name and slug(name) not in blocks:
            if not blocks:
                raise Refusal(f"{self.block.name} has no Variants, so none called {quoted(name)}")
            raise unknown(f"Variant of {self.block.name}", name, blocks)
        return blocks[slug(name)] if name else self.block

    def form(self, name: str) -> StatBlock:
        """The block that `Become` gives. The enemy's own name is its plain form."""
        if slug(name) == slug(self.block.name) and all(slug(block.variant) != slug(name) for block in self.variants):
            return self.block
        block = self.variant(name)
        return evolve(block, renews_health=block.variant in self.renewing)


def read_enemy(fields: Fields) -> Enemy:
    block = read_overrides(StatBlock(read_values([NAME], fields)["name"]), fields)
    found = fields.tables("variant", lambda fields: (_read_variant(block, fields), fields.has("health")))
    renewing = frozenset(variant.variant for variant, gives_health in found if gives_health)
    enemy = Enemy(block, tuple(variant for variant, _ in found), renewing)
    if fields.sound:
        fields.check(partial(_check_forms, enemy))
    return enemy


_ENEMIES = ReadingCache(lambda lookup, fields: read_enemy(fields))


def find_enemy(lookup: Lookup, name: str) -> Enemy | None:
    """The enemy of this name, or of its singular, since Followers and Summons are often written in the plural."""
    entry = lookup.find("enemy", name)
    if entry is None and name.lower().endswith("s"):
        entry = lookup.find("enemy", name[:-1])
    return _ENEMIES.read(lookup, entry) if entry else None


def load_enemy(lookup: Lookup, name: str) -> Enemy:
    return find_enemy(lookup, name) or lookup.entry("enemy", name).read(read_enemy)


def read_overrides(base: StatBlock, fields: Fields) -> StatBlock:
    """The base block with these fields laid over it. A list replaces the base's list, and `none` empties it."""
    harmless = slug(fields.text("harm")) == "none"
    # An enemy with no attack has its `range` ignored.
    ranged = fields.has("range") and not harmless
    values = read_values(_WITHOUT_RANGE if harmless else STAT_BLOCK, fields, block_values(base))
    harm, band = values.pop("harm"), BANDS[values.pop("range", "") or "close"]
    if harm is None and ranged:
        harm = 1
    if isinstance(harm, tuple):
        values["attacks"] = _with_ranges(harm, band if ranged else Band.CLOSE, values["attacks"], fields)
    elif harm is not None:
        values["attacks"] = (Attack(harm, band), *values["attacks"])
    # An effect among the keywords is a move.
    words = values["keywords"]
    values["keywords"] = tuple(word for word in words if isinstance(word, Keyword))
    moves = (*values["moves"], *(word for word in words if isinstance(word, Move)))
    values["moves"] = tuple({slug(move.name): move for move in moves}.values())
    return with_own_names(evolve(base, **values), base)


def block_values(block: StatBlock) -> dict[str, Any]:
    """A block's value for each field. `harm` and `range` are its first attack, and `attacks` are the rest."""
    values = {spec.key: getattr(block, spec.key) for spec in STAT_BLOCK if spec.key not in ("harm", "range")}
    if not block.attacks:
        return values | {"harm": None, "range": ""}
    first, *further = block.attacks
    return values | {"harm": first.harm, "range": first.range.id, "attacks": tuple(further)}


def summoned(block: StatBlock) -> list[str]:
    """The names of the enemies that a block's Summons call for."""
    return [effect.detail for effect in block.effects if effect.kind == "summon"]


def _with_ranges(
    given: tuple[Attack, ...], band: Band, further: tuple[Attack, ...], fields: Fields
) -> tuple[Attack, ...]:
    """The attacks, where `harm` names its own ranges. A `range` of Close is no conflict, as forms default to it."""
    if band != Band.CLOSE and all(attack.range != band for attack in given):
        raise Refusal(f"range: it is {band}, but the Harm says {listed(map(str, given), 'and')}")
    inherited = not fields.has("attacks")
    return given if inherited and len(given) > 1 else (*given, *further)


def _check_forms(enemy: Enemy) -> None:
    """Refuses a Become of an unknown Variant. In a move or a book keyword it stays a reminder, as in 1.1."""
    for keyword in (keyword for block in (enemy.block, *enemy.variants) for keyword in block.keywords):
        for effect in keyword.effects if keyword.kind not in BOOK_HOSTS else ():
            if effect.kind == "become":
                enemy.form(effect.detail)


def _read_variant(base: StatBlock, fields: Fields) -> StatBlock:
    return evolve(read_overrides(base, fields), variant=fields.name())
