"""Where escorts, shields, labels and cues meet the other rules."""

import pytest

from tests.nova.support import fight, refused
from tests.support import log, play

HOUND = "add Hound close id=a health=9"
CRATE = "add Crate close id=crate health=5 side=object / spot gate near / escort crate hex"


def test_a_renamed_unit_still_counts_under_the_name_that_a_condition_gave():
    fight(
        'add 2 scrap-runner near name=Deckhand id=a,b / objective win win="dead deckhand" / start / set a name=Bob'
        " / kill b / #= objectives.win.status=open / kill a / #= objectives.win.status=won"
    )


def test_amending_a_cue_sets_aside_the_answers_to_its_old_command():
    fight(
        f'{HOUND} / cue plan when="round 1" do=harm / start / cue plan unit=a amount=2 / #= a.health=7'
        r' / amend -3 "cue plan when=\"round 1\" do=harm say=Boom" / #= a.health=7 / undo'
        r' / amend -3 "cue plan when=\"round 1\" do=\"harm dust 1\"" / #= a.health=9 dust.health=7'
    )


@pytest.mark.parametrize("when", ["dead all the hounds", "ｄｅａｄ ａ", "Dead a and round 1."])
def test_a_condition_is_read_as_people_type_it(when):
    fight(f'{HOUND} / objective win win="{when}" / start / kill a / #= objectives.win.status=won')


def test_a_waves_cue_that_is_given_another_condition_still_releases_the_wave():
    fight(
        'encounter sunken-relay / cue wave-1 when="round 2" / start / next ! / #= cues.wave-1.status=due waves=1'
        " / cue wave-1 / #= waves=0"
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tick alarm", "there is no clock"),
        ("act a howl", "has no moves"),
        ("wave 2", "no wave is waiting"),
        ("claim dsut fuel", "did you mean dust"),
        ("share dsut:fuel", "did you mean dust"),
        (r"objective hunt win=\"dead hond\"", "did you mean hound"),
    ],
)
def test_a_cue_is_refused_for_an_unknown_name_even_if_it_could_not_be_played_yet(command, cause):
    refused(fight(HOUND), f'cue plan when="round 2" do="{command}"', cause)


def test_a_cue_is_refused_for_a_wave_that_the_encounter_lacks():
    refused(fight("encounter sunken-relay"), 'cue plan when="round 2" do="wave 7"', "unknown waiting wave '7'")


def test_a_cue_may_name_what_another_cue_will_bring():
    fight(
        r'cue one when="round 1" do="clock alarm 2" / cue two when="round 1" do="tick alarm"'
        r' / cue three when="round 1" do="objective hide lose=\"full alarm\"" / start / cue one / cue two / cue three'
        " / tick alarm / #= objectives.hide.status=lost"
    )


def test_a_thrall_does_not_rise_with_the_enemys_shield():
    fight(f"spark Mort grim / {HOUND} / start / shield a 3 / kill a / use raise-dead a / #= a.kind=thrall a.shield=0")


def test_an_escorted_unit_comes_back_from_banishment_beside_its_spark():
    fight(
        f"{CRATE} / start / turn hex / use banish crate / move hex to gate / #= crate.spot=squad"
        " / next ! / turn hex / end / #= crate.status=active crate.spot=gate"
    )


def test_moving_an_escorted_unit_away_says_that_it_is_still_escorted():
    combat = fight(f"{CRATE} / start / place crate at gate")
    assert "is still escorted" in log(combat)
    play("place hex far / #= hex>crate=close", combat)


def test_a_place_of_several_words_needs_no_quotes():
    fight(
        "spot Old Gate far / add Hound at old gate id=a health=2 / place dust at Old Gate"
        " / #= a.spot=old-gate dust.spot=old-gate"
    )


@pytest.mark.parametrize("tags", ["wet until=round / tag a wet", "wet / tag a wet until=round"])
def test_a_plain_label_given_twice_lasts_as_long_as_the_longer(tags):
    fight(f"{HOUND} / start / tag a {tags} / next ! / #= a+wet")


def test_rounds_can_shorten_a_label():
    fight(f"{HOUND} / start / tag a wet rounds=3 / tag a wet rounds=1 / next ! / #= a-wet")


def test_an_objectives_name_that_ends_like_an_action_gets_a_hint():
    combat = fight(HOUND)
    refused(combat, "objective Hold the gate open", "needs quotes")
    play('objective "Hold the gate open" / #= objectives.hold-the-gate-open.status=open', combat)
