"""A line of styled text as a plain tuple: cheap to build and compare, and never read as markup."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    #: Words that `Look.style` knows, such as `harm bold on-lit`. Later ones win.
    style: str = ""
    #: What a click on the span reports.
    action: Hashable = None


Line = tuple[Span, ...]

#: Where a line may break: at any space but those in `6 → 4`, which reads as one figure.
_BREAK = re.compile(r"(?<!\d →) (?!→ -?\d)")
_cells = lru_cache(maxsize=8192)(cell_len)


def cells(text: str) -> int:
    return len(text) if text.isascii() else _cells(text)


def line(text: str, style: str = "", action: Hashable = None) -> Line:
    return (Span(text, style, action),)


def width_of(spans: Line) -> int:
    return sum([cells(span[0]) for span in spans])


def cut(spans: Line, width: int) -> Line:
    """The line cut to at most `width` cells, ending in an ellipsis if any were lost."""
    if width_of(spans) <= width:
        return spans
    kept: list[Span] = []
    for text, style, action in spans if width > 0 else ():
        if cells(text) >= width:
            return (*kept, Span(set_cell_size(text, width - 1) + "…", style, action))
        kept.append(Span(text, style, action))
        width -= cells(text)
    return ()


@lru_cache(maxsize=2048)
def fit(spans: Line, width: int) -> Line:
    """The line padded or cut to exactly `width` cells."""
    spare = width - width_of(spans)
    return cut(spans, width) if spare < 0 else (*spans, Span(" " * spare)) if spare else spans


def spread(left: Line, right: Line, width: int) -> Line:
    """A line with one part at each end. The left part is cut first."""
    right = cut(right, width)
    room = width - width_of(right)
    gap = 1 if right else 0
    return (*fit(cut(left, room - gap), room), *right)


def centred(spans: Line, width: int) -> Line:
    return (Span(" " * max(0, (width - width_of(spans)) // 2)), *spans)


def styled(spans: Line, style: str = "", action: Hashable = None) -> Line:
    """The line with more style words, and with `action` on every span that had none."""
    return tuple(
        [Span(text, f"{own} {style}" if style else own, action if does is None else does) for text, own, does in spans]
    )


def joined(parts: Iterable[Line], separator: str = " · ", style: str = "faint") -> Line:
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += (Span(separator, style), *part) if spans else part
    return tuple(spans)


@lru_cache(maxsize=2048)
def wrap(spans: Line, width: int, indent: int = 0) -> tuple[Line, ...]:
    """The line broken at spaces, with the rows after the first indented."""
    if width_of(spans) <= width or width < indent + 4:
        return (spans,)
    lines: list[list[Span]] = [[]]
    used = 0
    for text, style, action in spans:
        for word in _words(text, width - indent):
            if used + cells(word.rstrip()) > width:
                lines.append([Span(" " * indent)])
                used = indent
            word = word.rstrip() if used + cells(word) > width else word
            row = lines[-1]
            before = row.pop().text if row and row[-1][1:] == (style, action) else ""
            row.append(Span(before + word, style, action))
            used += cells(word)
    return tuple(map(tuple, lines))


def clipped(lines: Sequence[Line], most: int, width: int) -> list[Line]:
    """At most `most` of the lines, ending in an ellipsis if any were lost."""
    if len(lines) <= most or most <= 0:
        return list(lines[: max(0, most)])
    return [*lines[: most - 1], cut((*lines[most - 1], Span("…", "muted")), width)]


def allot(wholes: Sequence[Line], width: int, room: int, indent: int) -> list[Line]:
    """Fits the lines into `room` rows: each gets one, and the spare rows let the first ones wrap."""
    lines: list[Line] = []
    spare = room - len(wholes)
    for whole in wholes:
        kept = clipped(wrap(whole, width, indent), spare + 1, width) if spare > 0 else [cut(whole, width)]
        lines += kept
        spare -= len(kept) - 1
    return lines


def flow(parts: Iterable[Line], width: int, separator: str = "  ") -> list[Line]:
    """Parts side by side on as many lines as they need, none of them broken."""
    lines: list[Line] = []
    for part in parts:
        if lines and width_of(lines[-1]) + cells(separator) + width_of(part) <= width:
            lines[-1] = (*lines[-1], Span(separator, "faint"), *part)
        else:
            lines.append(part)
    return lines


def _words(text: str, longest: int) -> Iterable[str]:
    *words, last = _BREAK.split(text)
    for word in (*(word + " " for word in words), last):
        yield from chop_cells(word, longest) if cells(word.rstrip(" ")) > longest else (word,)
