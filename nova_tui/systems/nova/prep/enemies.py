"""Reads an `[[enemy]]`, and the fields that a Variant, an encounter or the `add` command lays over one."""

from functools import partial
from typing import Any

from attrs import evolve, frozen

from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import listed, quoted, slug, unknown
from nova_tui.systems.nova.blocks import BANDS, Attack, Band, Keyword, Move, StatBlock
from nova_tui.systems.nova.prep.enemy_fields import NAME, STAT_BLOCK

#: The fields of a stat block that `add` takes as options, besides `notes`.
FIELDS = tuple(spec.key for spec in STAT_BLOCK if spec.key not in ("elite", "notes"))
_WITHOUT_RANGE = tuple(spec for spec in STAT_BLOCK if spec.key != "range")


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
    block = read_overrides(StatBlock(read_values([NAME], fields)["name"]), fields)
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
    harmless = slug(fields.text("harm")) == "none"
    # With no attack, whatever stands for its range is passed over.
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
    return evolve(base, **values)


def block_values(block: StatBlock) -> dict[str, Any]:
    """Its value for each field. `harm` and `range` are its first attack, and `attacks` the further ones."""
    values = {spec.key: getattr(block, spec.key) for spec in STAT_BLOCK if spec.key not in ("harm", "range")}
    if not block.attacks:
        return values | {"harm": None, "range": ""}
    first, *further = block.attacks
    return values | {"harm": first.harm, "range": first.range.id, "attacks": tuple(further)}


def summoned(block: StatBlock) -> list[str]:
    """The names of the enemies that its Summons call for."""
    sources: tuple[Keyword | Move, ...] = (*block.keywords, *block.moves)
    return [effect.detail for source in sources for effect in source.effects if effect.kind == "summon"]


def _with_ranges(
    given: tuple[Attack, ...], band: Band, further: tuple[Attack, ...], fields: Fields
) -> tuple[Attack, ...]:
    """The attacks, where `harm` names its own ranges. A `range` of Close is no conflict, as forms default to it."""
    if band != Band.CLOSE and all(attack.range != band for attack in given):
        raise Refusal(f"range: it is {band}, but the Harm says {listed(map(str, given), 'and')}")
    inherited = not fields.has("attacks")
    return given if inherited and len(given) > 1 else (*given, *further)


def _read_variant(base: StatBlock, fields: Fields) -> StatBlock:
    return evolve(read_overrides(base, fields), variant=fields.name())
