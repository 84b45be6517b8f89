"""An open question or command line on the left, and its preview on the right."""

from nova_tui.core.questions import Choice, Dice
from nova_tui.core.text import plural
from nova_tui.ui.look.frames import FRAME, beside, box, scrolling_box
from nova_tui.ui.look.line import Line, Span, flow, joined, line, wrap
from nova_tui.ui.look.parts import hint, log_line
from nova_tui.ui.play.askers import Asker, DiceAsker, NumberAsker, TextAsker
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.chooser import DECLINE, Chooser
from nova_tui.ui.play.flow import Flow
from nova_tui.ui.play.foresight import Foresight
from nova_tui.ui.play.keys import Act, fixed_hint
from nova_tui.ui.play.menu import Menu
from nova_tui.ui.play.table import Table
from nova_tui.ui.play.views.choices import Listing, choice_lines, listing_of
from nova_tui.ui.widgets.field import Marks

#: A preview of a huge cascade shows this many of its lines.
_PREVIEWED = 200


def panes(table: Table, left: int, right: int, height: int) -> list[Line]:
    prompt = table.prompt
    if isinstance(prompt, Menu):
        title = line(prompt.chooser.question.prompt, "accent bold")
        return _list_box(table, title, _filter(prompt.chooser), listing_of(prompt.chooser), left + right, height)
    if isinstance(prompt, Bar):
        return beside(_bar(table, prompt, left, height), _preview(table, prompt.foresight, right, height))
    assert prompt is not None
    if prompt.asker is None:
        return _preview(table, prompt.foresight, left + right, height)
    return beside(
        _question(table, prompt, prompt.asker, left, height), _preview(table, prompt.foresight, right, height)
    )


def marks(table: Table) -> Marks:
    prompt, chooser = table.prompt, _chooser(table)
    seen = prompt.foresight if isinstance(prompt, Flow | Bar) else Foresight()
    letters = {chooser.choices[n].unit: letter for n, letter in reversed(chooser.lettered().items())} if chooser else {}
    values = chooser.values() if chooser else []
    picked = [choice.unit for choice in chooser.choices if choice.value in values] if chooser else []
    lit = tuple(
        filter(None, (pointed_at(table) * (not values or not chooser or not chooser.ticks), *picked, *seen.units))
    )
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
        found += [hint("A-Z", "at once"), fixed_hint(DECLINE, "none"), fixed_hint("/", "search")]
    if isinstance(asker, TextAsker) and asker.suggestions:
        found += [fixed_hint("tab", "complete"), fixed_hint("down", "suggestions")]
    return [*found, *[fixed_hint("backspace", "back")] * bool(prompt.trail)]


def _chooser(table: Table) -> Chooser | None:
    prompt = table.prompt
    if isinstance(prompt, Flow):
        return prompt.asker if isinstance(prompt.asker, Chooser) else prompt.coming
    return prompt.chooser if isinstance(prompt, Menu) else None


def _question(table: Table, flow: Flow, asker: Asker, width: int, height: int) -> list[Line]:
    title, head, listing = line(asker.question.prompt, "accent bold"), [], None
    if isinstance(asker, Chooser):
        head = [_number(flow.number, named=True)] if flow.number else []
        head, listing = head + _filter(asker), listing_of(asker)
    elif isinstance(asker, NumberAsker):
        head, coming = [_number(asker)], flow.coming
        head += [line(coming.question.prompt, "accent")] if coming else []
        listing = listing_of(coming, highlighted=False) if coming else None
    elif isinstance(asker, TextAsker):
        head = [(Span("› ", "accent"), *asker.editor.line(width - FRAME - 2))]
        listing = Listing([Choice(text, text) for text in asker.suggestions], asker.highlight)
    else:
        head = _dice(asker, width - FRAME)
    if len(asker.question.prompt) > width - FRAME:
        title, head = line(flow.stub.verb.title(), "accent bold"), [*wrap(title, width - FRAME)[:2], *head]
    return _list_box(table, title, head, listing, width, height)


def _list_box(
    table: Table, title: Line, head: list[Line], listing: Listing | None, width: int, height: int
) -> list[Line]:
    body, foot = choice_lines(listing, width - FRAME, height - 2 - len(head), table.scrolls) if listing else ([], ())
    if chooser := _chooser(table):
        chooser.stride = max(2, len(body))
    return box(title, [*head, *body], width, height, "accent", foot=foot, pane="choices")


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


def _bar(table: Table, bar: Bar, width: int, height: int) -> list[Line]:
    room = width - FRAME
    head = [(Span(": ", "accent"), *bar.editor.line(room - 2))]
    if bar.queue:
        head += (line(f"  {text[: 2 * room]}", "muted") for text in bar.queue[:height])
        return _list_box(
            table,
            line(f"{plural(len(bar.queue) + 1, 'line')}: Enter plays them", "accent bold"),
            head,
            None,
            width,
            height,
        )
    if usage := bar.usage:
        head += wrap(line(usage[0], "fuel"), room, 2)[:2]
    choices = [Choice(c.value, c.value, c.detail if c.label == c.value else c.label) for c in bar.completions]
    return _list_box(table, line("Command", "accent bold"), head, Listing(choices, bar.highlight), width, height)


def _preview(table: Table, seen: Foresight, width: int, height: int) -> list[Line]:
    """Warnings come first, and options take the foot, so that a long cascade hides neither."""
    prompt, room = table.prompt, width - FRAME
    lines: list[Line] = [(Span("! ", "warning bold"), Span(warning, "warning bold")) for warning in seen.warnings]
    lines += [line(seen.refusal, "muted italic")] * bool(seen.refusal)
    lines += map(log_line, seen.lines[:_PREVIEWED])
    if len(seen.lines) > _PREVIEWED:
        lines.append(line(f"… and {len(seen.lines) - _PREVIEWED} more", "muted"))
    if not lines and (sheet := table.presenter.sheet(pointed_at(table))):
        lines += sheet.body(room, height)
    elif seen.question:
        then = "Then the dice" if isinstance(seen.question, Dice) else "Then"
        lines.append(line(f"{then}: {seen.question.prompt}", "muted italic"))
    if isinstance(prompt, Bar) and not seen.lines and (usage := prompt.usage):
        lines.append(line(usage[1], "muted"))
    options = flow(_toggles(prompt), room) if isinstance(prompt, Flow) else []
    body = [part for whole in lines for part in wrap(whole, room, 2)]
    confirming = isinstance(prompt, Flow) and prompt.asker is None
    title = joined((line("Preview", "bold"), *(key_hints(table)[:1] if confirming or seen.warnings else ())))
    border = "warning" if seen.warnings else "accent" if confirming else "faint"
    pinned = options[: height - 4]
    note = fixed_hint("pagedown", "more") if len(body) + len(pinned) > height - 2 else ()
    return scrolling_box(title, body, width, height, table.scrolls, "preview", border, note, pinned)


def _toggles(flow: Flow) -> list[Line]:
    return [
        (
            Span(key, "key", action := Act("toggle", toggle.flag)),
            Span(f" {'●' if toggle.on else '○'} {toggle.label}", "heal bold" if toggle.on else "muted", action),
        )
        for key, toggle in flow.toggles.items()
    ]
