"""Plays the demo on phones in Chromium and writes docs/images/phones.png. `make screenshots` runs it."""

from base64 import b64encode
from pathlib import Path

from nova_tui import systems
from tests.web.browser import PHONE, chromium, tap
from tests.web.serving import Served
from tests.web.support import Host

SCENE = ("clock Flood 6", "tick flood 2", 'objective "Reach the relay"', "turn flint slash=p1", "harm flint 2")


def scenes(browser, served):
    def join(seat, scheme):
        page = browser.new_context(**PHONE, color_scheme=scheme, device_scale_factor=2).new_page()
        page.goto(served.server.link)
        tap(page, seat)
        return page

    def picture(page):
        page.wait_for_timeout(800)
        return page.screenshot()

    flint = join("Flint", "dark")
    yield picture(flint)
    tap(flint, "Dash", "Moonsick Pilgrim F")
    yield picture(flint)
    anvil = join("Anvil", "light")
    anvil.get_by_role("button", name="Field").tap()
    yield picture(anvil)


def main():
    with chromium() as browser, Served(Host("\n".join((*systems.load("nova").demo, *SCENE)))) as served:
        style = "width:360px;margin:8px;border:4px solid #574e78;border-radius:22px"
        pictures = [b64encode(png).decode() for png in scenes(browser, served)]
        images = "".join(f'<img style="{style}" src="data:image/png;base64,{png}">' for png in pictures)
        page = browser.new_page(viewport={"width": 1152, "height": 764})
        page.set_content(f'<body style="margin:0;display:flex">{images}</body>')
        page.screenshot(path=Path(__file__).parent / "images" / "phones.png", omit_background=True)


if __name__ == "__main__":
    main()
