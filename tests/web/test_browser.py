"""The page in a real browser, against the real server on loopback."""

import re
import time
from pathlib import Path

import pytest

from nova_tui import web
from tests.web.browser import PHONE, tap
from tests.web.support import Host

FIGHT = (
    "spark Ash pyre fuel=4 / spark Wall warden health=8 fuel=4"
    " / add 2 Hound near health=9 / add Moth close health=3 / start"
)


@pytest.fixture
def table(serve):
    return serve(Host(FIGHT))


def test_two_players_play_a_whole_round_while_the_room_watches(table, expect):
    served, join = table
    ash, wall = join("Ash"), join("Wall", trusted=True)
    room = join(device={"viewport": {"width": 1920, "height": 1080}})
    assert ash.url == f"http://127.0.0.1:{served.port}/"

    tap(ash, "Take the turn", "Ask the GM")
    expect(ash.locator("#dock")).to_contain_text("waits for the GM")
    served.keys("]")
    expect(ash.locator("#top")).to_contain_text("Your turn")
    tap(ash, "Dash", "Moth E")
    expect(ash.get_by_role("dialog")).to_contain_text("Harm to Moth E")
    tap(ash, "Ask the GM")
    served.keys("]")
    tap(ash, "End the turn")
    served.keys("]")

    tap(wall, "Take the turn", "Bulwark", "Do it", "Roll Sun", "6", "End the turn")
    expect(room.locator("#room")).to_contain_text("2 of 2 done")
    served.runs("gm / attack h1 wall / drops dice=4")
    tap(wall, "Claim Fuel")
    served.runs("next")
    for page in (ash, wall, room):
        expect(page.locator("#top")).to_contain_text("Round 2")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    served.gm.sees("m1.status=dead ash.fuel=3 wall.fuel=4 last_roll.total=6")


