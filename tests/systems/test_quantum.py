import pytest

from tests.support import log, play
from tests.systems.support import on_screen, refused, reminders, starter, then, warned

SHEETS = (
    "pc Flux quantum=2 node=2 willpower=3 physical=7 mental=5 social=6"
    " / add Thug id=a willpower=1 physical=6 mental=5 social=5"
)
fight, downtime = starter("quantum", f"{SHEETS} / start"), starter("quantum", SHEETS)
ROUND = "end / end"
WON, LOST = "last_roll.outcome=success", "last_roll.outcome=failure"
TIE = "challenge flux a physical throw=tie"


@pytest.mark.parametrize(
    ("script", "claims"),
    [
        ("challenge a flux physical throw=win", WON),
        ("challenge flux a physical throw=lose", LOST),
        (TIE, WON),
        ("challenge flux a mental throw=tie", LOST),
        (f"set a mega-strength=1 / {TIE}", LOST),
        (f"set a mega-strength=1 / set flux physical=8 / {TIE}", WON),
        (f"harm flux 1 / {TIE}", LOST),
        (f"set flux physical=12 / harm flux 2 / {TIE}", LOST),
        (f"set a physical=10 / harm a 2 / {TIE}", WON),
        (f"harm flux a 2 / {TIE}", WON),
        (f"harm flux 2 / ignore flux / {TIE}", f"{WON} flux.mental=4"),
        (f"harm flux 2 / ignore flux / {ROUND} / {TIE}", LOST),
        (f"move flux 2 / {TIE}", WON),
        (f"move flux 3 / {TIE}", LOST),
        (f"move flux 3 / {ROUND} / {TIE}", WON),
        ("juice flux 1 / challenge flux a mental throw=tie", f"{WON} last_roll.total=7 flux-juiced-traits"),
        ("taint flux 1 / challenge flux a social throw=tie", LOST),
        ("taint flux 1 / set a quantum=1 / challenge flux a social throw=tie", WON),
    ],
)
def test_throws_and_ties(script, claims):
    fight(script, claims)


@pytest.mark.parametrize(
    ("before", "bids", "left"),
    [
        ("", "bid=trait defender-bid=trait", "flux.physical=6 a.physical=6"),
        ("", "bid=trait defender-bid=mega-stamina", "flux.physical=4"),
        ("", "bid=mega-strength defender-bid=mega-stamina", "flux.physical=7 flux.mega_strength=0"),
        ("harm flux 1", "bid=trait", "flux.physical=5"),
        ("", "", "flux.physical=7"),
    ],
)
def test_the_loser_forfeits_its_bid(before, bids, left):
    fight(
        f"set flux mega-strength=1 / set a mega-stamina=1 / {before} / challenge flux a physical {bids} throw=lose",
        left,
    )


def test_too_few_traits_to_bid_stop_a_challenger_but_shield_no_defender():
    combat = fight("set flux mega-strength=1 / set a physical=2")
    warned(combat, "challenge a flux physical bid=trait defender-bid=mega-strength throw=win", "must bid 3")
    then(combat, "challenge flux a physical bid=mega-strength defender-bid=trait throw=win", "a.physical=0")
    assert "may have to give in" in log(combat)


def test_on_screen_everyone_bids_and_the_loser_is_offered_a_retest():
    combat = fight()
    assert on_screen(combat, "challenge", "physical", "win", "none") == ["category", "throw", "retest"]
    then(combat, "", "a.physical=5")


def test_each_kind_of_retest_is_used_once_by_each_side():
    lost = "challenge flux a physical throw=lose retest=ability"
    fight(f"{lost} throw=win retest=ability throw=lose retest=power throw=win", WON)
    warned(fight(), f"{lost} throw=lose retest=ability throw=win", "has had the Ability retest")


def test_only_a_mental_or_social_defender_retests_with_willpower():
    fight("challenge flux a mental throw=win retest=willpower throw=lose", f"{LOST} a.willpower=0")
    warned(fight(), "challenge flux a physical throw=win retest=willpower throw=lose", "only a defender")
    warned(fight(), "challenge flux a mental throw=lose retest=willpower throw=win", "only a defender")


def test_an_overbid_needs_double_plus_one():
    overbid = "challenge flux a physical throw=lose retest=overbid throw=win"
    fight(f"set a physical=3 / {overbid}", WON)
    warned(fight("set a physical=3 / set flux physical=6"), overbid, "more than twice")


