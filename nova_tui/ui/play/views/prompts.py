"""An open question or command line on the left, and its preview on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice
from nova_tui.core.text import plural
from nova_tui.ui.look.frames import FRAME, beside, box
from nova_tui.ui.look.line import Line, Span, flow, line, width_of, wrap
from nova_tui.ui.look.parts import hint
from nova_tui.ui.play.askers import Asker, DiceAsker, NumberAsker, TextAsker
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.chooser import DECLINE, Chooser
from nova_tui.ui.play.flow import Flow
from nova_tui.ui.play.foresight import Foresight
from nova_tui.ui.play.keys import Act, fixed_hint
from nova_tui.ui.play.menu import Menu
from nova_tui.ui.play.table import Table
from nova_tui.ui.play.views.choices import PANE, Listing, choice_lines, listing_of
from nova_tui.ui.play.views.preview import preview, toggles
from nova_tui.ui.widgets.field import Marks


class _Question(NamedTuple):
    title: Line
    head: list[Line]
    listing: Listing | None = None

    @property
    def height(self) -> int:
        return len(self.head) + (len(self.listing.choices) + self.listing.declinable if self.listing else 0)


def panes(table: Table, left: int, right: int, height: int) -> list[Line]:
    prompt = table.prompt
    if isinstance(prompt, Menu):
        title = line(prompt.chooser.question.prompt, "accent bold")
        return _list_box(
            table, _Question(title, _filter(prompt.chooser), listing_of(prompt.chooser)), left + right, height
        )
    assert prompt is not None
    if isinstance(prompt, Bar):
        about = [line(prompt.usage[1], "muted")] if prompt.usage else []
        asked = _list_box(table, _bar(prompt, left - FRAME, height), left, height)
        return beside(asked, preview(prompt.foresight, right, height, table.scrolls, about=about))
    lead = key_hints(table)[0]
    if prompt.asker is None:
        options = toggles(prompt, left + right - FRAME)
        return preview(prompt.foresight, left + right, height, table.scrolls, lead, options=options)
    question, options = _question(prompt, prompt.asker, left - FRAME), toggles(prompt, left - FRAME)
    # The options go under the choices if there is room, since the preview needs all that it has.
    under = question.height + len(options) <= height - 2
    asked = _list_box(table, question, left, height, options if under else [])
    sheet = None if prompt.foresight.lines else table.presenter.sheet(pointed_at(table))
    about = list(sheet.body(right - FRAME, height)) if sheet else []
    options = [] if under else toggles(prompt, right - FRAME)
    lead = lead if prompt.foresight.warnings else ()
    return beside(asked, preview(prompt.foresight, right, height, table.scrolls, lead, about, options))


def marks(table: Table) -> Marks:
    prompt, chooser = table.prompt, _chooser(table)
    seen = prompt.foresight if isinstance(prompt, Flow | Bar) else Foresight()
    letters = {chooser.choices[n].unit: letter for n, letter in reversed(chooser.lettered().items())} if chooser else {}
    values = set(chooser.values()) if chooser else ()
    picked = [choice.unit for choice in chooser.choices if choice.value in values] if chooser else []
    lit = tuple(filter(None, (*picked, *seen.units)))
    after = table.presenter.field(state=seen.state).row if seen.state is not None else None
    return Marks(lit, table.selected, letters, after)


def pointed_at(table: Table) -> str:
    chooser = _chooser(table)
    return chooser.current.unit if chooser and chooser.current and chooser.question.ticked is None else ""


def key_hints(table: Table) -> list[Line]:
    prompt, leave = table.prompt, fixed_hint("escape", "cancel")
    if isinstance(prompt, Bar):
        return [fixed_hint("enter", "run"), fixed_hint("tab", "complete"), fixed_hint("up", "earlier lines"), leave]
    if not isinstance(prompt, Flow):
        return [fixed_hint("enter", "choose"), fixed_hint("down", "next"), leave]
    seen, asker, chooser = prompt.foresight, prompt.asker, _chooser(table)
    rolling = isinstance(asker, DiceAsker) and not asker.typed
    if seen.warnings and seen.question is None and not prompt.stub.force and not isinstance(asker, TextAsker):
        found = [fixed_hint("!", "overrule")]
    else:
        found = [fixed_hint("enter", "roll" if rolling else "next" if seen.question else "confirm")]
    found.append(leave)
    if chooser and not chooser.typing:
        found.append(hint("a-z", "tick" if chooser.several else "choose"))
        declinable = chooser.question.optional or prompt.stub.verb == "use"
        found += [hint("A-Z", "at once"), *[fixed_hint(DECLINE, "none")] * declinable, fixed_hint("/", "search")]
    if isinstance(asker, TextAsker) and asker.suggestions:
        found += [fixed_hint("tab", "complete"), fixed_hint("down", "suggestions")]
    return [*found, *[fixed_hint("backspace", "back")] * bool(prompt.trail)]


def _chooser(table: Table) -> Chooser | None:
    prompt = table.prompt
    if isinstance(prompt, Flow):
        return prompt.asker if isinstance(prompt.asker, Chooser) else prompt.coming
    return prompt.chooser if isinstance(prompt, Menu) else None


def _question(flow: Flow, asker: Asker, width: int) -> _Question:
    title, head, listing = line(asker.question.prompt, "accent bold"), [], None
    if isinstance(asker, Chooser):
        head = [_number(flow.number, named=True)] if flow.number else []
        head, listing = head + _filter(asker), listing_of(asker)
    elif isinstance(asker, NumberAsker):
        head, coming = [_number(asker)], flow.coming
        head += [line(coming.question.prompt, "accent")] if coming else []
        listing = listing_of(coming, highlighted=False) if coming else None
    elif isinstance(asker, TextAsker):
        head = [(Span("› ", "accent"), *asker.editor.line(width - 2))]
        listing = Listing([Choice(text, text) for text in asker.suggestions], asker.highlight)
    else:
        head = _dice(asker, width)
    if width_of(title) > width:
        title, head = line(flow.stub.verb.title(), "accent bold"), [*wrap(title, width)[:2], *head]
    return _Question(title, head, listing)


def _list_box(table: Table, question: _Question, width: int, height: int, options: Sequence[Line] = ()) -> list[Line]:
    title, head, listing = question
    room = height - 2 - len(head) - len(options)
    body, foot = choice_lines(listing, width - FRAME, room, table.scrolls) if listing else ([()] * room, ())
    if chooser := _chooser(table):
        chooser.stride = max(2, room)
    return box(title, [*head, *body, *options], width, height, "accent", foot=foot, pane=PANE)


def _filter(chooser: Chooser) -> list[Line]:
    if chooser.filter is None:
        return []
    advice = "  type to search" if not chooser.filter else "" if chooser.choices else "  nothing matches"
    return [(Span("/ ", "accent"), Span(chooser.filter, "bold"), Span(" ", "chip"), Span(advice, "muted"))]


def _number(asker: NumberAsker, named: bool = False) -> Line:
    steps = (Span("  ▼", "accent", Act("key", "down")), Span(" ▲", "accent", Act("key", "up"))) * (not named)
    name = (Span(f"{asker.question.prompt} ", "muted"),) * named
    signed = ", + or -" * (asker.question.low < 0 and not named)
    return (*name, Span(f" {asker.answer()} ", "chip"), *steps, Span(f"  digits{signed} change it", "muted"))


def _dice(asker: DiceAsker, width: int) -> list[Line]:
    question, typed = asker.question, asker.typed.split()
    faces = [*map(str, question.rolled), *typed, *"·" * min(40, question.count - len(typed))]
    dice = flow((line(f" {face} ", "muted on-surface" if face == "·" else "chip") for face in faces), width, " ")
    roll = fixed_hint("enter", f"rolls {question.count}d{question.sides} for you")
    return [*dice[:2], (), *([] if typed else [roll]), line("Type the table's dice to use those.", "muted")]


def _bar(bar: Bar, width: int, height: int) -> _Question:
    head: list[Line] = [(Span(": ", "accent"), *bar.editor.line(width - 2))]
    if bar.queue:
        head += (line(f"  {text[: 2 * width]}", "muted") for text in bar.queue[:height])
        return _Question(line(f"{plural(len(bar.queue) + 1, 'line')}: Enter plays them", "accent bold"), head)
    if usage := bar.usage:
        head += wrap(line(usage[0], "fuel"), width, 2)[:2]
    choices = [Choice(c.value, c.value, c.detail if c.label == c.value else c.label) for c in bar.completions]
    return _Question(line("Command", "accent bold"), head, Listing(choices, bar.highlight))
