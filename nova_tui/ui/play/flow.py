"""The keys that take a command through its questions. What they do to it is in `combat/flow.py`."""

from collections.abc import Callable

from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview, obvious_answer, only_answer
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Question, Text, Toggle
from nova_tui.core.unit_keys import UnitKeys
from nova_tui.ui.play.answer_inputs import DIGITS, AnswerInput, DiceInput, NumberInput, TextInput, input_for
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import DECLINE, Chooser, Signal, signal_of
from nova_tui.ui.play.keys import TOGGLE_KEYS
from nova_tui.ui.play.slots_input import SlotsInput


class KeyedFlow:
    """Every method may raise Refusal. Nothing is then committed, and the flow goes on."""

    def __init__(self, flow: Flow, choice_keys: ChoiceKeys, prefer: str = "") -> None:
        """`prefer` is the unit to highlight first."""
        self.flow = flow
        #: Whether the tracker began the command as a follow-up, and the GM has not yet taken it up.
        self.waiting = False
        #: A careful command commits only by Enter or `!` on its whole preview: not at once, and not by a capital.
        self.careful = False
        self._choice_keys = choice_keys
        self._prefer = prefer
        self._given_up = False
        #: What was typed or chosen for each question of the flow's trail.
        self._inputs = [self._input_for(answered.question) for answered in flow.trail]
        self.answer_input = self._new_input()

    def begin(self, accepted: bool = False) -> None:
        """Starts the command, and commits it at once if it needs no preview or is `accepted` already."""
        self._skip(only_answer)
        if self.answer_input is None and (accepted or self._harmless):
            self._commit()

    @property
    def over(self) -> bool:
        return self._given_up or self.flow.committed

    @property
    def typing(self) -> bool:
        """Whether letters are text, for this question or for the catalogue that follows its number."""
        asked = self.coming or self.answer_input
        return asked is not None and asked.typing

    @property
    def listed(self) -> list[str]:
        """The values of the rows that are drawn."""
        asked = self.coming or self.answer_input
        return asked.listed if isinstance(asked, Chooser | SlotsInput | TextInput) else []

    @property
    def preview(self) -> Preview:
        """The preview of the answer as it stands. It is worked out only when drawn, so keys typed ahead do not wait."""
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
        coming = self._input_for(question) if isinstance(question, Pick) else None
        return coming if isinstance(coming, Chooser) else None

    @property
    def foresees_lapse(self) -> bool:
        """Whether accepting the answer as it stands would stop once more, to say what goes to waste."""
        return any(lapse not in self.flow.accepted_lapses for lapse in self.preview.lapses)

    @property
    def capital_commits(self) -> bool:
        """Whether the highlighted choice's capital letter would commit the command."""
        seen, chooser, lapses = self.preview, self.answer_input, self.foresees_lapse
        if (coming := self.coming) and self.answer_input:
            ahead = self.flow.fork()
            ahead.answer(self.answer_input.answer())
            seen = ahead.preview(coming.answer())
        if isinstance(chooser, Chooser) and 0 < len(chooser.ticks) == chooser.question.most - 1:
            # The preview is one target short, and the capital adds that one.
            lapses = False
        return seen.settled and not (lapses or self.careful) and (self.flow.stub.force or not seen.warnings)

    @property
    def stopped_by_lapse(self) -> bool:
        return self.answer_input is None and bool(self.flow.lapses)

    def press(self, key: str) -> None:
        answer_input, self.waiting = self.answer_input, False
        if key == "escape" and isinstance(answer_input, Chooser) and answer_input.searching:
            answer_input.stop_filtering()
        elif key in ("escape", "ctrl+c"):
            self._given_up = True
        elif key in TOGGLE_KEYS and not isinstance(answer_input, TextInput) and key in self.toggles:
            self.toggle(self.toggles[key].flag)
        elif answer_input and answer_input.typing:
            self._act_on(answer_input.press(key))
        elif self._answers_skipped_question(key):
            self._back()
            self.press(key)
        elif self._names_chosen_unit(key):
            self._act_on(Signal.ACCEPT if key.isupper() else None)
        elif key in DIGITS and self.number:
            self._renumber(self.number, key)
        elif (coming := self.coming) and (key == "/" or coming.reader.knows(key) or _begins_search(coming, key)):
            self._advance()
            self.press(key)
        elif isinstance(answer_input, Chooser) and self._begins_unlisted_key(answer_input, key):
            self._read_unlisted_key(answer_input, key)
        elif answer_input:
            if self.number:
                self.number.fresh = True
            self._press_in(answer_input, key)
        else:
            way_on = "Enter confirms it" if self.flow.allowed else "! overrules"
            self._act_on(signal_of(key, f"this is still waiting: {way_on}"))

    def paste(self, text: str) -> None:
        if isinstance(self.answer_input, TextInput | Chooser):
            self.answer_input.paste(text)
        elif isinstance(self.answer_input, NumberInput | DiceInput):
            for character in text.strip()[:100]:
                self.answer_input.press(character)

    def choose(self, index: int) -> None:
        self.waiting = False
        if self.coming:
            self._advance()
        if isinstance(self.answer_input, Chooser | SlotsInput | TextInput):
            self._act_on(self.answer_input.choose(index))

    def point_at(self, handle: str) -> None:
        self.waiting = False
        if self.coming:
            self._advance()
        if isinstance(self.answer_input, Chooser | SlotsInput):
            self._act_on(self.answer_input.point_at(handle))

    def give(self, answer: str) -> None:
        """Answers the open question from elsewhere, such as a phone. Backspace leads back to it."""
        self.waiting = False
        self._advance(answer)
        self._skip(only_answer)

    def confirm(self) -> None:
        """Does what Enter does once nothing is left to ask."""
        self._act_on(Signal.ACCEPT)

    def toggle(self, flag: str) -> None:
        self._keeping_inputs(lambda: self.flow.toggle(flag))

    def refresh(self) -> None:
        """Asks the questions anew, after another step was committed while this command was open."""
        self._keeping_inputs(self.flow.refresh)

    def _press_in(self, answer_input: AnswerInput, key: str) -> None:
        promised = key.isupper() and self.capital_commits
        self._act_on(answer_input.press(key))
        if promised and self.answer_input and not self.over:
            raise Refusal(f"not done yet: {self.answer_input.question.gm_prompt}")

    def _begins_unlisted_key(self, chooser: Chooser, key: str) -> bool:
        """Whether a key is, or begins, the key of a unit that the list leaves out, such as a hidden one."""
        if len(key) > 1 or chooser.reader.knows(key) or not any(choice.unit for choice in chooser.choices):
            return False
        return any(own.startswith(chooser.reader.prefix + key.lower()) for own in self._unit_keys.values())

    def _read_unlisted_key(self, chooser: Chooser, key: str) -> None:
        """Reads the whole key of an unlisted unit, since its last letter alone would pick somebody else."""
        typed = chooser.reader.prefix + key.lower()
        handle = next((handle for handle, own in self._unit_keys.items() if own == typed), None)
        chooser.reader.prefix = "" if handle else typed
        if handle:
            reason = next(reversed(self.flow.preview(handle).warnings), f"{typed.upper()} is not one of the choices")
            raise Refusal(f"{reason}. Choose from the list, or Esc gives up")

    def _answers_skipped_question(self, key: str) -> bool:
        """Whether a key answers a question that was skipped for having one answer. A GM who is not looking types it."""
        last, now = self._inputs[-1] if self._inputs else None, self.answer_input
        if not isinstance(last, Chooser) or only_answer(last.question) is None:
            return False
        if isinstance(now, Chooser) and (key == DECLINE or now.reader.prefix or now.reader.knows(key)):
            return False
        return last.reader.knows(key) or (key == DECLINE and now is None)

    def _names_chosen_unit(self, key: str) -> bool:
        """Whether a key names the only candidate, whom the rules chose without asking. A GM may still type it."""
        if self._inputs or self.careful or self.flow.lapses:
            return False
        if not (self.answer_input is None or isinstance(self.answer_input, DiceInput)):
            return False
        return any(self._unit_keys.get(unit) == key.lower() for unit in self.preview.units)

    @property
    def _harmless(self) -> bool:
        return self.flow.harmless and not self.careful

    @property
    def _unit_keys(self) -> UnitKeys:
        return self.flow.system.unit_keys(self.flow.draft.state)

    def _keeping_inputs(self, replay: Callable[[], None]) -> None:
        """Replays the flow, keeping what was typed or chosen for as long as the same questions come."""
        earlier = [*self._inputs, self.answer_input]
        replay()
        answered = [step.question for step in self.flow.trail]
        earlier += [None] * (len(answered) + 1 - len(earlier))
        self._inputs = [self._carried(old, question) for old, question in zip(earlier, answered, strict=False)]
        question = self.flow.question
        self.answer_input = self._carried(earlier[len(answered)], question) if question else None

    def _carried(self, old: AnswerInput | None, question: Question) -> AnswerInput:
        new = self._input_for(question)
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
        elif signal is not None and (self._answer() is None or self._answer_and_go_on(signal)):
            if signal is Signal.OVERRULE:
                self.flow.overrule()
            if signal in (Signal.ACCEPT, Signal.COMMIT) and not self.flow.allowed:
                raise Refusal("that breaks a rule: press ! to overrule it, or Esc to give up")
            if signal is not Signal.CHOOSE or self._harmless:
                self._commit()

    def _answer_and_go_on(self, signal: Signal) -> bool:
        """Gives the answer. Returns False if there is more to ask, or something to say before committing."""
        self._advance()
        self._skip(obvious_answer if signal is Signal.COMMIT else only_answer)
        return self.answer_input is None and (signal is Signal.OVERRULE or not (self.flow.lapses or self.careful))

    def _skip(self, answer_to: Callable[[Question | None], str | None]) -> None:
        """Answers each question for which `answer_to` has an answer, as it opens. Backspace still leads back to it."""
        while (answer := answer_to(self.flow.question)) is not None:
            # A GM who is not looking still types that answer, and a question that takes text would swallow it.
            if answer_to is only_answer and _takes_text(self.flow.preview(answer).question):
                return
            self._advance()

    def _answer(self) -> str | None:
        """The answer as it stands; None if nothing is asked, or if the dice are left to the tracker."""
        if self.answer_input is None or (isinstance(self.answer_input, DiceInput) and not self.answer_input.typed):
            return None
        return self.answer_input.answer()

    def _advance(self, answer: str | None = None) -> None:
        assert self.answer_input is not None
        self.flow.answer(self.answer_input.answer() if answer is None else answer)
        if isinstance(self.answer_input, NumberInput):
            self.answer_input.fresh = True
        self._inputs.append(self.answer_input)
        self.answer_input = self._new_input()

    def _new_input(self) -> AnswerInput | None:
        return self._input_for(self.flow.question) if self.flow.question else None

    def _input_for(self, question: Question) -> AnswerInput:
        return input_for(question, self._choice_keys, self._unit_keys, self._prefer)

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


def _begins_search(chooser: Chooser, key: str) -> bool:
    return chooser.question.catalogue and len(key) == 1 and key.isalpha()


def _takes_text(question: Question | None) -> bool:
    return isinstance(question, Text) or (isinstance(question, Pick) and question.catalogue)