def test_a_double_tap_acts_once_and_does_not_land_on_the_next_button(table, expect):
    served, join = table
    page = join("Wall", trusted=True)
    steps, mouse = len(served.gm.combat), page.context.new_cdp_session(page)
    button = page.get_by_role("button", name="Take the turn")
    expect(button).to_be_enabled()
    box, first = button.bounding_box(), time.time()

    def click(made_at):
        """It carries the time at which it was made, as a finger's does, however late a busy machine delivers it."""
        where = {"x": box["x"] + box["width"] - 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": made_at, **where})

    click(first)
    expect(page.get_by_role("button", name="End the turn")).to_be_enabled()
    # The second click arrives only after the page's pause is over, as it does on a busy machine.
    page.locator("#dock[aria-disabled=false]").wait_for()
    click(first + 0.1)
    tap(page, "Roll Sun")
    assert len(served.gm.combat) == steps + 1
    tap(page, "Cancel")
    page.locator("#dock[aria-disabled=false]").wait_for()
    with page.expect_response("**/act"):
        click(time.time())
    assert served.gm.last == "end"


def test_a_request_from_a_stale_view_is_refused_kindly(table, expect):
    served, join = table
    page = join("Wall", trusted=True)

    def gm_gets_there_first(route):
        served.runs("turn ash slash=none")
        route.continue_()

    page.route("**/act", gm_gets_there_first, times=1)
    page.get_by_role("button", name="Take the turn").tap()
    expect(page.locator("#toast")).to_contain_text("Ash is taking a turn")
    expect(page.locator("#top")).to_contain_text("Ash's turn")
    served.gm.sees("active=ash")


def test_an_open_question_keeps_what_was_typed_until_an_undo_ends_it(table, expect):
    served, join = table
    served.runs("turn ash slash=none / harm h1 1")
    page = join("Ash")
    tap(page, "Something else")
    page.get_by_role("textbox", name="What does Ash do?").fill("kicks the door")
    served.keys("u")
    expect(page.locator("#log")).not_to_contain_text("is hit")
    expect(page.get_by_role("textbox")).to_have_value("kicks the door")
    served.keys("u")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#dock")).to_contain_text("The fight has moved on")


def test_a_tick_past_the_limit_is_refused_at_once(table, expect):
    served, join = table
    served.runs("spark Hex infernal moon=2 / add 3 Rat near health=2 / turn hex")
    page = join("Hex")
    tap(page, "Sinner's Snare")
    for box in page.get_by_role("checkbox").all()[:3]:
        box.tap()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(page.locator("#toast")).to_contain_text("Choose 2 at most")


def test_a_supernovas_shards_are_shared_out_with_steppers(table, expect):
    served, join = table
    served.runs("spark Kit voyager health=1 sun=2 moon=2 shade=2 / place kit at h1")
    page = join("Kit")
    served.call(lambda: served.gm.type(":harm kit 1").keys("enter"))
    expect(page.get_by_role("dialog")).to_contain_text("Supernova")
    page.get_by_role("button", name="More").nth(1).tap()
    tap(page, "Next")
    expect(page.get_by_role("dialog")).to_contain_text("uses only 1 of its")
    tap(page, "Do it")
    served.keys("]")
    assert served.gm.json["units"]["h2"]["health"] < served.gm.json["units"]["h1"]["health"] == 9


def test_offline_is_said_and_disables_the_controls_until_it_is_back(table, expect):
    served, join = table
    page = join("Wall", trusted=True)
    turn = page.get_by_role("button", name="Take the turn")
    for go, come_back in (
        (lambda: page.context.set_offline(True), lambda: page.context.set_offline(False)),
        (served.stop, served.start),
    ):
        go()
        expect(page.locator("#offline")).to_be_visible()
        expect(turn).to_be_disabled()
        served.runs("harm wall 1")
        come_back()
        expect(turn).to_be_enabled()
        expect(page.locator("#top b").first).to_have_text(str(served.gm.json["units"]["wall"]["health"]))
    tap(page, "Take the turn")
    served.gm.sees("active=wall")


def test_the_typed_code_lets_a_watcher_in_until_it_is_changed(table, expect):
    served, join = table
    page = join(url=f"http://127.0.0.1:{served.port}/")
    page.get_by_label("Type the code").fill(served.gm.hub.seats.stored.code.lower())
    page.get_by_role("button", name="Join").tap()
    page.get_by_role("link", name="Just watch").tap()
    expect(page.get_by_text("Who are you?")).to_be_hidden()
    expect(page.locator("#field")).to_contain_text("Hound")
    page.get_by_role("link", name="Take a seat").tap()
    expect(page.get_by_text("Who are you?")).to_be_visible()
    served.call(served.gm.hub.seats.change_code)
    served.call(served.gm.hub.publish)
    expect(page.get_by_label("Type the code")).to_be_visible()


def test_a_hidden_page_holds_no_stream_and_an_evicted_one_does_not_try_again(table, expect):
    served, join = table
    first = join("Ash")
    show = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    show += " document.dispatchEvent(new Event('visibilitychange')) }"
    served.wait_until(lambda: served.gm.hub.players.is_here("Ash"))
    first.evaluate(show, True)
    served.wait_until(lambda: not served.gm.hub.players.is_here("Ash"))
    first.evaluate(show, False)
    served.wait_until(lambda: served.gm.hub.players.is_here("Ash"))
    for _ in range(3):
        first.context.new_page().goto(first.url)
    expect(first.locator("#evicted")).to_be_visible()
    expect(first.locator("#offline")).to_be_hidden()
    first.get_by_role("button", name="Use it here").tap()
    expect(first.get_by_role("button", name="Take the turn")).to_be_enabled()
    expect(first.context.pages[1].locator("#evicted")).to_be_visible()


def test_a_phone_on_its_side_has_room_for_the_sheet(table):
    _, join = table
    page = join("Ash", device=PHONE | {"viewport": {"width": 740, "height": 300}})
    page.evaluate("scrollTo(0, 200)")
    top, footer = (page.locator(part).bounding_box() for part in ("#top", "footer"))
    assert footer["y"] - max(0, top["y"] + top["height"]) > 180


def test_a_browser_that_cannot_run_the_script_says_that_it_is_offline(table, expect):
    _, join = table
    expect(join(device={"java_script_enabled": False}).locator("#offline")).to_be_visible()


def test_the_scripts_have_no_syntax_that_a_tv_of_2021_cannot_parse():
    for script in (Path(web.__file__).parent / "static").glob("*.js"):
        assert not re.search(r"\?\.|\?\?|\|\|=|&&=|catch \{", script.read_text(encoding="utf-8")), script