def test_the_last_resort_risks_a_permanent_quantum():
    last = "challenge flux a physical throw=lose retest=last-resort"
    fight(f"{last} throw=win", "flux.quantum=2")
    fight(f"{last} throw=lose", "flux.quantum=1 flux.max_pool=10")
    warned(fight(), f"{last} throw=lose retest=ability throw=win", "final retest")
    assert "cannot use Fly at level 3" in log(fight(f"set flux powers=fly:3 / {last} throw=lose"))


@pytest.mark.parametrize(
    ("script", "claims"),
    [
        ("roll flux social difficulty=3", WON),
        ("roll flux social difficulty=4 throw=lose", LOST),
        ("roll flux social difficulty=6 throw=tie", LOST),
        ("set flux mega-charisma=1 / roll flux social difficulty=8 throw=tie", f"{WON} last_roll.total=9"),
        ("roll flux social difficulty=7 helpers=2 throw=tie", WON),
        ("roll flux social difficulty=11 helpers=9 throw=tie", LOST),
        ("roll flux physical difficulty=6 helpers=3 throw=lose retest=overbid throw=win", WON),
        ("set flux mega-stamina=1 / endure flux 1 / #= last_roll=None / endure flux 2 throw=tie", LOST),
    ],
)
def test_static_challenges(script, claims):
    downtime(script, claims)


def test_a_failed_extended_action_starts_over():
    test = "roll flux mental difficulty=4 extended=2 throw="
    combat = fight(f"{test}win / {test}lose / {test}win", "flux+extended-action")
    then(combat, f"{test}win", "flux-extended-action")
    assert "completes" in log(combat)


def test_movement():
    combat = fight("set flux mega-dexterity=2 / move flux 4", "flux-moved")
    warned(combat, "move flux 2", "can move 5 steps")
    then(combat, "move flux 4 running", "flux+moved")


def test_mega_strength_knocks_back_unless_grappling():
    assert "knocked back 2 steps" in log(
        fight("set flux mega-strength=2 / attack flux a throw=win", "a.status=bruised")
    )
    assert "knocked" not in log(fight("set flux mega-strength=2 / attack flux a throw=win grappling"))


def test_juiced_damage():
    fight("juice flux 2 damage / attack flux a throw=win", "a.status=incapacitated flux.pool=18")


def test_initiative_is_traits_plus_mega_traits_in_the_fights_category():
    downtime("set a mega-strength=1 mega-stamina=1 / start", "order=a,flux")
    fight(f"set a mental=6 / initiative mental / #= order=flux,a / {ROUND}", "order=a,flux active=a category=mental")


def test_the_limit_is_one_plus_node_a_round():
    combat = fight("spend flux 2 / juice flux 1", "flux.pool=17")
    warned(combat, "spend flux 1", "can spend 3")
    warned(fight("juice flux 1"), "juice flux 1", "has juiced this round")


def test_juicing_taints_after_the_third_of_a_night():
    juice = f"juice flux 1 / {ROUND} / "
    combat = fight(juice * 3, "flux.taint=0")
    then(combat, juice * 2, "flux.taint=2")
    then(combat, "night ! / juice flux 1", "flux.taint=2 flux.pool=19")


def test_rounds_at_the_limit_taint_after_the_third_in_a_row():
    limit = f"spend flux 3 / {ROUND} / "
    then(fight(limit * 3, "flux.taint=0"), limit * 2, "flux.taint=2")
    fight(f"{limit * 3}{ROUND} / {limit}", "flux.taint=0")


def test_emptying_the_pool_taints_once():
    fight("set flux pool=2 / spend flux 2 / spend flux 1 !", "flux.pool=0 flux.taint=1")


@pytest.mark.parametrize(("how", "pool", "taint"), [("", 3, 0), ("forced throw=win", 6, 1), ("forced throw=tie", 3, 1)])
def test_recovery(how, pool, taint):
    fight(f"set flux pool=0 / recover flux 3 {how}", f"flux.pool={pool} flux.taint={taint}")


def test_permanent_taint():
    fight("taint flux 11 / #= flux.taint=1 flux.permanent_taint=1 / buy-off flux 1", "flux.taint=0")
    fight("pc Sol quantum=5 node=3 / set flux node=3", "sol.permanent_taint=2 flux.permanent_taint=1")


@pytest.mark.parametrize(("taint", "level"), [(1, None), (2, "low"), (5, "low"), (6, "mid"), (8, "mid"), (9, "high")])
def test_aberrations(taint, level):
    fight(f"taint flux {taint} permanent", f"flux.aberration={level}")


