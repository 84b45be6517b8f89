"""The phones' smaller promises: requests out of turn, what each page marks, and what is remembered."""

import json
import sys

import pytest

from nova_tui.combat.players_story import PlayersStory
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.phones import recent_steps
from nova_tui.phones.real_command import RealCommand
from nova_tui.phones.seats import Seats
from nova_tui.web import room_screen
from nova_tui.web.limits import Limits, RateLimit
from nova_tui.web.request_checks import address_of
from tests.support import play
from tests.ui.play.support import SKIRMISH
from tests.web.serving import Client, Served, next_event
from tests.web.support import Host, text_of

IN_TURN = f"{SKIRMISH} / turn ash slash=none"


@pytest.mark.parametrize(
    ("taps", "request_", "message"),
    [
        ((), ("answer", 0), "Choose what to do first."),
        ((), ("cancel",), "Choose what to do first."),
        ((), ("sit", 1), "A phone cannot do that."),
        ((), ("abandon",), "A phone cannot do that."),
        (("Dash",), ("begin", 0), "One thing at a time: the last is not settled yet."),
        (("Dash",), ("send",), "Answer the question first."),
        (("Dash",), ("back",), "There is nothing to go back to."),
        (("Dash", "<h2>"), ("answer", 0), "Nothing is being asked."),
        (("Dash", "<h2>", "Ask the GM"), ("back",), "It has been sent already."),
    ],
)
def test_a_request_out_of_its_order_is_refused(taps, request_, message):
    assert Host(IN_TURN).phone("Ash").tap(*taps).request(*request_) == (422, message)


def test_a_phone_with_no_seat_can_only_take_a_free_one_and_may_leave_it():
    gm = Host(IN_TURN)
    ash, other = gm.phone("Ash"), gm.phone()
    assert other.request("begin", 0) == other.request("leave") == (422, "Take a seat first.")
    assert "Someone has Ash already" in other.request("sit", 0).message
    ash.tap("Dash", "<h2>", "Ask the GM").request("leave")
    assert not gm.hub.players.waiting and other.request("sit", 0).status == 200
    gm.hub.attach(None)
    assert ash.request("sit", 0) == (422, "The GM has no fight open.")


def test_a_request_for_a_seat_can_be_withdrawn_or_declined_and_each_phone_has_its_own():
    gm = Host(IN_TURN)
    gm.phone("Ash").goes_away()
    first, second = gm.phone(), gm.phone()
    for phone in (first, second):
        phone.request("sit", 0)
    second.request("cancel")
    assert [request.device for request in gm.hub.players.seat_requests] == [first.device]
    gm.keys("[")
    assert "The GM declined: Ash's seat" in first.text() and "declined" not in second.text()


def test_only_the_seat_whose_turn_it_is_is_called_and_the_others_cannot_begin_theirs():
    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash"), gm.phone("Wall")
    assert (ash.view.call, wall.view.call, gm.phone().view.mode) == ("turn", "", "room")
    fight, seat = gm.hub.fight, gm.hub.seats.named("Wall")
    number = next(number for number, action in enumerate(fight.actions(seat)) if action.role == "begin-turn")
    assert wall.request("begin", number) == (422, "Ash is taking a turn")
    gm.runs("end")
    assert not any(action.blocked for action in fight.actions(seat) if action.role == "begin-turn")


def test_proposals_wait_in_the_order_in_which_they_were_sent_and_each_seat_sees_its_own():
    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash").tap("Dash", "<h2>"), gm.phone("Wall").tap("Sun", "Roll 1d6")
    assert ash.text("ask") and not wall.text("ask")
    ash.tap("Ask the GM")
    assert [one.card().name for one in gm.hub.players.waiting] == ["Wall", "Ash"]
    gm.hub.free("Ash")
    assert [one.card().name for one in gm.hub.players.waiting] == ["Wall"]


