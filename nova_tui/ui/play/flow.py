"""One command on its way from a stub, through its questions and its preview, to being committed."""

from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.preview import Preview, preview_command, preview_draft
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Toggle
from nova_tui.core.syntax import Command
from nova_tui.ui.play.answer_inputs import DIGITS, AnswerInput, DiceInput, NumberInput, TextInput, input_for
from nova_tui.ui.play.chooser import LETTERS, Chooser, Signal, signal_of

#: Letters pick and digits count, which leaves these for a command's flags.
TOGGLE_KEYS = "*#%&@"
#: These need no Enter, unless somebody would be hurt or a rule broken.
_QUICK = frozenset({"turn", "end", "gm", "next", "start", "claim"})
_GRAVE = frozenset({"harm", "kill", "climax"})


class Flow:
    """Every method may raise Refusal. Nothing is then committed, and the flow goes on."""

    def __init__(self, combat: Combat, commit: Callable[[Command], Draft], stub: Command, prefer: str = "") -> None:
        self.stub = stub
        #: Committed or given up.
        self.over = False
        #: The questions answered so far, each with the draft that asked it.
        self.trail: list[tuple[Draft, AnswerInput]] = []
        self._combat, self._commit, self._prefer = combat, commit, prefer
        #: Each `key=value` that can be switched like a flag, with its label.
        self.extras: dict[str, str] = {}
        self._overruled: set[str] = set()
        self._previewed: tuple[object, Preview] | None = None
        self.answer_input: AnswerInput | None = None
        self._arrive(combat.preview(stub))

    def begin(self, accepted: bool = False) -> None:
        """Commits at once what needs no preview, or has had one."""
        if self.answer_input is None and (accepted or self._harmless()):
            self._finish()

    @property
    def preview(self) -> Preview:
        """Of the answer as it stands. Worked out only when drawn, so keys typed ahead do not wait for it."""
        command = self._answered()
        known = command is self.draft.command
        if self._previewed is None or self._previewed[0] != (command, known):
            seen = preview_draft(self._combat, self.draft) if known else preview_command(self._combat, command)
            self._previewed = ((command, known), seen._replace(question=None) if known else seen)
        return self._previewed[1]

    @property
    def toggles(self) -> dict[str, Toggle]:
        extras = (Toggle(text, label, _pair(text) in self.stub.options) for text, label in self.extras.items())
        return dict(zip(TOGGLE_KEYS, (*(self.preview.toggles or self.draft.toggles), *extras), strict=False))

    @property
    def number(self) -> NumberInput | None:
        """The Number just before this Pick, which digits still edit."""
        before = self.trail[-1][1] if self.trail and isinstance(self.answer_input, Chooser) else None
        return before if isinstance(before, NumberInput) else None

    @property
    def coming(self) -> Chooser | None:
        """The Pick just after this Number, which letters already answer."""
        question = self.preview.question if isinstance(self.answer_input, NumberInput) else None
        return Chooser(question, self._prefer) if isinstance(question, Pick) else None

    @property
    def _way_on(self) -> str:
        return "this is still waiting: " + ("Enter confirms it" if self._may_commit(self.draft) else "! overrules")

    def press(self, key: str) -> None:
        answer_input = self.answer_input
        if key == "escape" and isinstance(answer_input, Chooser) and answer_input.typing:
            answer_input.stop_filtering()
        elif key in ("escape", "ctrl+c"):
            self.over = True
        elif answer_input and answer_input.typing:
            self._obey(answer_input.press(key))
        elif key in TOGGLE_KEYS and key in self.toggles:
            self.toggle(self.toggles[key].flag)
        elif key in ("a", "A") and answer_input is None and not self.trail:
            # A lone candidate is never asked about, and would have been the first.
            self._obey(Signal.ACCEPT if key == "A" else None)
        elif key in DIGITS and self.number:
            self._renumber(self.number, key)
        elif len(key) == 1 and key.lower() in LETTERS + "/" and self.coming:
            self._advance()
            self.press(key)
        else:
            if self.number:
                self.number.fresh = True
            self._obey(answer_input.press(key) if answer_input else signal_of(key, self._way_on))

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
            self._obey(self.answer_input.choose(index))

    def point_at(self, handle: str) -> None:
        if self.coming:
            self._advance()
        if isinstance(self.answer_input, Chooser):
            self._obey(self.answer_input.point_at(handle))

    def toggle(self, flag: str) -> None:
        """The answers so far are given again, for as long as the same questions come and they still fit."""
        asked = [*(answer_input for _, answer_input in self.trail), self.answer_input]
        stub = _switched(self.stub, flag)
        draft = self._combat.preview(stub)
        self.stub, self.trail = stub, []
        self._arrive(draft)
        with suppress(Refusal):
            for index, old in enumerate(asked):
                if not self._take_over(old) or index == len(asked) - 1 or not self._answered_at_all():
                    break
                self._advance()

    def _take_over(self, old: AnswerInput | None) -> bool:
        new = self.answer_input
        if old is None or new is None or type(old) is not type(new) or old.question.key != new.question.key:
            return False
        if isinstance(old, Chooser) and isinstance(new, Chooser):
            new.follow(old)
        elif old.question != new.question:
            return False
        else:
            self.answer_input = old
        return True

    def _obey(self, signal: Signal | None) -> None:
        if signal is Signal.BACK:
            self._back()
        elif signal is not None:
            rolling = not self._answered_at_all()
            if self.answer_input and not rolling:
                self._advance()
            if self.answer_input is None or rolling:
                if signal is Signal.OVERRULE:
                    self._overruled.update(self.draft.warnings)
                if signal is Signal.ACCEPT and not self._may_commit(self.draft):
                    raise Refusal("that breaks a rule: press ! to overrule it, or Esc to give up")
                if signal is not Signal.CHOOSE or self._harmless():
                    self._finish()

    def _answered_at_all(self) -> bool:
        return not (isinstance(self.answer_input, DiceInput) and not self.answer_input.answer())

    def _answered(self) -> Command:
        return (
            self.draft.answer(self.answer_input.answer())
            if self.answer_input and self._answered_at_all()
            else self.draft.command
        )

    def _advance(self) -> None:
        assert self.answer_input is not None
        command, seen = self._answered(), self._previewed
        draft = (seen[1].draft if seen and seen[0] == (command, False) else None) or self._combat.preview(command)
        if isinstance(self.answer_input, NumberInput):
            self.answer_input.fresh = True
        self.trail.append((self.draft, self.answer_input))
        self._arrive(draft)

    def _arrive(self, draft: Draft) -> None:
        self.draft = draft
        self.answer_input = input_for(draft.question, self._prefer) if draft.question else None

    def _back(self) -> None:
        if self.trail:
            self.draft, self.answer_input = self.trail.pop()
        else:
            self.over = True

    def _renumber(self, number: NumberInput, digit: str) -> None:
        before, chooser = (number.typed, number.fresh), self.answer_input
        number.press(digit)
        try:
            self._arrive(self._combat.preview(self.trail[-1][0].answer(number.answer())))
        except Refusal:
            number.typed, number.fresh = before
            raise
        self._take_over(chooser)

    def _harmless(self) -> bool:
        if self.stub.verb in ("undo", "redo"):
            return True
        return self.stub.verb in _QUICK and not any(line.tone in _GRAVE for line in self._combat.lines(self.draft))

    def _finish(self) -> None:
        """Warnings that the GM has not seen, such as those that follow a roll, stop it again."""
        if not self._may_commit(self.draft):
            return
        draft = self._commit(
            self.draft.command.forced(self.stub.force or bool(self.answer_input is None and self._overruled))
        )
        if not draft.committed and draft.question is None and self._may_commit(draft):
            draft = self._commit(draft.command.forced())
        self.over = draft.committed
        if not draft.committed:
            # Dice have been rolled, and going back would roll them again.
            self.stub, self.trail = draft.command, []
            self._arrive(draft)

    def _may_commit(self, draft: Draft) -> bool:
        return self.stub.force or self._overruled.issuperset(draft.warnings)


def _pair(option: str) -> tuple[str, str]:
    key, _, value = option.partition("=")
    return key, value


def _switched(command: Command, flag: str) -> Command:
    if "=" not in flag:
        return command.toggled(flag)
    others = tuple(pair for pair in command.options if pair != _pair(flag))
    return evolve(command, options=others if others != command.options else (*others, _pair(flag)))
