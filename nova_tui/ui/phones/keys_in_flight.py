"""Refuses a key that the GM pressed for what was on screen just before a phone changed it."""

from time import monotonic
from typing import Any, NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.history import History
from nova_tui.core.syntax import Command
from nova_tui.ui.play.answer_inputs import DIGITS
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.follow_up import FollowUp

#: For this long after a phone has changed what is shown, a key was meant for what was there before.
REACTION_SECONDS = 0.7
_CONFIRMING_KEYS = ("enter", "space", "!")


class _ChangedQuestion(NamedTuple):
    """A phone's step changed the GM's open question, or only the answer that Enter would give."""

    prompt: KeyedFlow
    is_same_question: bool
    when: float


class _BeforeStep(NamedTuple):
    """What the GM was looking at when a phone's step was committed."""

    state: Any
    active: str
    #: The command of each digit.
    numbered: dict[str, str]
    when: float


class KeysInFlight:
    def __init__(self, controller: CombatController) -> None:
        self._controller = controller
        self._question: _ChangedQuestion | None = None
        self._steps: list[_BeforeStep] = []
        self._hotkey_refused_at = float("-inf")

    def before_phone_step(self) -> None:
        presenter, state = self._controller.presenter, self._controller.combat.state
        step = _BeforeStep(state, presenter.field().active, dict(presenter.numbered()), monotonic())
        self._steps = [*self._recent_steps(), step]

    def refresh_question(self, prompt: KeyedFlow) -> bool:
        """Puts it again after a phone's step, and says whether it is now another. Raises Refusal."""
        place, answer = _place(prompt), _standing_answer(prompt)
        prompt.refresh()
        if (_place(prompt), _standing_answer(prompt)) == (place, answer):
            return False
        self._question = _ChangedQuestion(prompt, _place(prompt) == place, monotonic())
        return True

    def refuses(self, key: str) -> bool:
        if key != "escape":
            # The keys that follow a refused hotkey were its answers, and must not act as hotkeys themselves.
            if is_recent(self._hotkey_refused_at) or self._answer_has_changed(key):
                return True
            if self._is_hotkey(key) and any(self._hotkey_has_changed(key, step) for step in self._recent_steps()):
                self._hotkey_refused_at = monotonic()
                return True
        # Whatever follows this key is meant for what this key chose.
        self._question, self._hotkey_refused_at = None, float("-inf")
        return False

    def _recent_steps(self) -> list[_BeforeStep]:
        return [step for step in self._steps if is_recent(step.when)]

    def _answer_has_changed(self, key: str) -> bool:
        changed = self._question
        if changed is None or changed.prompt is not self._controller.prompt or not is_recent(changed.when):
            return False
        return key in _CONFIRMING_KEYS or not changed.is_same_question

    def _is_hotkey(self, key: str) -> bool:
        prompt = self._controller.prompt
        return prompt is None or (isinstance(prompt, FollowUp) and prompt.yields_to(key))

    def _hotkey_has_changed(self, key: str, before: _BeforeStep) -> bool:
        controller, presenter = self._controller, self._controller.presenter
        key_id = controller.keymap.ids.get(key, "")
        if key_id == "undo":
            return True
        if key_id in controller.keymap.hotkeys:
            command = presenter.aimed(syntax.command(controller.keymap.hotkeys[key_id].command), controller.selected)
            return _effect(_combat_at(before.state, controller.combat), command) != _effect(controller.combat, command)
        if key in DIGITS:
            return (before.active, before.numbered.get(key)) != (
                presenter.field().active,
                presenter.numbered().get(key),
            )
        return False


def is_recent(when: float) -> bool:
    return monotonic() - when < REACTION_SECONDS


def _combat_at(state: Any, real: Combat[Any]) -> Combat[Any]:
    combat = Combat(real.system)
    combat.history, combat.library = History(state, real.system.apply), real.library
    return combat


def _effect(combat: Combat[Any], command: Command) -> object:
    """What it does up to its first question, and that question's words. None if it is refused."""
    try:
        draft = combat.preview(command)
    except Refusal:
        return None
    return draft.events, draft.question and draft.question.prompt


def _place(prompt: KeyedFlow) -> tuple[Command, str]:
    """The answers so far, and the key of the question that is open."""
    return prompt.flow.draft.command, prompt.flow.question.key if prompt.flow.question else ""


def _standing_answer(prompt: KeyedFlow) -> str:
    return prompt.answer_input.answer() if prompt.answer_input else ""
