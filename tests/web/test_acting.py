"""What a seat can do, and what the GM sees and presses."""

import re

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import SaveError
from nova_tui.phones.real_command import RealCommand
from tests.support import log
from tests.ui.play.support import SKIRMISH
from tests.web.support import Host

IN_TURN = f"{SKIRMISH} / turn ash slash=none"


def test_a_proposal_shows_in_full_and_one_key_takes_it(tmp_path):
    with Combat.open(tmp_path / "fight.jsonl") as combat:
        gm = Host(IN_TURN, combat=combat)
        steps, phone = len(combat), gm.phone("Ash").tap("Dash", "<h2>", "Ask the GM")
        assert len(combat) == steps and "Dash waits for the GM" in phone.text("dock")
        assert "] take" in gm.screen and "Hound D takes" in gm.screen and "4 →" in gm.screen
        gm.check_frame()
        gm.does("]")
        assert gm.last == "use dash h2 by=ash" and "] take" not in gm.screen
        assert "Hound D is hit" in phone.text("log") and "waits" not in phone.text("dock")
        assert "Ash uses Dash · from Ash's phone" in log(CombatHistory.read(combat.path))
        gm.keys("u").sees("h2.health=4 ash.fuel=6")
        assert "is hit" not in phone.text("log")


def test_who_asked_outlasts_a_revision():
    gm = Host(f"{IN_TURN} / note one")
    gm.phone("Ash", trusted=True).tap("End the turn")
    gm.runs(f"strike {len(gm.combat) - 1}")
    assert "from Ash's phone" in log(gm.combat)


def test_a_declined_proposal_changes_nothing_and_the_player_is_told():
    gm = Host(IN_TURN)
    state, phone = gm.combat.state, gm.phone("Ash").tap("End the turn")
    gm.keys("[")
    assert gm.combat.state == state and "The GM declined: End the turn" in phone.text("dock")
    gm.keys("]")
    assert "no phone is waiting" in gm.screen


def test_trusted_seats_play_the_sparks_half_of_a_round_with_no_key():
    gm = Host(
        "spark Ash pyre / spark Wall warden / spark Hex infernal / spark Dust drifter"
        " / add 2 Hound close health=20 / start"
    )
    powers = {"Ash": "Dash", "Wall": "Bulwark", "Hex": "Hellfire", "Dust": "Hip-Fire"}
    for name, power in powers.items():
        phone = gm.phone(name, trusted=True).tap("Take the turn")
        if "Slash" in phone.text("ask"):
            phone.tap("<h1>", "Do it")
        assert phone.view.call == "turn" and "Your turn" in phone.text("top")
        phone.tap(power)
        for _ in range(3):
            if offered := [label for label, do, _ in phone.controls() if do in ("answer", "send")]:
                phone.tap(offered[0])
            elif phone.text("ask"):
                phone.request("answer", 0)
        phone.tap("End the turn")
    assert len(gm.combat) == 6 + 12 and "4 of 4 done" in gm.screen and not gm.hub.fight.proposals


def test_a_move_goes_to_the_spot_that_the_player_saw_whatever_its_number():
    gm = Host(
        "spark Ash pyre / add Horror far hidden health=9 / add Hound near health=9 / add Moth near behind health=9"
        " / start / turn ash"
    )
    phone = gm.phone("Ash", trusted=True).tap("Move")
    phone.tap("Toward", "<h2>'s spot", "Do it")
    gm.sees("ash>h2=close")


def test_a_roll_takes_the_players_own_die_or_rolls_only_when_it_is_taken():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Roll Sun", "5")
    gm.does("]")
    assert gm.json["last_roll"]["dice"] == [5]
    dice = gm.combat.rng.getstate()
    phone.tap("Roll Sun", "for me", "Withdraw")
    assert gm.combat.rng.getstate() == dice and "] take" not in gm.screen
    phone.tap("Roll Sun", "for me")
    gm.does("]")
    assert gm.combat.rng.getstate() != dice


def test_a_switch_changes_the_preview_and_the_command():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<h1>")
    assert "spends 1 Fuel" in phone.text("ask") and phone.request("toggle", 0).status == 200
    assert "spends 2 Fuel" in phone.text("ask")
    phone.tap("Do it")
    assert gm.last == "use dash h1 overclock by=ash"


def test_an_offer_and_a_drop_are_a_tap_away():
    gm = Host("spark Vex grim fuel=4 / add Hound near health=1 / start / fuel vex -2 / kill h1")
    phone = gm.phone("Vex", trusted=True).tap("Raise Dead", "Hound B")
    assert "rises as a Thrall" in phone.text("ask") and "00" not in phone.text("ask")
    phone.tap("Do it")
    gm.sees("h1.kind=thrall").runs("gm ! / drops dice=4")
    phone.tap("Claim Fuel")
    gm.sees("vex.fuel=3 drops.fuel=0")


def test_a_question_that_is_the_gms_goes_to_the_gm_even_from_a_trusted_seat():
    gm = Host('spark Ash pyre / add Hound close health=1 keywords="Expire: Disrupt 1" / start / turn ash slash=none')
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<h1>", "Do it")
    assert not phone.text("ask") and "Then: Disrupt what of Ash's?" in gm.screen
    gm.keys("] escape")
    assert "] take" in gm.screen
    gm.does("] enter").sees("ash+disrupted")
    assert "from Ash's phone" in log(gm.combat) and "waits" not in phone.text("dock")


