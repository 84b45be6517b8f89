"""A joining and a turn in WebKit, the engine of every iPhone browser. `make test-webkit` runs it, and CI does not.

It needs Debian's `webkit2gtk-driver` and a display. Playwright cannot drive that build, so this speaks WebDriver.
"""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from nova_tui.web.addresses import LOOPBACK
from tests.web.serving import PATIENCE, Served
from tests.web.support import Host


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, ""
        started = eventually(lambda: self.ask("POST", "", {"capabilities": {}}))
        self._session = f"/{started['sessionId']}"

    def ask(self, method, path, data=None):
        connection = HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)
        connection.request(method, f"/session{self._session}{path}", None if data is None else json.dumps(data))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def find(self, xpath):
        [element] = self.ask("POST", "/element", {"using": "xpath", "value": xpath}).values()
        return f"/element/{element}"

    def tap(self, *labels):
        for label in labels:
            ready = "//fieldset[not(@aria-disabled='true' or @disabled)] | //form[@action]"
            button = f"({ready})//button[not(@disabled)][starts-with(normalize-space(), '{label}')]"
            eventually(lambda button=button: self.ask("POST", f"{self.find(button)}/click", {}))

    def shows(self, part, text):
        eventually(lambda: self.find(f"//*[@id='{part}'][contains(., '{text}')]"))


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except (AssertionError, ConnectionError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


@contextmanager
def webkit():
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver:
        try:
            browser = WebKit(port)
            try:
                yield browser
            finally:
                browser.ask("DELETE", "")
        finally:
            driver.terminate()


def test_a_player_joins_by_the_code_and_plays_a_turn():
    with Served(Host("spark Ash pyre / add 2 Hound close health=4 / start")) as served, webkit() as phone:
        phone.ask("POST", "/window/rect", {"width": 450, "height": 900})
        phone.ask("POST", "/url", {"url": f"http://{LOOPBACK}:{served.port}/"})
        phone.ask("POST", phone.find("//input[@id='code']") + "/value", {"text": served.gm.hub.seats.stored.code})
        phone.tap("Join", "Ash", "Take the turn", "Hound B", "Ask the GM")
        phone.shows("dock", "waits for the GM")
        served.keys("]")
        phone.shows("top", "Your turn")
        phone.tap("Dash", "Hound C")
        phone.shows("ask", "Harm to Hound C")
        phone.tap("Ask the GM")
        phone.shows("dock", "Dash waits for the GM")
        served.keys("]")
        phone.tap("End the turn")
        phone.shows("dock", "End the turn waits")
        served.keys("]")
        phone.shows("top", "1 of 1 done")
        served.keys("u")
        phone.shows("dock", "The GM took back")
        served.gm.sees("h2.health=2 active=ash")
