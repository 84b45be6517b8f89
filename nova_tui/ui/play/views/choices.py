"""A list of choices, in one column with their details or, where that would scroll, in several."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice
from nova_tui.ui.look.frames import Scrolls, beside, out_of_sight, shares
from nova_tui.ui.look.line import Line, Span, cells, fit, styled
from nova_tui.ui.play.chooser import DECLINE, ON_NONE, Chooser
from nova_tui.ui.play.keys import Act

PANE = "choices"
_LONGEST_LABEL = 24


class Listing(NamedTuple):
    choices: Sequence[Choice]
    highlight: int
    #: What stands before the choice at an index: its letter and its tick.
    lead: Callable[[int], Line] = lambda _: ()
    #: There is a row for "none" before the first.
    declinable: bool = False


def listing_of(chooser: Chooser, highlighted: bool = True) -> Listing:
    letters = chooser.lettered()

    def lead(index: int) -> Line:
        ticks = chooser.ticks.count(chooser.choices[index].value) if index >= 0 else 0
        tick = Span(f"{ticks}×" if ticks > 1 else "✓ " if ticks else "· ", "heal bold" if ticks else "faint")
        letter = Span(f"{DECLINE if index < 0 else letters.get(index, ' ')} ", "key")
        return (letter, tick) if chooser.several else (letter,)

    highlight = chooser.highlight if highlighted else ON_NONE - 1
    return Listing(chooser.choices, highlight, lead, chooser.declinable and not chooser.typing)


def choice_lines(listing: Listing, width: int, height: int, scrolls: Scrolls) -> tuple[list[Line], Line]:
    """The lines in sight, and a note of how many are not."""
    low, height = ON_NONE * listing.declinable, max(1, height)
    count = len(listing.choices) - low
    label = min(_LONGEST_LABEL, max((cells(choice.label) for choice in listing.choices[:100]), default=4))
    columns = max(1, min(-(-count // height), width // (min(label, 15) + 5)))
    # With room for details they matter more than seeing every choice at once.
    columns = 1 if height >= 9 and any(choice.detail for choice in listing.choices[:3]) else columns
    rows = -(-count // columns)
    moved = scrolls.get("highlight") != listing.highlight
    scrolls["highlight"] = listing.highlight
    first = scrolls.first(PANE, rows, height, max(0, listing.highlight - low) // columns if moved else None)
    shown = range(first, min(rows, first + height))
    blocks = [
        [_cell(listing, low + row * columns + column, size, label if columns == 1 else 0) for row in shown]
        for column, size in enumerate(shares(width, columns))
    ]
    return beside(*blocks), out_of_sight(PANE, first * columns, count - shown.stop * columns, height)


def _cell(listing: Listing, index: int, width: int, label_width: int) -> Line:
    if index >= len(listing.choices):
        return fit((), width)
    choice = listing.choices[index] if index >= 0 else Choice("", "none")
    label = Span(choice.label + " " * (label_width - cells(choice.label)), "muted" if choice.warning else "bold")
    detail = (Span(f"  {choice.detail}", "muted"),) * bool(choice.detail and label_width)
    warning = (Span(f"  ! {choice.warning}" if label_width else " !", "warning"),) * bool(choice.warning)
    here = index == listing.highlight
    spans = (Span("›" if here else " ", "accent"), *listing.lead(index), label, *(warning or detail))
    action = Act("choice", str(index)) if index >= 0 else Act("key", DECLINE)
    return styled(fit(spans, width), "on-chosen" * here, action)
