"""The tracker's own dice, through the real verbs, against exact probabilities."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

from nova_tui.combat.draft import draft_step
from nova_tui.core import syntax
from nova_tui.core.run import RunContext
from tests.support import play

ROLLS = 1500


def sample(system, setup, line):
    combat, command = play(setup, system=system), syntax.command(line)
    verb, context = combat.system.rules().verbs[command.verb], RunContext(combat.library, rng=Random(7))
    return [draft_step(combat.system, verb, combat.state, command, context).state.last_roll for _ in range(ROLLS)]


def assert_fits(values, exact):
    """Each count is within four standard deviations, or 3 where it is very rare."""
    counts = Counter(values)
    assert set(counts) <= set(exact)
    for value, chance in exact.items():
        assert abs(counts[value] - ROLLS * chance) <= max(4 * sqrt(ROLLS * chance * (1 - chance)), 3), value


def test_the_highest_of_three_d6():
    outcomes = (roll.outcome for roll in sample("miasma", "pc A vigor=3", "roll a vigor"))
    assert_fits(outcomes, {"failure": 27 / 216, "partial": 98 / 216, "success": 91 / 216})


def test_3d6():
    rolls = sample("novacore", "pc A", "roll a int tn=12")
    ways = Counter(map(sum, product(range(1, 7), repeat=3)))
    assert_fits((roll.total for roll in rolls), {total: count / 216 for total, count in ways.items()})
    outcomes = {"critical-success": 1, "success": 80, "partial": 27, "failure": 107, "critical-failure": 1}
    assert_fits((roll.outcome for roll in rolls), {name: count / 216 for name, count in outcomes.items()})


def die_from(face):
    """What a d10 that shows this face comes to, followed six repeats deep."""
    if face not in (1, 10):
        return {face: Fraction(1)}
    sign, values = (1 if face == 10 else -1), Counter()
    for repeats, last in product(range(6), set(range(1, 11)) - {face}):
        values[face + sign * (repeats * face + last)] += Fraction(1, 10 ** (repeats + 1))
    return values


def test_exploding_and_imploding_2d10():
    exact = Counter({11: Fraction(2, 100)})
    for pair in set(product(range(1, 11), repeat=2)) - {(1, 10), (10, 1)}:
        for (first, p), (second, q) in product(*(die_from(face).items() for face in pair)):
            exact[first + second] += p * q / 100
    assert 1 - sum(exact.values()) < 1e-6
    rolls = sample("novus", "pc A", "roll a tn=15")
    assert_fits((roll.total for roll in rolls), exact)
    assert_fits((sorted(roll.dice) == [1, 10] for roll in rolls), {True: 0.02, False: 0.98})


def test_a_random_throw_between_equals():
    rolls = sample("quantum", "pc A / pc B", "challenge a b mental throw=random")
    assert_fits((roll.outcome for roll in rolls), {"success": 1 / 3, "failure": 2 / 3})
