"""The real program with six phones connected on loopback. Alone: `python -m benchmarks.phones`."""

import json
import os
import re
import selectors
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import Self

from benchmarks.fights import script
from benchmarks.probe import Probe
from benchmarks.table import PROGRAM, Row, own_folders, print_rows

HOST = "127.0.0.1"
PHONES, SEATS, REPEATS = 6, 4, 20
#: Dash: the Power, its target, Enter. Then undo it.
DASH_AND_UNDO = ("1", "e", "\r", "u")
COMMITTING = ("\r", "u")


class Phone:
    def __init__(self, port: int, key: str) -> None:
        self._port, self._cookie, self._requests = port, "", 0
        self.fetch(f"/j/{key}")

    def fetch(self, path: str, body: str | None = None, encoding: str = "identity") -> bytes:
        connection = HTTPConnection(HOST, self._port)
        headers = {"Cookie": self._cookie, "Origin": f"http://{HOST}:{self._port}", "Accept-Encoding": encoding}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        self._cookie = response.getheader("set-cookie", self._cookie).partition(";")[0]
        data = response.read()
        connection.close()
        return data

    def request(self, do: str, *values: object) -> str:
        """The body of a request made from the page as it now is."""
        self._requests += 1
        view = self.fetch("/").partition(b'data-stamp="')[2].partition(b'"')[0].decode()
        return json.dumps({"id": str(self._requests), "view": view, "do": do, "values": list(map(str, values))})

    def act(self, do: str, *values: object) -> None:
        self.fetch("/act", self.request(do, *values))

    def stream(self) -> socket.socket:
        stream = socket.create_connection((HOST, self._port))
        stream.sendall(f"GET /events HTTP/1.1\r\nHost: {HOST}:{self._port}\r\nCookie: {self._cookie}\r\n\r\n".encode())
        return stream


class Streams(threading.Thread):
    """Reads every phone's stream, answers its heartbeats, and notes when each last finished a snapshot."""

    def __init__(self, phones: list[Phone]) -> None:
        super().__init__(daemon=True)
        self.updated = [0.0] * len(phones)
        self.sizes = [0] * len(phones)
        self._phones, self._closed = phones, False
        self._selector = selectors.DefaultSelector()
        for number, phone in enumerate(phones):
            self._selector.register(phone.stream(), selectors.EVENT_READ, number)

    def run(self) -> None:
        while not self._closed:
            for key, _ in self._selector.select(0.1):
                data = key.fileobj.recv(1 << 20)
                self.sizes[key.data] += len(data)
                if b"}}\n\n" in data:
                    self.updated[key.data] = time.perf_counter()
                if b"event: beat" in data:
                    self._phones[key.data].fetch("/alive", "")

    def milliseconds_since(self, started: float) -> float:
        """Until the last of them was updated."""
        deadline = time.perf_counter() + 10
        while min(self.updated) < started:
            if time.perf_counter() > deadline:
                raise TimeoutError("a phone was not updated")
            time.sleep(0.005)
        return (max(self.updated) - started) * 1000

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self.join()


def measures() -> Iterator[Row]:
    for name in ("alone", "served"):
        command = [PROGRAM, "run", "-", "--save", name, "--seed", "1"]
        subprocess.run(command, input=script(12, 200), text=True, check=True, stdout=subprocess.DEVNULL)
    with (
        Probe([PROGRAM, "play", "alone"]) as alone,
        Probe([PROGRAM, "play", "served", "--phones", f"{HOST}:0"], ready="Phones:") as served,
    ):
        stored = json.loads(Path(os.environ["NOVA_TUI_SAVES"], ".phones.json").read_text())
        table = [Phone(stored["port"], stored["key"]) for _ in range(PHONES)]
        for seat in range(SEATS):
            table[seat].act("sit", seat)
        with Streams(table) as streams:
            alone.rest(0.5)
            served.rest(0.5)
            paths = ["/", *re.findall(r'"(/static/.*?)"', table[0].fetch("/").decode())]
            first_load = streams.sizes[0] + sum(len(table[0].fetch(path, encoding="gzip")) for path in paths)
            yield Row("Phone's first load", first_load / 1000, " KB", 60)
            yield from _keys(alone, served, streams)
            yield _taps(served, table[0], streams)
            yield Row("Memory with six phones, more", served.megabytes() - alone.megabytes(), " MB", 15)
            yield Row("Idle CPU with six phones", served.idle_percent(3), "%", 1)


def _keys(alone: Probe, served: Probe, streams: Streams) -> Iterator[Row]:
    """The two programs get each key in turn, so that a busy moment slows both."""
    paints: dict[str, list[tuple[float, float]]] = {key: [] for key in DASH_AND_UNDO}
    updates = []
    for _ in range(REPEATS):
        for key in DASH_AND_UNDO:
            without, started = alone.press(key), time.perf_counter()
            paints[key].append((without, served.press(key)))
            if key in COMMITTING:
                updates.append(streams.milliseconds_since(started))
    ratios = (median(both[1] for both in times) / median(both[0] for both in times) for times in paints.values())
    yield Row("Key to paint with six phones against none, the worst key", max(ratios), "x", 1.25)
    yield _percentile("GM's commit to six phones updated, 95th percentile", updates)


def _taps(served: Probe, phone: Phone, streams: Streams) -> Row:
    """A trusted seat uses Dash, timed from its last tap."""
    for key in ("W", "T", "W"):
        served.press(key)
    page = phone.fetch("/").decode()
    dash = page[: page.index("<b>Dash</b>")].rpartition('value="')[2].partition('"')[0]
    updates = []
    for _ in range(REPEATS):
        phone.act("begin", dash)
        phone.act("answer", 0)
        send = phone.request("send")
        served.rest(0.2)
        started = time.perf_counter()
        phone.fetch("/act", send)
        updates.append(streams.milliseconds_since(started))
        served.rest(0.2)
        # After a phone's step, undo shows its preview and waits for Enter.
        served.press("u")
        served.press("\r")
    return _percentile("Trusted tap to six phones updated, 95th percentile", updates)


def _percentile(measure: str, milliseconds: list[float]) -> Row:
    return Row(measure, quantiles(milliseconds, n=20)[-1], " ms", 50, f"median {median(milliseconds):.0f}")


if __name__ == "__main__":
    with own_folders():
        print_rows(measures())
