"""One unit on the board: a card across the top, or an entry in a column."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from nova_tui.core.display import Row, Side
from nova_tui.core.text import slug
from nova_tui.ui.board.field import Place, Select
from nova_tui.ui.canvas.frames import FRAME, box
from nova_tui.ui.canvas.line import (
    Line,
    Span,
    cells,
    clipped,
    cut,
    fit,
    flow,
    joined,
    line,
    spread,
    styled,
    width_of,
    wrap,
)
from nova_tui.ui.canvas.parts import meter, short_name

_SIGNS = {"ready": "", "active": "▶", "done": "✓", "out": "✗"}
_NAME_STYLES = {"ready": "bold", "active": "accent bold", "done": "muted", "out": "muted strike"}
#: Each side's sign and its colour. The players' own characters have none.
SIDE_SIGNS: dict[Side, tuple[str, str]] = {
    "enemy": ("♦", "harm"),
    "minion": ("†", "heal"),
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
#: The cells of a wide entry's meter that its figures and the gap after them take.
_FIGURES = 10
#: A name is cut to no less than this to make room for a condition.
_LEAST_NAME = 3


class Card(NamedTuple):
    row: Row
    #: The same unit as a preview foresees it.
    after: Row
    lit: bool = False
    selected: bool = False
    #: Whether the unit's key would answer the open question.
    offered: bool = False


@lru_cache(maxsize=128)
def squad_card(card: Card, width: int, height: int) -> tuple[Line, ...]:
    row, room = card.row, width - FRAME
    forms = _card_bodies(card, room)
    body = clipped(next((form for form in forms if len(form) <= height - 2), forms[-1]), height - 2, room)
    body += [line(text, "muted") for text in row.details[:1] if cells(text) <= room]
    body += [()] * (height - 2 - len(body))
    body = [_marked(fit(part, room), card) for part in body[: height - 2]]
    sign = (*_sign(card), Span(" ")) if _sign(card) else ()
    name = (*sign, *_name(card, row.name, room - width_of(sign)))
    title = joined((name, line(row.subtitle, "muted") if width_of(name) + cells(row.subtitle) + 3 <= room else ()))
    border = "accent" if row.standing == "active" else "badge" if card.selected else "faint"
    foot = line(row.place, "muted") if row.place else ()
    return tuple(box(styled(title, action=Select(row.handle)), body, width, height, border, foot=foot, pane="squad"))


def least_card_height(card: Card, width: int) -> int:
    """The least height at which a squad member's card still names every condition."""
    return 2 + len(_card_bodies(card, width - FRAME)[-1])


@lru_cache(maxsize=128)
def _card_bodies(card: Card, room: int) -> tuple[list[Line], ...]:
    """A card's possible bodies, fullest first. Conditions lose their endings, and then meters lose their pips."""
    gauges = card.row.meters
    label = max((cells(gauge.label) for gauge in gauges), default=0) if room >= 20 else 1
    bars = [
        (
            Span(f"{gauge.label[:label]:{label}} ", "muted"),
            *_meter(card, index, room - label - 3 - 2 * len(str(gauge.most))),
        )
        for index, gauge in enumerate(gauges)
    ]
    if not (card.row.badges or card.after.badges):
        return (bars,)
    figures = flow(((Span(f"{one.label[:1]} ", "muted"), *_meter(card, n, 0)) for n, one in enumerate(gauges)), room)
    whole, brief = _flowed(_badges(card), room), _flowed(_badges(card, brief=True), room)
    return [*bars, *whole], [*bars, *brief], [*figures, *whole], [*figures, *brief]


def namesakes(cards: Sequence[Card], width: int) -> Line:
    """One line for units of one name, as in `Heretic G I`. With no `width` it has only their keys."""
    row, keys = cards[0].row, joined((_marked(_key(card), card) for card in cards), " ")
    if not width:
        return keys
    side = line(*SIDE_SIGNS[row.side]) if row.side in SIDE_SIGNS and row.side != "enemy" else ()
    room = width - width_of((*side, *_key(cards[0]))) - 1
    name = cut(line(row.name if cells(row.name) <= room else _short_name(row), _name_style(row)), room)
    return (*styled((*side, *name), action=Select(row.handle)), Span(" "), *keys)


@lru_cache(maxsize=1024)
def entry(card: Card, width: int, extra: int) -> tuple[Line, ...]:
    """A unit in a column: a line of name and Health, and at most `extra` more lines."""
    lead = _lead(card, width)
    head, rest = _wide(card, lead, width, extra) if width >= _WIDE else _narrow(card, lead, width, extra)
    indent = _NAME if width >= _WIDE else width_of(lead) + 1 if width >= _WITH_MARGIN else 1
    below = list(_flowed(rest, width - indent))
    if extra and len(below) > extra:
        briefer = dict(zip(_badges(card), _badges(card, brief=True), strict=True))
        below = list(_flowed((briefer.get(part, part) for part in rest), width - indent))
    below = clipped(below, extra, width - indent)
    return tuple(_marked(fit(part, width), card) for part in (head, *((Span(" " * indent), *part) for part in below)))


@lru_cache(maxsize=128)
def heading(place: Place, width: int, extra: int) -> tuple[Line, ...]:
    name = line(place.name, "muted italic") if place.named else ()
    whole = joined((name, line(place.company, "info") if place.company else ()))
    return tuple(clipped(wrap(whole, width, 2), 2 if extra > 1 else 1, width))


def _lead(card: Card, width: int) -> Line:
    """What comes before the name: the standing and the side."""
    row = card.row
    lead = _sign(card) or (line(" ") if width >= _WITH_MARGIN else ())
    if row.side in SIDE_SIGNS and (row.side != "enemy" or width >= _WITH_ENEMY_SIGN):
        side, colour = SIDE_SIGNS[row.side]
        lead += line(f"{side} ", colour)
    elif width >= _WIDE:
        lead += line("  ")
    return lead


