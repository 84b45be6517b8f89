"""What the footer says of the keys while a question is open."""

from nova_tui.combat.preview import only_answer
from nova_tui.ui.canvas.line import Line
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.play.answer_inputs import DiceInput, TextInput
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.chooser import DECLINE, Chooser
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, fixed_hint
from nova_tui.ui.play.menu import AppMenu
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.slots_input import SlotsInput

_CANCEL = fixed_hint("escape", "cancel")


def key_hints(controller: CombatController) -> list[Line]:
    """The hints of the open prompt's keys, starting with the key that goes ahead."""
    prompt = controller.prompt
    undo = controller.keymap.hint_in_question("undo", controller.typing)
    if isinstance(prompt, Bar):
        return [fixed_hint("enter", "run"), fixed_hint("tab", "complete"), fixed_hint("up", "earlier lines"), _CANCEL]
    if isinstance(prompt, OwnPrompt):
        return prompt.hints()
    if not isinstance(prompt, KeyedFlow):
        return [fixed_hint("enter", "choose"), fixed_hint("down", "next"), _CANCEL]
    offers = [fixed_hint(digit, "take the offer") for digit in controller.offers_to_take[:1]]
    answering = _answering(prompt, open_chooser(controller), prompt.flow.stub.verb in controller.presenter.aimed_verbs)
    if prompt.waiting:
        return [_going_ahead(prompt), fixed_hint("escape", "close"), *answering[:1], undo, *answering[1:]]
    if controller.awaits_player():
        return [controller.keymap.hint(DECLINE_PROPOSAL, "choose for them"), _CANCEL, *answering, undo]
    return [_going_ahead(prompt), _CANCEL, *offers, *answering, undo]


def open_chooser(controller: CombatController) -> Chooser | None:
    """The list that letters now pick from."""
    prompt = controller.prompt
    if isinstance(prompt, KeyedFlow):
        return prompt.answer_input if isinstance(prompt.answer_input, Chooser) else prompt.coming
    return prompt.chooser if isinstance(prompt, AppMenu) else None


def _going_ahead(prompt: KeyedFlow) -> Line:
    seen, answer_input = prompt.preview, prompt.answer_input
    breaks_a_rule = seen.warnings and seen.question is None and not prompt.flow.stub.force
    if breaks_a_rule and not isinstance(answer_input, TextInput):
        return fixed_hint("!", "overrule")
    if isinstance(answer_input, Chooser) and answer_input.needs_a_choice:
        return fixed_hint(DECLINE, "none")
    if answer_input is None:
        return fixed_hint("enter", "go ahead anyway" if seen.lapses else "confirm")
    if isinstance(answer_input, DiceInput) and not answer_input.typed:
        return fixed_hint("enter", "roll")
    asks_more = seen.question is not None and only_answer(seen.question) is None
    return fixed_hint("enter", "next" if asks_more or prompt.foresees_lapse or prompt.careful else "confirm")


def _answering(prompt: KeyedFlow, chooser: Chooser | None, aimed: bool) -> list[Line]:
    answer_input, found = prompt.answer_input, []
    if isinstance(answer_input, SlotsInput):
        found += [hint("a-z", "who gets it"), fixed_hint(DECLINE, "nobody"), _capitals(prompt)]
        found.append(fixed_hint("down", "next"))
    if chooser and not chooser.typing:
        found += [hint("a-z", "tick" if chooser.several else "choose"), _capitals(prompt)]
        if (chooser.question.optional or aimed) and not chooser.needs_a_choice:
            found.append(fixed_hint(DECLINE, "none"))
        found.append(fixed_hint("/", "search"))
    if chooser and chooser.question.catalogue:
        found += [hint("a-z", "narrow the list"), fixed_hint("down", "next")]
    if isinstance(answer_input, TextInput) and answer_input.suggestions:
        found += [fixed_hint("tab", "complete"), fixed_hint("down", "suggestions")]
    if prompt.flow.trail:
        found.append(fixed_hint("backspace", "back"))
    return found


def _capitals(prompt: KeyedFlow) -> Line:
    return hint("A-Z", "commit" if prompt.capital_commits else "will not commit yet")
