"""The squad's cards with figures three rows high, to be read from across a table."""

from collections.abc import Sequence

from nova_tui.core.display import Meter, Row
from nova_tui.ui.canvas.frames import FRAME, beside, box, shares
from nova_tui.ui.canvas.line import Line, Span, fit, joined, line, wrap
from nova_tui.ui.canvas.parts import meter

_FONT = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
)
_NARROWEST = 24
_HEIGHT = 9
_SIGNS = {"ready": "", "active": "▶ ", "done": "✓ ", "out": "✗ "}


def large_cards(rows: Sequence[Row], lit: Sequence[str], width: int) -> list[Line]:
    """The squad's cards in large print, or no rows if they do not fit side by side."""
    figures = (gauge for row in rows for gauge in row.meters[:2])
    if not rows or len(rows) * _NARROWEST > width or any(not 0 <= gauge.value < 100 for gauge in figures):
        return []
    return beside(
        *(_card(row, row.handle in lit, each) for row, each in zip(rows, shares(width, len(rows)), strict=True))
    )


def _card(row: Row, lit: bool, width: int) -> list[Line]:
    halves = zip(row.meters, shares(width - FRAME, 2), strict=False)
    body = beside(*(_gauge(gauge, half, vital=not index) for index, (gauge, half) in enumerate(halves)))
    body += wrap(joined(line(badge, "badge bold") for badge in row.badges), width - FRAME)
    active = row.standing == "active"
    name = line(f"{_SIGNS[row.standing] or ('» ' if lit else '')}{row.name.upper()}", "chip" if active else "bold")
    foot = line(row.place, "muted") if row.place else ()
    return box(name, body, width, _HEIGHT, "accent" if active else "faint", line(row.subtitle, "muted"), foot)


def _gauge(gauge: Meter, width: int, vital: bool) -> list[Line]:
    pips = meter(gauge, width - 1, vital=vital)[:3]
    digits = ["".join(row[3 * int(digit) :][:3] for digit in str(gauge.value)) for row in _FONT]
    large = [(Span(text, f"{pips[0].style} bold"),) for text in digits]
    rows = (line(gauge.label, "muted"), *large[:2], (*large[2], Span(f"/{gauge.most}", "muted")), pips)
    return [fit(row, width) for row in rows]
