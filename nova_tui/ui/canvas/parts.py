"""The small things that every screen draws alike: meters, log lines and key hints."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from nova_tui.core.display import LogLine, Meter
from nova_tui.ui.canvas.line import Line, Span, flow, wrap

#: Each tone's style, and a sign that says the same without colour.
TONES = {
    "plain": ("", " "),
    "round": ("accent bold", "◆"),
    "turn": ("bold", "▶"),
    "harm": ("harm", "-"),
    "heal": ("heal", "+"),
    "kill": ("harm bold", "✗"),
    "climax": ("accent bold", "★"),
    "roll": ("info", "#"),
    "note": ("muted italic", "·"),
    "reminder": ("badge", "»"),
    "warning": ("warning", "!"),
}

_KEY_NAMES = {
    "escape": "Esc",
    "backspace": "Bksp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


@lru_cache(maxsize=1024)
def meter(gauge: Meter, pips: int = 10, after: int | None = None, vital: bool = True) -> Line:
    """A meter as three spans of pips and then its figures.

    `after` is the value that a preview foresees. A `vital` meter, such as Health, is coloured by how full it is.
    """
    after = gauge.value if after is None else after
    size = min(pips, gauge.most)
    now, then = (min(size, -(-max(0, value) * size // max(1, gauge.most))) for value in (gauge.value, after))
    full, empty = "■□" if vital else "●○"
    colour = _health_colour(after, gauge.most) if vital else "info"
    change = "harm" if after < gauge.value else "heal"
    bar = (
        Span(full * min(now, then), colour),
        Span(("×" if then < now else "+") * abs(now - then), f"{change} bold"),
        Span(empty * (size - max(now, then)), "faint"),
        Span(" " if size else ""),
    )
    if after != gauge.value:
        return (*bar, Span(f"{gauge.value}→{after}", f"{change} bold"))
    return (*bar, Span(str(gauge.value), "bold"), Span(f"/{gauge.most}", "muted"))


def log_line(entry: LogLine) -> Line:
    style, sign = TONES[entry.tone]
    return (Span(f"{sign} {entry.text}", style),)


@lru_cache(maxsize=512)
def log_step(number: int, entries: Sequence[LogLine], width: int, digits: int = 3) -> tuple[Line, ...]:
    """A step's lines, wrapped, with its number in the margin. `entries` must be a tuple."""
    margins = (f"{number if index == 0 else '':>{digits}} " for index in range(len(entries)))
    rows = ((Span(margin, "muted"), *log_line(entry)) for margin, entry in zip(margins, entries, strict=True))
    return tuple(part for row in rows for part in wrap(row, width, digits + 3))


def short_name(name: str) -> str:
    """The last word of a name, or the last two if it ends in a mark such as `2` or `II`."""
    words = name.split(" ")
    return " ".join(words[-1 if len(words[-1]) > 2 and not words[-1].isdigit() else -2 :])


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or (key.title() if len(key) > 1 and key.isalnum() else key)


def hint(key: str, label: str, action: Hashable = None) -> Line:
    return (Span(key_name(key), "key", action), Span(f" {label}", "muted", action))


def hints(parts: Iterable[Line], width: int) -> Line:
    """As many of the first hints as fit on one line."""
    return next(iter(flow(parts, width)), ())


def _health_colour(value: int, most: int) -> str:
    return "heal" if 2 * value > most else "warning" if 4 * value > most else "harm"
