"""A rating's figures and words, from fights whose results are made up."""

import pytest

from nova_tui.simulation import report
from nova_tui.simulation.class_strength import MEASURED, Strength
from nova_tui.simulation.results import (
    GRADES,
    Basis,
    FightResult,
    Rating,
    Size,
    averages,
    margin_of_mean,
    margin_of_share,
    size_for,
)
from nova_tui.simulation.rulings import Ruling
from tests.simulation.support import simulator

WIPED = {"ending": "lost", "wiped_out": True}
FELL = {"falls": ("Ash",)}


def fights(count, style="careful", ending="won", **figures):
    return [FightResult(style, seed, ending, health=20, **figures) for seed in range(count)]


def rating(*groups, done=True, quick=10):
    return Rating([fight for group in groups for fight in group], Size(quick, 3), done)


def both(count=10, **figures):
    return fights(count, **figures) + fights(count, "careless", **figures)


@pytest.mark.parametrize(
    ("figures", "danger"),
    [
        ({}, 0),
        ({"health_lost": 10}, 0.5),
        ({"health_lost": 90}, 1.5),
        ({"falls": ("Ash", "Wall")}, 0.2),
        ({"falls": ("Ash",) * 9}, 0.5),
        ({"health_lost": 20, **FELL, **WIPED}, 3.6),
    ],
)
def test_lost_health_falls_and_defeat_each_add_to_the_danger(figures, danger):
    assert averages(fights(2, **figures)).danger == pytest.approx(danger)


def test_falls_alone_raise_the_grade():
    grades = [rating(both(health_lost=8, falls=falls)).grade.name for falls in ((), ("Ash",))]
    assert grades == ["easy", "fair"]


def test_a_played_fight_counts_its_falls_and_whose_harm_it_was():
    script = "spark Ash pyre health=2 / add Ogre close health=90 harm=9"
    result = simulator(script).result("careful", 0)
    assert (result.falls, result.health_lost, result.health, result.wiped_out) == (("Ash",), 2, 2, True)
    assert result.harm_by == (("Ogre", 2),)


def test_the_averages_of_mixed_fights():
    mixed = fights(2, rounds=2) + fights(1, rounds=4, falls=("Ash", "Ash")) + fights(1, rounds=8, **FELL, **WIPED)
    figures = averages(mixed)
    assert (figures.won, figures.rounds, figures.falls, figures.with_falls) == (0.75, 4, 0.75, 0.5)
    assert (figures.wiped_out, figures.outcomes, figures.bar(8)) == (0.25, (2, 1, 0, 1), ["████", "▓▓", "", "░░"])
    assert averages(fights(99) + fights(1, **WIPED)).bar(5) == ["████", "", "", "░"]
    assert averages([]).bar(5) == [""] * 4


@pytest.mark.parametrize(("count", "t_value"), [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (11, 2.228)])
def test_the_margin_of_a_mean_is_students(count, t_value):
    # One value of `count` among zeros has a standard error of 1.
    assert margin_of_mean([count] + [0] * (count - 1)) == pytest.approx(t_value, rel=0.02)


@pytest.mark.parametrize(("share", "count", "margin"), [(1, 10, 0.2775), (0.5, 100, 0.0962), (0.2, 10, 0.3098)])
def test_the_margin_of_a_share_is_wilsons(share, count, margin):
    assert margin_of_share(share, count) == pytest.approx(margin, abs=0.0002)


def test_a_grade_begins_at_its_least_strain():
    names = [rating(both(health_lost=lost)).grade.name for lost in (2, 3, 8, 9, 18, 19, 30)]
    assert names == ["trivial", "easy", "easy", "fair", "fair", "hard", "hard"]
    assert rating(both(health_lost=30, falls=("Ash",) * 5)).grade == GRADES[-1]


