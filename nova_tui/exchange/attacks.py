"""What can be kept of an attack that is written in another game's words."""

import re
from collections.abc import Sequence

from nova_tui.core.text import listed, quoted
from nova_tui.exchange.numbers import with_averages

#: Ranges of other games. None is guessed to be one of ours.
OTHER_RANGES = frozenset({"mid", "medium", "melee", "ranged", "short", "long", "touch", "distant", "extreme"})
#: Words that tell one attack's columns from another's, as in `Melee Damage`, with the range that each stands for.
ATTACK_RANGES = {"melee": "close", "ranged": "near", "close": "close", "near": "near", "far": "far"}
ATTACK_WORD = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(ATTACK_RANGES)}|primary|secondary)(?![a-z])")
_AMOUNT = re.compile(
    r"(?i)(?<![\w.+])([0-9]+)(?: \([0-9]+\))?[ -]?(?:[a-z]+ )?(?:harm|damage|dmg)\b(?!\W{0,2}[0-9])"
    r"|\b(?:harm|damage|dmg)\W{1,3}([0-9]+)\b"
)
#: A span of figures, such as `2-3`, of which either could be meant.
_SPAN = re.compile(r"[0-9] ?(?:[-–.,/]|to|or) ?[0-9]")
_BEFORE_NEXT = re.compile(r"(?<=[^\W\d]|\))\s*[,;/|]\s*(?=[0-9])|(?<=\))(?:,\s*(?=[^\W\d])| or (?=[0-9]))|\n")
_RANGE_PLACE = re.compile(r"(?i)(?:\bat |\brange:? |/ ?)([^\W\d]+)|([^\W\d]+)(?= ?/ ?[^\W\d])")


def ranges_in(text: str, known: Sequence[str]) -> tuple[list[str], str]:
    """The known ranges that a text names, the furthest last; and a remark on any unknown ranges."""
    words = re.findall(r"[^\W\d]+", text)
    placed = {after or before for after, before in _RANGE_PLACE.findall(text)}
    others = [word for word in dict.fromkeys(words) if word in placed or word.lower() in OTHER_RANGES]
    others = [quoted(word) for word in others if word.lower() not in (*known, "range")]
    remark = f"unknown range {listed(others[:3], 'and')}" if others else ""
    return [name for name in known if name in map(str.lower, words)], remark


def plain_attack(text: str, known: Sequence[str], harm_first: bool) -> str:
    """`Beak (Close): 1 damage` as `1 Close`, or "". With `harm_first`, a number at its start is the Harm."""
    parts = _BEFORE_NEXT.split(text, 9) if harm_first or _AMOUNT.findall(text)[1:] else [text]
    attacks: list[str] = []
    for part in parts:
        averaged = with_averages(part)
        numbers = re.findall("[0-9]+", averaged)
        ranges, unknown = ranges_in(part, known)
        is_attack = ranges or unknown or (harm_first and not attacks)
        amounts = re.findall(r"^([0-9]+)(?:[,;]? |\()", averaged) if is_attack else []
        amounts += (before or after for before, after in _AMOUNT.findall(averaged))
        amounts += numbers if len(numbers) == 1 and averaged != part else []
        # With two amounts and two ranges, nothing says which goes with which.
        if not amounts or _SPAN.search(averaged) or (len(set(amounts)) > 1 and ranges[1:]):
            break
        attacks.append(" ".join((amounts[0], *map(str.title, ranges[-1:] or known[: len(parts) > 1]))))
    return ", ".join(attacks)
