"""The keys that take a command through its questions. What they do to it is in `combat/flow.py`."""

from collections.abc import Callable

from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Question, Toggle
from nova_tui.ui.play.answer_inputs import DIGITS, AnswerInput, DiceInput, NumberInput, TextInput, input_for
from nova_tui.ui.play.chooser import LETTERS, Chooser, Signal, signal_of

#: Letters pick and digits count, which leaves these for a command's flags.
TOGGLE_KEYS = "*#%&@"


class KeyedFlow:
    """Every method may raise Refusal. Nothing is then committed, and the flow goes on."""

    def __init__(self, flow: Flow, prefer: str = "") -> None:
        """`prefer` is the unit to highlight first."""
        self.flow = flow
        self._prefer = prefer
        self._given_up = False
        #: What was typed or chosen for each question of the flow's trail.
        self._inputs: list[AnswerInput] = []
        self.answer_input = self._new_input()

    def begin(self, accepted: bool = False) -> None:
        """Commits at once what needs no preview, or has had one."""
        if self.answer_input is None and (accepted or self.flow.harmless):
            self._commit()

    @property
    def over(self) -> bool:
        return self._given_up or self.flow.committed

    @property
    def preview(self) -> Preview:
        """Of the answer as it stands. Worked out only when drawn, so keys typed ahead do not wait for it."""
        return self.flow.preview(self._answer())

    @property
    def toggles(self) -> dict[str, Toggle]:
        return dict(zip(TOGGLE_KEYS, self.flow.toggles(self._answer()), strict=False))

    @property
    def number(self) -> NumberInput | None:
        """The Number just before this Pick, which digits still edit."""
        before = self._inputs[-1] if self._inputs and isinstance(self.answer_input, Chooser) else None
        return before if isinstance(before, NumberInput) else None

    @property
    def coming(self) -> Chooser | None:
        """The Pick just after this Number, which letters already answer."""
        question = self.preview.question if isinstance(self.answer_input, NumberInput) else None
        return Chooser(question, self._prefer) if isinstance(question, Pick) else None

    def press(self, key: str) -> None:
        answer_input = self.answer_input
        if key == "escape" and isinstance(answer_input, Chooser) and answer_input.typing:
            answer_input.stop_filtering()
        elif key in ("escape", "ctrl+c"):
            self._given_up = True
        elif answer_input and answer_input.typing:
            self._act_on(answer_input.press(key))
        elif key in TOGGLE_KEYS and key in self.toggles:
            self.toggle(self.toggles[key].flag)
        elif key in ("a", "A") and answer_input is None and not self._inputs:
            # A question with one candidate is skipped, so its letter may arrive when nothing is being asked.
            self._act_on(Signal.ACCEPT if key == "A" else None)
        elif key in DIGITS and self.number:
            self._renumber(self.number, key)
        elif len(key) == 1 and key.lower() in LETTERS + "/" and self.coming:
            self._advance()
            self.press(key)
        elif answer_input:
            if self.number:
                self.number.fresh = True
            self._act_on(answer_input.press(key))
        else:
            way_on = "Enter confirms it" if self.flow.allowed else "! overrules"
            self._act_on(signal_of(key, f"this is still waiting: {way_on}"))

    def paste(self, text: str) -> None:
        if isinstance(self.answer_input, TextInput):
            self.answer_input.editor.insert(text)
            self.answer_input.highlight = -1
        elif isinstance(self.answer_input, NumberInput | DiceInput):
            for character in text.strip()[:100]:
                self.answer_input.press(character)

    def choose(self, index: int) -> None:
        if self.coming:
            self._advance()
        if isinstance(self.answer_input, Chooser | TextInput):
            self._act_on(self.answer_input.choose(index))

    def point_at(self, handle: str) -> None:
        if self.coming:
            self._advance()
        if isinstance(self.answer_input, Chooser):
            self._act_on(self.answer_input.point_at(handle))

    def toggle(self, flag: str) -> None:
        self._keeping_inputs(lambda: self.flow.toggle(flag))

    def refresh(self) -> None:
        """For when something else was committed while this was open."""
        self._keeping_inputs(self.flow.refresh)

    def _keeping_inputs(self, replay: Callable[[], None]) -> None:
        """What was typed or chosen stays, for as long as the same questions come."""
        earlier = [*self._inputs, self.answer_input]
        replay()
        answered = [step.question for step in self.flow.trail]
        self._inputs = [self._carried(old, question) for old, question in zip(earlier, answered, strict=False)]
        question = self.flow.question
        self.answer_input = self._carried(earlier[len(answered)], question) if question else None

    def _carried(self, old: AnswerInput | None, question: Question) -> AnswerInput:
        new = input_for(question, self._prefer)
        if old is None or old.question.key != question.key:
            return new
        if isinstance(old, Chooser) and isinstance(new, Chooser):
            new.follow(old)
            return new
        if isinstance(old, DiceInput) and isinstance(new, DiceInput):
            new.typed = old.typed
            return new
        return old if old.question == question else new

    def _act_on(self, signal: Signal | None) -> None:
        if signal is Signal.BACK:
            self._back()
        elif signal is not None:
            if self._answer() is not None:
                self._advance()
                if self.answer_input:
                    return
            if signal is Signal.OVERRULE:
                self.flow.overrule()
            if signal is Signal.ACCEPT and not self.flow.allowed:
                raise Refusal("that breaks a rule: press ! to overrule it, or Esc to give up")
            if signal is not Signal.CHOOSE or self.flow.harmless:
                self._commit()

    def _answer(self) -> str | None:
        """None if nothing is asked, or if the dice are left to the tracker."""
        if self.answer_input is None or (isinstance(self.answer_input, DiceInput) and not self.answer_input.typed):
            return None
        return self.answer_input.answer()

    def _advance(self) -> None:
        assert self.answer_input is not None
        self.flow.answer(self.answer_input.answer())
        if isinstance(self.answer_input, NumberInput):
            self.answer_input.fresh = True
        self._inputs.append(self.answer_input)
        self.answer_input = self._new_input()

    def _new_input(self) -> AnswerInput | None:
        return input_for(self.flow.question, self._prefer) if self.flow.question else None

    def _back(self) -> None:
        if self.flow.back():
            self.answer_input = self._inputs.pop()
        else:
            self._given_up = True

    def _renumber(self, number: NumberInput, digit: str) -> None:
        before = (number.typed, number.fresh)
        number.press(digit)
        try:
            self.flow.change_last(number.answer())
        except Refusal:
            number.typed, number.fresh = before
            raise
        question = self.flow.question
        self.answer_input = self._carried(self.answer_input, question) if question else None

    def _commit(self) -> None:
        if self.flow.allowed and not self.flow.commit():
            self._inputs, self.answer_input = [], self._new_input()
