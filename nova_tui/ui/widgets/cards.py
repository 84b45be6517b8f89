"""One unit on the board: a card across the top, or an entry in a column."""

from functools import lru_cache
from typing import NamedTuple

from nova_tui.core.display import Row
from nova_tui.core.text import slug
from nova_tui.ui.look.frames import FRAME, box
from nova_tui.ui.look.line import Line, Span, cells, cut, fit, joined, line, spread, styled, width_of, wrap
from nova_tui.ui.look.parts import meter
from nova_tui.ui.widgets.field import Place, Select

_SIGNS = {"ready": "", "active": "▶", "done": "✓", "out": "✗"}
_NAME_STYLES = {"ready": "bold", "active": "accent bold", "done": "muted", "out": "muted strike"}
#: From this width an entry has room for all its meters beside its name.
_WIDE = 66
_METER = 23


class Card(NamedTuple):
    row: Row
    #: The same unit as a preview foresees it.
    after: Row
    lit: bool = False
    selected: bool = False
    letter: str = ""


@lru_cache(maxsize=128)
def squad_card(card: Card, width: int, height: int) -> tuple[Line, ...]:
    row, room = card.row, width - FRAME
    label = max((cells(gauge.label) for gauge in row.meters), default=0) if room >= 20 else 1
    body = [
        (Span(f"{gauge.label[:label]:{label}} ", "muted"), *_meter(card, index, room - label - 7))
        for index, gauge in enumerate(row.meters)
    ]
    body += _clipped(wrap(_badges(card), room), height - 2 - len(body), room)
    body = [_marked(fit(part, room), card) for part in (*body, *[()] * height)[: height - 2]]
    name = (*_sign(card), Span(row.name, _NAME_STYLES[row.standing]))
    title = joined((name, line(row.subtitle, "muted") if width_of(name) + cells(row.subtitle) + 3 <= room else ()))
    border = "accent" if row.standing == "active" else "badge" if card.selected else "faint"
    foot = line(row.place, "muted") if row.place else ()
    return tuple(box(styled(title, action=Select(row.handle)), body, width, height, border, foot=foot, pane="squad"))


@lru_cache(maxsize=1024)
def entry(card: Card, width: int, extra: int) -> tuple[Line, ...]:
    """A line of name and Health, and at most `extra` more."""
    row = card.row
    handle = () if row.handle == slug(row.name) else line(f"{row.handle} ", "accent")
    name = (*(_sign(card) or line("  " * (width >= 24))), *handle, Span(row.name, _NAME_STYLES[row.standing]))
    beside_name = min(len(row.meters), max(1, (width - 24) // _METER) if width >= _WIDE else 1)
    others = (_labelled(card, index, 5) for index in range(beside_name, len(row.meters)))
    rest = joined((_badges(card), *others, line(row.subtitle, "muted") if row.subtitle else ()))
    if width >= _WIDE:
        meters = sum((fit(_labelled(card, index, _METER - 9), _METER) for index in range(beside_name)), ())
        head = (*fit(name, max(24, min(32, width - width_of(meters)))), *meters)
    else:
        flag = line("•", "badge") if row.badges and not extra else ()
        pips = max(0, min(10, width - width_of(name) - 7))
        pips = pips if row.meters and pips >= min(4, row.meters[0].most) else 0
        head = spread(name, (*flag, *(_meter(card, 0, pips) if row.meters else ())), width)
    indent = 2 + 3 * (width >= 24)
    below = _clipped(wrap((Span(" " * indent), *rest), width, indent), extra, width) if rest else []
    return tuple(_marked(fit(part, width), card) for part in (head, *below))


@lru_cache(maxsize=128)
def heading(place: Place, width: int) -> tuple[Line, ...]:
    name = line(place.name, "muted italic")
    return wrap(joined((name, line(place.company, "fuel") if place.company else ())), width, 2)[:2]


def _sign(card: Card) -> Line:
    if card.letter:
        return (Span(card.letter, "chip"), Span(" "))
    sign = "»" if card.lit and card.row.standing != "active" else _SIGNS[card.row.standing] or "›" * card.selected
    return line(f"{sign} ", "heal" if sign == "✓" else "accent") if sign else ()


def _meter(card: Card, index: int, pips: int) -> Line:
    gauge = card.row.meters[index]
    after = next((other.value for other in card.after.meters if other.label == gauge.label), None)
    return meter(gauge, max(0, min(12, pips)), after, vital=index == 0)


def _labelled(card: Card, index: int, room: int) -> Line:
    label = card.row.meters[index].label
    return (Span(f"{label} ", "muted"), *_meter(card, index, max(4, room - cells(label))))


def _badges(card: Card) -> Line:
    gained = (line(f"+{badge}", "badge bold") for badge in card.after.badges if badge not in card.row.badges)
    return joined((*gained, *(line(badge, "badge") for badge in card.row.badges)))


def _clipped(lines: tuple[Line, ...], most: int, width: int) -> list[Line]:
    if len(lines) <= most or most <= 0:
        return list(lines[: max(0, most)])
    return [*lines[: most - 1], cut((*lines[most - 1], Span("…", "muted")), width)]


def _marked(spans: Line, card: Card) -> Line:
    return styled(spans, "on-lit" if card.lit else "on-chosen" if card.selected else "", Select(card.row.handle))