def test_a_plan_is_called_off_with_its_reason_when_it_can_no_longer_be_done():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Dash")
    gm.runs("end")
    assert "The fight has moved on, so Dash is off: " in phone.text("dock") and not phone.text("ask")
    assert not phone.request("dismiss").message and "is off" not in phone.text("dock")


def test_a_fall_is_told_to_its_own_seat_and_forgotten_on_rising():
    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash"), gm.phone("Wall")
    gm.runs("set wall health=0")
    assert (gm.hub.seats.notices(ash.device), gm.hub.seats.notices(wall.device)) == ((), ("Wall is down.",))
    gm.runs("set wall health=1")
    assert gm.hub.seats.notices(wall.device) == ()


def test_with_nothing_waiting_the_gms_key_says_so():
    with pytest.raises(Refusal, match="no phone is waiting"):
        Host(IN_TURN).hub.decide(take=True)


def test_a_phone_is_sent_only_the_end_of_the_log_and_an_undo_of_several_steps_says_so():
    combat = play(" / ".join((SKIRMISH, *(f"tell {number}" for number in range(recent_steps.LOG_LINES + 5)))))
    recent = recent_steps.RecentSteps(combat)
    assert sum(len(step.lines) for step in recent.steps) == recent_steps.LOG_LINES
    play("undo", combat)
    rewrite = recent.follow()
    assert rewrite.notice(rewrite.steps[0]).endswith("44.") and not recent.went_onward
    play("undo / undo", combat)
    rewrite = recent.follow()
    assert rewrite.notice(rewrite.steps[0]).endswith("43, and more.")
    play("tell anew", combat)
    assert recent.follow() is None and recent.went_onward


