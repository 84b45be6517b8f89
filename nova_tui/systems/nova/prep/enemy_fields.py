"""The fields of an `[[enemy]]`. A Variant, a group in an encounter and the `add` command lay the same ones over it."""

from nova_tui.core.content import Content, plain_keys
from nova_tui.core.content_kinds import ENEMY_NAME_NAMES, HARM_NAMES, HEALTH_NAMES, NOTES_NAMES, FieldSpec
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import BANDS, SIDES
from nova_tui.systems.nova.prep import keywords


def _factions(content: Content) -> list[str]:
    written = (plain_keys(entry.table).get("faction") for entry in content.entries("enemy"))
    return sorted({slug(faction): faction.strip() for faction in written if isinstance(faction, str)}.values())


def _keywords_and_effects(content: Content) -> list[str]:
    return [word.title() for word in (*keywords.KEYWORDS, *keywords.EFFECTS)]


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
    FieldSpec(
        "harm",
        "number",
        "Harm",
        "Ordinary enemies deal 1-2. Type 'none' for one that does not attack.",
        other_names=HARM_NAMES,
        allows_none=True,
    ),
    FieldSpec(
        "range", "choice", "Range", "Type its initial.", default="close", other_names=("Reach",), options=tuple(BANDS)
    ),
    FieldSpec(
        "keywords",
        "list",
        "Keywords",
        "Flight; Immune; Splash 1; Protect 1: all; Expire: Harm 3 Close; Wound: Drain 1; Aura: Lock",
        other_names=("Keyword", "Traits", "Tags", "Special"),
        read_item=keywords.read_keyword,
        refers_to="enemy",
        suggest=_keywords_and_effects,
    ),
    FieldSpec(
        "moves",
        "list",
        "Moves",
        "Name: Harm 2 Near, Drain 1, Lock, Disrupt 1, Weaken Sun 1, Berserk 1, Restore 2, Summon 2 ENEMY; or text",
        other_names=("Move", "Actions", "Abilities"),
        read_item=keywords.read_move,
        refers_to="enemy",
        suggest=_keywords_and_effects,
    ),
    FieldSpec(
        "attacks",
        "list",
        "More Harm",
        "Further Harm and range pairs, as in: 1 Far; 3 Close",
        other_names=("Other Attacks",),
        read_item=keywords.read_attack,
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
        read_item=keywords.read_follower,
        refers_to="enemy",
    ),
    FieldSpec("lair", "paragraphs", "Lair", "Its Themes and Structures."),
    FieldSpec(
        "commands",
        "list",
        "Commands",
        "+1 Harm: all; Protect 1: ENEMY; or text",
        other_names=("Command",),
        read_item=keywords.read_command,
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
