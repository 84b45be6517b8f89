"""Undos, secrets, Supernovas and lost seats, as a player meets them in a real browser."""

from nova_tui.phones.seats import Seats
from tests.web.browser import tap
from tests.web.support import Host
from tests.web.test_proposal_stages import DISRUPTING, IN_TURN, RICOCHET
from tests.web.test_supernovas import FALLING

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
NOTE_DIMMING = """() => new MutationObserver(() => (window.dimmed ||= document.body.matches(".changed")))
  .observe(document.body, {attributes: true})"""


def test_an_undo_under_a_ricochets_question_goes_one_step_back_and_asks_again(serve, expect):
    served, join = serve(Host(f"{RICOCHET} / place m1 at h1"))
    steps, page = len(served.gm.combat), join("Juno")
    tap(page, "Take Aim", "Hound B", "Ask the GM")
    served.keys("]")
    expect(page.get_by_role("heading", name="Ricochet hits whom?")).to_be_visible()
    served.keys("u")
    expect(page.get_by_role("alert").filter(has_text="The GM took back")).to_contain_text("send it anew")
    assert len(served.gm.combat) == steps - 1
    served.keys("U")
    expect(page.get_by_role("dialog")).to_contain_text("The GM put back")
    tap(page, "Ask the GM")
    served.keys("]")
    tap(page, "Hound C", "Back", "Moth D", "Do it")
    served.gm.sees("h1.status=dead h2.status=active")


def test_a_power_outlasts_the_gms_backspace_and_a_trusted_phones_step(serve, expect):
    served, join = serve(Host(DISRUPTING))
    ash, wall = join("Ash"), join("Wall", trusted=True)
    tap(ash, "Dash", "Hound C", "Ask the GM")
    served.keys("] backspace ]")
    tap(wall, "Roll Sun", "6")
    expect(ash.locator("#dock")).to_contain_text("Dash waits for the GM")
    served.keys("enter")
    expect(ash.locator("#top")).to_contain_text("Disrupted")
    served.gm.sees("h1.status=dead last_roll.total=6")


def test_nothing_of_the_set_up_reaches_a_phone_or_the_room(serve, expect):
    served, join = serve(Host("spark Ash pyre"))
    pages = [join("Ash"), join(device=LAPTOP)]
    for script, news in (
        ("add Assassin near health=5 / add Ogre far health=5 / add Spy far health=2 / clock Ambush 4", "One"),
        ("hide a1 / set o1 alias=Shape / remove s1 / hide ambush", "Two"),
        ("start", "Three"),
    ):
        served.runs(f"{script} / set ash name={news}")
        for page in pages:
            expect(page.locator("#squad")).to_contain_text(news)
            assert not any(secret in page.content() for secret in ("Assassin", "Ogre", "Spy", "Ambush", "is hidden"))
    expect(pages[1].locator("#room")).to_contain_text("Shape B")


def test_an_undo_is_said_over_the_preview_that_it_changes_and_a_decline_stays(serve, expect):
    served, join = serve(Host(f"{IN_TURN} / tag h1 frail"))
    page = join("Ash")
    tap(page, "Dash", "Hound C")
    page.evaluate(NOTE_DIMMING)
    served.keys("u")
    expect(page.get_by_role("dialog")).to_contain_text("The GM took back")
    assert page.evaluate("window.dimmed")
    tap(page, "Ask the GM")
    served.keys("[")
    served.runs("harm wall 1")
    expect(page.locator("#log")).to_contain_text("Wall takes 1 Harm")
    page.reload()
    expect(page.locator("#dock")).to_contain_text("The GM declined: Dash")
    tap(page, "OK")
    expect(page.locator("#dock")).not_to_contain_text("declined")
    served.call(served.gm.hub.free, "Ash")
    expect(page.locator("#seats")).to_contain_text("The GM has freed Ash's seat")


def test_a_restart_says_what_was_under_way_and_quitting_leaves_the_sheet(serve, expect, tmp_path):
    served, join = serve(Host(IN_TURN, seats=Seats(tmp_path / "phones.json")))
    page = join("Ash")
    tap(page, "End the turn")
    served.stop()
    served.gm = Host(IN_TURN, seats=Seats(tmp_path / "phones.json"))
    served.start()
    expect(page.locator("#dock")).to_contain_text("restarted with End the turn under way")
    served.call(served.gm.proposals.detach)
    served.stop()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#me")).to_contain_text("Dash")
    served.start()


