"""One command on its way from a stub, through its questions and its preview, to being committed.

A stub is the command as it was begun, often a bare verb. A flow knows nothing of keys: an answer is the text that would
follow `key=` in a script.
"""

from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from copy import copy
from typing import Any, Generic, NamedTuple, Self

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.preview import Preview, preview_command, preview_draft
from nova_tui.core import syntax
from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import EMPTY, evolve
from nova_tui.core.questions import NONE, Dice, Pick, Question, Toggle
from nova_tui.core.syntax import Command
from nova_tui.core.system import StateT_co

_GRAVE = frozenset({"harm", "kill", "climax"})


class Answered(NamedTuple):
    #: The draft that stopped at the question.
    draft: Draft
    question: Question
    answer: str


class Flow(Generic[StateT_co]):
    """Every method may raise Refusal. Nothing is then committed, and the flow goes on from where it was."""

    def __init__(
        self, combat: Combat[StateT_co], stub: Command | str, commit: Callable[[Command], Draft[Any]] | None = None
    ) -> None:
        """`commit` stands in for `combat.commit`, for a caller that has more to do for each step."""
        self.stub = syntax.command(stub) if isinstance(stub, str) else stub
        #: Given the preview, returns the extras with their labels. An extra is a `key=value` that no rule asks for, but
        #: that the GM can switch like a flag.
        self.extras: Callable[[Preview], Mapping[str, str]] = lambda _: EMPTY
        #: Lapses that the GM has just accepted, which need not stop this command too.
        self.accepted_lapses: Container[str] = ()
        self.system = combat.system
        self._combat = combat
        self._commit = commit or combat.commit
        self._overruled: set[str] = set()
        #: The last preview, and the answer that it was for.
        self._previewed: tuple[str | None, Preview] | None = None
        self._restart(self.stub, combat.preview(self.stub))

    @property
    def question(self) -> Question | None:
        return self.draft.question

    @property
    def committed(self) -> bool:
        return self.draft.committed

    @property
    def ready(self) -> bool:
        """Whether nothing is left to ask but dice, which committing rolls."""
        return self.question is None or isinstance(self.question, Dice)

    @property
    def allowed(self) -> bool:
        """Whether the command breaks no rule so far, apart from those overruled."""
        return self._allows(self.draft)

    @property
    def lapses(self) -> list[str]:
        """What the command would waste, and the GM has not yet accepted."""
        return [lapse for lapse in self.draft.lapses if lapse not in self.accepted_lapses]

    @property
    def harmless(self) -> bool:
        """Whether the command may be committed without the GM seeing its preview."""
        if self.stub.verb in ("undo", "redo"):
            return True
        verb = self.system.rules().verbs.get(self.stub.verb)
        if verb is None or not verb.quick or self.lapses:
            return False
        return not any(line.tone in _GRAVE for line in self._combat.lines(self.draft))

    @property
    def stale(self) -> bool:
        """Whether another step has been committed since this flow's questions were asked. See `refresh`."""
        return not self.committed and self._records != self._combat.records

    def preview(self, answer: str | None = None) -> Preview:
        """What the command would do as it stands, or with this answer. A refusal is returned in the preview."""
        if self._previewed is None or self._previewed[0] != answer:
            if answer is None:
                seen = preview_draft(self._combat, self.draft)._replace(question=None)
            else:
                seen = preview_command(self._combat, self.draft.answer(answer))
            self._previewed = (answer, seen)
        return self._previewed[1]

    def toggles(self, answer: str | None = None) -> tuple[Toggle, ...]:
        seen = self.preview(answer)
        labels = self.extras(seen)
        extras = (Toggle(text, label, _pair(text) in self.stub.options) for text, label in labels.items())
        return (*(seen.toggles or self.draft.toggles), *extras)

    def answer(self, answer: str) -> None:
        if self.question is None:
            raise Refusal(f"{self.stub.verb} has no question to answer")
        answered = Answered(self.draft, self.question, answer)
        previewed = self._previewed[1].draft if self._previewed and self._previewed[0] == answer else None
        self._arrive(previewed or self._combat.preview(self.draft.answer(answer)))
        self.trail.append(answered)

    def back(self) -> bool:
        """Takes back the last answer. False if there is none."""
        if not self.trail:
            return False
        self._arrive(self.trail.pop().draft)
        return True

    def change_last(self, answer: str) -> None:
        """Answers the previous question anew."""
        last = self.trail[-1]
        self._arrive(self._combat.preview(last.draft.answer(answer)))
        self.trail[-1] = last._replace(answer=answer)

    def toggle(self, flag: str) -> None:
        """Switches a flag or an extra, keeping the answers that still fit."""
        self._replay(_switched(self.stub, flag))

    def refresh(self) -> None:
        """Starts again from the combat as it now is, keeping the answers that still fit."""
        self._replay(self.stub)

    def fork(self, commit: Callable[[Command], Draft[Any]] | None = None) -> Self:
        """A copy of the flow that someone else can go on with, leaving this one as it is."""
        fork = copy(self)
        fork.trail, fork._overruled, fork._commit = list(self.trail), set(self._overruled), commit or self._commit
        return fork

    def overrule(self) -> None:
        """Accepts the warnings so far. A later warning stops the flow again."""
        self._overruled.update(self.draft.warnings)

    def commit(self) -> bool:
        """Rolls any dice that were not given, and commits.

        Returns False if the command is not `allowed`, or has more to ask or to warn of, as may happen after a roll.
        """
        if self.committed or not (self.ready and self.allowed):
            return self.committed
        if self.stale:
            raise Refusal("the fight has moved on since this was previewed")
        draft = self._commit(self.draft.unanswered().forced(self.stub.force))
        if not draft.committed and draft.question is None and self._allows(draft):
            draft = self._commit(draft.command.forced())
        # Dice have been rolled, so there is no going back: that would roll them again.
        self._restart(self.stub if draft.committed else draft.command, draft)
        return draft.committed

    def _allows(self, draft: Draft) -> bool:
        return self.stub.force or self._overruled.issuperset(draft.warnings)

    def _restart(self, stub: Command, draft: Draft) -> None:
        self.stub = stub
        #: The questions answered so far.
        self.trail: list[Answered] = []
        self._records = self._combat.records
        self._arrive(draft)

    def _arrive(self, draft: Draft[Any]) -> None:
        self.draft: Draft[StateT_co] = draft
        self._previewed = None

    def _replay(self, stub: Command) -> None:
        earlier = self.trail
        self._restart(stub, self._combat.preview(stub))
        with suppress(Refusal):
            for old in earlier:
                answer = _same_answer(old, self.question)
                if answer is None:
                    break
                self.answer(answer)


def _same_answer(old: Answered, question: Question | None) -> str | None:
    """An earlier answer, adapted to a question that may have changed a little. None if it must be asked again."""
    if not (isinstance(old.question, Pick) and isinstance(question, Pick) and old.question.id == question.id):
        return old.answer if old.question == question else None
    values = [value for value in split(old.answer) if value != NONE]
    if old.question.ticked is not None and question.ticked is not None and set(values) == set(old.question.ticked):
        return join(question.ticked)
    offered = {choice.value for choice in question.choices}
    kept = [value for value in values if value in offered]
    return join(kept) if kept or not values else None


def _pair(option: str) -> tuple[str, str]:
    key, _, value = option.partition("=")
    return key, value


def _switched(command: Command, flag: str) -> Command:
    if "=" not in flag:
        return command.toggled(flag)
    pair = _pair(flag)
    # An option has one value, except that several questions can be switched on with ask=.
    others = tuple(other for other in command.options if other != pair and (other[0] != pair[0] or pair[0] == "ask"))
    return evolve(command, options=others if pair in command.options else (*others, pair))
