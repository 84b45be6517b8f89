import pytest

from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.systems.nova.figures import shares
from tests.nova.support import fight, refused, warned
from tests.support import check, play

RATS = "add 4 Rat near health=1 / set dust health=1 fuel=3 / start"


def test_only_the_killed_owe_a_drop():
    check(fight(f"{RATS} / kill r1 / flee r2 / remove r3 / set r4 health=0"), "drops.owed=1 r4.status=dead")


def test_drops_are_rolled_in_the_gm_turn():
    warned(fight(f"{RATS} / kill r1"), "drops", "GM turn")


def test_unrolled_drops_stay_owed():
    combat = fight(f"{RATS} / kill r1 / gm !")
    warned(combat, "next", "not rolled")
    play("next ! / #= drops.owed=1", combat)


def test_a_kill_after_the_roll_waits_for_the_next():
    combat = fight(f"{RATS} / kill r1 / gm ! / drops dice=1 / kill r2")
    warned(combat, "drops", "wait for the next")
    play("next / #= drops.owed=1", combat)


def test_claims_stop_at_what_is_there_and_warn_past_a_maximum():
    combat = fight(f"{RATS} / kill r1 r2 / gm ! / drops dice=3,5")
    refused(combat, "claim dust fuel 3", "only 2")
    refused(combat, "claim dust health", "no Health drop")
    warned(combat, "claim dust fuel 2", "room for only 1")
    warned(combat, "claim dust fuel as=health", "no mod")
    play("claim dust fuel 2 ! / #= dust.fuel=4 drops.fuel=0", combat)


def test_there_is_one_more_roll_after_the_fight():
    combat = fight(f"{RATS} / kill r1 / gm ! / drops dice=1 / kill r2 / finish / drops dice=6 / claim dust health")
    check(combat, "dust.health=2 drops.owed=0")


def test_an_enemy_killed_while_banished_leaves_no_drop():
    fight("add Foe close id=a health=5 / start / turn hex / use banish a / kill a / #= a.status=dead drops.owed=0")


def test_on_screen_no_drops_owed_is_no_step():
    with pytest.raises(Refusal, match="no drops are owed"):
        fight(f"{RATS} / gm !").preview(Command("drops"))


def test_the_menu_puts_those_with_room_for_a_drop_first():
    combat = fight("add Rat near health=1 / set hex fuel=1 / set dust health=1 / start / kill r1 / gm ! / drops dice=3")
    choices = combat.preview(Command("claim")).question.choices
    assert [(choice.value, choice.warning) for choice in choices] == [("hex", ""), ("dust", "Dust has no room")]


NEEDY = "add 4 Rat near health=1 / set dust health=1 fuel=3 / set hex fuel=1 / start / kill r1 r2 r3 r4 / gm !"


def test_the_proposal_gives_each_drop_to_whoever_has_least():
    combat = fight(f"{NEEDY} / drops dice=3,3,3,6")
    assert " ".join(map(str, shares.proposed(combat.state))) == "hex:fuel hex:fuel dust:fuel dust:health"
    play("share / #= hex.fuel=3 dust.fuel=4 dust.health=2 drops.fuel=0 drops.health=0", combat)
    assert combat.history.step(len(combat)).command == "share hex:fuel hex:fuel dust:fuel dust:health"
    play("undo / #= hex.fuel=1 dust.health=1 drops.fuel=3 drops.health=1", combat)


def test_shares_can_be_named_and_are_checked_as_claims_are():
    combat = fight(f"{NEEDY} / drops dice=3,3,1,1")
    refused(combat, "share dust:health", "only 0 Health")
    refused(combat, "share hex:fuel hex:fuel hex:fuel", "only 2 Fuel")
    refused(combat, "share hex", "hex:fuel or hex:health")
    refused(combat, "share r1:fuel", "not a Spark")
    warned(combat, "share dust:fuel dust:fuel", "room for only 0")
    play("share Dust:Fuel / #= dust.fuel=4 drops.fuel=1", combat)


def test_drops_that_nobody_can_use_vanish_with_no_warning():
    combat = fight("add 2 Rat near health=1 / set hex fuel=1 / start / kill r1 r2 / gm ! / drops dice=3,6")
    warned(combat, "next", "1 drop not claimed")
    play("share / next / #= round=2 drops.health=0", combat)
