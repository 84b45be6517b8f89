"""An open question or command line on the left, and its preview on the right."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from nova_tui.combat.preview import Preview
from nova_tui.core.questions import Choice
from nova_tui.core.text import plural
from nova_tui.ui.board.field import Marks, Select
from nova_tui.ui.canvas.frames import FRAME, beside, box
from nova_tui.ui.canvas.line import Line, Span, cut, flow, line, width_of, wrap
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.play.answer_inputs import AnswerInput, DiceInput, NumberInput, TextInput
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.chooser import Chooser
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import Click, fixed_hint
from nova_tui.ui.play.menu import AppMenu
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.slots_input import SlotsInput
from nova_tui.ui.play.views.choices import PANE, ChoiceList, choice_lines, listing_of, search_line, slots_listing
from nova_tui.ui.play.views.hints import key_hints, open_chooser
from nova_tui.ui.play.views.preview import preview, toggles

#: The cells kept for a number beside a long prompt.
_NUMBER = 7


class _Question(NamedTuple):
    title: Line
    head: list[Line]
    listing: ChoiceList | None = None

    @property
    def height(self) -> int:
        return len(self.head) + (self.listing.rows if self.listing else 0)


def panes(
    controller: CombatController, left: int, right: int, height: int, log: Callable[[int, int], list[Line]]
) -> list[Line]:
    """The two panes of an open prompt. `log` paints the log, shown beside a follow-up with nothing to preview yet."""
    prompt = controller.prompt
    if isinstance(prompt, AppMenu):
        title = line(prompt.chooser.question.gm_prompt, "accent bold")
        return _list_box(
            controller, _Question(title, search_line(prompt.chooser), listing_of(prompt.chooser)), left + right, height
        )
    assert prompt is not None
    if isinstance(prompt, Bar):
        about = [line(prompt.usage[1], "muted")] if prompt.usage else []
        asked = _list_box(controller, _bar(prompt, left - FRAME, height), left, height)
        return beside(asked, preview(prompt.preview, right, height, controller.scrolls, about=about))
    lead = key_hints(controller)[0]
    if isinstance(prompt, OwnPrompt):
        listing = ChoiceList(prompt.rows, prompt.highlight, prompt.lead, one_column=True)
        rows = _Question(line(prompt.title, "accent bold"), [], listing)
        asked = _list_box(controller, rows, left, height)
        return beside(asked, preview(prompt.preview, right, height, controller.scrolls, lead))
    if prompt.answer_input is None:
        options = toggles(prompt, left + right - FRAME)
        return preview(prompt.preview, left + right, height, controller.scrolls, lead, options=options)
    question, options = _question(prompt, prompt.answer_input, left - FRAME), toggles(prompt, left - FRAME)
    if question.listing and (chooser := open_chooser(controller)):
        about_choice = partial(controller.presenter.about_choice, prompt.flow.draft.command, chooser.question)
        question = question._replace(listing=question.listing._replace(about=about_choice))
    # The options go under the choices if there is room, since the preview needs all that it has.
    under = question.height + len(options) <= height - 2
    asked = _list_box(controller, question, left, height, options if under else [])
    if prompt.waiting and not prompt.preview.lines:
        return beside(asked, log(right, height))
    sheet = None if prompt.preview.lines else controller.presenter.sheet(pointed_at(controller), prompt.flow.stub.verb)
    about = list(sheet.body(right - FRAME, height)) if sheet else []
    # After the first question the options have been read in full, and the preview needs the rows more.
    brief = bool(prompt.flow.trail and prompt.preview.lines)
    options = [] if under else toggles(prompt, right - FRAME, brief)
    seen = prompt.preview
    if isinstance(prompt.answer_input, TextInput) and not prompt.answer_input.editor.text:
        # An empty text is not a mistake yet, so its refusal is not shown.
        seen = seen._replace(refusal="")
    # Beside a question, only the key that overrules is worth the title's room.
    lead = lead if lead[0].action == Click("key", "!") else ()
    return beside(asked, preview(seen, right, height, controller.scrolls, lead, about, options))


def foreseen(controller: CombatController) -> Preview:
    prompt = controller.prompt
    return prompt.preview if isinstance(prompt, KeyedFlow | Bar | OwnPrompt) else Preview()


def marks(controller: CombatController) -> Marks:
    chooser, seen = open_chooser(controller), foreseen(controller)
    values = set(chooser.values()) if chooser else ()
    picked = [choice.unit for choice in chooser.choices if choice.value in values] if chooser else []
    lit = tuple(filter(None, (*picked, *seen.units)))
    after = controller.presenter.field(state=seen.state).row if seen.state is not None else None
    return Marks(lit, controller.selected, _offered(controller), after)


def _offered(controller: CombatController) -> set[str]:
    """The units whose keys would answer the open question."""
    prompt, chooser = controller.prompt, open_chooser(controller)
    if isinstance(prompt, OwnPrompt):
        return prompt.offered
    if isinstance(prompt, KeyedFlow) and isinstance(prompt.answer_input, SlotsInput):
        return set(prompt.answer_input.keys.shown)
    choices = chooser.choices if chooser and not chooser.typing else ()
    return {handle for choice in choices for handle in (choice.unit, *choice.company)}


def pointed_at(controller: CombatController) -> str:
    chooser = open_chooser(controller)
    return chooser.current.unit if chooser and chooser.current and chooser.question.ticked is None else ""


def _question(prompt: KeyedFlow, answer_input: AnswerInput, width: int) -> _Question:
    title, head, listing = line(answer_input.question.gm_prompt, "accent bold"), [], None
    if isinstance(answer_input, Chooser):
        head = [_number(prompt.number, width, named=True)] if prompt.number else []
        head, listing = head + search_line(answer_input), listing_of(answer_input)
    elif isinstance(answer_input, SlotsInput):
        head, listing = _takers(answer_input, width), slots_listing(answer_input)
    elif isinstance(answer_input, NumberInput):
        head, coming = [_number(answer_input, width)], prompt.coming
        head += [line(coming.question.gm_prompt, "accent")] if coming else []
        listing = listing_of(coming, highlighted=False) if coming else None
    elif isinstance(answer_input, TextInput):
        head = [(Span("› ", "accent"), *answer_input.editor.line(width - 2))]
        listing = ChoiceList([Choice(text, text) for text in answer_input.suggestions], answer_input.highlight)
    else:
        head = _dice(answer_input, width, "enter" if prompt.flow.allowed else "!")
    occasion = answer_input.question.occasion
    if occasion or width_of(title) > width:
        title, head = line(occasion or prompt.flow.stub.verb.title(), "accent bold"), [*wrap(title, width)[:3], *head]
    return _Question(title, head, listing)


def _list_box(
    controller: CombatController, question: _Question, width: int, height: int, options: Sequence[Line] = ()
) -> list[Line]:
    title, head, listing = question
    room = height - 2 - len(head) - len(options)
    body, foot = choice_lines(listing, width - FRAME, room, controller.scrolls) if listing else ([()] * room, ())
    if chooser := open_chooser(controller):
        chooser.stride = max(2, room)
    return box(title, [*head, *body, *options], width, height, "accent", foot=foot, pane=PANE)


def _takers(slots: SlotsInput, width: int) -> list[Line]:
    names = {choice.unit: choice.label for choice in slots.choices.values()}
    return flow((hint(key, names[handle], Select(handle)) for key, handle in slots.keys.values.items()), width)[:2]


def _number(answer_input: NumberInput, width: int, named: bool = False) -> Line:
    steps = (Span("  ▼", "accent", Click("key", "down")), Span(" ▲", "accent", Click("key", "up"))) if not named else ()
    name = (*cut(line(answer_input.question.gm_prompt, "muted"), width - _NUMBER), Span(" ")) if named else ()
    signed = ", + or -" if answer_input.question.low < 0 and not named else ""
    return (*name, Span(f" {answer_input.answer()} ", "chip"), *steps, Span(f"  digits{signed} change it", "muted"))


def _dice(answer_input: DiceInput, width: int, roll_key: str) -> list[Line]:
    question, typed = answer_input.question, answer_input.typed.split()
    faces = [*map(str, question.rolled), *typed, *"·" * min(40, question.count - len(typed))]
    dice = flow((line(f" {face} ", "muted on-surface" if face == "·" else "chip") for face in faces), width, " ")
    roll = fixed_hint(roll_key, f"rolls {question.count}d{question.sides} for you")
    advice = f"Type the table's dice{', or only the best' if question.best_is_enough else ' to use those'}."
    return [*dice[:2], (), *([] if typed else [roll]), line(advice, "muted")]


def _bar(bar: Bar, width: int, height: int) -> _Question:
    head: list[Line] = [(Span(": ", "accent"), *bar.editor.line(width - 2))]
    if bar.queue:
        head += (line(f"  {text[: 2 * width]}", "muted") for text in bar.queue[:height])
        return _Question(line(f"{plural(len(bar.queue) + 1, 'line')}: Enter plays them", "accent bold"), head)
    if usage := bar.usage:
        head += wrap(line(usage[0], "info"), width, 2)[:2]
    choices = [Choice(c.value, c.value, c.detail if c.label == c.value else c.label) for c in bar.completions]
    # A key says nothing without the name beside it.
    listing = ChoiceList(choices, bar.highlight, one_column=any(choice.unit for choice in bar.completions))
    return _Question(line("Command", "accent bold"), head, listing)
