"""A list of choices, in one column with their details or, where that would scroll, in several."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice
from nova_tui.ui.canvas.frames import Scrolls, beside, out_of_sight, shares
from nova_tui.ui.canvas.line import Line, Span, cells, cut, fit, line, spread, styled, width_of
from nova_tui.ui.play.chooser import DECLINE, ON_NONE, Chooser
from nova_tui.ui.play.keys import Choose, Click
from nova_tui.ui.play.slots_input import SlotsInput

PANE = "choices"
_LONGEST_LABEL = 24
#: In a list narrower than `_BROAD`, a unit's name is shortened to leave room for what is said of it.
_SHORT_LABEL, _BROAD = 12, 50
_MOST_KEYS = 6
#: The commonest warnings, which would lose their point if they were cut.
_SHORTER = (
    (re.compile(r"^it is not .+'s turn$"), "not their turn"),
    (re.compile(r"^not a target for .+"), "not a target"),
)


class ChoiceList(NamedTuple):
    choices: Sequence[Choice]
    highlight: int
    #: What stands before the choice at an index: its letter and its tick.
    lead: Callable[[int], Line] = lambda _: ()
    #: Whether there is a row for "none" before the first choice.
    declinable: bool = False
    #: For rows that mean nothing without their details: the list scrolls, and is never set in columns.
    one_column: bool = False
    #: What to show of a choice in place of its detail, if anything.
    about: Callable[[Choice], Line] = lambda _: ()
    #: What a click on the choice at an index reports, if that is not `Choose`.
    click: Callable[[int], Hashable] | None = None

    @property
    def rows(self) -> int:
        return len(self.choices) + 1 if self.declinable else len(self.choices)


def listing_of(chooser: Chooser, highlighted: bool = True) -> ChoiceList:
    keys = {} if chooser.typing else _keys_by_value(chooser)
    width = max(map(len, keys.values()), default=0)

    def lead(index: int) -> Line:
        ticks = chooser.ticks.count(chooser.choices[index].value) if index >= 0 else 0
        tick = Span(f"{ticks}×" if ticks > 1 else "✓ " if ticks else "· ", "heal bold" if ticks else "faint")
        key = DECLINE if index < 0 else keys.get(chooser.choices[index].value, "")
        letter = Span(f"{key:>{width}} ", "key" if chooser.reader.prefix in key else "faint")
        return (letter, tick) if chooser.several else (letter,)

    highlight = chooser.highlight if highlighted else ON_NONE - 1
    return ChoiceList(chooser.choices, highlight, lead, chooser.lists_none)


def _keys_by_value(chooser: Chooser) -> dict[str, str]:
    """The keys to show beside each choice. A place shows its own key and those of the first few units there."""
    found: dict[str, list[str]] = {}
    for key, value in chooser.keys.values.items():
        found.setdefault(value, []).append(key)
    for choice in chooser.choices:
        keys = found.get(choice.value, [])
        if choice.warning:
            del keys[1:]
        elif len(keys) > _MOST_KEYS:
            keys[_MOST_KEYS:] = ["…"]
    return {value: " ".join(keys) for value, keys in found.items()}


def search_line(chooser: Chooser) -> list[Line]:
    if chooser.filter is None:
        return []
    advice = "  type to narrow the list" if not chooser.filter else "" if chooser.choices else "  nothing matches"
    sign = Span("/ " if chooser.searching else "  ", "accent")
    return [(sign, Span(chooser.filter, "bold"), Span(" ", "chip"), Span(advice, "muted"))]


def slots_listing(slots: SlotsInput) -> ChoiceList:
    """Each slot, with who fills it."""
    width = max(cells(slot.label) for slot in slots.question.slots)
    filled = [slots.choices.get(value, Choice("", "nobody")) for value in slots.filled]

    def lead(index: int) -> Line:
        key = slots.keys.shown.get(filled[index].unit, DECLINE)
        return (Span(f"{slots.question.slots[index].label:{width}}"), Span(" → ", "faint"), Span(f"{key} ", "key"))

    return ChoiceList(filled, slots.highlight, lead)


def choice_lines(listing: ChoiceList, width: int, height: int, scrolls: Scrolls) -> tuple[list[Line], Line]:
    """The lines in sight, and a note of how many are not."""
    low, height = ON_NONE if listing.declinable else 0, max(1, height)
    count = len(listing.choices) - low
    longest = _LONGEST_LABEL if width >= _BROAD else _SHORT_LABEL
    # A row with no detail may run past the place where the others' details begin.
    measured = [choice for choice in listing.choices[:30] if choice.detail] or listing.choices[:30]
    label = min(_LONGEST_LABEL, max((cells(_label(choice, longest)) for choice in measured), default=4))
    lead_width = width_of(listing.lead(0)) if listing.choices else 0
    columns = max(1, min(-(-count // height), width // (min(label, 15) + max(5, lead_width + 1))))
    # One column is kept if little scrolls: the board has the missing units' keys, and rule-breakers come last.
    nearly_fits = height >= 9 and count <= height + 4
    legal_units_fit = any(choice.unit for choice in listing.choices[:3]) and all(
        choice.warning for choice in listing.choices[height + 1 :]
    )
    has_details = any(choice.detail for choice in listing.choices[:3])
    if listing.one_column or (has_details and (nearly_fits or legal_units_fit)):
        columns = 1
    moved = scrolls.get("highlight") != listing.highlight
    scrolls["highlight"] = listing.highlight
    # One column scrolls by rows, and several by whole columns.
    unit, room = (1, height) if columns == 1 else (height, columns)
    follow = max(0, listing.highlight - low) // unit if moved else None
    first = unit * scrolls.first(PANE, -(-count // unit), room, follow)
    blocks = [
        [
            _cell(listing, low + first + column * height + row, size, label if columns == 1 else 0)
            for row in range(height)
        ]
        for column, size in enumerate(shares(width, columns))
    ]
    return beside(*blocks), out_of_sight(PANE, first, count - first - columns * height, room)


def _cell(listing: ChoiceList, index: int, width: int, label_width: int) -> Line:
    if index >= len(listing.choices):
        return fit((), width)
    choice = listing.choices[index] if index >= 0 else Choice("", "none")
    text = _label(choice, label_width or width - 5)
    label = Span(text + " " * (label_width - cells(text)), "muted" if choice.warning or choice.futile else "bold")
    warning: Line = (Span(f" ! {_brief(choice)}" if label_width else " !", "warning"),) if choice.warning else ()
    if choice.futile and not warning:
        warning = line(f" {choice.futile}" if label_width else " 0", "muted italic")
    here = index == listing.highlight
    spans: Line = (Span("›" if here else " ", "accent"), *listing.lead(index), label)
    room = width - width_of(spans)
    about = (listing.about(choice) or line(choice.detail, "muted")) if label_width else ()
    detail = (Span("  "), *about) if width_of(about) else ()
    if warning and width_of((*detail, *warning)) >= room:
        detail = ()
    spans = spread((*spans, *detail), cut(warning, max(2, room - 1)), width)
    action = Choose(index, choice.value) if index >= 0 else Click("key", DECLINE)
    return styled(fit(spans, width), "on-chosen" if here else "", listing.click(index) if listing.click else action)


def _brief(choice: Choice) -> str:
    """A choice's warning cut short for its row, which already has the name. The preview has the whole warning."""
    text = choice.warning.partition(": ")[0].removeprefix(f"{choice.label} ")
    text = text.removeprefix("is ")
    for long, short in _SHORTER:
        text = long.sub(short, text)
    return text


def _label(choice: Choice, room: int) -> str:
    """A choice's label. A long name of a unit loses its first words, since the key at its end tells namesakes apart."""
    label = choice.label
    least_words = 2 if choice.unit == choice.value else 3
    while choice.unit and room < cells(label) and label.count(" ") >= least_words:
        label = label.partition(" ")[2]
    return label
