"""Finds a generated encounter that rates at a wanted grade, by trying budgets and rolls."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.simulation.results import FULL_SIZE, GRADES, Grade, Rating, Size

#: A draw is rated at each size in turn, for as long as its strain is within so much of the grade.
#: The last is a whole rating, so the grade that is found is the one that every other screen then shows.
LOOKS = ((Size(6, 3), 0.1), (Size(24, 8), 0.03), (FULL_SIZE, 0.0))
MOST_TRIES = 30
#: Once the budget can go no further, only the rolls are left to try.
_MOST_TRIES_AT_A_LIMIT = 12
#: About an easy fight for four new Sparks, and quick to play.
_FIRST_BUDGET = 40
#: The budget changes by this factor, which shrinks each time that the search overshoots.
_FIRST_STEP, _LEAST_STEP = 1.5, 1.08
#: Whoever asks for a hard fight wants one that good play can win. Only a deadly one may be won less often than this.
_WINNABLE = 0.4


class Draw(NamedTuple):
    """What the generator needs to make the same encounter again."""

    budget: int
    roll: int


class Search:
    def __init__(self, grade: Grade, most: int, roll: int, rate: Callable[[Draw, Size], Rating]) -> None:
        """`rate` plays a draw, and raises Refusal if its budget is too small."""
        self.grade, self.most = grade, most
        self._roll, self._rate = roll, rate
        self.tries = 0
        #: The draw that has come nearest so far, and in the end the answer.
        self.best: Draw | None = None
        self.ratings: dict[Draw, Rating] = {}

    @property
    def found(self) -> bool:
        return self.best is not None and self.ratings[self.best].size == FULL_SIZE and not self.miss(self.best)

    def run(self) -> None:
        """Raises Refusal if nothing can be drawn even with the whole budget."""
        least, budget = 1, min(self.most, _FIRST_BUDGET)
        step, was_too_easy, at_a_limit = _FIRST_STEP, None, 0
        while self.tries < MOST_TRIES and at_a_limit < _MOST_TRIES_AT_A_LIMIT:
            try:
                self._try(draw := Draw(budget, self._roll + self.tries))
            except Refusal:
                if budget == self.most:
                    raise
                least = budget = min(self.most, ceil(budget * _LEAST_STEP))
                continue
            if self.found:
                return
            too_easy = self.miss(draw) < 0
            if was_too_easy not in (None, too_easy):
                step = max(_LEAST_STEP, step**0.5)
            was_too_easy = too_easy
            if budget == (self.most if too_easy else least):
                at_a_limit += 1
            budget = min(self.most, ceil(budget * step)) if too_easy else max(least, int(budget / step))
        assert self.best is not None
        self.ratings[self.best] = self._rate(self.best, FULL_SIZE)

    def miss(self, draw: Draw) -> float:
        """How far a draw's strain lies outside the grade: below 0 if it is too easy, and 0 if it has the grade."""
        rating = self.ratings[draw]
        if rating.strain < self.grade.least:
            return rating.strain - self.grade.least
        if self.grade == GRADES[-1]:
            return 0.0
        over = rating.strain - GRADES[GRADES.index(self.grade) + 1].least
        return max(0.0, over + 1e-9, 2 * (_WINNABLE - rating.best.won))

    def why_not(self) -> str:
        """Why nothing was found, from what the tries came to."""
        easy = [draw for draw in self.ratings if self.miss(draw) < 0]
        hard = [draw for draw in self.ratings if self.miss(draw) > 0]
        if not hard:
            rating = self.ratings[max(easy, key=self.miss)]
            return f"At most it costs good play {rating.styles[rating.good_play].health_lost:.0f} Health: allow more."
        if not easy:
            rating = self.ratings[smallest := min(hard)]
            if rating.danger_strain < rating.strain / 2:
                return f"Even at {smallest.budget} Health, the objective is met only {rating.best.won:.0%} of the time."
            return f"Even at {smallest.budget} Health, it costs the squad {rating.best.health_lost:.0f} of its own."
        if self.grade == GRADES[-2] and all(self.ratings[draw].best.won < _WINNABLE for draw in hard):
            return f"From {min(hard).budget} Health it is seldom won, and the rest are easier. Try other rolls."
        return f"Tries near {min(hard).budget} Health fell on both sides of it. Try other rolls."

    def _try(self, draw: Draw) -> None:
        for size, slack in LOOKS:
            self.ratings[draw] = self._rate(draw, size)
            self.best = min(self.ratings, key=lambda one: (abs(self.miss(one)), -self.ratings[one].size.quick))
            if abs(self.miss(draw)) > slack:
                break
        self.tries += 1