def test_the_influence_cap():
    fight("set flux mega-wits=1 mega-charisma=1 mega-strength=1 permanent-taint=1", "flux.influence_cap=22")


@pytest.mark.parametrize(("key", "most"), [("social=", 12), ("willpower=", 7), ("mega-wits=", 3), ("powers=fly:", 3)])
def test_maxima_at_quantum_two(key, most):
    warned(play(f"pc A quantum=2 {key}{most}", system="quantum"), f"pc B quantum=2 {key}{most + 1}", "at Quantum 2")


def test_the_maxima_bind_only_novas():
    fight("add Tank id=t physical=14 mega-strength=3", "t.physical=14 t.mega-strength=3")


def test_a_knack_for_each_mega_trait():
    warned(fight(), "set flux mega-stamina=1 stamina-knacks=a,b", "1 Mega Stamina knack")


def test_maximizing_takes_a_round_lasts_and_ends_in_backlash():
    combat = fight("maximize flux 1 boosts=damage,range", "flux.temporary_quantum=1 flux.pool=19 flux+concentrating")
    then(combat, " / ".join([ROUND] * 3), "round=4 flux+maximized")
    then(combat, ROUND, "flux-maximized")
    assert "backlash" in reminders(combat)
    then(combat, "backlash flux throw=tie", "flux.taint=1 flux-backlash")
    then(combat, "undo / set flux node=3 / backlash flux throw=tie", "flux.taint=0")


@pytest.mark.parametrize(
    ("boost", "cost"), {"level": 2, "extra": 3, "range": 1, "damage": 2, "duration": 1, "target": 1}.items()
)
def test_boost_costs(boost, cost):
    warned(fight(), f"maximize flux 1 boosts=extra,{boost}", f"cost {3 + cost} dots")


def test_an_interruption_wastes_the_temporary_quantum():
    fight(f"maximize flux 1 / interrupt a flux throw=win / {ROUND}", "flux-maximized flux.temporary_quantum=1")


@pytest.mark.parametrize(("which", "normal", "mega", "pool"), [("", 7, 0, 20), ("mega", 1, 2, 20), ("both", 7, 2, 19)])
def test_refreshing_once_a_night(which, normal, mega, pool):
    combat = fight(f"set flux mega-strength=2 / set flux physical=1 mega-strength=0 / refresh flux physical {which}")
    then(combat, "", f"flux.physical={normal} flux.mega_strength={mega} flux.pool={pool} flux.willpower=2")
    warned(combat, "refresh flux physical", "tonight")
    then(combat, "refresh flux mental / willpower flux ability", "flux.willpower=0")


@pytest.mark.parametrize(
    ("harm", "status"), list(enumerate(["healthy", "bruised", "wounded", "incapacitated", "dying", "dead"]))
)
def test_health_levels(harm, status):
    fight(f"harm a {harm}", f"a.status={status}")
    fight(f"set a bonus-levels=2 / harm a {harm + 2}", f"a.status={status}")


def test_the_dying_lose_a_trait_a_round_and_mega_traits_last():
    combat = fight("set a physical=1 mega-stamina=1 / harm a 4 / end", "a.physical=0 a.mega_stamina=1 a.status=dying")
    then(combat, "end", "a.status=dead")
    then(combat, "undo / treat a / end", "a.status=dying")
    refused(combat, "treat flux", "not dying")


def test_aggravated_damage():
    combat = fight("harm flux 1 aggravated / harm flux 1")
    warned(combat, "heal flux 2", "only by Regeneration")
    warned(combat, "harm flux 1 soak=1 aggravated", "Hardbody or Invulnerability")
    then(combat, "set flux mega-stamina=2 stamina-knacks=hardbody,regeneration / harm flux 1 soak=1 aggravated")
    then(combat, "heal flux 1 / regenerate flux 1", "flux.status=healthy flux.pool=17 flux.aggravated=0")
    warned(play("set flux mega-stamina=0", combat), "regenerate flux 1", "no use of Regeneration")


def test_downtime_heals_all_bashing_and_lethal_by_the_week():
    hurt = "set flux bonus-levels=5 / harm flux 2 / harm flux 5 lethal / harm flux 1 aggravated"
    downtime(f"{hurt} / night", "flux.health=6 flux.lethal=3")
    downtime(f"{hurt} / set flux mega-stamina=2 / night weeks=1", "flux.health=7 flux.aggravated=1")
