"""Fits typed dice, or those that a replayed step recorded, to the roll that is asked for."""

from collections.abc import Callable, Sequence
from functools import partial

from nova_tui.core import limits
from nova_tui.core.answers import Answers
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Dice
from nova_tui.core.text import plural, slug, whole_number

#: How many more dice follow the ones so far; 0 when the roll is complete.
Needed = Callable[[Sequence[int]], int]
Faces = tuple[int, ...]


def read_faces(question: Dice, answer: str) -> Faces:
    words = [] if slug(answer) == NONE else answer.replace(",", " ").split()
    limits.within(words, limits.DICE, f"{question.key}=", "dice")
    return tuple(whole_number(word, f"a d{question.sides}", 1, question.sides) for word in words)


class DiceRoll:
    def __init__(self, question: Dice, needed: Needed | None) -> None:
        limits.within(range(question.count), limits.DICE, "the roll", "dice")
        self._question = question
        self.needed: Needed = needed or (lambda dice: question.count - len(dice))

    def known(self, answers: Answers, whole: bool) -> Faces:
        """The dice that need no rolling. With `whole`, typed dice must be all of them."""
        key = self._question.key
        typed, recorded = answers.typed.take(key), answers.recorded.take(key)
        if typed is not None and slug(typed) != NONE:
            return self._typed(self._faces(typed), whole)
        dice = self._fitted(self._faces(recorded or ""))
        return (self.needed(dice) and answers.find_spare(key, partial(self._topped_up, dice))) or dice

    def _typed(self, dice: Faces, whole: bool) -> Faces:
        fitted = self._fitted(dice)
        wanted = len(fitted) + self.needed(fitted)
        if len(dice) > wanted or (whole and len(dice) < wanted):
            raise Refusal(f"{self._question.key}= needs {plural(wanted, 'die', 'dice')}, not {len(dice)}")
        return dice

    def _topped_up(self, dice: Faces, answer: str) -> Faces:
        """Completes a roll that has too few dice. The spare answer holds the missing dice or the whole roll."""
        for faces in (dice + self._faces(answer), self._faces(answer)):
            if self._fitted(faces) == faces and not self.needed(faces):
                return faces
        raise Refusal("the wrong number of dice")

    def _faces(self, answer: str) -> Faces:
        return read_faces(self._question, answer)

    def _fitted(self, dice: Faces) -> Faces:
        """These dice, without any beyond those that the roll needs."""
        kept: Faces = ()
        while len(kept) < len(dice) and (count := self.needed(kept)):
            kept = dice[: len(kept) + count]
        return kept
