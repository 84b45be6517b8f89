"""What the squad expects of the GM's coming turn, and what it counts as near enough or too far."""

import pytest

from nova_tui.simulation.bot.estimates import ESTIMATES, Casting, Power
from nova_tui.simulation.bot.judging import Judge
from nova_tui.simulation.bot.lines import LineFinder
from tests.nova.support import SQUAD
from tests.simulation.deciding import bot

WARD = 'add Oda close id=oda side=ally health=9 harm=none / objective A lose="dead oda"'


def surveyed(script):
    fight = bot(f"{SQUAD} / {script} / start")
    survey = fight.survey(fight.state)
    return survey, {foe.handle: foe for foe in survey.foes}, survey.place(fight.state.units["dust"])


def appraised(script):
    fight = bot(f"{SQUAD} / {script} / start")
    return Judge(fight).appraise(fight.state)


@pytest.mark.parametrize(
    ("script", "threat"),
    [
        ("add Ox near health=9 harm=2", 2),
        ("add Ox far health=9 harm=2", 0),
        ("add Ox far health=9 harm=2 range=near", 2),
        ("add Ox beyond health=9 harm=2 range=beyond", 2),
        ("add Ox near health=9 harm=2 / tag o1 immobile", 0),
        ("add Ox close health=9 harm=2 / tag o1 stunned", 0),
        ("add Ox close health=9 harm=2 / tag o1 berserk 1", 3),
        ("add Ox close health=9 harm=2 / hide o1", 0),
        ("add Ox close health=9 harm=3 / tag dust bulwark 1", 3),
        ("add Ox close health=9 harm=3 / tag dust bulwark 1 / tag hex bulwark 1", 2),
        ("add 2 Ox close health=9 harm=2", 4),
        ('add Ox near health=9 harm=2 / clock B 3 / objective A lose="full b" / cue C when="hurt ox" do="tick b"', 0),
    ],
)
def test_the_threat_is_the_harm_that_can_reach_the_squad(script, threat):
    assert appraised(script).threat == threat


def test_the_threat_is_that_of_the_hardest_hitters_that_the_gm_can_activate_and_more_to_a_ward():
    crowd = "add 9 Rat close health=1 harm=1 / add Ox close health=9 harm=5"
    survey, foes, _ = surveyed(crowd)
    assert appraised(crowd).threat == 5 + survey.budget - 1 and len(survey.attackers()) == survey.budget
    assert survey.attackers()[0] is foes["o1"] and appraised(f"{crowd} / {WARD}").threat > 2 * appraised(crowd).threat


def test_stopping_an_enemy_saves_only_what_the_next_best_would_not_deal():
    def saved(others):
        survey, foes, _ = surveyed(f"add Ox close health=9 harm=3 / {others}")
        assert survey.stop([foes["o1"]]) == pytest.approx(foes["o1"].relief) and survey.stop([]) == 0
        return foes["o1"].relief

    assert saved("") - saved("add 9 Rat close health=1 harm=1") == pytest.approx(1) and saved("") >= 3


def test_an_enemy_threatens_less_the_further_it_is_out_of_reach():
    _, foes, _ = surveyed(
        "add A near id=a health=9 harm=2 / add B far id=b health=9 harm=2 / add C beyond id=c health=9"
    )
    assert foes["a"].threat == 2 > foes["b"].threat > foes["c"].threat == 0


def test_those_that_can_soon_attack_a_ward_are_wanted_most():
    field = "add A near id=a health=9 harm=2 / add B far id=b health=9 harm=2 / add C beyond id=c health=9 harm=2"
    survey, foes, _ = surveyed(f"{field} / add D close id=d health=9 harm=none / {WARD}")
    assert [foe.handle for foe in survey.wanted] == ["a", "b"] and foes["a"].threat > 2
    assert foes["a"].worth > foes["b"].worth > foes["c"].worth


def test_a_wound_is_worth_its_share_and_a_kill_more_and_nothing_is_worth_the_objective():
    survey, foes, here = surveyed('add 3 Ox close id=a,b,c health=6 / objective A lose="dead b or hurt c"')
    a, b, c = ([survey.hit(foes[one], harm, here) for harm in (0, 1, 5, 6, 9)] for one in "abc")
    assert a[0] == 0 and a[2] == pytest.approx(5 * a[1]) and 6 * a[1] < a[3] == a[4]
    assert b[:3] == [0, 0, 0] and b[3] == b[4] == c[1] < -a[3]


def test_a_hit_that_is_answered_or_a_death_that_bursts_costs_only_those_in_its_range():
    def worth(keywords, harm, script=""):
        survey, foes, here = surveyed(f'add Ox close health=6 keywords="{keywords}" / {script}')
        return survey.hit(foes["o1"], harm, here) - foes["o1"].worth * (harm == 6) - foes["o1"].relief * (harm == 6)

    assert worth("Expire: Harm 2", 6) == pytest.approx(worth("Expire: Harm 2", 6, "place hex near") - 2)
    assert worth("Expire: Harm 2 Near", 6) == pytest.approx(worth("Expire: Harm 2 Near", 6, "place hex near"))
    assert worth("Harmed: Harm 2", 1) < worth("Harmed: Harm 2", 1, "place dust near")


