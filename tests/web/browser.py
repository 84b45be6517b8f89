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
#: The page takes a tap this soon after another for the second half of a double tap.
DOUBLE_TAP_MS = 320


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
    for label in labels:
        page.wait_for_timeout(DOUBLE_TAP_MS)
        within = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
        with page.expect_response("**/act"):
            within.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).first.tap()
