"""The real server on loopback, in a thread of its own, so that a test can use plain blocking clients."""

import asyncio
import json
import threading
from http.client import HTTPConnection
from itertools import count

from nova_tui.web.addresses import LOOPBACK, Endpoint
from nova_tui.web.server import PhoneServer

PATIENCE = 20
_IDS = count()


class Served:
    def __init__(self, gm, limits=None):
        self.gm, self._limits, self.port = gm, limits, 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self):
        self.server = self.call(PhoneServer, self.gm.hub, Endpoint(LOOPBACK, self.port), self._limits)
        self.port = self.server.endpoint.port

    def stop(self):
        self.call(self.server.stop)
        asyncio.run_coroutine_threadsafe(self.server.stopped(), self._loop).result(PATIENCE)

    def call(self, function, *arguments):
        """Whatever the GM does is done on the server's loop, as it is in the app."""

        async def run():
            return function(*arguments)

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE)

    def keys(self, keys):
        self.call(self.gm.keys, keys)

    def runs(self, script):
        self.call(self.gm.runs, script)

    def wait_until(self, condition):
        pause = threading.Event()
        for _ in range(PATIENCE * 100):
            if self.call(condition):
                return
            pause.wait(0.01)
        raise AssertionError(f"it never happened:\n{self.call(lambda: self.gm.screen)}")


class Client:
    """A browser's part in HTTP: one cookie, and an Origin on what it posts."""

    def __init__(self, port):
        self.port, self.cookie = port, ""

    def open(self, path, body=None, **headers):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)
        usual = {"Cookie": self.cookie} | ({} if body is None else {"Origin": f"http://{LOOPBACK}:{self.port}"})
        sent = {name: value for name, value in (usual | headers).items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, sent | {"Connection": "close"})
        response = connection.getresponse()
        self.cookie = response.getheader("set-cookie", self.cookie).partition(";")[0]
        return response

    def fetch(self, path, body=None, **headers):
        with self.open(path, body, **headers) as response:
            response.text = response.read().decode()
        return response

    def join(self, link):
        assert self.fetch("/j/" + link.rpartition("/")[2]).status == 303
        return self

    def act(self, do, *values, **headers):
        with self.open("/events") as stream:
            stamp = next_event(stream)[1]["stamp"]
        request = {"id": str(next(_IDS)), "view": stamp, "do": do, "values": list(map(str, values))}
        return self.fetch("/act", json.dumps(request), **headers)


def next_event(stream):
    """Its name and data, or None at the end of the stream."""
    name, data, _ = (stream.readline().decode().partition(": ")[2].strip() for _ in range(3))
    return (name, json.loads(data) if data else None) if name else None