def test_a_repeated_request_acts_once_and_a_stale_one_not_at_all():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<h1>")
    steps, view = len(gm.combat), phone.view.stamp
    assert [phone.request("send", view=view, request_id=name).status for name in "aab"] == [200, 200, 409]
    assert len(gm.combat) == steps + 1


def test_an_undo_under_an_open_question_ends_it_or_keeps_it_as_the_rules_say():
    gm = Host(f"{IN_TURN} / kill h1")
    phone = gm.phone("Ash").tap("Dash")
    assert "Hound C" not in phone.text("ask")
    gm.keys("u")
    assert "Hound C" in phone.text("ask")
    gm.keys("u")
    assert not phone.text("ask") and "Dash is off: it is not Ash's turn" in phone.text("dock")


def test_a_proposal_whose_target_has_gone_goes_back_to_the_player():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Dash", "<h1>", "Ask the GM")
    gm.runs("harm h1 1")
    assert "3 →" in gm.screen
    gm.runs("kill h1")
    assert "] take" not in gm.screen and "send it anew" in phone.text("ask")


def test_a_seat_can_do_nothing_but_its_own_legal_actions():
    gm = Host(f"{IN_TURN} / fuel ash -6")
    state, ash, wall, room = gm.combat.state, gm.phone("Ash", True), gm.phone("Wall", True), gm.phone()
    assert not any("Take the turn" in label or "End" in label for label, _, _ in wall.controls())
    for phone, seat in ((ash, "Ash"), (wall, "Wall")):
        for number, action in enumerate(gm.hub.fight.actions(gm.hub.seats.named(seat))):
            assert not action.blocked or phone.request("begin", number).status == 422
    for phone in (ash, wall, room):
        for do, value in [("begin", "harm h1 9"), ("begin", "-1"), ("undo", ""), ("send", "!"), ("sit", "0")]:
            assert phone.request(do, value).status == 422
    assert gm.combat.state == state


def test_a_choice_out_of_range_is_shown_but_cannot_be_picked():
    phone = Host("spark Wall warden / add Hound close health=4 / add Moth beyond health=4 / start / turn wall").phone(
        "Wall"
    )
    phone.tap("Crush")
    assert "Moth C is Beyond" in phone.text("ask") and phone.request("answer", 1).status == 422


def test_words_from_a_phone_are_only_ever_words():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash", trusted=True).tap("Something else")
    phone.request("answer", '<b>kicks</b> by=wall "it" !\n/ kill h1\x1b[2J')
    phone.tap("Do it")
    assert "&lt;b&gt;kicks&lt;/b&gt; by=wall" in phone.view.parts["log"] and "\x1b" not in log(gm.combat)
    gm.sees("h1.status=active")


def test_names_stay_text():
    name = "<img src=x onerror=a()> Ash"
    gm = Host(f'spark "{name}" pyre / add "{name}" near health=3 / title {name} / clock "{name}" 4 / start')
    for phone in (gm.phone(), gm.phone(name, trusted=True).tap("Take the turn", "Dash")):
        assert name in phone.text() and "<img src=x" not in "".join(phone.view.parts.values())


def test_a_save_that_cannot_be_written_is_told_to_the_gm_and_not_the_phone(monkeypatch):
    def full(*_, **__):
        raise SaveError("/home/gm/secret.jsonl: the disk is full")

    gm = Host(IN_TURN)
    phone = gm.phone("Ash", trusted=True)
    monkeypatch.setattr(gm.combat, "commit", full)
    phone.tap("End the turn")
    assert "the disk is full" in gm.screen and "cannot be done" in phone.text() and "secret" not in phone.text()


def test_a_bug_in_a_handler_leaves_the_fight_going(monkeypatch):
    monkeypatch.delenv("NOVA_TUI_DEBUG")
    gm = Host(IN_TURN)
    phone = gm.phone("Ash", trusted=True)
    with monkeypatch.context() as patch:
        patch.setattr(RealCommand, "run_again", lambda *_: 1 / 0)
        [(_, do, values)] = [control for control in phone.controls() if control[0] == "End the turn"]
        assert phone.request(do, *values).status == 500
    assert "phones: a bug" in gm.screen
    phone.tap("End the turn")
    assert gm.last == "end"


@pytest.mark.parametrize("system", ["miasma", "novacore", "novus", "quantum"])
def test_another_systems_player_sees_the_sheet_and_attacks(system):
    gm = Host("\n".join(systems.load(system).demo), system)
    known = gm.hub.fight.known
    while known.board.active and known.active_name not in known.characters:
        gm.runs("end")
    name = known.active_name or next(iter(known.characters))
    phone = gm.phone(name, trusted=True)
    assert name in phone.text("top") and phone.text("me") and re.search("unhurt|healthy", phone.text("field"))
    if not known.board.active:
        phone.tap("Take the turn")
    phone.tap("Attack")
    for _ in range(12):
        offered = [label for label, do, _ in phone.controls() if do in ("answer", "send")]
        if offered:
            phone.tap(offered[-1])
        elif phone.text("ask"):
            phone.request("answer", 1)
        elif gm.hub.fight.proposals:
            gm.keys("enter" if gm.controller.prompt else "]")
    assert gm.last.startswith("attack") and f"from {name}'s phone" in log(gm.combat)
