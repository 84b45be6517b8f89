"""The search for a grade, against made-up ratings whose strain follows the budget."""

from random import Random

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.simulation.results import FULL_SIZE, GRADES, QUICK_STYLES, FightResult, Rating
from nova_tui.simulation.search import LOOKS, MOST_TRIES, Search

BY_NAME = {grade.name: grade for grade in GRADES}


def rated(strain, size):
    """Lost fights make up what Health alone cannot."""
    lost = round(size.quick * min(1, max(0, strain - 1) / 2.5))
    health = round(1000 * min(1, strain))
    results = (
        FightResult(style, seed, "lost" if seed < lost else "won", 3, health, 1000, wiped_out=seed < lost)
        for style in QUICK_STYLES
        for seed in range(size.quick)
    )
    return Rating(results, size)


def searched(grade, most, strain_of, roll=0):
    asked = []

    def rate(draw, size):
        asked.append((draw, size))
        return rated(strain_of(draw, size), size)

    search = Search(BY_NAME[grade], most, roll, rate)
    search.run()
    return search, asked


def rising(draw, _):
    return (draw.budget / 70) ** 2 * Random(draw.roll).uniform(0.7, 1.4)


@pytest.mark.parametrize("grade", BY_NAME)
@pytest.mark.parametrize("roll", range(0, 200, 40))
def test_every_grade_is_found_within_the_budget_and_confirmed_by_a_whole_rating(grade, roll):
    search, asked = searched(grade, 125, rising, roll)
    assert search.found
    assert asked[-1] == (search.best, FULL_SIZE)
    assert rated(rising(search.best, FULL_SIZE), FULL_SIZE).grade.name == grade
    assert max(draw.budget for draw, _ in asked) <= 125


def test_out_of_reach_it_ends_with_the_hardest_that_it_saw():
    search, asked = searched("deadly", 50, rising)
    assert not search.found and search.tries < MOST_TRIES
    assert "allow more" in search.why_not()
    assert search.best == max((draw for draw, _ in asked), key=lambda draw: rising(draw, 0))
    assert asked[-1] == (search.best, FULL_SIZE)


def test_a_budget_too_small_for_the_elite_is_passed_over_and_the_easiest_comes_nearest():
    def with_an_elite(draw, _):
        if draw.budget < 45:
            raise Refusal("needs a budget of 45")
        return draw.budget / 90

    search, _ = searched("trivial", 125, with_an_elite)
    assert not search.found and 45 <= search.best.budget < 50
    with pytest.raises(Refusal, match="needs a budget"):
        searched("trivial", 44, with_an_elite)


def test_a_lucky_first_look_is_not_taken_for_the_grade():
    search, _ = searched("hard", 30, lambda _, size: 1.0 if size == LOOKS[0][0] else 0.5)
    assert not search.found


def race(quick_won, planned_won, size):
    """Nobody is hurt, so only the objective tells."""
    styles = [(style, size.quick, quick_won) for style in QUICK_STYLES] + [("planned", size.planned, planned_won)]
    results = (
        FightResult(style, seed, "won" if seed < won * count else "lost", 3)
        for style, count, won in styles
        for seed in range(count)
    )
    return Rating(results, size)


def test_it_goes_by_what_a_squad_that_plans_can_do():
    search = Search(BY_NAME["trivial"], 125, 0, lambda _, size: race(0, 1, size))
    search.run()
    assert search.found and search.tries == 1


@pytest.mark.parametrize("grade", ["easy", "hard"])
def test_an_objective_that_is_never_met_is_not_found_and_is_named_as_the_reason(grade):
    search = Search(BY_NAME[grade], 125, 0, lambda _, size: race(0, 0, size))
    search.run()
    assert not search.found and "objective is met only 0%" in search.why_not()
