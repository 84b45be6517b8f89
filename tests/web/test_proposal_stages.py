"""What the GM's keys and a changing fight do to a proposal in each of its stages, and what its player is told."""

import pytest

from nova_tui.phones.seats import Seats
from tests.support import log
from tests.ui.play.support import SKIRMISH
from tests.web.support import Host

IN_TURN = f"{SKIRMISH} / turn ash slash=none"
RICOCHET = "spark Juno drifter mods=ricochet / add 2 Hound far health=1 / add Moth beyond health=9 / start / turn juno"
DISRUPTING = (
    'spark Ash pyre / spark Wall warden / add Hound close health=1 keywords="Expire: Disrupt 1"'
    " / add Moth close health=9 / place wall far / start / turn ash slash=none"
)


def asked_about_the_ricochet(trusted=False):
    gm = Host(f"{RICOCHET} / place m1 at h1")
    phone = gm.phone("Juno", trusted).tap("Take Aim", "<h1>", "Do it" if trusted else "Ask the GM")
    gm.keys("" if trusted else "]")
    assert "Ricochet" in phone.text("ask") and phone.view.call == "question"
    return gm, phone


@pytest.mark.parametrize("trusted", [False, True])
def test_an_undo_that_leaves_one_candidate_commits_nothing_and_asks_again(trusted):
    gm, phone = asked_about_the_ricochet(trusted)
    steps = len(gm.combat)
    gm.keys("u").sees("h1.status=active")
    assert len(gm.combat) == steps - 1
    assert "The GM took back" in phone.text("ask") and "send it anew" in phone.text("ask")
    assert len(gm.keys("U").combat) == steps


def test_a_late_question_stays_through_a_step_that_leaves_it_and_the_gms_yes_with_it():
    gm, phone = asked_about_the_ricochet()
    view = phone.view
    gm.runs("note an ambush")
    assert phone.view == view
    phone.tap("<m1>", "Do it")
    gm.sees("h1.status=dead h2.status=active")


def test_the_gms_yes_lapses_if_what_it_was_given_for_changes():
    gm = Host(f"{RICOCHET} / place m1 at h1 / set juno shade=2")
    phone = gm.phone("Juno").tap("Take Aim")
    phone.request("answer", 0)
    phone.tap("Ask the GM")
    gm.keys("]").runs("set h1 max-health=2 health=2")
    phone.tap("<m1>", "Do it")
    gm.sees("h1.status=active").keys("]").sees("h1.status=dead")


def test_the_gm_answers_for_a_player_whose_seat_is_freed():
    gm, phone = asked_about_the_ricochet()
    gm.hub.free("Juno")
    assert "The GM has freed Juno's seat" in phone.text("seats")
    gm.paint()
    gm.does("] <m1> enter").sees("h1.status=dead h2.status=active")


def test_backspace_in_a_proposal_that_the_gm_opened_only_closes_it():
    gm = Host(DISRUPTING)
    gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM")
    gm.keys("] backspace")
    assert gm.controller.prompt is None and "] take" in gm.screen
    gm.does("] enter").sees("ash+disrupted h1.status=dead")


def test_a_trusted_step_waits_for_the_gms_answer_and_neither_is_lost():
    gm = Host(DISRUPTING)
    gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM")
    gm.keys("]")
    wall = gm.phone("Wall", trusted=True).tap("Roll Sun", "6")
    assert "when you finish" in gm.screen and "waits for the GM" in wall.text("dock")
    gm.keys("enter").sees("ash+disrupted last_roll.total=6")


def test_what_the_gm_has_open_cannot_be_committed_once_it_has_gone_back_to_its_player():
    gm = Host(DISRUPTING)
    phone = gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM")
    gm.keys("]").runs("fuel ash -1").keys("enter").sees("h1.status=active")
    assert "no longer" in gm.screen and "send it anew" in phone.text("ask")


def test_a_trusted_step_never_changes_the_gms_open_question():
    gm = Host(f"{IN_TURN} / set h1 health=1").keys("z <h1>")
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<h1>", "Do it")
    gm.sees("h1.status=active").keys("enter")
    assert gm.last == "kill h1" and "send it anew" in phone.text("ask")


def test_a_step_that_waited_is_played_when_the_gm_gives_up_but_not_after_an_undo():
    gm = Host(f"{IN_TURN} / note one / note two").keys("z")
    phone = gm.phone("Ash", trusted=True).tap("Roll Sun", "6")
    gm.keys("escape").sees("last_roll.total=6").keys("z")
    phone.tap("Roll Sun", "5")
    gm.runs("undo").keys("escape")
    assert gm.json["last_roll"] is None and "] take" in gm.screen


def test_the_gm_takes_a_proposal_and_keeps_their_own_question():
    gm = Host(IN_TURN).keys("z")
    prompt = gm.controller.prompt
    gm.phone("Wall").tap("Roll Sun", "6")
    gm.keys("]").sees("last_roll.total=6").check_frame()
    assert gm.controller.prompt is prompt and gm.does("<h3> enter").last == "kill h3"


def test_a_trusted_seat_claims_a_drop_while_the_drops_are_on_the_gms_screen():
    gm = Host(f"{SKIRMISH} / harm ash 1 / kill h1 / gm !").keys("escape d 6 enter")
    assert gm.controller.waiting
    gm.phone("Ash", trusted=True).tap("Claim Health")
    gm.sees("ash.health=6")


