import os
from contextlib import ExitStack

import pytest

from tests.web.browser import PHONE, chromium, find_chromium, tap
from tests.web.serving import PATIENCE, Served


@pytest.fixture(autouse=True)
def bugs_are_raised(monkeypatch):
    monkeypatch.setenv("NOVA_TUI_DEBUG", "1")


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright's event loop cannot run beside that of a test of the app."""
    if find_chromium() is None:
        assert not os.environ.get("NOVA_TUI_REQUIRE_BROWSER"), "Chromium is required here, and is not on the PATH"
        pytest.skip("the phones' pages are not tested: no Chromium on the PATH (or set NOVA_TUI_CHROMIUM)")
    with chromium() as browser:
        yield browser


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


@pytest.fixture
def serve(browser):
    """Serves a `Host`, and gives a function that joins it with a new phone.

    No page may report an error or leave loopback.
    """
    errors, urls, servers = [], [], []
    with ExitStack() as opened:

        def serve(gm):
            servers.append(served := opened.enter_context(Served(gm)))

            def join(seat="", trusted=False, url=None, device=PHONE):
                page = opened.enter_context(browser.new_context(**device)).new_page()
                page.set_default_timeout(PATIENCE * 1000)
                page.on("pageerror", errors.append)
                page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
                page.on("request", lambda request: urls.append(request.url))
                page.goto(url or served.server.link)
                if seat:
                    tap(page, seat)
                if trusted:
                    served.call(gm.hub.seats.trust, seat, True)
                    served.call(gm.hub.publish)
                    page.get_by_text("The GM trusts this seat").wait_for()
                return page

            return served, join

        yield serve
    assert not errors and not any(served.gm.hub.fault for served in servers)
    assert all(url.startswith(tuple(f"http://127.0.0.1:{served.port}/" for served in servers)) for url in urls)
