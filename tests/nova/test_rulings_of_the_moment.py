"""Bonuses, shields, timed labels, reskins, aliases, coming back, and waves in any order."""

import json

import pytest

from nova_tui.combat.save_follower import players_log
from nova_tui.systems.nova.views import panels
from tests.nova.support import fight, refused
from tests.sparks.support import fight as as_class
from tests.support import log, play

HOUND = "add Hound close id=a health=9 harm=2"


def players_know(combat):
    system, state, told = combat.system, combat.state, map(repr, players_log(combat, 10**6))
    return "\n".join((*told, repr(system.players_board(state)), json.dumps(system.players_json(state))))


def test_a_bonus_comes_after_doubling_and_is_named():
    combat = as_class("pyre mods=dash:overclock", "a close", "use dash a overclock bonus=+1 / #= a.health=4")
    assert "×2 Overclock +1 Bonus" in log(combat)


def test_a_bonus_changes_each_hit_and_never_heals():
    as_class("pyre", "a close, b close", "use singe bonus=1 / #= a.health=7 b.health=7")
    as_class("pyre", "a close", "harm a 1 / use dash a bonus=-9 / #= a.health=8")
    fight(f'{HOUND} keywords="Splash 1" / attack a dust bonus=1 / #= dust.health=5 hex.health=6')
    fight(f'{HOUND} moves="Maul: Harm 3" / act a maul dust bonus=-1 / #= dust.health=6')


def test_a_bonus_leaves_a_return_shot_alone():
    as_class("drifter", "a close", "use duel a bonus=1 / #= me.health=5")


def test_a_bonus_with_nothing_to_hit_says_so():
    assert "the bonus changes nothing" in log(as_class("warden", "a close", "use bulwark bonus=2"))
    refused(fight(HOUND), "attack a dust bonus=lots", "bonus must be a whole number")


def test_a_shield_is_worn_down_after_all_else():
    combat = fight(f"{HOUND} / tag dust bulwark / shield dust 3 / attack a dust / #= dust.shield=2 dust.health=8")
    assert panels.forecast(combat.state, combat.state.units["a"], combat.state.units["dust"]) == "0 Harm"
    play("harm dust 3 / #= dust.shield=0 dust.health=7 / shield dust a 4 / shield a 1 / #= a.shield=1", combat)


def test_hits_at_the_same_moment_share_one_shield():
    bare, shielded = (as_class("voyager", "a close", f"shield a {size} / harm me 6") for size in (0, 2))
    assert shielded.state.units["a"].health == bare.state.units["a"].health + 2


def test_a_shield_stops_wound_but_not_a_price_and_ends_with_the_fight():
    fight(
        f'{HOUND} keywords="Wound: Drain 1" / start / shield dust 5 / attack a dust / #= dust.fuel=4'
        " / finish / #= dust.shield=0"
    )
    combat = as_class("sanguine", "a close", "shield me 5 / use blood-blade / #= me.shield=5")
    assert combat.state.units["me"].injured


def test_a_label_lasts_its_rounds_even_from_before_the_fight():
    fight(f"{HOUND} / tag a stunned rounds=2 / start / next ! / #= a+stunned / next ! / #= a-stunned")


def test_a_label_lasts_through_the_named_sparks_next_turn():
    fight(
        f"{HOUND} / start / turn hex / tag a dust dazed until=turn by=hex / turn dust / end / #= a+dazed dust+dazed"
        " / next / turn hex / #= a+dazed / end / #= a-dazed dust-dazed"
    )


def test_a_label_given_again_takes_the_new_number_and_keeps_its_time():
    combat = fight(f"{HOUND} / start / tag a heat 3 rounds=1 / tag a heat 2")
    assert [held.amount for held in combat.state.units["a"].conditions] == [2]
    play("next ! / #= a-heat / tag a heat rounds=1 / tag a heat rounds=2 / next ! / #= a+heat", combat)


@pytest.mark.parametrize(("options", "cause"), [("rounds=0", "at least 1"), ("rounds=2 until=turn", "not both")])
def test_a_bad_duration_is_refused(options, cause):
    refused(fight(HOUND), f"tag a burning {options}", cause)


def test_a_reskin_answers_to_both_names():
    fight(
        'add Boss close health=9 keywords="Protect 1: Hound" / add Hound close health=9 name="Deck Hand"'
        " / harm deck-hand 2 / #= h1.health=8"
    )


@pytest.mark.parametrize("arrival", ["", "id=assassin", "hidden"])
def test_the_players_know_only_the_alias_until_it_is_lifted(arrival):
    combat = fight(f'add Assassin close health=9 harm=1 alias="Hooded Figure" {arrival} / add Cur close health=9')
    play(
        "start / attack assassin dust / turn dust / use duel assassin / tag dust taunted by=assassin"
        " / shield assassin 1 / set assassin name=Assassin-Queen / flee assassin-queen"
        " / rejoin assassin-queen / remove assassin-queen"
        " / rejoin assassin-queen / set assassin-queen side=ally / escort assassin-queen hex"
        " / attack assassin-queen cur",
        combat,
    )
    known = players_know(combat)
    assert "Hooded Figure" in known and "f1" in known and "assassin" not in known.lower() and "a1" not in known
    assert "Assassin-Queen" in players_know(play("set assassin-queen alias=none", combat))


def test_an_alias_given_later_also_hides_a_handle_that_spells_the_name():
    combat = fight("add Assassin close id=assassin health=9 / set assassin alias=Stranger / start")
    assert "assassin" not in json.dumps(combat.system.players_json(combat.state)).lower()


def test_the_players_see_that_an_enemy_has_a_shield_but_not_its_size():
    def known(size):
        return players_know(fight(f"{HOUND} / start / shield a {size} / harm a 1"))

    assert known(5) == known(7) and "shield" in known(5).lower()


@pytest.mark.parametrize("leaving", ["flee a", "remove a", "flee a / remove a"])
def test_it_rejoins_as_it_left(leaving):
    fight(
        f"add Hound far behind id=a health=9 / start / harm a 2 / shield a 1 / tag a immune / tag a dazed rounds=1"
        f" / {leaving} / add Moth near id=b health=1 / next ! / rejoin a"
        " / #= a.status=active a.health=7 a.shield=1 a+immune a-dazed dust>a=far pool.spent=10"
        " / place dust at a / #= dust>b=beyond"
    )


def test_a_spark_rejoins_in_its_place_and_dormant_if_it_was():
    combat = fight("start / harm dust 8 / remove dust / rejoin dust / #= dust.status=dormant")
    assert combat.state.squad == ("dust", "hex")


def test_only_one_who_left_can_rejoin():
    combat = fight(f"{HOUND} / flee a / rejoin a")
    refused(combat, "rejoin a", "has not fled or been removed")
    refused(combat, "rejoin hond", "did you mean hound")
    refused(combat, "rejoin", "nobody has fled")
