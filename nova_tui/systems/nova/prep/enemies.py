"""Reads an `[[enemy]]`, and the fields that a Variant, an encounter or the `add` command lays over one."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from attrs import evolve, frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.text import quoted, slug, unknown
from nova_tui.systems.nova.blocks import Attack, Keyword, Move, StatBlock
from nova_tui.systems.nova.prep import keywords
from nova_tui.systems.nova.prep.lookup import Lookup

T = TypeVar("T")

#: The fields of a stat block that can be overridden.
FIELDS = ("health", "harm", "range", "attacks", "keywords", "moves", "commands", "followers", "faction", "lair")


@frozen
class Enemy:
    block: StatBlock
    #: Each is a whole block, with its `variant` name.
    variants: tuple[StatBlock, ...] = ()

    def variant(self, name: str) -> StatBlock:
        blocks = {slug(block.variant): block for block in self.variants}
        if name and slug(name) not in blocks:
            if not blocks:
                raise Refusal(f"{self.block.name} has no Variants, so none called {quoted(name)}")
            raise unknown(f"Variant of {self.block.name}", name, blocks)
        return blocks[slug(name)] if name else self.block


def read_enemy(fields: Fields) -> Enemy:
    block = read_overrides(StatBlock(fields.name()), fields)
    return Enemy(block, fields.tables("variant", partial(_read_variant, block)))


def find_enemy(lookup: Lookup, name: str) -> Enemy | None:
    """Followers and Summons are often written in the plural."""
    entry = lookup.find("enemy", name)
    if entry is None and name.lower().endswith("s"):
        entry = lookup.find("enemy", name[:-1])
    return entry.read(read_enemy) if entry else None


def load_enemy(lookup: Lookup, name: str) -> Enemy:
    return find_enemy(lookup, name) or lookup.entry("enemy", name).read(read_enemy)


def read_overrides(base: StatBlock, fields: Fields) -> StatBlock:
    """A list replaces the base's list, and `none` empties it."""
    words: tuple[Keyword | Move, ...] = _each(fields, "keywords", keywords.read_keyword, base.keywords)
    moves = _each(fields, "moves", keywords.read_move, base.moves)
    return evolve(
        base,
        health=None if slug(fields.text("health")) == "none" else fields.number("health", base.health, low=1),
        attacks=_attacks(base.attacks, fields),
        keywords=tuple(word for word in words if isinstance(word, Keyword)),
        moves=tuple({slug(move.name): move for move in (*moves, *words) if isinstance(move, Move)}.values()),
        faction=fields.text("faction", base.faction),
        elite=fields.flag("elite", base.elite),
        followers=_each(fields, "followers", keywords.read_follower, base.followers, ";,"),
        lair=fields.text("lair", base.lair),
        commands=_each(fields, "commands", keywords.read_command, base.commands),
        notes=fields.text("notes", base.notes),
    )


def summoned(block: StatBlock) -> list[str]:
    """The names of the enemies that its Summons call for."""
    sources: tuple[Keyword | Move, ...] = (*block.keywords, *block.moves)
    return [effect.detail for source in sources for effect in source.effects if effect.kind == "summon"]


def _read_variant(base: StatBlock, fields: Fields) -> StatBlock:
    return evolve(read_overrides(base, fields), variant=fields.name())


def _attacks(base: tuple[Attack, ...], fields: Fields) -> tuple[Attack, ...]:
    """`harm` and `range` are the first pair, and `attacks` the further ones."""
    first = base[:1]
    if slug(fields.text("harm")) == "none":
        first = ()
        fields.raw("range")
    elif fields.has("harm") | fields.has("range"):
        old = first[0] if first else Attack(1)
        first = (Attack(fields.number("harm", old.harm), keywords.read_band(fields.text("range", old.range.id))),)
    return (*first, *_each(fields, "attacks", keywords.read_attack, base[1:]))


def _each(
    fields: Fields, key: str, read: Callable[[str], T], default: tuple[T, ...], separators: str = ";"
) -> tuple[T, ...]:
    if not fields.has(key):
        return default
    try:
        return read_each((text for text in fields.texts(key, separators) if slug(text) != "none"), read)
    except Refusal as refusal:
        raise refusal.at(key) from None
