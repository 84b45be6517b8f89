"""What the footer says of the keys while a question is open."""

from nova_tui.combat.preview import only_answer
from nova_tui.ui.canvas.line import Line, Span
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.play.answer_inputs import DiceInput, TextInput
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.chooser import DECLINE, Chooser
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.follow_up import FollowUp
from nova_tui.ui.play.keys import Keymap, fixed_hint
from nova_tui.ui.play.menu import AppMenu
from nova_tui.ui.play.own_prompt import OwnPrompt
from nova_tui.ui.play.slots_input import SlotsInput

_CANCEL = fixed_hint("escape", "cancel")
_BESIDE_ATTACKS = ("undo", "drops", "change", "next", "act", "harm", "gm-screen")
_BESIDE_SHARES = ("undo", "next", "change")


def key_hints(controller: CombatController) -> list[Line]:
    prompt = controller.prompt
    if isinstance(prompt, Bar):
        return [fixed_hint("enter", "run"), fixed_hint("tab", "complete"), fixed_hint("up", "earlier lines"), _CANCEL]
    if isinstance(prompt, OwnPrompt):
        return prompt.hints()
    if not isinstance(prompt, KeyedFlow):
        return [fixed_hint("enter", "choose"), fixed_hint("down", "next"), _CANCEL]
    if isinstance(prompt, FollowUp) and prompt.waiting:
        return _waiting(prompt, controller.keymap, controller.presenter.over)
    answering = _answering(prompt, open_chooser(controller))
    if prompt.stopped_by_lapse:
        answering[:0] = (fixed_hint(digit, "take the offer") for digit in controller.presenter.offer_digits()[:1])
    if not (isinstance(prompt, FollowUp) and prompt.hotkey):
        return [_going_ahead(prompt), _CANCEL, *answering]
    hotkey = _after_escape(controller.keymap, controller.keymap.ids[prompt.hotkey])
    if prompt.halted:
        return [fixed_hint("backspace", "go on"), hotkey]
    if prompt.needs_target:
        return [hint("a-z", "target"), _capitals(prompt), hotkey, fixed_hint("backspace", "back")]
    return [_going_ahead(prompt), hotkey, *answering]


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
    if answer_input is None:
        return fixed_hint("enter", "go ahead anyway" if seen.lapses else "confirm")
    if isinstance(answer_input, DiceInput) and not answer_input.typed:
        return fixed_hint("enter", "roll")
    asks_more = seen.question is not None and only_answer(seen.question) is None
    return fixed_hint("enter", "next" if asks_more or prompt.foresees_lapse else "confirm")


def _answering(prompt: KeyedFlow, chooser: Chooser | None) -> list[Line]:
    answer_input, found = prompt.answer_input, []
    if isinstance(answer_input, SlotsInput):
        found += [hint("a-z", "who gets it"), fixed_hint(DECLINE, "nobody"), _capitals(prompt)]
        found.append(fixed_hint("down", "next"))
    if chooser and not chooser.typing:
        found += [hint("a-z", "tick" if chooser.several else "choose"), _capitals(prompt)]
        if chooser.question.optional or prompt.flow.stub.verb == "use":
            found.append(fixed_hint(DECLINE, "none"))
        found.append(fixed_hint("/", "search"))
    if isinstance(answer_input, TextInput) and answer_input.suggestions:
        found += [fixed_hint("tab", "complete"), fixed_hint("down", "suggestions")]
    if prompt.flow.trail:
        found.append(fixed_hint("backspace", "back"))
    return found


def _capitals(prompt: KeyedFlow) -> Line:
    return hint("A-Z", "commit" if prompt.capital_commits else "will not commit yet")


def _waiting(prompt: FollowUp, keymap: Keymap, fight_over: bool) -> list[Line]:
    """Its own keys, and then the hotkeys that are wanted next."""
    if isinstance(prompt.answer_input, SlotsInput):
        found = [_going_ahead(prompt), hint("a-z", "who gets it"), fixed_hint(DECLINE, "nobody")]
        hotkeys: tuple[str, ...] = ("undo", "summary") if fight_over else _BESIDE_SHARES
    else:
        found, hotkeys = [hint("a-z", "choose")], _BESIDE_ATTACKS
    found.append(fixed_hint("escape", "close"))
    for key_id in hotkeys:
        if keys := keymap.keys.get(key_id):
            found.append(keymap.hint(key_id) if prompt.yields_to(keys[0]) else _after_escape(keymap, key_id))
    return found


def _after_escape(keymap: Keymap, key_id: str) -> Line:
    """For a hotkey whose letter the question has taken."""
    usual = keymap.hint(key_id)
    return (Span("Esc ", "key", usual[0].action), *usual)
