"""What counts as evidence of a name, where no header or label says outright that it is one."""

import re
from collections.abc import Sequence

from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug

#: Headers of a column of names, besides those with the word `name` in them.
_NAME_HEADERS = re.compile(r"title|adversar(y|ies)|foes?|mobs?|units?|characters?|beasts?|villains?|enemy-types?")
#: Headers that say something else of an enemy. Their column holds its names only if no other column could.
OTHER_HEADERS = re.compile(
    r"(.*-)?(id|key|code|slug|category|group|size|tier|rank|source|book|set|region|area|zone|location|biome|habitat"
    r"|environment|world|setting|campaign|author|alignment|image|icon|file|url|faction|weapon|attack|action|move|item"
    r"|skill|spell|ability|trait|player|title|role|rarity)s?(-[0-9]+|-name)?"
)
_FIGURE = "id|cr|ac|hd|str|dex|wil|armou?r|armou?r-class|speed|session|chapter|room"
_RANK = "tier|level|lvl?|phase|wave"
#: A heading for a part of a stat block or for a group of them, or a figure that we have no field for.
_SECTION = re.compile(
    r"((stats?|statistics|statblock|blocks?|combat|profile|attributes|characteristics|abilities|actions|attacks?|and"
    r"|defen[cs]es?|traits|features|special|description|appearance|behaviou?r|mechanics|overview|details|information"
    r"|info|notes|lore|tactics|moves|variants|loot|drops|enemies|foes|monsters|adversaries|creatures|npcs|bestiary"
    r"|list|current|temp|temporary|bonus|total|starting|basic|game)(-|$)|(base|core|standard)-)+"
    rf"|({_FIGURE})-[0-9]+(-.*)?|[0-9]+-({_FIGURE})(-.*)?|({_RANK})-[0-9]+|(.*-)?(stat-?blocks|examples?)"
    r"|(enemies|foes|monsters|adversaries|stats|notes)-(for|of|in)-.*"
)
#: Words such as `Small undead` and `Tier 1 Solo`, which are a name only if nothing else is.
DESCRIPTION = re.compile(
    rf"(Tiny|Small|Medium|Large|Huge|Gargantuan) ([a-z]|.*,)|(An?|The) [a-z]|(?i:({_RANK}):? [0-9]|(size|type)\W)"
)
SENTENCE_WORD = re.compile(
    r"^(?:Here|These|This|They|It|We|Use) [a-z]"
    r"|\b(is|are|was|were|has|have|will|can|use|it|its|this|these|my|our|your|we|you|they|below|following)\b(?!-)"
)
#: A comment, or a piece of a web page's template.
_CODE = re.compile(r"^(//|/\*|--|[;%\\{<])|\{[{%.]")


def words_of(header: str) -> list[str]:
    """A header's words, which are the same for `maxHitPoints` and `max_hit_points`."""
    return slug(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)).split("-")


def suggests_names(header: str) -> bool:
    """Whether a header suggests a column of names, as `name_en` and `Title` do, but `Weapon Name` does not."""
    name = "-".join(words_of(header))
    if "name" in name.split("-"):
        return not (OTHER_HEADERS.fullmatch(name) or OTHER_HEADERS.fullmatch(name.partition("-name")[0]))
    return bool(_NAME_HEADERS.fullmatch(name))


def is_words(text: str) -> bool:
    """Whether a text is short enough for a name, and is neither a number nor a code such as `e017`."""
    is_code = re.fullmatch(r"[^\sA-Z]*[0-9]\S*|\S*[^\s0-9]0[0-9]\S*", text[: NAME_LENGTH + 1])
    return len(text) <= NAME_LENGTH and any(map(str.isalpha, text)) and not is_code


def are_names(cells: Sequence[str], distinct: float = 0.75) -> bool:
    """Whether a column is of distinct words. A few may repeat, as they do in any long list."""
    words = sum(is_words(cell) and "\n" not in cell and len(cell.split()) <= 8 for cell in cells)
    return 2 * words >= len(cells) and len(set(cells)) >= distinct * len(cells) > 0


def is_section(text: str) -> bool:
    """Whether a heading names a section and not an enemy, as `Combat stats` and `Tier 1` do."""
    return len(text) <= NAME_LENGTH and bool(_SECTION.fullmatch(slug(text)))


def could_be_name(text: str) -> bool:
    return len(text) <= NAME_LENGTH and any(map(str.isalpha, text)) and not (is_section(text) or _CODE.search(text))


def is_sentence(text: str) -> bool:
    return len(text.split()) > 10 or text.endswith((".", "!", "?")) or bool(SENTENCE_WORD.search(text))


def is_titled(text: str) -> bool:
    """Whether a text's words are capitalised alike, as those of a name are."""
    return text.islower() or not any(word.islower() and len(word) > 3 for word in text.split()[1:])
