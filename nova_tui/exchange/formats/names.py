"""What counts as evidence of a name, where no header or label says outright that it is one."""

import re
from collections.abc import Sequence

from nova_tui.core.limits import NAME_LENGTH
from nova_tui.core.text import slug

#: Headers of a column of names, besides those with the word `name` in them.
_NAME_HEADERS = re.compile(r"title|adversar(y|ies)|foes?|mobs?|units?|characters?|beasts?|villains?")
#: Headers that say something else of an enemy. Their column holds its names only if no other column could.
OTHER_HEADERS = re.compile(
    r"(.*-)?(id|key|code|slug|category|group|size|tier|rank|source|book|set|region|area|zone|location|biome|habitat"
    r"|environment|world|setting|campaign|author|alignment|image|icon|file|url|faction|weapon|attack|action|move|item"
    r"|skill|spell|ability|trait|player|title)s?(-[0-9]+)?"
)
#: A heading made only of these words is a part of a stat block, or stands above several.
_SECTION = re.compile(
    r"((stats?|statistics|statblock|block|base|basic|core|combat|game|profile|attributes|characteristics|abilities"
    r"|actions|attacks?|defen[cs]es?|traits|features|special|description|overview|details|info|information|notes|lore"
    r"|tactics|moves|variants|loot|drops|and|enemies|foes|monsters|adversaries|creatures|npcs|bestiary|list"
    r"|current|temp|temporary|bonus|total|starting)(-|$))+"
)
_RANK = re.compile(
    r"(tier|level|lvl?|cr|phase|ac|hd|armou?r|armou?r-class|speed|session|chapter|room|wave)-[0-9]+(-.*)?"
    r"|(size|type|(enemies|foes|monsters|adversaries|stats|notes)-(for|of|in))-.*"
)
_DESCRIPTION = re.compile(r"(Tiny|Small|Medium|Large|Huge|Gargantuan) ([a-z]|.*,)|(An?|The) [a-z]")
_SENTENCE = re.compile(
    r"[.!?]$|^(//|/\*|--|[;%\\{<])|^(?:Here|These|This|They|It|We|Use) [a-z]"
    r"|\b(is|are|was|were|has|have|will|can|use|it|its|this|these|my|our|your|we|you|they|below|following)\b(?!-)"
)


def words_of(header: str) -> list[str]:
    """A header's words, which are the same for `maxHitPoints` and `max_hit_points`."""
    return slug(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)).split("-")


def suggests_names(header: str) -> bool:
    """Whether a header suggests a column of names, as `name_en` and `Title` do, but `Weapon Name` does not."""
    words = words_of(header)
    if "name" in words:
        return not OTHER_HEADERS.fullmatch("-".join(words[: words.index("name")]))
    return bool(_NAME_HEADERS.fullmatch(slug(header)))


def is_words(text: str) -> bool:
    """Whether a text is short enough for a name, and is neither a number nor a code such as `e017`."""
    is_code = re.fullmatch(r"[^\sA-Z]*[0-9]\S*|\S*[^\s0-9]0[0-9]\S*", text[: NAME_LENGTH + 1])
    return len(text) <= NAME_LENGTH and any(map(str.isalpha, text)) and not is_code


def are_names(cells: Sequence[str]) -> bool:
    """Whether a column is of distinct words. A few may repeat, as they do in any long list."""
    words = sum(is_words(cell) and "\n" not in cell and len(cell.split()) <= 8 for cell in cells)
    return 2 * words >= len(cells) and 4 * len(set(cells)) >= 3 * len(cells) > 0


def is_section(text: str) -> bool:
    """Whether a heading names a section and not an enemy, as `Combat stats` and `Tier 1 Solo` do."""
    return len(text) <= NAME_LENGTH and bool(_SECTION.fullmatch(slug(text)) or _RANK.fullmatch(slug(text)))


def is_sentence(text: str) -> bool:
    """Whether a text is a sentence or a comment."""
    return len(text.split()) > 10 or bool(_SENTENCE.search(text))


def is_titled(text: str) -> bool:
    """Whether a text's words are capitalised alike, as those of a name are."""
    return text.islower() or not any(word.islower() and len(word) > 3 for word in text.split()[1:])


def describes(text: str) -> bool:
    """Whether a text describes an enemy, as `Small undead` does. Such a text is a name only if nothing else is."""
    return bool(_DESCRIPTION.match(text))
