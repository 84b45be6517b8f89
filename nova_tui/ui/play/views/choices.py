"""A list of choices, in one column with their details or, where that would scroll, in several."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice
from nova_tui.core.text import slug
from nova_tui.ui.canvas.frames import Scrolls, beside, out_of_sight, shares
from nova_tui.ui.canvas.line import Line, Span, cells, cut, fit, spread, styled, width_of
from nova_tui.ui.play.chooser import DECLINE, ON_NONE, Chooser
from nova_tui.ui.play.keys import Click
from nova_tui.ui.play.slots_input import SlotsInput

PANE = "choices"
_LONGEST_LABEL = 24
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
    #: There is a row for "none" before the first.
    declinable: bool = False
    #: A row means nothing without its detail, so the list scrolls and is never set in columns.
    one_column: bool = False

    @property
    def rows(self) -> int:
        return len(self.choices) + 1 if self.declinable else len(self.choices)


def listing_of(chooser: Chooser, highlighted: bool = True) -> ChoiceList:
    keys = {} if chooser.typing else chooser.keys.shown
    width = max(map(len, keys.values()), default=1)

    def lead(index: int) -> Line:
        ticks = chooser.ticks.count(chooser.choices[index].value) if index >= 0 else 0
        tick = Span(f"{ticks}×" if ticks > 1 else "✓ " if ticks else "· ", "heal bold" if ticks else "faint")
        key = DECLINE if index < 0 else keys.get(chooser.choices[index].value, "")
        letter = Span(f"{key:>{width}} ", "key" if key.startswith(chooser.reader.prefix) else "faint")
        return (letter, tick) if chooser.several else (letter,)

    highlight = chooser.highlight if highlighted else ON_NONE - 1
    return ChoiceList(chooser.choices, highlight, lead, chooser.declinable and not chooser.typing)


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
    label = min(_LONGEST_LABEL, max((cells(_label(choice)) for choice in listing.choices[:30]), default=4))
    lead_width = width_of(listing.lead(0)) if listing.choices else 0
    columns = max(1, min(-(-count // height), width // (min(label, 15) + max(5, lead_width + 1))))
    # The board has the keys of the units that scroll out of sight, and those that break a rule come last.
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
    text = _label(choice, 0 if label_width else width - 5)
    label = Span(text + " " * (label_width - cells(text)), "muted" if choice.warning else "bold")
    warning = (Span(f" ! {_brief(choice)}" if label_width else " !", "warning"),) if choice.warning else ()
    here = index == listing.highlight
    spans: Line = (Span("›" if here else " ", "accent"), *listing.lead(index), label)
    room = width - width_of(spans)
    detail = (Span(f"  {choice.detail}", "muted"),) if choice.detail and label_width else ()
    if warning and width_of((*detail, *warning)) >= room:
        detail = ()
    spans = spread((*spans, *detail), cut(warning, max(2, room - 1)), width)
    action = Click("choice", str(index)) if index >= 0 else Click("key", DECLINE)
    return styled(fit(spans, width), "on-chosen" if here else "", action)


def _brief(choice: Choice) -> str:
    """The preview has the whole warning, and the row already has the name."""
    text = choice.warning.partition(": ")[0].removeprefix(f"{_label(choice)} ").removeprefix(f"{choice.label} ")
    text = text.removeprefix("is ")
    for long, short in _SHORTER:
        text = long.sub(short, text)
    return text


def _label(choice: Choice, room: int = 0) -> str:
    """A label that does not fit loses its first words, since the handle at its end tells namesakes apart."""
    label = choice.label
    if choice.unit == choice.value != "" and choice.unit not in slug(label):
        label = f"{label} {choice.unit}"
    while choice.unit and 0 < room < cells(label) and label.count(" ") > 1:
        label = label.partition(" ")[2]
    return label
