"""Finds a generated encounter that rates at a wanted grade, by trying budgets and rolls."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.simulation.rater import FIGHTS
from nova_tui.simulation.results import GRADES, Grade, Rating

#: A draw is played this many times in each style, and goes on to the next number only while it has the grade.
#: The last is a whole rating, so the grade that is found is the one that every other screen then shows.
LOOKS = (6, 24, FIGHTS)
MOST_TRIES = 30
#: Once the budget can go no further, only the rolls are left to try.
_MOST_TRIES_AT_A_LIMIT = 12
#: About an easy fight for four new Sparks, and quick to play.
_FIRST_BUDGET = 40
#: The budget changes by this factor, which shrinks each time that the search overshoots.
_FIRST_STEP, _LEAST_STEP = 1.5, 1.08


class Draw(NamedTuple):
    """What the generator needs to make the same encounter again."""

    budget: int
    roll: int


class Search:
    """`run` blocks. Another thread may read `tries` and `best` meanwhile."""

    def __init__(self, grade: Grade, most: int, roll: int, rate: Callable[[Draw, int], Rating]) -> None:
        """`rate` plays a draw so many times in each style, and raises Refusal if its budget is too small."""
        self.grade, self.most = grade, most
        self._roll, self._rate = roll, rate
        self.tries = 0
        #: The draw that has come nearest so far, and in the end the answer.
        self.best: Draw | None = None
        self._ratings: dict[Draw, Rating] = {}

    @property
    def found(self) -> bool:
        rating = self._ratings.get(self.best) if self.best else None
        return rating is not None and rating.wanted == FIGHTS and rating.grade == self.grade

    def run(self) -> None:
        """Raises Refusal if nothing can be drawn even with the whole budget."""
        least, budget = 1, min(self.most, _FIRST_BUDGET)
        step, was_too_easy, at_a_limit = _FIRST_STEP, None, 0
        while self.tries < MOST_TRIES and at_a_limit < _MOST_TRIES_AT_A_LIMIT:
            try:
                rating = self._try(Draw(budget, self._roll + self.tries))
            except Refusal:
                if budget == self.most:
                    raise
                least = budget = min(self.most, ceil(budget * _LEAST_STEP))
                continue
            if self.found:
                return
            too_easy = rating.strain < self.grade.least
            if was_too_easy not in (None, too_easy):
                step = max(_LEAST_STEP, step**0.5)
            was_too_easy = too_easy
            if budget == (self.most if too_easy else least):
                at_a_limit += 1
            budget = min(self.most, ceil(budget * step)) if too_easy else max(least, int(budget / step))
        assert self.best is not None
        self._ratings[self.best] = self._rate(self.best, FIGHTS)

    def _try(self, draw: Draw) -> Rating:
        for fights in LOOKS:
            rating = self._ratings[draw] = self._rate(draw, fights)
            self.best = min(self._ratings, key=self._miss)
            if rating.grade != self.grade:
                break
        self.tries += 1
        return rating

    def _miss(self, draw: Draw) -> float:
        """How far its strain lies outside the grade."""
        rating = self._ratings[draw]
        if rating.grade == self.grade:
            return -1
        if rating.strain < self.grade.least:
            return self.grade.least - rating.strain
        ceiling = next((grade.least for grade in GRADES if grade.least > self.grade.least), rating.strain)
        return abs(rating.strain - ceiling)