def test_the_room_shows_the_latest_lines_and_lights_what_the_last_step_changed():
    combat = play(SKIRMISH)
    steps = [tuple(LogLine("x", units=(handle,)) for _ in range(room_screen.LOG_LINES // 2)) for handle in "abc"]
    shown = room_screen.room_view(combat.system, combat.state, steps)
    assert (shown.steps, shown.lit, shown.is_replay) == (steps[:2], {"a"}, False)
    assert [row.name for row in shown.squad] == ["Ash", "Wall"]


def test_a_replay_takes_the_place_of_the_fight_on_screens_with_no_seat():
    gm = Host(f"{IN_TURN} / tell First / tell Second")
    seated, room, story = gm.phone("Ash"), gm.phone(), PlayersStory(gm.combat)
    gm.hub.show_replay(room_screen.replay_view(gm.combat.system, story, len(story) - 1))
    assert "First" in room.text("log") and "Second" not in room.text("log") and "Second" in seated.text("log")
    gm.hub.show_replay(None)
    assert "Second" in room.text("log")


def test_two_characters_of_one_name_do_not_share_a_group():
    combat = play("spark Ash pyre / spark Wall warden / set wall name=Ash ! / add 2 Rat near health=1 / start")
    rows = (row for group in combat.system.players_board(combat.state).groups for row in group.rows)
    assert sorted(len(group.rows) for group in room_screen.unit_groups(rows)) == [1, 1, 2]


def test_a_phone_keeps_its_four_latest_notices_each_once():
    seats = Seats()
    for notice in "abcdeb":
        seats.tell("phone", notice)
    seats.tell("phone", "d")
    assert seats.notices("phone") == tuple("cebd")
    seats.forget("phone", "eb")
    assert seats.notices("phone") == tuple("cd")


def test_only_the_notices_of_the_phones_told_longest_ago_are_forgotten():
    seats = Seats()
    for number in range(200):
        seats.tell(str(number), "hello")
        seats.tell("often", "hello")
    assert [bool(seats.notices(device)) for device in ("0", "190", "199", "often")] == [False, True, True, True]


def test_a_phone_that_takes_another_seat_gives_up_its_first_and_an_empty_seat_cannot_be_trusted():
    seats = Seats()
    seats.sit("phone", "Ash", "ash")
    seats.sit("phone", "Wall", "wall")
    assert list(seats.stored.seats) == ["Wall"] and not seats.is_trusted("Ash") and not seats.is_trusted("Wall")
    with pytest.raises(Refusal, match="nobody has Ash's seat"):
        seats.trust("Ash", True)


def test_a_seat_whose_name_goes_to_another_seated_character_is_lost_and_its_phone_is_told():
    seats = Seats()
    seats.sit("one", "Ash", "ash")
    seats.sit("two", "Wall", "wall")
    seats.follow({"Wall": "ash"}, are_renamed=True)
    assert seats.seat_of("one").name == "Wall" and seats.seat_of("two") is None
    assert not seats.notices("one") and "no longer yours" in seats.notices("two")[0]


@pytest.mark.parametrize(
    ("change", "is_whole"),
    [
        *(({"port": port}, 0 < port < 65536) for port in (0, 1, 65535, 65536)),
        *(({"code": code}, False) for code in ("ABCDE", "ABCDEFG")),
        ({"key": "short"}, False),
    ],
)
def test_a_seats_file_is_used_only_if_its_secrets_and_its_port_are_whole(tmp_path, change, is_whole):
    Seats(path := tmp_path / "new" / "folder" / "seats.json").save()
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert bool(Seats(path).fault) is not is_whole


def test_seats_that_cannot_be_saved_say_so(tmp_path):
    (tmp_path / "file").touch()
    seats = Seats(tmp_path / "file" / "seats.json")
    seats.sit("phone", "Ash", "ash")
    assert "will not outlast this run" in seats.fault and seats.is_taken("Ash")


def test_a_rate_limit_counts_each_key_apart_and_never_holds_more_than_its_size():
    now = [100.0]
    limit = RateLimit(2, 0.25, lambda: now[0])
    assert [limit.take("a"), limit.is_empty("a"), limit.take("a"), limit.take("a")] == [True, False, True, False]
    assert limit.is_empty("a") and not limit.is_empty("b")
    now[0] += 3
    assert not limit.take("a")
    now[0] += 1000
    assert [limit.take("a") for _ in range(3)] == [True, True, False]


def test_the_servers_smaller_replies():
    with Served(Host(), Limits(wrong_codes=2)) as served:
        stranger, code = Client(served.port), served.gm.hub.seats.stored.code
        player = Client(served.port).join(served.server.link)
        assert (player.fetch("/alive", "").status, player.fetch("/journal").status) == (204, 303)
        assert player.fetch("/static/missing.css").status == player.fetch("/events/").status == 404
        ids = ("", "x", "x" * 64, "x" * 65)
        bodies = (json.dumps({"id": one, "view": "old", "do": "sit"}) for one in ids)
        assert [player.fetch("/act", body).status for body in bodies] == [400, 409, 409, 400]
        assert [stranger.fetch("/join", f"code={one}").status for one in ("a", "b", code)] == [403, 403, 429]
        headers = {name.lower() for name, _ in player.fetch("/").getheaders()}
        assert "content-security-policy" in headers and "server" not in headers


def test_requests_are_counted_by_their_clients_address():
    assert [address_of({"client": client}) for client in (("127.0.0.1", 9), None)] == ["127.0.0.1", ""]


def test_a_switch_and_back_work_in_a_plan_and_a_secret_step_leaves_it_as_it_was():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Dash", "<h2>")
    plain = phone.view
    assert phone.request("toggle", 0).status == 200 and phone.text("ask") != text_of(plain.parts["ask"])
    phone.request("toggle", 0)
    gm.runs("note an ambush")
    assert phone.view == plain and phone.request("toggle", 9).status == 422
    assert any("Hound" in label for label, _, _ in phone.tap("Back").controls())


def test_closing_the_phones_drops_what_waits_and_keeps_the_seats():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Dash", "<h2>", "Ask the GM")
    assert (gm.hub.connected, gm.hub.seats.named("Ash").under_way) == (1, "Dash")
    gm.hub.players.close_phones()
    gm.hub.sync()
    phone.goes_away()
    assert (gm.hub.players.waiting, gm.hub.connected, gm.hub.seats.named("Ash").under_way) == ([], 0, "")
    assert gm.hub.seats.notices(phone.device) == ("Dash was not done.",)


def test_the_seat_list_tells_free_seats_from_those_here_and_away():
    gm = Host(IN_TURN)
    watcher = gm.phone()
    lists = [watcher.view.parts["seats"]]
    ash = gm.phone("Ash")
    lists.append(watcher.view.parts["seats"])
    ash.goes_away()
    assert len({*lists, watcher.view.parts["seats"]}) == 3 and "Away" in watcher.text("seats")


FALLING = "spark Ash pyre health=2 / spark Wall warden / add 2 Hound close health=9 harm=3 / start / gm !"


def test_a_supernovas_question_quotes_that_ability_and_the_gms_key_waits_for_its_player():
    gm = Host(FALLING)
    phone = gm.phone("Ash")
    gm.type(":attack h1 ash").keys("enter")
    sheet = gm.combat.system.players_sheet(gm.combat.state, "ash")
    assert [one.id for one in sheet.abilities if one.text in phone.text("ask")] == ["firestorm"]
    with pytest.raises(Refusal, match="Ash is still choosing"):
        gm.hub.fight.gm_command.take()
    gm.hub.attach(None)
    assert "is off" in gm.hub.seats.notices(phone.device)[0]


def test_a_player_is_told_when_the_gm_answers_their_question_at_the_keys():
    gm = Host(FALLING)
    phone = gm.phone("Ash")
    gm.type(":attack h1 ash").keys("enter").keys("<h1>")
    assert "The GM answers for you" in phone.text("dock") and not phone.text("ask")


def test_a_refusal_of_the_real_fight_reaches_the_phone_without_its_reason(monkeypatch):
    def refuse(*_):
        raise Refusal("a secret")

    gm = Host(IN_TURN)
    ash, wall = gm.phone("Ash").tap("Dash", "<h2>"), gm.phone("Wall").tap("Sun", "Roll 1d6")
    monkeypatch.setattr(RealCommand, "run_again", refuse)
    assert ash.request("send") == (422, "Dash cannot be done just now. Ask the GM.")
    gm.runs("harm h1 1")
    assert "cannot be done just now" in wall.text("dock") and "secret" not in wall.text()


def test_a_proposal_is_off_once_its_character_has_left():
    gm = Host(IN_TURN)
    phone = gm.phone("Wall").tap("Sun", "Roll 1d6")
    gm.runs("remove wall !")
    assert "Wall has left the fight" in phone.text() and not gm.hub.players.waiting


def test_after_a_bug_every_proposal_is_dropped_and_its_phone_is_told():
    gm = Host(IN_TURN)
    phone = gm.phone("Ash").tap("Dash")
    with pytest.raises(KeyError), gm.hub.guarded():
        raise KeyError
    assert gm.hub.seats.notices(phone.device) == ("Something went wrong, and Dash was dropped.",)


def test_the_phones_hear_of_the_gms_step_when_they_catch_up_and_only_once():
    gm, heard = Host(IN_TURN), []
    gm.hub.listeners.add(lambda: heard.append(1))
    gm.hub.sync_players()
    counts = [len(heard)]
    for _ in range(2):
        gm.hub.catch_up()
        counts.append(len(heard))
    assert counts == [0, 1, 1]


def test_a_page_that_closes_its_stream_is_no_bug():
    with Served(Host()) as served:
        with Client(served.port).join(served.server.link).open("/events") as stream:
            next_event(stream)
        served.wait_until(lambda: not served.gm.hub.connected)
    assert not served.gm.hub.fault