def test_the_danger_is_halfway_between_good_and_careless_play_and_a_missed_objective_adds_only_to_the_strain():
    assert rating(fights(2, health_lost=4), fights(2, "careless", health_lost=12)).strain == pytest.approx(0.4)
    missed = rating(fights(8), fights(2, ending="lost"))
    assert (missed.danger_strain, missed.strain) == pytest.approx((0, 0.5))
    assert rating(fights(2, ending="lost")).strain == 1.4 and rating(fights(2, **WIPED)).strain == 2.5


@pytest.mark.parametrize(
    ("others", "good", "best"),
    [
        (fights(2, "planned", health_lost=1), "planned", "planned"),
        (fights(2, "planned", health_lost=2), "careful", "careful"),
        (fights(2, "planned", "lost"), "careful", "careful"),
        (fights(2, "careless"), "careful", "careful"),
    ],
)
def test_good_play_is_whichever_wins_more_or_else_costs_less(others, good, best):
    rated = rating(fights(2, health_lost=2), others)
    assert (rated.good_play, rated.best_style) == (good, best)


def test_a_squad_that_plans_is_awaited_only_if_careful_play_falls_short():
    def wanted(lost, **figures):
        return rating(fights(10 - lost, **figures), fights(lost, ending="lost"), done=False).wanted

    assert [wanted(1), wanted(2), wanted(0, basis=Basis(needs_planning=True))] == [20, 23, 23]
    assert rating(fights(4)).wanted == 4 and [size_for(2), size_for(100)] == [(2, 2), (100, 20)]


def test_the_json_counts_each_styles_fights():
    data = rating(fights(3, ending="lost"), fights(2, "careless"), fights(1, "planned", "lost")).to_json()
    assert [data[key] for key in ("fights", "planned_fights", "best", "danger")] == [3, 1, "careless", "trivial"]
    assert data["careful"]["won_margin"] == 0.562 and data["planned"]["won"] == 0


def test_who_falls_who_harms_and_the_typical_fight():
    rated = rating(
        fights(2, falls=("Ash",), harm_by=(("Rat", 1),), rounds=1, health_lost=1),
        fights(1, falls=("Wall",), harm_by=(("Ogre", 6),), rounds=4, health_lost=4),
        fights(1, ending="lost", rounds=10, health_lost=10),
    )
    assert (rated.fallers, rated.harmers) == ([("Ash", 0.5), ("Wall", 0.25)], [("Ogre", 0.75), ("Rat", 0.25)])
    assert rated.typical().rounds == 4 and rating().typical() is None


@pytest.mark.parametrize(
    ("groups", "text"),
    [
        ([both()], "Nobody falls, and the squad is barely scratched."),
        ([both(health_lost=3)], "Nobody falls. It costs 3 of the squad's 20 Health."),
        ([fights(1, health_lost=5), fights(1, "careless")], "Nobody falls. It costs 0 to 5 of the squad's 20 Health."),
        ([both(20), fights(1, **FELL)], "Falls are rare, and the squad is barely scratched."),
        ([both(19), fights(1, **FELL)], "A Spark falls in 5% of careful fights."),
        ([both(3), both(1, **FELL)], "A Spark falls in 25% of careless fights."),
        ([both(1), both(1, **FELL)], "Expect falls: 0.5 a fight, even with good play."),
        ([both(19), fights(1, "careless", **WIPED)], "Careless play is wiped out in 5% of fights."),
        ([both(19), both(1, **WIPED)], "Even careful play is wiped out in 5% of fights."),
        ([both(1), both(1, ran_away=True)], "Nobody falls, and the squad is barely scratched."),
        ([both(2), both(3, ran_away=True)], "Most fights had to be stopped."),
    ],
)
def test_the_danger_in_words(groups, text):
    assert report.danger_text(rating(*groups)) == text


@pytest.mark.parametrize(
    ("won", "rest", "words"),
    [
        *((won, "lost", "near certain") for won in (20, 18)),
        *((won, "lost", "likely") for won in (17, 13)),
        *((won, "lost", "a toss-up") for won in (12, 7)),
        (6, "lost", "unlikely"),
        (1, "unfinished", "unlikely"),
        (0, "lost", "not met"),
        (0, "unfinished", "never settled"),
    ],
)
def test_the_chance_in_words(won, rest, words):
    assert report.chance(rating(fights(won), fights(20 - won, ending=rest))) == words


