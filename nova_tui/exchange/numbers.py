"""Numbers as they stand in spreadsheets and other games' stat blocks."""

import re

from nova_tui.core.text import is_number

_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,})?")
#: Thousands, such as `1,200`. Not `3,000`, which with a decimal comma could mean 3.
_GROUPED = re.compile(r"[0-9]{1,3}(?:[.,](?!000)[0-9]{3}|[ '’\xa0\u202f][0-9]{3})")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+0?[0-9]")
_TERM = r"(?:[0-9]{0,4}[dDwW][0-9]{1,4}|[0-9]{1,6})"
_DICE = re.compile(rf"(?<![\w.,])[0-9]{{0,4}}[dDwW][0-9]{{1,4}}(?: ?[-+−–] ?{_TERM}){{0,9}}(?!\w)")
#: A number and then words. They may hold other figures, as in `5 HP, 9 STR`, but no other value for this one.
_LEADING = re.compile(
    r"\[?([0-9]{1,6})(?![0-9]|[kKmMeE]\b)\]?(?: ?/ ?\1)?(?:\s*\([^()]*\)|\*+|\.)?(?:\s*(?:[^\W\d_][^0-9]*|[♥❤♡])?$"
    r"|(?<=\))[^0-9]*$|[,;]? (?!(?:or|to|x|and|plus)\b)[^\W\d_]{2}|(?:[,;]| ?[|\n])\s*+[0-9+.]* ?[^\W\d_])"
)


def plain_number(text: str) -> int | None:
    text = text.strip().replace("−", "-")
    if whole := _WHOLE.fullmatch(text):
        return int(whole[1])
    if _GROUPED.fullmatch(text):
        return int(re.sub("[^0-9]", "", text))
    if _EXPONENT.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return int(value)
    # Wide digits, from an East Asian keyboard.
    return int(text) if text.isdecimal() and is_number(text) and len(text) < 10 else None


def with_averages(text: str) -> str:
    """Each roll, such as `2d8+3`, becomes its average, rounded down."""
    return _DICE.sub(lambda roll: str(_average(roll[0])), text)


def leading_number(text: str) -> int | None:
    """The 3 of `3 (1d4+1)`, `3/3` or `3 slashing`. `3-5` and `3 or 4` have none, since either could be meant."""
    return int(match[1]) if (match := _LEADING.match(text.strip())) else None


def _average(roll: str) -> int:
    doubled = 0
    for sign, term in re.findall(rf"([-+−–]?) ?({_TERM})", roll):
        count, die, sides = term.lower().replace("w", "d").partition("d")
        value = int(count or 1) * (int(sides) + 1) if die else 2 * int(count)
        doubled += value if sign in ("", "+") else -value
    return max(0, doubled // 2)
