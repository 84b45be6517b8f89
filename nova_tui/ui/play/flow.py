"""One command on its way from a stub, through its questions and its preview, to being committed."""

from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Toggle
from nova_tui.core.syntax import Command
from nova_tui.ui.play.askers import DIGITS, Asker, DiceAsker, NumberAsker, TextAsker, asker_for
from nova_tui.ui.play.chooser import LETTERS, Chooser, Signal, signal_of
from nova_tui.ui.play.foresight import Foresight, foresee, foresight_of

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
        self.trail: list[tuple[Draft, Asker]] = []
        self._combat, self._commit, self._prefer = combat, commit, prefer
        #: Each `key=value` that can be switched like a flag, with its label.
        self.extras: dict[str, str] = {}
        self._overruled: set[str] = set()
        self._foreseen: tuple[object, Foresight] | None = None
        self.asker: Asker | None = None
        self._arrive(combat.preview(stub))

    def begin(self, accepted: bool = False) -> None:
        """Commits at once what needs no preview, or has had one."""
        if self.asker is None and (accepted or self._harmless()):
            self._finish()

    @property
    def foresight(self) -> Foresight:
        """Of the answer as it stands. Worked out only when drawn, so keys typed ahead do not wait for it."""
        command = self._answered()
        known = command is self.draft.command
        if self._foreseen is None or self._foreseen[0] != (command, known):
            seen = foresight_of(self._combat, self.draft) if known else foresee(self._combat, command)
            self._foreseen = ((command, known), seen._replace(question=None) if known else seen)
        return self._foreseen[1]

    @property
    def toggles(self) -> dict[str, Toggle]:
        extras = (Toggle(text, label, _pair(text) in self.stub.options) for text, label in self.extras.items())
        return dict(zip(TOGGLE_KEYS, (*(self.foresight.toggles or self.draft.toggles), *extras), strict=False))

    @property
    def number(self) -> NumberAsker | None:
        """The Number just before this Pick, which digits still edit."""
        before = self.trail[-1][1] if self.trail and isinstance(self.asker, Chooser) else None
        return before if isinstance(before, NumberAsker) else None

    @property
    def coming(self) -> Chooser | None:
        """The Pick just after this Number, which letters already answer."""
        question = self.foresight.question if isinstance(self.asker, NumberAsker) else None
        return Chooser(question, self._prefer) if isinstance(question, Pick) else None

    @property
    def _way_on(self) -> str:
        return "this is still waiting: " + ("Enter confirms it" if self._may_commit(self.draft) else "! overrules")

    def press(self, key: str) -> None:
        asker = self.asker
        if key == "escape" and isinstance(asker, Chooser) and asker.typing:
            asker.stop_filtering()
        elif key in ("escape", "ctrl+c"):
            self.over = True
        elif asker and asker.typing:
            self._obey(asker.press(key))
        elif key in TOGGLE_KEYS and key in self.toggles:
            self.toggle(self.toggles[key].flag)
        elif key in ("a", "A") and asker is None and not self.trail:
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
            self._obey(asker.press(key) if asker else signal_of(key, self._way_on))

    def paste(self, text: str) -> None:
        if isinstance(self.asker, TextAsker):
            self.asker.editor.insert(text)
            self.asker.highlight = -1
        elif isinstance(self.asker, NumberAsker | DiceAsker):
            for character in text.strip()[:100]:
                self.asker.press(character)

    def choose(self, index: int) -> None:
        if self.coming:
            self._advance()
        if isinstance(self.asker, Chooser | TextAsker):
            self._obey(self.asker.choose(index))

    def point_at(self, handle: str) -> None:
        if self.coming:
            self._advance()
        if isinstance(self.asker, Chooser):
            self._obey(self.asker.point_at(handle))

    def toggle(self, flag: str) -> None:
        """The answers so far are given again, for as long as the same questions come and they still fit."""
        asked = [*(asker for _, asker in self.trail), self.asker]
        stub = _switched(self.stub, flag)
        draft = self._combat.preview(stub)
        self.stub, self.trail = stub, []
        self._arrive(draft)
        with suppress(Refusal):
            for index, old in enumerate(asked):
                if not self._take_over(old) or index == len(asked) - 1 or not self._answered_at_all():
                    break
                self._advance()

    def _take_over(self, old: Asker | None) -> bool:
        new = self.asker
        if old is None or new is None or type(old) is not type(new) or old.question.key != new.question.key:
            return False
        if isinstance(old, Chooser) and isinstance(new, Chooser):
            new.follow(old)
        elif old.question != new.question:
            return False
        else:
            self.asker = old
        return True

    def _obey(self, signal: Signal | None) -> None:
        if signal is Signal.BACK:
            self._back()
        elif signal is not None:
            rolling = not self._answered_at_all()
            if self.asker and not rolling:
                self._advance()
            if self.asker is None or rolling:
                if signal is Signal.OVERRULE:
                    self._overruled.update(self.draft.warnings)
                if signal is Signal.ACCEPT and not self._may_commit(self.draft):
                    raise Refusal("that breaks a rule: press ! to overrule it, or Esc to give up")
                if signal is not Signal.CHOOSE or self._harmless():
                    self._finish()

    def _answered_at_all(self) -> bool:
        return not (isinstance(self.asker, DiceAsker) and not self.asker.answer())

    def _answered(self) -> Command:
        return self.draft.answer(self.asker.answer()) if self.asker and self._answered_at_all() else self.draft.command

    def _advance(self) -> None:
        assert self.asker is not None
        command, seen = self._answered(), self._foreseen
        draft = (seen[1].draft if seen and seen[0] == (command, False) else None) or self._combat.preview(command)
        if isinstance(self.asker, NumberAsker):
            self.asker.fresh = True
        self.trail.append((self.draft, self.asker))
        self._arrive(draft)

    def _arrive(self, draft: Draft) -> None:
        self.draft = draft
        self.asker = asker_for(draft.question, self._prefer) if draft.question else None

    def _back(self) -> None:
        if self.trail:
            self.draft, self.asker = self.trail.pop()
        else:
            self.over = True

    def _renumber(self, number: NumberAsker, digit: str) -> None:
        before, chooser = (number.typed, number.fresh), self.asker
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
        draft = self._commit(self.draft.command.forced(self.stub.force or bool(self.asker is None and self._overruled)))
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
