"""Reads one cell as one field. The kind's own reader is the judge, so an import accepts just what a file does."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from nova_tui.core.content import Content
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import clean, quoted, slug
from nova_tui.exchange.numbers import leading_number, plain_number, with_averages

#: A sheet says this for a figure that is taken away on purpose. A bare `None` is as often a gap in the data.
NO_FIGURE = "has none"
#: A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_BLANKS = frozenset({"", "-", "--", "–", "—", "n/a", "null"})
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "average", "summe", "gesamt"})
_YES = frozenset({"yes", "y", "true", "x", "1", "✓", "✔", "☑", "★", "ja", "wahr", "oui", "vrai", "sí", "si", "sim"})
_NO = frozenset({"no", "n", "false", "0", "none", "☐", "nein", "falsch", "non", "faux", "não", "falso"})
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


def is_total(cell: str) -> bool:
    return cell.lower().strip(":* ") in _TOTALS


class CellReader:
    def __init__(self, kind: ContentKind[Any], content: Content) -> None:
        self._kind, self._content = kind, content
        self._specs = {spec.key: spec for spec in kind.fields}
        #: A column repeats few values, however long it is.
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
        fault = self._fault(key, value)
        return Reading(None, text, fault) if fault else Reading(value)

    def _number(self, spec: FieldSpec, text: str) -> Reading:
        if text.lower() == NO_FIGURE:
            return Reading(NONE)
        if (number := plain_number(text)) is not None:
            fault = self._fault(spec.key, number)
            return Reading(None, text, fault) if fault else Reading(number)
        if text.startswith("="):
            return Reading(None, text, f"{quoted(text)} is a formula with no value; save the file from a spreadsheet")
        averaged = with_averages(text)
        # A reader may take more than a number, as in `2 at Close, 1 at Near`.
        worded = re.sub(r"\s*\n\s*", ", ", averaged) if re.search(r"[0-9]", text) and slug(text) != NONE else None
        if worded and re.fullmatch(r"[0-9.,]+", worded) and worded == text:
            worded = None
        for value in (plain_number(averaged), worded, leading_number(averaged)):
            if value is not None and not self._fault(spec.key, value):
                whole = value is worded and averaged == text
                return Reading(value) if whole else Reading(value, text, f"{quoted(text)} is taken as {value}")
        return Reading(None, text, f"{quoted(text)} is not a whole number")

    def _list(self, spec: FieldSpec, text: str) -> Reading:
        if slug(text) == NONE:
            return Reading(NONE)
        separators = "[;\n]" if re.search("[;\n]", text) else r"\|"
        items: list[str] = []
        kept, faults = [], []
        for piece in re.split(separators, text):
            piece = " ".join(clean(_BULLET.sub("", piece.strip())).split())
            if fault := piece and self._fault(spec.key, [piece]):
                parts = [part.strip() for part in piece.split(",", 20)]
                good = [part for part in parts[:20] if part and not self._fault(spec.key, [part])] if parts[1:] else []
                items += good
                kept.append(", ".join(part for part in parts if part not in good) if good else piece)
                faults.append(fault)
            elif piece:
                items.append(piece)
        if len(items) > 1 and (fault := self._fault(spec.key, items)):
            return Reading(None, text, fault)
        return Reading(items or None, "; ".join(filter(None, kept)), "; ".join(faults[:3]))

    def _fault(self, key: str, value: Any) -> str:
        try:
            self._kind.read_table({"name": "Enemy", "health": 1, key: value}, self._content)
        except Refusal as refusal:
            return str(refusal).removeprefix(f"{key}: ")
        return ""


def _flag(spec: FieldSpec, text: str) -> Reading:
    word = text.lower()
    if word in _YES or slug(word) in spec.names or plain_number(word) == 1:
        return Reading(True)
    if word in _NO or plain_number(word) == 0:
        return Reading(False)
    return Reading(None, text, f"{quoted(text)} is neither yes nor no")
