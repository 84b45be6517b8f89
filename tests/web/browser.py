"""Debian's Chromium, driven by Playwright at the size of a phone."""

import os
import re
import shutil
from contextlib import contextmanager

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def find_chromium():
    names = (os.environ.get("NOVA_TUI_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as one,
    ):
        yield one


def tap(page, *labels):
    """Playwright waits while the page says that its controls are paused, as they are just after a change."""
    for label in labels:
        # A question covers everything else.
        within = page.locator("#ask:not(:empty), body:has(#ask:empty)").last
        with page.expect_response("**/act") as reply:
            within.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).first.tap()
        assert reply.value.ok, reply.value.text()
        page.locator("body:not([aria-busy=true])").wait_for()
