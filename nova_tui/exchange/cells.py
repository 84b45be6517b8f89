"""Reads one cell as one field. The content kind's own reader judges it, so an import accepts just what a file does."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from nova_tui.core.content import Content
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import clean, quoted, slug
from nova_tui.exchange.attacks import plain_attack, ranges_in
from nova_tui.exchange.numbers import leading_number, plain_number, with_averages

#: What a cell says for a figure that is taken away on purpose. A bare `None` is as often a gap in the data.
NO_FIGURE = "has none"
#: A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_BLANKS = frozenset({"", "-", "--", "–", "—", "n/a", "null"})
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "average", "count", "summe", "gesamt"})
_YES = frozenset(
    {"yes", "y", "true", "x", "1", "✓", "✔", "☑", "[x]", "★", "ja", "wahr", "oui", "vrai", "sí", "si", "sim"}
)
_NO = frozenset({"no", "n", "false", "0", "none", "☐", "[ ]", "nein", "falsch", "non", "faux", "não", "falso"})
_BULLET = re.compile(r"^[-*•·–]\s+")


class Reading(NamedTuple):
    #: None if the cell gives the field nothing.
    value: Any = None
    #: What goes to the notes, and why.
    kept: str = ""
    why: str = ""


def guarded(text: str) -> str:
    """Text for a cell, which no spreadsheet will run and no import will take for a gap or a sum."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(bare) and (bare.startswith(_FORMULA_SIGNS) or is_blank(bare) or is_total(bare))


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def is_unticked(cell: str) -> bool:
    return cell.lower() in _NO


def is_total(cell: str) -> bool:
    return cell.lower().strip(":* ") in _TOTALS


class CellReader:
    def __init__(self, kind: ContentKind[Any], content: Content) -> None:
        self._kind, self._content = kind, content
        self._specs = {spec.key: spec for spec in kind.fields}
        self._ranges = self._specs["range"].options if {"range", "attacks"} <= self._specs.keys() else ()
        #: Cached, since a column repeats few values however long it is.
        self.read = lru_cache(maxsize=50_000)(self._read)

    def _read(self, key: str, cell: str) -> Reading:
        spec, text = self._specs[key], unguarded(cell)
        if is_blank(cell):
            return Reading()
        if spec.type == "number":
            return self._number(spec, text)
        if spec.type == "flag":
            return _flag(spec, text)
        if spec.type in ("list", "references"):
            return self._list(spec, text)
        value = slug(text) if spec.type == "choice" else " ".join(clean(text).split())
        if value == NONE and spec.type == "choice" and value not in spec.options:
            return Reading()
        if key == "range" and self._fault(key, value) and (found := ranges_in(text, self._ranges))[0]:
            return Reading(found[0][-1], text, _taken(text, found[0][-1].title(), found[1]))
        return self._judged(key, value, text)

    def _number(self, spec: FieldSpec, text: str) -> Reading:
        if text.lower() == NO_FIGURE:
            return Reading(NONE)
        # The figure may come with its label, as in `HP: 3`, and among other lines.
        if not text[:1].isdigit() and (labelled := after_label(spec, text)):
            reading = self._number(spec, labelled[1])
            whole = labelled[0] == text or reading.value is None
            return reading if whole else Reading(reading.value, text, _taken(text, reading.value))
        if (number := plain_number(text)) is not None:
            return self._judged(spec.key, number, text)
        if text.startswith("="):
            return Reading(None, text, f"{quoted(text)} is a formula with no value; save the file from a spreadsheet")
        averaged, is_attack = with_averages(text), spec.key == "harm" and self._ranges
        # A reader may take more than a number, as in `2 at Close, 1 at Near`.
        worded = re.sub(r"\s*\n\s*", ", ", averaged) if re.search("[0-9]", text) and text.strip("0123456789.,") else ""
        attack = plain_attack(text, self._ranges, harm_first=True) if is_attack else ""
        for value in (plain_number(averaged), worded, plain_number(attack), attack, leading_number(averaged)):
            if value not in (None, "") and not self._fault(spec.key, value):
                remark = ranges_in(text, self._ranges)[1] if is_attack else ""
                is_whole = value == worded and averaged == text
                return Reading(value) if is_whole else Reading(value, text, _taken(text, value, remark))
        return Reading(None, text, f"{quoted(text)} is not a whole number")

    def _list(self, spec: FieldSpec, text: str) -> Reading:
        if slug(text) == NONE:
            return Reading(NONE)
        items, kept, faults = list[str](), list[str](), list[str]()
        for piece in re.split("[;\n]" if re.search("[;\n]", text) else r"\|", text):
            piece = " ".join(clean(_BULLET.sub("", piece.strip())).split())
            if not (fault := piece and self._fault(spec.key, [piece])):
                items += [piece] if piece else []
            elif spec.key == "attacks" and (attack := plain_attack(piece, self._ranges, harm_first=False)):
                items += attack.split(", ")
                kept.append(piece)
                faults.append(_taken(piece, attack, ranges_in(piece, self._ranges)[1]))
            else:
                parts = [part.strip() for part in piece.split(",", 20)]
                items += (good := [part for part in parts[:20] if part and not self._fault(spec.key, [part])])
                kept.append(", ".join(part for part in parts if part not in good) if good else piece)
                faults.append(fault)
        if len(items) > 1 and (fault := self._fault(spec.key, items)):
            return Reading(None, text, fault)
        return Reading(items or None, "; ".join(filter(None, kept)), "; ".join(faults[:3]))

    def _judged(self, key: str, value: Any, text: str) -> Reading:
        return Reading(None, text, fault) if (fault := self._fault(key, value)) else Reading(value)

    def _fault(self, key: str, value: Any) -> str:
        try:
            self._kind.read_table({"name": "Enemy", "health": 1, key: value}, self._content)
        except Refusal as refusal:
            return str(refusal).removeprefix(f"{key}: ")
        return ""


def after_label(spec: FieldSpec, text: str) -> re.Match[str] | None:
    """The first line that begins with one of the field's names. The match's group is the figure."""
    names = "|".join(re.escape(name).replace(r"\-", "[ _-]") for name in spec.names)
    return re.search(rf"(?im)^(?:{names}) ?[:= ] ?([0-9].*)", text)


def _taken(text: str, value: object, remark: str = "") -> str:
    return f"{remark}{', so ' if remark else ''}{quoted(text)} is taken as {value}"


def _flag(spec: FieldSpec, text: str) -> Reading:
    word = text.lower()
    if word in _YES or slug(word) in spec.names or plain_number(word) == 1:
        return Reading(True)
    if word in _NO or plain_number(word) == 0:
        return Reading(False)
    return Reading(None, text, f"{quoted(text)} is neither yes nor no")
