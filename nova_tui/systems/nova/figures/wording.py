"""Fills in an ability's text with its final numbers."""

import re
from collections.abc import Container, Mapping

from nova_tui.core.text import plural

#: `{harm}`, `{health+sturdier}`, or `{targets enemy}` for "1 enemy" and "2 enemies".
_NUMBER = re.compile(r"\{([a-z+-]+)(?: ([^{}]+))?\}")
#: `{fissure?with that mod|without it}`.
_EITHER = re.compile(r"\{([a-z-]+)\?([^{}|]*)\|([^{}]*)\}")


def fill(text: str, numbers: Mapping[str, int], reach: str, mods: Container[str]) -> str:
    """An ability's text with its final numbers filled in. Braces that name nothing are left as they were typed."""

    def number(match: re.Match[str]) -> str:
        names, noun = match[1].split("+"), match[2]
        if not all(name in numbers for name in names):
            return match[0]
        total = sum(numbers[name] for name in names)
        return plural(total, noun, re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s") if noun else str(total)

    numbered = _NUMBER.sub(number, text.replace("{range}", reach))
    return _EITHER.sub(lambda match: match[2] if match[1] in mods else match[3], numbered)
