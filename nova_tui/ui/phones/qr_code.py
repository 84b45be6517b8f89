"""A QR code drawn in half blocks, two modules to a cell."""

from functools import lru_cache

import segno

from nova_tui.ui.canvas.line import Line, Span

#: By whether the upper and the lower module are dark. The light ones are the ink, so that it scans with no colour too.
_CELLS = {
    (False, False): Span("█", "qr-light"),
    (False, True): Span("▀", "qr"),
    (True, False): Span("▄", "qr"),
    (True, True): Span(" ", "qr"),
}


@lru_cache(maxsize=1)
def qr_lines(text: str) -> tuple[Line, ...]:
    rows = [list(map(bool, row)) for row in segno.make_qr(text, error="L", boost_error=False).matrix_iter(border=4)]
    if len(rows) % 2:
        rows.append([False] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return tuple(tuple(_CELLS[both] for both in zip(*pair, strict=True)) for pair in pairs)
