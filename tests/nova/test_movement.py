import pytest

from tests.nova.support import fight, refused, warned
from tests.support import check, play


@pytest.mark.parametrize("band", ["close", "near", "far", "beyond"])
def test_an_enemy_is_added_in_the_band_named(band):
    check(fight(f"add Foe {band} id=a health=1"), f"dust>a={band} hex>a={band}")


def test_two_spots_on_one_step_are_near_each_other():
    combat = fight("add Foe far id=a health=1 / add Foe far id=b health=1 / place dust at a")
    check(combat, "dust>a=close dust>b=near dust>hex=far")


def test_behind_and_from_choose_the_side_and_the_viewpoint():
    combat = fight("place hex far / add Foe near behind id=a health=1 / add Foe near from=hex id=b health=1")
    check(combat, "dust>a=near hex>a=beyond hex>b=near dust>b=beyond")


def test_the_viewpoint_is_the_active_spark():
    check(fight("place hex far / start / turn hex / add Foe close id=a health=1"), "hex>a=close dust>a=far")


def test_a_named_spot_outlasts_its_company_and_its_name_is_not_reused():
    combat = fight("add Foe far id=a spot=Gate health=1 / remove a / place dust at gate")
    check(combat, "dust.spot=gate dust>hex=far")
    refused(combat, "add Foe near spot=gate health=1", "already a spot")


def test_empty_unnamed_spots_do_not_pile_up():
    assert len(fight(" / ".join(["place dust far from=hex"] * 20)).state.spots) == 2


def test_toward_something_near_joins_it():
    check(fight("add Foe near id=a health=1 / start / turn dust / move dust toward a"), "dust>a=close")


def test_a_mover_joins_its_own_side_but_not_the_enemy():
    combat = fight("add Foe far id=a health=1 / add Foe near id=b health=1 / start / turn dust / move dust toward a")
    check(combat, "dust>a=near dust>b=near")
    play("turn hex / move hex toward a / #= hex>dust=close", combat)


def test_away_from_close_is_one_step_down():
    combat = fight("add Foe close id=a health=1 / add Foe near id=b health=1 / start / turn dust / move dust away a")
    check(combat, "dust>a=near dust>b=far")


def test_away_keeps_to_the_side_that_the_mover_is_on():
    combat = fight("add Foe near behind id=a health=1 / add Foe far id=b health=1 / start / turn dust")
    play("move dust away from a / #= dust>a=far dust>b=near", combat)


def test_to_costs_a_move_per_band():
    combat = play("spark Ash pyre mods=mercury / add Foe far id=a health=1 / add Foe beyond id=b health=1 / start")
    play("turn ash", combat)
    warned(combat, "move ash to b", "3 moves")
    play("move ash to a / #= ash>a=close", combat)
    warned(combat, "move ash to b", "0 left")


def test_only_the_active_spark_moves_but_anything_can_be_placed():
    combat = fight("add Foe near id=a health=1 / start / turn dust")
    warned(combat, "move hex to a", "not Hex's turn")
    play("place hex at a / move dust to a / #= hex>dust=close", combat)


def test_an_attack_includes_one_band_of_movement_and_no_more():
    combat = fight("add Foe far id=a health=1 range=near / add Foe far id=b health=1 / start / gm !")
    play("attack a dust / #= dust.health=7 dust>a=near", combat)
    warned(combat, "attack b dust", "out of range")


def test_an_immobile_enemy_cannot_step_in():
    combat = fight("add Foe near id=a health=1 / start / tag a immobile / gm !")
    warned(combat, "attack a dust", "out of range")
    warned(combat, "move a toward dust", "cannot move")


def test_an_unknown_place_gets_the_nearest_match():
    refused(fight("add Foe far spot=altar health=1"), "move dust to altr", "did you mean altar")


def test_a_move_to_a_band_makes_a_spot_that_can_be_named_and_gone_to():
    combat = fight('move dust to near spot="Old Altar" / move hex to old altar')
    check(combat, "dust.spot=old-altar hex.spot=old-altar")


def test_a_move_toward_a_far_new_spot_goes_one_band_and_leaves_no_empty_spot():
    combat = fight("move dust toward far")
    check(combat, "dust>hex=near")
    assert len(combat.state.spots) == 2
    check(fight("move dust toward far spot=tower / place hex at tower"), "dust>hex=near")


def test_a_move_names_the_unnamed_spot_that_it_joins():
    combat = fight("add 2 Foe near id=a,b health=1 / move dust to a spot=pit")
    check(combat, "dust.spot=pit a.spot=pit b.spot=pit dust>hex=near")
    refused(combat, "move hex to a spot=hole", "already called 'pit'")


def test_an_enemy_called_after_a_band_is_still_a_place():
    check(fight("add Far near id=a health=1 / move dust to far"), "dust>a=close")


def test_a_name_given_on_a_move_outlasts_a_strike():
    combat = fight("note x / add Foe near id=a health=1 / move dust to a spot=pit / move hex to near spot=roof")
    check(play("strike 3", combat), "a.spot=pit hex.spot=roof")
