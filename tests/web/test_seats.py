import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from nova_tui import web
from nova_tui.core.errors import Refusal
from nova_tui.phones.seats import Seats
from nova_tui.ui.canvas.themes import PALETTES
from nova_tui.web import addresses
from nova_tui.web.limits import RateLimit
from tests.ui.play.support import SKIRMISH
from tests.web.support import Host


def test_a_seat_and_its_trust_last_through_a_restart_into_the_next_fight(tmp_path):
    path = tmp_path / "phones.json"
    phone = Host(seats=Seats(path)).phone("Ash", trusted=True)
    assert phone.cookie not in path.read_text(encoding="utf-8")
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    gm = Host("spark Hex infernal / spark Ash pyre / start", seats=Seats(path))
    phone.hub = gm.hub
    assert gm.hub.seats.device(phone.cookie) == phone.device
    phone.tap("Take the turn")
    gm.sees("active=ash")


def test_a_seat_is_kept_between_fights_and_through_one_without_its_character():
    gm = Host()
    phone = gm.phone("Ash")
    gm.proposals.detach()
    assert "Between fights" in phone.text("top") and "Dash" in phone.text("me") and not phone.controls()[1:]
    phone.hub = Host("spark Hex infernal", seats=gm.hub.seats).hub
    assert "Ash is not in this fight" in phone.text()
    phone.tap("Hex")
    assert list(gm.hub.seats.stored.seats) == ["Hex"]


def test_a_taken_seat_cannot_be_taken_until_it_is_freed_and_is_then_untrusted():
    gm = Host()
    first, second = gm.phone("Ash", trusted=True), gm.phone()
    assert second.request("sit", 0).status == 422
    gm.hub.free("Ash")
    second.tap("Ash")
    assert first.view.mode == "room" and not gm.hub.seats.is_trusted("Ash")


def test_two_phones_that_tap_together_get_a_seat_each():
    gm = Host()
    first, second = gm.phone(), gm.phone()
    view = second.view.stamp
    first.tap("Ash")
    assert second.request("sit", 0, view=view) == (422, "Someone has Ash already. The GM can free the seat.")
    assert second.request("sit", 1, view=view).status == 200 and "Wall" in second.text("top")


def test_a_seat_follows_its_character_through_a_new_name_an_undo_and_the_next_fight():
    gm = Host(f"{SKIRMISH} / turn ash slash=none")
    phone = gm.phone("Ash", trusted=True).tap("Roll Sun")
    gm.runs("set ash name=Ember")
    assert "Ember" in phone.text("top") and phone.text("ask") and gm.hub.seats.is_trusted("Ember")
    gm.keys("u")
    assert list(gm.hub.seats.stored.seats) == ["Ash"]
    gm.keys("U")
    phone.hub = Host(seats=gm.hub.seats).hub
    assert phone.view.mode == "seat" and "Ash Pyre" in phone.text("top")


def test_players_whose_characters_swap_names_keep_their_characters():
    gm = Host()
    ash, wall = gm.phone("Ash"), gm.phone("Wall")
    gm.runs("set ash name=Wall").runs("set wall name=Ash")
    assert "Wall Pyre" in ash.text("top") and "Ash Warden" in wall.text("top")


def test_a_phone_may_ask_for_a_seat_that_is_away_and_its_trust_is_kept():
    gm = Host()
    old, new = gm.phone("Ash", trusted=True), gm.phone()
    old.goes_away()
    new.tap("Ash Away")
    assert "Another phone asks for Ash's seat" in gm.screen and new.view.mode == "room"
    gm.keys("[")
    assert "The GM declined" in new.text("seats")
    new.tap("Ash Away")
    gm.keys("]")
    assert new.view.mode == "seat" and gm.hub.seats.is_trusted("Ash")
    assert "gave Ash's seat to another phone" in old.text("seats")


def test_a_request_for_a_seat_lapses_when_its_own_phone_is_back():
    gm = Host()
    old, new = gm.phone("Ash"), gm.phone()
    old.goes_away()
    new.tap("Ash")
    gm.hub.count_page(old.device, +1)
    assert "] give" not in gm.screen and "no longer away" in new.text("seats")


def test_two_characters_of_one_name_have_a_seat_each():
    gm = Host("spark Ash pyre / spark Wall warden / set wall name=Ash / start")
    gm.phone().tap("Ash Warden", "Take the turn")
    gm.keys("]")
    gm.sees("active=wall")


def test_a_new_code_shuts_out_all_but_the_seated():
    gm = Host()
    seats, seated, watching = gm.hub.seats, gm.phone("Ash"), gm.phone()
    key, code = seats.stored.key, seats.stored.code
    assert seats.is_code(f" {code[:3].lower()}-{code[3:]} ")
    seats.change_code()
    assert not (seats.is_key(key) or seats.is_code(code) or seats.device(watching.cookie))
    assert seats.device(seated.cookie)
    seats.free("Ash")
    assert not seats.device(seated.cookie)


@pytest.mark.parametrize("text", ["", "[1]", '{"key": ""}', '{"seats": {"Ash": 3}}', '{"port": 70000}', "\udcff"])
def test_a_damaged_file_gives_a_new_code_and_says_so(text, tmp_path):
    (path := tmp_path / "phones.json").write_bytes(text.encode(errors="surrogateescape"))
    seats = Seats(path)
    assert str(path) in seats.fault and not seats.is_key("") and not seats.stored.seats


def test_the_wifi_address_comes_before_a_vpn_or_a_container(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    found = {"lo:1": "10.255.255.254", "bridge100": "192.168.64.1"} | found
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    hosts = [address.host for address in addresses.own_addresses()]
    assert (hosts[0], hosts[-2:], len(hosts)) == ("10.0.0.7", ["10.255.255.254", "127.0.0.1"], 7)


def test_an_endpoint_is_read_as_people_type_it():
    assert addresses.parse_endpoint("http://LocalHost:80/") == ("localhost", 80)
    assert str(addresses.parse_endpoint("[::1]:0")) == "[::1]:0"
    for text in ("8642", ":8642", "host", "host:99999", "host:²"):
        with pytest.raises(Refusal, match="HOST:PORT"):
            addresses.parse_endpoint(text)


def test_a_bucket_fills_again_with_time():
    now = [0.0]
    bucket = RateLimit(2, 0.5, lambda: now[0])
    assert [bucket.take("a"), bucket.take("a"), bucket.take("a"), bucket.take("b")] == [True, True, False, True]
    now[0] = 2
    assert [bucket.take("a"), bucket.take("a")] == [True, False]


def test_the_page_has_the_terminals_colours():
    css = (Path(web.__file__).parent / "static" / "phone.css").read_text(encoding="utf-8")
    assert re.findall(r"--(\w+): (#\w{6})", css) == [*PALETTES["dark"].items(), *PALETTES["light"].items()]
