"""The server, as a browser on loopback meets it."""

import json
import re
import socket
from contextlib import ExitStack, suppress
from io import BytesIO

import pytest
import segno

from nova_tui.core.errors import Refusal
from nova_tui.web.addresses import LOOPBACK, Endpoint
from nova_tui.web.hub import PhoneHub
from nova_tui.web.limits import Limits
from nova_tui.web.server import PhoneServer
from tests.web.serving import PATIENCE, Client, Served, next_event
from tests.web.support import Host


@pytest.fixture
def served():
    with Served(Host()) as served:
        yield served


def joined(served):
    return Client(served.port).join(served.server.link)


def is_closed_by_server(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_without_the_link_or_the_code_there_is_no_data(served):
    client = Client(served.port)
    for cookie in ("", "nova-tui=a.b", "nova-tui=."):
        client.cookie = cookie
        replies = [client.fetch(path) for path in ("/", "/events", "/j/wrong", "/static/..%2Fseats.py", "/x")]
        replies += [client.fetch(path, "code=wrong") for path in ("/act", "/alive", "/join")]
        assert [reply.status for reply in replies] == [200, 401, 403, 404, 404, 401, 401, 403]
        assert not any("Ash" in reply.text or "Hound" in reply.text for reply in replies)


def test_the_link_and_the_code_are_swapped_for_a_cookie(served):
    stored = served.gm.hub.seats.stored
    for path, body in ((f"/j/{stored.key}", None), ("/join", f"code={stored.code.lower()}")):
        client = Client(served.port)
        reply = client.fetch(path, body)
        assert (reply.status, reply.getheader("location")) == (303, "/")
        assert "HttpOnly" in reply.getheader("set-cookie") and "SameSite=lax" in reply.getheader("set-cookie")
        page = client.fetch("/")
        assert "Ash" in page.text and stored.key not in page.text and stored.code not in page.text
        assert "default-src 'none'" in page.getheader("content-security-policy")


def test_the_address_that_a_wrong_code_leaves_leads_back_to_the_form(served):
    reply = Client(served.port).fetch("/join")
    assert (reply.status, reply.getheader("location")) == (303, "/")


def test_the_qr_code_is_a_picture_for_whoever_has_the_link(served):
    client, key = Client(served.port), served.gm.hub.seats.stored.key
    wanted = BytesIO()
    segno.make_qr(served.server.link).save(wanted, kind="svg", light="white", omitsize=True)
    assert client.fetch(f"/j/{key}/qr.svg").text == wanted.getvalue().decode()
    assert client.fetch("/j/wrong/qr.svg").status == 403


def test_it_listens_again_after_asyncio_has_closed_its_socket(served):
    """Windows's event loop does so when an accept fails."""
    listeners = served.server._server
    served.wait_until(lambda: listeners.started)
    served.call(listeners.servers[0].close)
    served.wait_until(lambda: any(listener.is_serving() for listener in listeners.servers))
    assert Client(served.port).fetch("/").status == 200


def test_scanning_again_keeps_the_seat(served):
    client = joined(served)
    client.act("sit", 0)
    assert 'data-mode="seat"' in client.join(served.server.link).fetch("/").text


def test_another_host_or_origin_is_refused(served):
    client = joined(served)
    assert client.fetch("/", Host=f"rebound.example:{served.port}").status == 400
    assert client.fetch("/", Host=f"localhost:{served.port}").status == 200
    assert client.fetch("/events", Origin="http://other.example").status == 403
    for origin in ("http://other.example", "null", f"http://{LOOPBACK}:1", None):
        assert client.act("sit", 0, Origin=origin).status == 403
    assert not served.gm.hub.seats.stored.seats


def test_wrong_codes_are_limited_and_the_link_still_works(served):
    client = Client(served.port)
    assert [client.fetch("/join", "code=AAAAAA").status for _ in range(6)] == [403] * 5 + [429]
    assert client.fetch("/join", f"code={served.gm.hub.seats.stored.code}").status == 429
    client.join(served.server.link)


def test_requests_that_are_too_large_or_malformed_are_refused(served):
    client = joined(served)
    assert client.fetch("/act", "x" * 5_000).status == 413
    assert client.fetch("/act", iter([b"x" * 3_000] * 2)).status == 413
    assert client.fetch("/?" + "x" * 9_000).status in (400, 431)
    assert client.fetch("/", Padding="x" * 9_000).status in (400, 431)
    whole = {"id": "1", "view": "", "do": "sit"}
    odd = [whole | {"values": [0]}, whole | {"values": "0"}, whole | {"id": ""}, whole | {"do": "\ud800"}, [], {}]
    for body in ("", "{", "[" * 4_000, b"\xff", *map(json.dumps, odd)):
        assert client.fetch("/act", body).status == 400
    assert not served.gm.hub.fault


def test_too_many_requests_are_refused():
    with Served(Host(), Limits(request_burst=3, requests_per_second=0)) as served:
        assert [Client(served.port).fetch("/").status for _ in range(4)] == [200, 200, 200, 429]


def test_connections_past_the_limit_are_dropped():
    with Served(Host(), Limits(connections_per_address=2)) as served, ExitStack() as stack:
        *_, last = (stack.enter_context(socket.create_connection((LOOPBACK, served.port), 5)) for _ in range(3))
        assert is_closed_by_server(last)


def test_a_request_that_never_ends_is_dropped():
    with (
        Served(Host(), Limits(request_seconds=0.05)) as served,
        socket.create_connection((LOOPBACK, served.port), PATIENCE) as slow,
    ):
        slow.sendall(b"GET / HTTP/1.1\r\nHo")
        assert is_closed_by_server(slow)


def test_streams_are_limited_and_a_phones_newest_replaces_its_oldest():
    with Served(Host(), Limits(streams=1, streams_per_device=1)) as served:
        phone = joined(served)
        with phone.open("/events") as old:
            next_event(old)
            assert joined(served).fetch("/events").status == 503
            with phone.open("/events") as new:
                assert next_event(new)[0] == "view" and next_event(old) == ("evicted", None)


def test_a_stream_brings_each_change_and_nothing_for_a_secret(served):
    with joined(served).open("/events") as stream:
        first = next_event(stream)[1]
        served.runs("note an ambush")
        served.runs("add Horror far hidden health=9")
        served.runs('cue trap when="round 2" say="Now"')
        served.runs("harm ash 1")
        assert "Ash takes 1 Harm" in next_event(stream)[1]["parts"]["log"]
        served.runs("undo")
        assert next_event(stream)[1]["parts"]["log"] == first["parts"]["log"]


def test_a_vanished_phone_is_noticed():
    limits = Limits(heartbeat_seconds=0.02, silence_seconds=0.3)
    with Served(Host(), limits) as served, joined(served).open("/events") as stream:
        names = [name for name, _ in iter(lambda: next_event(stream), None)]
        assert names[0] == "view" and set(names[1:]) == {"beat"}
        served.wait_until(lambda: served.gm.hub.connected == 0)


def test_a_phone_that_reads_nothing_holds_up_no_other(served):
    with joined(served).open("/events"), joined(served).open("/events") as lively:
        next_event(lively)
        for number in range(60):
            served.runs(f"change {number}:{'x' * 3_000}")
            assert f"{number}:x" in next_event(lively)[1]["parts"]["log"]


def test_changing_the_code_ends_a_watchers_stream(served):
    client = joined(served)
    with client.open("/events") as stream:
        next_event(stream)
        served.call(served.gm.hub.seats.change_code)
        served.call(served.gm.hub.publish)
        assert next_event(stream) == ("out", None)
    assert "Hound" not in client.fetch("/").text


def test_a_bug_in_a_page_is_an_error_for_that_request_only(served, monkeypatch):
    client = joined(served)
    with monkeypatch.context() as patch:
        patch.setattr(PhoneHub, "snapshot", lambda *_: {}["secret"])
        reply = client.fetch("/")
    assert reply.status == 500 and "secret" not in reply.text and "KeyError" in served.gm.hub.fault
    assert client.fetch("/").status == 200


def test_a_busy_port_is_a_refusal(served):
    with pytest.raises(Refusal, match="another program is using that port"):
        served.call(PhoneServer, served.gm.hub, Endpoint(LOOPBACK, served.port))


def test_the_first_load_is_under_60_kilobytes():
    with Served(Host("squad first-light / encounter sunken-relay / start")) as served:
        client = joined(served)
        client.act("sit", 0)
        paths = ["/", *re.findall(r'"(/static/.*?)"', client.fetch("/").text)]
        sizes = [len(client.open(path, **{"Accept-Encoding": "gzip"}).read()) for path in paths]
        with client.open("/events") as stream:
            sizes.append(len(json.dumps(next_event(stream), ensure_ascii=False).encode()))
        assert len(paths) > 4 and sum(sizes) < 60_000