def test_the_chance_waits_for_the_squad_that_plans():
    half = (fights(2), fights(2, ending="lost"))
    assert report.chance(rating(*half, done=False)) == "not known yet"
    assert report.chance_text(rating(*half, done=False)) == "The quick bots win 50%. A squad that plans is next."
    assert report.chance_text(rating(*half)) == "Careful play wins 50% ±35 of 4 fights."
    assert report.chance_text(rating(half[1])) == "No style won any of 2 fights."


def test_a_row_of_the_table_has_a_margin_only_from_two_fights_on():
    rows = [report.table_row("careful", averages(fights(count, rounds=3, health_lost=4))) for count in range(3)]
    assert [" ".join(row.split()) for row in rows] == [
        "Careful 0",
        "Careful 1 100% ±79 3.0 0.0 4.0",
        "Careful 2 100% ±66 3.0 0.0 4.0 ±0.0",
    ]
    assert len(rows[2]) == len(report.TABLE_HEADING)


def test_what_a_rating_rests_on():
    powers, moves = (("Ash", "Dash"), ("Ash", "Singe")), (("Ogre", "Roar"), ("Ogre", "Stamp"))
    always = ((Ruling.POSSESS, ""),)
    first = Basis((*always, (Ruling.WALKING, "Oda")), powers, moves, stuns=(("Queen", 3, 5), ("King", 1, 5)))
    second = Basis(always, used=frozenset({powers[0], moves[0]}), stuns=(("Queen", 1, 5),))
    careless = Basis(always, stuns=(("Queen", 0, 9),))
    rated = rating(fights(1, basis=first), fights(1, basis=second), fights(1, "careless", basis=careless), quick=2)
    assert dict(report.basis(rated)) == {
        "Rests on": [
            "Good play keeps Queen stunned in 40% of GM turns."
            " Setting the house rule stun-elites to alternate changes that.",
            "With no escort, Oda walks one band a round. (1 of 3 fights)",
            "Possess gives no order.",
        ],
        "Moves never used": ["Ogre: Stamp"],
        "Powers never used": ["Ash: Singe"],
    }


@pytest.mark.parametrize(("won", "quick", "rows"), [(2, 4, 1), (1, 3, 2), (1, 10, 3)])
def test_unfinished_fights_are_explained_the_more_the_more_they_matter(won, quick, rows):
    (section,) = report.basis(rating(fights(won), fights(2, ending="unfinished", stopped_by="it grew"), quick=quick))
    assert section.rows[0] == "2 fights stopped, and not won: it grew." and len(section.rows) == rows


@pytest.mark.parametrize(
    ("lost", "verdict"),
    [
        (1, "stronger than any of the nine"),
        (2, "about as strong as Pyre"),
        (5, "about as strong as Pox"),
        (9, "about as strong as Grim"),
        (10, "weaker than any of the nine"),
    ],
)
def test_a_class_is_placed_among_the_nine(lost, verdict):
    costs = {MEASURED: lost, "Grim": 9, "Pox": 6, "Pyre": 2}
    assert Strength({name: fights(6, health_lost=cost) for name, cost in costs.items()}, 5).verdict == verdict


def test_classes_are_compared_on_whole_seeds_and_only_differences_within_a_pairing_widen_the_margin():
    def by_pairing(*extras):
        return [fights(1, health_lost=pairing + extra)[0] for extra in extras for pairing in range(6)]

    strength = Strength({MEASURED: by_pairing(0, 2, 50), "Pox": by_pairing(0, 0), "Grim": fights(13, **WIPED)}, 5)
    assert (strength.played, strength.wanted) == (43, 90)
    assert strength.standings == [("Pox", 2.5, 0), (MEASURED, 3.5, pytest.approx(0.9, abs=0.01)), ("Grim", 10, 0)]
    assert Strength({MEASURED: by_pairing(0), "Pox": fights(5)}, 5).standings == []