def _name(card: Card, name: str, room: int) -> Line:
    """The name and then the key, which is never cut."""
    key = (Span(" "), *_key(card)) if card.row.key else ()
    return (*cut(line(name, _name_style(card.row)), room - width_of(key)), *key)


def _short_name(row: Row) -> str:
    """One word of a unit's name: its handle if that is one, which tells a Water Wagon from a Seed Wagon."""
    return next((word for word in row.name.split() if slug(word) == row.handle), short_name(row.name))


def _key_width(row: Row) -> int:
    return len(row.key) + 1 if row.key else 0


def _name_style(row: Row) -> str:
    friendly = row.side in ("minion", "ally") and row.standing == "ready"
    return "heal bold" if friendly else _NAME_STYLES[row.standing]


def _wide(card: Card, lead: Line, width: int, extra: int) -> tuple[Line, list[Line]]:
    """A wide entry's first line, and the parts that it has no room for."""
    row, room = card.row, width - _NAME - _METER
    name_room = _NAME - 1 - width_of(lead)
    whole_fits = cells(row.name) + _key_width(row) <= name_room
    text = row.name if whole_fits or row.side == "squad" else _short_name(row)
    name = fit((*lead, *_name(card, text, name_room)), _NAME - 1)
    head = (*name, Span(" "), *fit(_labelled(card, 0, _METER - _FIGURES) if row.meters else (), _METER))
    rest = [*_badges(card), *_other_meters(card)]
    fits = width_of(joined((*_traits(row), *rest))) <= room
    if extra and not fits:
        return (*head, *joined(_traits(row))), rest
    return (*head, *joined((*_badges(card), *_traits(row), *_other_meters(card, pips=fits)))), []


def _narrow(card: Card, lead: Line, width: int, extra: int) -> tuple[Line, list[Line]]:
    """A narrow entry's first line, and the parts for the lines below.

    With no `extra` lines, those parts join the first line or shrink to a mark.
    """
    row, rest = card.row, [*_badges(card), *_other_meters(card), *_traits(card.row)]
    figures = _meter(card, 0, 0) if row.meters else ()
    if not row.meters and row.subtitle and extra < 2 and 2 * cells(row.subtitle) < width:
        # Health in words stands where the figures would.
        figures, rest = line(row.subtitle, "muted"), _badges(card)
    mark: Line = ()
    if rest and not extra:
        mark, figures = _mark(card, rest, figures, width - width_of(lead) - _key_width(row) - 1)
    room = width - width_of((*lead, *mark, *figures)) - 1
    name, pips = _name_and_pips(row, room - _key_width(row))
    if pips:
        figures = _meter(card, 0, pips)
    return spread((*lead, *_name(card, name, room)), (*mark, *figures), width), rest


def _mark(card: Card, rest: list[Line], figures: Line, room: int) -> tuple[Line, Line]:
    """What stands for the `rest` on an entry's first line, and the figures beside it.

    The mark is all of the rest if that fits, or else the first condition, or else a dot.
    """
    row, whole = card.row, (*joined(rest), Span(" "))
    if cells(_short_name(row)) + width_of((*whole, *figures)) <= room:
        return whole, figures
    badges = _badges(card, brief=True)
    if not badges:
        return line("• ", "muted"), figures
    first = (*badges[0], Span("•" if rest[1:] else " ", "muted"))
    # The meter's maximum is left out before the unit's name is cut.
    value_alone = figures[:-1] if row.meters and card.after.meters[:1] == row.meters[:1] else figures
    for shown, name in ((figures, cells(_short_name(row))), (value_alone, _LEAST_NAME)):
        if name + width_of((*first, *shown)) <= room:
            return first, shown
    return line("• ", "badge"), figures


def _name_and_pips(row: Row, room: int) -> tuple[str, int]:
    """The name to show, and how many pips fit."""
    short = _short_name(row)
    for name in (row.name,) if row.side == "squad" else (row.name, short):
        pips = min(10, room - cells(name) - 1)
        if row.meters and pips >= min(4, row.meters[0].most):
            return name, pips
    return row.name if cells(row.name) <= room else short, 0


def _traits(row: Row) -> list[Line]:
    """The parts of a unit's subtitle, between which its line may break."""
    return [line(trait, "muted") for trait in row.subtitle.split(" · ") if trait]


def _other_meters(card: Card, pips: bool = True) -> list[Line]:
    others = list(enumerate(card.row.meters))[1:]
    if pips:
        return [_labelled(card, index, 14) for index, _ in others]
    return [(Span(f"{gauge.label} ", "muted"), *_meter(card, index, 0)) for index, gauge in others]


def _key(card: Card) -> Line:
    return line(card.row.key.upper(), "chip" if card.offered else "muted" if card.row.standing == "out" else "key")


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


def _badges(card: Card, brief: bool = False) -> list[Line]:
    """A unit's conditions, with any that a preview adds. If `brief`, they lose the brackets that say when they end."""
    gained = ((f"+{badge}", "badge bold") for badge in card.after.badges if badge not in card.row.badges)
    badges = (*gained, *((badge, "badge") for badge in card.row.badges))
    return [line(text.partition(" (")[0] if brief else text, style) for text, style in badges]


def _flowed(parts: Iterable[Line], width: int) -> tuple[Line, ...]:
    return tuple(part for whole in flow(parts, width, " · ") for part in wrap(whole, width))


def _marked(spans: Line, card: Card) -> Line:
    return styled(spans, "on-lit" if card.lit else "on-chosen" if card.selected else "", Select(card.row.handle))
