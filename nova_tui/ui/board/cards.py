"""One unit on the board: a card across the top, or an entry in a column."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nova_tui.core.display import Row, Side
from nova_tui.core.text import slug
from nova_tui.ui.board.field import Place, Select
from nova_tui.ui.canvas.frames import FRAME, box
from nova_tui.ui.canvas.line import Line, Span, cells, clipped, fit, flow, joined, line, spread, styled, width_of, wrap
from nova_tui.ui.canvas.parts import meter, short_name

_SIGNS = {"ready": "", "active": "▶", "done": "✓", "out": "✗"}
_NAME_STYLES = {"ready": "bold", "active": "accent bold", "done": "muted", "out": "muted strike"}
#: Each side's sign and its colour. The players' own characters have none.
SIDE_SIGNS: dict[Side, tuple[str, str]] = {
    "enemy": ("♦", "harm"),
    "thrall": ("†", "heal"),
    "ally": ("♥", "heal"),
    "object": ("▣", "muted"),
}
#: From this width every entry keeps a cell for its standing, so that names line up.
_WITH_MARGIN = 22
#: Below this width an enemy goes without its side's sign, and differs from the other sides by having none.
_WITH_ENEMY_SIGN = 24
#: From this width an entry is a row of a table: its name, its first meter, and then the rest.
_WIDE = 66
_METER, _NAME = 26, 25
#: The cells of such a meter that its figures and the gap after them take.
_FIGURES = 10


class Card(NamedTuple):
    row: Row
    #: The same unit as a preview foresees it.
    after: Row
    lit: bool = False
    selected: bool = False
    #: Its key would answer the open question.
    offered: bool = False


@lru_cache(maxsize=128)
def squad_card(card: Card, width: int, height: int) -> tuple[Line, ...]:
    row, room = card.row, width - FRAME
    label = max((cells(gauge.label) for gauge in row.meters), default=0) if room >= 20 else 1
    body = [
        (
            Span(f"{gauge.label[:label]:{label}} ", "muted"),
            *_meter(card, index, room - label - 3 - 2 * len(str(gauge.most))),
        )
        for index, gauge in enumerate(row.meters)
    ]
    body += clipped(_flowed(_badges(card), room), height - 2 - len(body), room)
    body += [line(text, "muted") for text in row.details[:1] if cells(text) <= room]
    body += [()] * (height - 2 - len(body))
    body = [_marked(fit(part, room), card) for part in body[: height - 2]]
    sign = _sign(card)
    name = (*_key(card), *((*sign, Span(" ")) if sign else ()), Span(row.name, _NAME_STYLES[row.standing]))
    title = joined((name, line(row.subtitle, "muted") if width_of(name) + cells(row.subtitle) + 3 <= room else ()))
    border = "accent" if row.standing == "active" else "badge" if card.selected else "faint"
    foot = line(row.place, "muted") if row.place else ()
    return tuple(box(styled(title, action=Select(row.handle)), body, width, height, border, foot=foot, pane="squad"))


@lru_cache(maxsize=1024)
def entry(card: Card, width: int, extra: int) -> tuple[Line, ...]:
    """A line of name and Health, and at most `extra` more."""
    lead = _lead(card, width)
    head, rest = _wide(card, lead, width, extra) if width >= _WIDE else _narrow(card, lead, width, extra)
    indent = _NAME if width >= _WIDE else max(4, width_of(lead)) if width >= _WITH_ENEMY_SIGN else 2
    below = clipped(_flowed(rest, width - indent), extra, width - indent)
    return tuple(_marked(fit(part, width), card) for part in (head, *((Span(" " * indent), *part) for part in below)))


@lru_cache(maxsize=128)
def heading(place: Place, width: int, extra: int) -> tuple[Line, ...]:
    name = line(place.name, "muted italic") if place.named else ()
    whole = joined((name, line(place.company, "fuel") if place.company else ()))
    return tuple(clipped(wrap(whole, width, 2), 2 if extra > 1 else 1, width))


def _lead(card: Card, width: int) -> Line:
    """What comes before the name: the standing, the key and the side. On a board without keys, the handle too."""
    row = card.row
    sign, key = _sign(card), _key(card)
    if not key and row.standing == "out":
        lead = (*sign, Span("  " if width >= _WITH_MARGIN else " "))
    elif not key:
        lead = (*sign, Span(" ")) if sign else line("  " if width >= _WITH_MARGIN else "")
    elif width >= _WITH_MARGIN:
        lead = (*(sign or line(" ")), *key)
    else:
        lead = (key[0], *sign) if sign else key
    if row.side in SIDE_SIGNS and (row.side != "enemy" or width >= _WITH_ENEMY_SIGN):
        side, colour = SIDE_SIGNS[row.side]
        lead += line(f"{side} ", colour)
    if _needs_handle(row) and not _handle_after_name(row):
        lead += line(f"{row.handle} ", "accent")
    return lead


def _name(row: Row, name: str, room: int) -> Line:
    """The name, and then the handle if there is room. It can be spared, since the key tells namesakes apart."""
    handle = _handle_after_name(row)
    fits = cells(name) + cells(handle) <= room
    return (Span(name, _name_style(row)), Span(handle if fits else "", "muted"))


def _handle_after_name(row: Row) -> str:
    """The dead have given up their keys, and are drawn like the others all the same."""
    keyed = row.key or row.standing == "out"
    return f" {row.handle}" if keyed and _needs_handle(row) else ""


def _name_style(row: Row) -> str:
    friendly = row.side in ("thrall", "ally") and row.standing == "ready"
    return "heal bold" if friendly else _NAME_STYLES[row.standing]


def _wide(card: Card, lead: Line, width: int, extra: int) -> tuple[Line, list[Line]]:
    """The first line, and the parts that it has no room for."""
    row, room = card.row, width - _NAME - _METER
    name_room = _NAME - 1 - width_of(lead)
    whole_fits = cells(row.name + _handle_after_name(row)) <= name_room
    text = row.name if whole_fits or not _needs_handle(row) else short_name(row.name)
    name = fit((*lead, *_name(row, text, name_room)), _NAME - 1)
    head = (*name, Span(" "), *fit(_labelled(card, 0, _METER - _FIGURES) if row.meters else (), _METER))
    rest = [*_badges(card), *_other_meters(card)]
    fits = width_of(joined((*_traits(row), *rest))) <= room
    if extra and not fits:
        return (*head, *joined(_traits(row))), rest
    return (*head, *joined((*_badges(card), *_traits(row), *_other_meters(card, pips=fits)))), []


def _narrow(card: Card, lead: Line, width: int, extra: int) -> tuple[Line, list[Line]]:
    """The first line, and the parts for the lines below.

    With no `extra` lines, they join the first or become a mark.
    """
    row, rest = card.row, [*_badges(card), *_other_meters(card), *_traits(card.row)]
    figures = _meter(card, 0, 0) if row.meters else ()
    if not row.meters and row.subtitle and extra < 2 and 2 * cells(row.subtitle) < width:
        # Health in words stands where the figures would.
        figures, rest = line(row.subtitle, "muted"), _badges(card)
    room = width - width_of((*lead, *figures)) - 1
    mark: Line = ()
    if rest and not extra:
        whole = (*joined(rest), Span(" "))
        fits = cells(row.name + _handle_after_name(row)) + width_of(whole) <= room
        mark = whole if fits else line("• ", "badge" if _badges(card) else "muted")
    room -= width_of(mark)
    name, pips = _name_and_pips(row, room - cells(_handle_after_name(row)))
    if pips:
        figures = _meter(card, 0, pips)
    return spread((*lead, *_name(row, name, room)), (*mark, *figures), width), rest


def _name_and_pips(row: Row, room: int) -> tuple[str, int]:
    """The name to show, and how many pips fit. The name is shortened for them only if a handle is shown too."""
    # The word that is its handle is the one that tells a Water Wagon from a Seed Wagon.
    short = next((word for word in row.name.split() if slug(word) == row.handle), short_name(row.name))
    for name in (row.name, short) if _needs_handle(row) else (row.name,):
        pips = min(10, room - cells(name) - 1)
        if row.meters and pips >= min(4, row.meters[0].most):
            return name, pips
    return row.name if cells(row.name) <= room else short, 0


def _needs_handle(row: Row) -> bool:
    name = slug(row.name)
    return f"-{row.handle}-" not in f"-{name}-" and not (row.handle.isalpha() and name.startswith(row.handle))


def _traits(row: Row) -> list[Line]:
    """Without the word for its side, which has a sign."""
    return [line(trait, "muted") for trait in row.subtitle.split(" · ") if trait not in ("", row.side)]


def _other_meters(card: Card, pips: bool = True) -> list[Line]:
    others = list(enumerate(card.row.meters))[1:]
    if pips:
        return [_labelled(card, index, 14) for index, _ in others]
    return [(Span(f"{gauge.label} ", "muted"), *_meter(card, index, 0)) for index, gauge in others]


def _key(card: Card) -> Line:
    return (Span(card.row.key, "chip" if card.offered else "key"), Span(" ")) if card.row.key else ()


def _sign(card: Card) -> Line:
    sign = _SIGNS[card.row.standing]
    if card.lit and card.row.standing != "active":
        sign = "»"
    elif card.selected and not sign:
        sign = "›"
    return line(sign, "heal" if sign == "✓" else "accent") if sign else ()


def _meter(card: Card, index: int, pips: int) -> Line:
    gauge = card.row.meters[index]
    after = next((other.value for other in card.after.meters if other.label == gauge.label), None)
    return meter(gauge, max(0, min(12, pips)), after, vital=index == 0)


def _labelled(card: Card, index: int, room: int) -> Line:
    label = card.row.meters[index].label
    return (Span(f"{label} ", "muted"), *_meter(card, index, max(4, room - cells(label))))


def _badges(card: Card) -> list[Line]:
    gained = (line(f"+{badge}", "badge bold") for badge in card.after.badges if badge not in card.row.badges)
    return [*gained, *(line(badge, "badge") for badge in card.row.badges)]


def _flowed(parts: Iterable[Line], width: int) -> tuple[Line, ...]:
    return tuple(part for whole in flow(parts, width, " · ") for part in wrap(whole, width))


def _marked(spans: Line, card: Card) -> Line:
    return styled(spans, "on-lit" if card.lit else "on-chosen" if card.selected else "", Select(card.row.handle))
