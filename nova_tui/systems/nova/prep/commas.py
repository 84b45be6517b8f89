"""Tells a comma between two keywords, moves or Commands from a comma inside one.

`only_commas` says that the list was written with nothing else between its items. Otherwise its author has a
separator, and a comma parts only what could not be one item.
"""

import re
from collections.abc import Callable

from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import BANDS
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.stat_blocks import (
    SHORT_FORMS,
    in_language,
    is_effect,
    is_numeric,
    is_short_form,
    words_of,
)
from nova_tui.systems.nova.enemy_keywords import KEYWORDS
from nova_tui.systems.nova.prep.keywords import halves, keyword_kind

#: A phrase that starts with one of these carries on the one before it.
_LINKS = re.compile(
    r"(?i)(?:and|or|but|then|so|nor|yet|if|unless|until|while|when|as|with|without|before|after|to|at|in|on|for"
    r"|which|who|that|\w+ing)\b"
)
_COMMAND = re.compile(r"(?i)(\+ ?\d+ harm|protect \[?\d+\]?)(:| to | for )")


def split_keywords(text: str, only_commas: bool) -> list[str]:
    return _split(text, lambda item, piece: _begins_keyword(item, piece, only_commas))


def split_moves(text: str, only_commas: bool) -> list[str]:
    return _split(text, lambda item, piece: _begins_move(item, piece, only_commas))


def split_commands(text: str, only_commas: bool) -> list[str]:
    return _split(text, lambda item, piece: _COMMAND.match(piece) is not None)


def _split(text: str, begins_item: Callable[[str, str], bool]) -> list[str]:
    first, *pieces = text.split(",")
    items = [first]
    for piece in pieces:
        item = items[-1].strip()
        in_brackets = item.count("(") > item.count(")")
        if item and piece.strip() and not in_brackets and begins_item(item, piece.strip()):
            items.append(piece)
        else:
            items[-1] += f",{piece}"
    return [item.strip(" ,") for item in items if item.strip(" ,")] if len(items) > 1 else items


def _begins_keyword(item: str, piece: str, only_commas: bool) -> bool:
    name, *rest = words_of(item.replace(":", " ")) or [""]
    kind = keyword_kind(name)
    takes = KEYWORDS[kind].takes if kind else "effects" if _has_trigger(item) else ""
    if takes == "nothing" or (takes == "amount" and rest):
        return True
    if kind == "aura" and ":" not in piece and slug(piece).startswith("protect"):
        return False
    if _is_keyword(piece) or _has_trigger(piece):
        return True
    if takes == "effects":
        return False
    if slug(name) in SHORT_FORMS:
        return only_commas and is_short_form(piece)
    return is_short_form(piece)


def _has_trigger(text: str) -> bool:
    head, tail = halves(text)
    return bool(tail) and parser.read_trigger(head) is not None


def _is_keyword(piece: str) -> bool:
    """Whether a piece is a keyword, and not a name or a phrase that starts with one, such as `Flight Leader`."""
    head, tail = halves(piece)
    name, *rest = words_of(head) or [""]
    kind = keyword_kind(name)
    if kind is None:
        return False
    if not rest or is_numeric(rest[0]) or rest[0] in ("-", "–", "—") or (tail and slug(rest[0]) in BANDS):
        return True
    if KEYWORDS[kind].takes == "note":
        return slug(rest[0]) in ("until", "while", "unless")
    return KEYWORDS[kind].takes == "effects" and is_effect(" ".join(rest))


def _begins_move(item: str, piece: str, only_commas: bool) -> bool:
    name, effects = halves(piece)
    _, item_effects = halves(item)
    if effects and item_effects:
        return is_effect(effects) or (only_commas and not name[:1].islower())
    if not only_commas or slug(piece).removesuffix("-range") in BANDS:
        return False
    if item_effects and _carries_on(item_effects, piece):
        return False
    if not effects and is_effect(piece):
        return not item_effects and not is_effect(item.rpartition(",")[2])
    if item_effects and not is_effect(item_effects.rpartition(",")[2]):
        # In the middle of prose, only a capital on a short phrase marks a new move.
        return piece[0].isupper() and not piece.startswith("Spark") and len(piece.split()) <= 3
    if piece[0].islower():
        return bool(effects) or (item[0].islower() and not item_effects and not _LINKS.match(piece))
    return not piece[0].isdigit()


def _carries_on(effects: str, piece: str) -> bool:
    """Whether a piece is a further effect of the move. A piece that could be a name, such as `Tag team`, is not."""
    found = in_language(piece)
    if not found or is_effect(piece):
        return False
    earlier = [effect for one in effects.split(",") if not is_effect(one) for effect in in_language(one)]
    return any(effect.to or effect.until or effect.proviso for effect in (found[0], *earlier))
