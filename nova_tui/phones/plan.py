"""A command that a player is putting together. It runs in the known combat, so trying it reveals nothing."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.actions import Action
from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Dice, Pick, Question, Toggle
from nova_tui.core.syntax import Command
from nova_tui.phones.answers import (
    leaves_no_choice,
    outline,
    players_part,
    read_answer,
    read_index,
    read_typed,
    with_computed,
)
from nova_tui.phones.given_answers import GivenAnswer, QuestionPosition, given_answer, position_of
from nova_tui.phones.known_combat import KnownCombat, with_handles


class PlayerPlan:
    """Every method may raise Refusal, whose message is safe for the player to read."""

    def __init__(self, known: KnownCombat, handle: str, action: Action, is_resumed: bool = False) -> None:
        """`is_resumed` says that the action's command is half played. The plan then leaves that half out."""
        self.handle, self.action = handle, action
        self._known, self._rules = known, known.player_rules
        self._flow, self._is_resumed = Flow(known, action.command), is_resumed
        self._note_played_half()
        #: The player's own dice, as a key and its value.
        self._dice: list[tuple[str, str]] = []
        self._skip_unasked()

    @property
    def question(self) -> Question | None:
        """The next question, if it is this player's. Others, such as another's reaction, wait for the real fight."""
        draft, question = self._flow.draft, self._flow.question
        if question is None or self._rules.answerer(draft.state, draft.events, question, self.handle) != self.handle:
            return None
        return self._rules.reword(draft.state, question, self.handle, real=False)

    @property
    def is_whole(self) -> bool:
        """Whether nothing is left to ask but dice, so that the player is shown the preview."""
        return self.question is None or isinstance(self.question, Dice)

    @property
    def preview(self) -> Preview:
        whole, played = self._flow.preview(), self._played
        same = takewhile(lambda pair: pair[0] == pair[1], zip(whole.lines, played.lines, strict=False))
        lapses = tuple(lapse for lapse in whole.lapses if lapse not in played.lapses)
        return whole._replace(lines=whole.lines[len(list(same)) :], lapses=lapses)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The rules that the command breaks so far. A player cannot overrule them."""
        return tuple(warning for warning in self._flow.draft.warnings if warning not in self._played.warnings)

    @property
    def toggles(self) -> list[Toggle]:
        toggles = () if self._is_resumed else self._flow.toggles()
        return [toggle for toggle in toggles if toggle.flag not in self._rules.gm_flags]

    @property
    def is_begun(self) -> bool:
        return any(self._is_asked(step.question) for step in self._flow.trail)

    @property
    def needs_no_preview(self) -> bool:
        """Whether the command is sent by its first tap, with no preview, as ending the turn is."""
        return self.question is None and self._flow.harmless and not self.warnings

    def answer(self, values: Sequence[str]) -> None:
        question = self.question
        if question is None or isinstance(question, Dice):
            raise Refusal("Nothing is being asked.")
        self._flow.answer(read_answer(question, values))
        self._skip_unasked()

    def toggle(self, values: Sequence[str]) -> None:
        self._flow.toggle(self.toggles[read_index(values, self.toggles)].flag)
        self._skip_unasked()

    def back(self) -> None:
        if not self.is_begun:
            raise Refusal("There is nothing to go back to.")
        while self._flow.back() and not (self._flow.question and self._is_asked(self._flow.question)):
            pass
        self._skip_unasked()

    def finish(self, dice: Sequence[str]) -> None:
        """Checks that the command is ready to send. With no `dice`, the tracker rolls when it is committed."""
        question = self.question
        if self.warnings:
            raise Refusal(self.warnings[0])
        if question is not None and not isinstance(question, Dice):
            raise Refusal("Answer the question first.")
        faces = read_typed(question, dice) if question else ""
        self._dice = [(question.key, faces)] if question and faces else []

    def refresh(self) -> bool:
        """Follows a change in the known combat. Returns whether the player sees just what they last saw."""
        seen = self._seen
        self._flow.refresh()
        self._note_played_half()
        self._skip_unasked()
        return self._seen == seen

    def real_command(self) -> Command:
        return with_handles(self._flow.stub, self._known.real_value).with_options(self._dice)

    def given_answers(self) -> list[GivenAnswer]:
        return [given_answer(step, self._rules, self._known.real_value) for step in self._flow.trail]

    def unasked_answers(self) -> list[GivenAnswer]:
        """The answers to questions that answered themselves in the known combat, but may be asked in the real one."""
        asked = {position_of(step.question, step.draft.command) for step in self._flow.trail}
        answers = []
        positions: Counter[str] = Counter()
        for key, value in self._flow.draft.command.options:
            if (position := QuestionPosition(key, positions[key])) not in asked and value != NONE:
                answers.append(GivenAnswer(position, join(map(self._known.real_value, split(value)))))
            positions[key] += 1
        return answers

    def _note_played_half(self) -> None:
        #: What a resumed command did before the plan's first question.
        self._played = Preview()
        if self._is_resumed:
            draft = self._flow.trail[0].draft if self._flow.trail else self._flow.draft
            self._played = Preview(self._known.lines(draft), draft.warnings, lapses=draft.lapses)

    def _is_asked(self, question: Question) -> bool:
        return question.key not in self._rules.unasked and not leaves_no_choice(question)

    def _skip_unasked(self) -> None:
        """Skips the questions that no player is asked, and records what the player now sees, for `refresh`."""
        while (question := self._flow.question) and not self._is_asked(question):
            self._flow.answer(with_computed(question, ()) if isinstance(question, Pick) else NONE)
        chosen = [players_part(step.question, step.answer) for step in self._flow.trail]
        preview = (self.preview.lines, self.preview.lapses) if self.is_whole else None
        self._seen = (chosen, outline(self.question), self.warnings, preview)
