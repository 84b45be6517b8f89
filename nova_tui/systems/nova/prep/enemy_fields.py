"""The fields of an `[[enemy]]`. A Variant, a group in an encounter and the `add` command lay the same ones over it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from attrs import field

from nova_tui.core import limits
from nova_tui.core.content import Content, plain_keys
from nova_tui.core.content_kinds import ENEMY_NAME_NAMES, HARM_NAMES, HEALTH_NAMES, NOTES_NAMES, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.immutable import evolve, immutable
from nova_tui.core.questions import NONE
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import BANDS, SIDES
from nova_tui.systems.nova.effects.stat_blocks import read_follower
from nova_tui.systems.nova.enemy_keywords import DESCRIPTIONS, KEYWORD_HINT
from nova_tui.systems.nova.prep import commas, keywords


@immutable
class CommaList(FieldSpec):
    """A list in which a comma may stand between two items, or inside one."""

    split: Callable[[str, bool], list[str]] = field(kw_only=True)

    def read(self, fields: Fields, otherwise: Any) -> Any:
        if not fields.has(self.key):
            return otherwise
        typed = fields.raw(self.key)
        only_commas = isinstance(typed, str) and ";" not in typed and "\n" not in typed.strip()
        try:
            texts = [text for text in fields.texts(self.key) if slug(text) != NONE]
            items = tuple(chain.from_iterable(read_each(texts, partial(self._read_parted, only_commas))))
        except Refusal as refusal:
            raise refusal.at(self.key) from None
        limits.within(items, limits.LIST_LENGTH, self.key, "items")
        return items

    def _read_parted(self, only_commas: bool, text: str) -> tuple[Any, ...]:
        read = self.read_item or str
        try:
            return read_each(self.split(text, only_commas), read)
        except Refusal:
            # If the parts make no sense and the whole does, its commas are prose.
            with suppress(Refusal):
                return (read(text),)
            raise


@immutable
class MoveList(CommaList):
    def _read_parted(self, only_commas: bool, text: str) -> tuple[Any, ...]:
        moves = list(super()._read_parted(only_commas, text))
        if len(moves) > 1:
            # The old name goes to the move with the first colon, where release 1.0 took the effects to begin.
            index = next((index for index, part in enumerate(self.split(text, only_commas)) if ":" in part), 0)
            moves[index] = evolve(moves[index], old_name=keywords.halves(text)[0])
        return tuple(moves)


@immutable
class HarmField(FieldSpec):
    """A number, or whole attacks such as `2 at Close, 1 at Near`."""

    def read(self, fields: Fields, otherwise: Any) -> Any:
        text = fields.text(self.key)
        # `2 Harm` names no range, so it leaves that to the Range field.
        if bare := re.fullmatch(r"(?i)(\d{1,9}) (?:harm|damage)", text):
            return int(bare[1])
        has_a_number_and_a_word = any(map(str.isdigit, text)) and any(map(str.isalpha, text))
        return keywords.read_harm(text) if has_a_number_and_a_word else super().read(fields, otherwise)


def _factions(content: Content) -> list[str]:
    written = (plain_keys(entry.table).get("faction") for entry in content.entries("enemy"))
    return sorted({slug(faction): faction.strip() for faction in written if isinstance(faction, str)}.values())


def _keywords_and_effects(content: Content) -> list[str]:
    return list(DESCRIPTIONS)


FACTION = FieldSpec("faction", "text", "Faction", "→ takes a suggestion.", other_names=("Family",), suggest=_factions)

STAT_BLOCK = (
    FieldSpec(
        "health",
        "number",
        "Health",
        "Ordinary enemies have 1-10. Left blank, it cannot be harmed.",
        other_names=HEALTH_NAMES,
        low=1,
        allows_none=True,
    ),
    HarmField(
        "harm",
        "number",
        "Harm",
        "Usually 1-2. It may name ranges, as in: 2 at Close, 1 at Near. 'none' does not attack.",
        other_names=HARM_NAMES,
        allows_none=True,
    ),
    FieldSpec(
        "range", "choice", "Range", "Type its initial.", default="close", other_names=("Reach",), options=tuple(BANDS)
    ),
    CommaList(
        "keywords",
        "list",
        "Keywords",
        KEYWORD_HINT,
        other_names=("Keyword", "Traits", "Tags", "Special"),
        read_item=keywords.read_keyword,
        split=commas.split_keywords,
        refers_to="enemy",
        suggest=_keywords_and_effects,
    ),
    MoveList(
        "moves",
        "list",
        "Moves",
        "Name: Harm 2 Near, Drain 1, Lock, Weaken Sun 1, Restore 2, Summon 2 ENEMY, Push it, Tag stunned; or text",
        other_names=("Move", "Actions", "Abilities"),
        read_item=keywords.read_move,
        split=commas.split_moves,
        noun="Move",
        refers_to="enemy",
        suggest=_keywords_and_effects,
    ),
    CommaList(
        "attacks",
        "list",
        "More Harm",
        "Further Harm and range pairs, as in: 1 Far; 3 Close",
        other_names=("Other Attacks",),
        read_item=keywords.read_attack,
        split=lambda text, _: keywords.split_attacks(text),
    ),
    FACTION,
    FieldSpec(
        "side",
        "choice",
        "Side",
        "An ally fights for the squad, and an object never acts. Neither spends the pool or leaves a drop.",
        default="enemy",
        options=tuple(SIDES),
    ),
    FieldSpec("notes", "paragraphs", "Notes", "For your eyes only.", other_names=NOTES_NAMES),
    FieldSpec(
        "elite",
        "flag",
        "Elite",
        "A boss, with Followers, a Lair and Commands.",
        other_names=("Boss",),
        section="Elites",
    ),
    FieldSpec(
        "followers",
        "list",
        "Followers",
        "Those who arrive with it, as in: 2 Gloom Tick; 1 Glass Moth",
        other_names=("Follower", "Minions"),
        separators=";,",
        read_item=read_follower,
        refers_to="enemy",
    ),
    FieldSpec("lair", "paragraphs", "Lair", "Its Themes and Structures."),
    CommaList(
        "commands",
        "list",
        "Commands",
        "+1 Harm: all; Protect 1: ENEMY; or text",
        other_names=("Command",),
        read_item=keywords.read_command,
        split=commas.split_commands,
        noun="Command",
        refers_to="enemy",
    ),
)

NAME = FieldSpec("name", "name", "Name", other_names=ENEMY_NAME_NAMES, required=True)
_VARIANT_NAME = FieldSpec(
    "name", "name", "Name", "A blank field keeps the enemy's own value, and 'none' takes it away.", required=True
)
ENEMY_FIELDS = (
    NAME,
    *STAT_BLOCK,
    FieldSpec(
        "variant",
        "tables",
        "Variants",
        "A Variant changes some fields, and keeps the rest.",
        fields=(_VARIANT_NAME, *STAT_BLOCK),
        inherits=True,
        noun="Variant",
    ),
)