def test_a_trusted_players_supernova_fires_as_aimed(serve, expect):
    served, join = serve(Host(FALLING))
    page = join("Ash", trusted=True)
    served.call(lambda: served.gm.type(":attack h1 ash").keys("enter enter"))
    expect(page.get_by_role("dialog")).to_contain_text("Hound C attacks Ash")
    tap(page, "Hound D")
    expect(page.get_by_role("dialog")).to_contain_text("3 Harm to Hound D")
    tap(page, "Do it")
    expect(page.locator("#dock")).to_contain_text("Ash is down")
    served.gm.sees("h1.health=9 h2.health=6")


def test_seats_through_two_taps_at_once_a_new_name_and_a_new_browser(serve, expect):
    served, join = serve(Host(IN_TURN))
    ash, wall = join(), join()
    held = []
    wall.route("**/act", lambda route: held.append(route), times=1)
    with wall.expect_request("**/act"):
        wall.get_by_role("button", name="Wall").tap()
    tap(ash, "Ash")
    held[0].continue_()
    expect(wall.locator("#top")).to_contain_text("Wall Warden")
    served.runs("set ash name=Ember")
    expect(ash.locator("#top")).to_contain_text("Ember Pyre")
    ash.close()
    again = join()
    tap(again, "Ember Away")
    served.keys("]")
    expect(again.locator("#top")).to_contain_text("Your turn")


def test_reloading_after_a_wrong_code_asks_for_the_code(serve, expect):
    served, join = serve(Host())
    expect(join(url=f"http://127.0.0.1:{served.port}/join").get_by_label("Type the code")).to_be_visible()


def test_the_suggested_turn_stops_for_a_players_supernova_and_enter_fires_it_as_aimed(serve, expect):
    served, join = serve(Host("spark Ash pyre health=1 / add 2 Hound close health=9 / start / gm !"))
    page = join("Ash")
    served.keys("Y enter")
    tap(page, "Hound C", "Do it")
    served.keys("enter")
    served.gm.sees("h1.health=9 h2.health=7")


def test_a_preview_gives_prices_says_what_is_wasted_and_marks_what_a_secret_decides(serve, expect):
    squad = "spark Vex pox / spark Dust drifter mods=duel:overclock / spark Bone grim"
    served, join = serve(Host(f"{squad} / add 3 Hound close health=5 / start virulent=none / tag h1 h2 infected"))
    page = join("Vex")
    dialog = page.get_by_role("dialog")

    def takes_over(name):
        served.call(served.gm.hub.free, next(iter(served.gm.hub.seats.stored.seats)))
        served.runs(f"turn {name}")
        tap(page, name)

    served.runs("turn vex")
    tap(page, "Infect", "Hound D")
    expect(dialog).to_contain_text("Infect would do nothing")
    tap(page, "Cancel", "Fight or Flight", "Fight", "Back")
    expect(dialog).to_contain_text("What does Hound D do?")
    takes_over("Dust")
    tap(page, "Duel", "Hound D")
    expect(dialog).to_contain_text("If it survives")
    expect(dialog).to_contain_text("Overclock (+1 Fuel")
    takes_over("Bone")
    tap(page, "Pull Strings")
    expect(dialog).to_contain_text("Pull Strings would do nothing")


def test_mobile_grave_asks_its_player(serve, expect):
    served, join = serve(
        Host("spark Red sanguine mods=mobile-grave / add Hound near health=5 / start / harm red 9 / gm !")
    )
    page = join("Red", trusted=True)
    served.keys("n enter")
    tap(page, "Skip", "Back", "Hound B's spot")
    expect(page.get_by_role("dialog")).to_contain_text("Siphon: 1 Harm to Hound B")
    tap(page, "Do it")
    expect(page.locator("#top")).to_contain_text("Round 2")
    served.gm.sees("red>h1=close")


def test_a_screen_that_is_just_watching_is_not_blank_between_fights(serve, expect):
    served, join = serve(Host())
    page = join(device=LAPTOP)
    page.get_by_role("link", name="Just watch").click()
    served.call(served.gm.proposals.detach)
    served.call(served.gm.hub.catch_up)
    expect(page.get_by_role("heading", name="Between fights")).to_be_visible()