def test_an_object_is_a_target_only_if_it_is_wanted_or_shelters_an_enemy():
    thing = "add Ox close health=9 / add Box close id=box side=object health=3"
    scripts = ("", ' / objective A win="dead box"', ' keywords="Protect 1: all"', ' keywords="Aura: Harm 1"')
    assert ["box" in surveyed(thing + script)[1] for script in scripts] == [False, True, True, False]
    assert [foe.handle for foe in surveyed(thing + scripts[3])[0].hazards] == ["box"]


def test_the_way_left_grows_with_each_band_from_where_a_spark_is_needed():
    for need in (
        "add Ox BAND health=9 harm=none",
        'spot gate BAND / objective A win="dust at gate"',
        "place hex BAND / set hex health=0",
    ):
        near, far, beyond = (appraised(need.replace("BAND", band)).way for band in ("near", "far", "beyond"))
        assert 0 < near < far < beyond and (beyond - far == pytest.approx(far - near)), need
    assert appraised("add Ox close health=9").way == 0
    near, far = (appraised(f"{WARD} / place oda {band}").way for band in ("near", "far"))
    assert near == 0 < far


def test_the_quarry_is_whoever_the_objective_wants_dead():
    field = "add Ox close health=9 / add Rat close health=2"
    wins = ('win="round 9"', 'win="dead rat"', 'win="dead ox"', 'win=cleared lose="round 9"')
    nobody, rat, ox, all_ = (appraised(f"{field} / objective A {win}").quarry for win in wins)
    assert nobody == 0 and ox - rat == 7 and all_ == ox + rat


def test_one_temper_is_bolder_and_one_more_wary_than_the_squads_own_and_a_deadline_stirs_all_alike():
    calm, hurried = (
        Judge(bot(f'{SQUAD} / add Ox close health=9 / objective A win="dead ox" {lose} / start')).tempers
        for lose in ("", 'lose="round 9"')
    )
    own, bold, wary = calm
    assert bold.eagerness > own.eagerness > wary.eagerness and bold.caution < own.caution < wary.caution
    factors = {round(more.eagerness / less.eagerness, 6) for less, more in zip(calm, hurried, strict=True)}
    assert len(factors) == 1 and factors.pop() > 1


@pytest.mark.parametrize(
    ("script", "deeds"),
    [
        ("add Ox near health=9 / add Rat near health=1 / add Bat far health=1", ["strike r1"]),
        ("add Ox far health=9", []),
        ('add Ox close health=9 / objective A win="round 9" lose="dead ox"', []),
        ("add Ox far health=9 / add Box close side=object health=9", []),
        ('clock Dig 3 / objective A win="full dig"', ["work dig"]),
        ('clock Dig 3 / spot gate far / objective A win="full dig and dust at gate"', []),
    ],
)
def test_the_rolls_that_a_spark_with_no_fuel_thinks_of(script, deeds):
    fight = bot(f"{SQUAD} / {script} / start / set hex fuel=0 / turn hex / tag hex locked")
    finder = LineFinder(fight, 0)
    intents = (intent for line in finder.rest_of_turn(finder.line(), "hex") for intent in line.intents)
    assert [str(intent.deed) for intent in intents if intent.is_rolled] == deeds


def estimated(spark, power, script):
    fight = bot(f"spark Me {spark} sun=3 moon=3 shade=3 ! / {script} / start")
    me, survey = fight.state.units["me"], fight.survey(fight.state)
    cast = Casting(survey, me, Power(fight.state, me, me.sheet.ability(power)), survey.place(me), False)
    return ESTIMATES[cast.power.ability.behaviour](cast)


@pytest.mark.parametrize(("script", "options"), [("", (("courier", "oda"),)), ("escort oda me", ())])
def test_courier_carries_nobody_who_has_an_escort(script, options):
    field = f'add Oda close id=oda side=ally health=3 / spot gate near / objective A win="oda at gate" / {script}'
    fight = f"{field} / add Ox at gate health=9 harm=none / add Elk close health=9 harm=3"
    assert estimated("warden mods=courier", "rush", fight).options == options


def test_brimstone_fears_the_worst_expires_that_the_gm_can_draw_in():
    def value(last):
        crowd = 'add 9 Imp near health=9 harm=1 range=near keywords="Expire: Harm 1"'
        return estimated(
            "infernal", "brimstone", f'{crowd} / add Ox at i1 health=9 harm=1 range=near keywords="{last}"'
        )

    assert value("Expire: Harm 4").value < value("Expire: Harm 1").value


def test_stopping_more_than_the_gm_has_in_reserve_saves_a_whole_attack():
    survey, foes, _ = surveyed("add 9 Ox close health=9 harm=3")
    some = list(foes.values())[: 10 - survey.budget]
    assert survey.stop(some) == pytest.approx(sum(foe.relief for foe in some) + 3)