def test_a_key_meant_for_a_withdrawn_proposal_does_not_take_the_one_behind_it():
    gm = Host(IN_TURN)
    ash = gm.phone("Ash").tap("End the turn")
    gm.phone("Wall").tap("Roll Sun", "6")
    assert "1 more" in gm.screen
    ash.tap("Withdraw")
    assert "it was Ash's End the turn" in gm.screen
    assert gm.keys("]").json["last_roll"] is None
    gm.keys("]").sees("last_roll.total=6")


def test_a_proposal_that_was_never_drawn_is_not_taken():
    gm = Host(IN_TURN)
    gm.phone("Wall").tap("Roll Sun", "6")
    gm.phone("Ash").tap("End the turn")
    gm.bursts("] ]").sees("last_roll.total=6 active=ash")
    assert "look again" in gm.screen


def test_a_tap_is_not_refused_because_somebody_else_tapped():
    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash", trusted=True), gm.phone("Wall", trusted=True)
    view = ash.view.stamp
    wall.tap("Roll Sun", "6")
    [(_, do, values)] = [control for control in ash.controls() if control[0] == "End the turn"]
    assert ash.request(do, *values, view=view).status == 200 and gm.last == "end"


def test_a_preview_that_an_undo_changes_says_so_and_refuses_the_tap_that_was_on_its_way():
    gm = Host(f"{IN_TURN} / tag h1 frail")
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<h1>")
    view = phone.view.stamp
    gm.keys("u")
    assert "The GM took back: Hound C" in phone.text("ask") and "Look again" in phone.text("ask")
    assert phone.request("send", view=view).status == 409


def test_a_sent_proposal_whose_harm_changes_goes_back_to_its_player():
    gm = Host(f"{IN_TURN} / tag h1 frail")
    phone = gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM")
    gm.keys("u")
    assert "] take" not in gm.screen and "send it anew" in phone.text("ask")


def test_an_undo_is_a_notice_for_those_whom_it_concerns_and_a_line_for_the_rest():
    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM"), gm.phone("Wall")
    gm.keys("] u")
    assert "The GM took back: Ash uses Dash" in ash.text("dock") and "took back" in wall.text("dock")
    gm.runs("harm h2 1")
    assert "took back" in ash.text("dock") and "took back" not in wall.text("dock")
    assert "took back" not in ash.tap("OK").text("dock")


def test_a_redo_and_an_amendment_are_told_too():
    gm = Host(f"{IN_TURN} / harm wall 2")
    phone = gm.phone("Wall")
    gm.keys("u U")
    assert "The GM put back: Wall takes 2 Harm" in phone.text("dock")
    gm.runs(f'amend {len(gm.combat)} "harm wall 3"')
    assert "The GM corrected: Wall takes 2 Harm" in phone.text("dock")


def test_a_step_that_is_inserted_under_later_ones_is_told():
    gm = Host(f"{IN_TURN} / harm h1 1")
    ash, wall = gm.phone("Ash"), gm.phone("Wall")
    gm.runs('insert -1 "harm wall 2"')
    assert "The GM added an earlier step: Wall takes 2 Harm" in ash.text("dock") and "OK" not in ash.text("dock")
    assert "added an earlier step" in wall.text("dock") and "OK" in wall.text("dock")


@pytest.mark.parametrize("line", ["undo", "strike -1", 'amend -1 "note another"', 'insert -2 "note before"'])
def test_undoing_or_amending_a_secret_is_told_to_nobody(line):
    gm = Host(f"{IN_TURN} / harm ash 1 / note an ambush")
    phone = gm.phone("Ash").tap("Dash")
    view = phone.view
    gm.runs(line)
    assert phone.view == view


def test_a_decline_and_a_fall_stay_until_they_are_read():
    gm = Host(IN_TURN)
    phone = gm.phone("Wall").tap("Roll Sun", "6")
    gm.keys("[").runs("harm h1 1").runs("harm wall 99 earthquake=h2")
    assert "The GM declined: Roll Sun" in phone.text("dock") and "Wall is down" in phone.text("dock")
    gm.keys("u")
    assert "Wall is down" not in phone.text("dock")


def test_leaving_the_fight_says_what_was_not_done():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("End the turn")
    gm.proposals.detach()
    assert "End the turn was not done" in phone.text("dock")


def test_a_restart_keeps_unread_notices_and_says_what_was_under_way(tmp_path):
    gm = Host(IN_TURN, seats=Seats(tmp_path / "phones.json"))
    ash, wall = gm.phone("Ash").tap("End the turn"), gm.phone("Wall").tap("Roll Sun", "6")
    gm.keys("[")
    ash.hub = wall.hub = Host(IN_TURN, seats=Seats(tmp_path / "phones.json")).hub
    assert "declined" in ash.text("dock") and "restarted with Roll Sun under way" in wall.text("dock")


def test_a_player_proposes_a_change_to_their_own_health_and_fuel():
    gm = Host(IN_TURN)
    phone = gm.phone("Wall")
    for action, amount in (("Take Harm", 3), ("Regain Health", 1), ("Gain or lose Fuel", -2)):
        assert phone.tap(action).request("answer", amount).status == 200
        phone.tap("Ask the GM")
        gm.does("]")
    gm.sees("wall.health=6 wall.fuel=2")


def test_a_player_proposes_that_their_own_ally_attacks():
    gm = Host(f"{SKIRMISH} / add Drone close health=3 harm=2 side=ally escort=ash id=drone / turn ash slash=none")
    assert "Drone" not in gm.phone("Wall").text("me")
    gm.phone("Ash").tap("<drone> attacks", "<h2>", "Ask the GM")
    gm.does("]").sees("h2.health=2")
    assert "from Ash's phone" in log(gm.combat)
