"""Powers with a price, a switch or a limit, as a player meets them in a real browser."""

from tests.web.browser import tap
from tests.web.support import Host


def switch(page, label):
    with page.expect_response("**/act"):
        page.get_by_role("checkbox", name=label).tap()
    page.locator("body:not([aria-busy=true])").wait_for()


def test_transfusion_promises_no_more_than_it_gives_and_blood_shows_its_price(serve, expect):
    squad = "spark Red sanguine health=4 sun=3 moon=3 shade=3 ! / spark Wall warden health=6 !"
    served, join = serve(Host(f"{squad} / add Hound close health=1 / start / harm wall 4 / turn red"))
    page = join("Red", trusted=True)
    dialog = page.get_by_role("dialog")
    tap(page, "Transfusion", "Hound C", "Wall")
    expect(dialog).to_contain_text("Blood effect (1 Health)")
    switch(page, "Blood effect")
    expect(dialog).to_contain_text("Red loses 1 Health · 4 → 3")
    expect(dialog).to_contain_text("Wall heals up to 3")
    tap(page, "Do it")
    served.gm.sees("red.health=3 wall.health=3 h1.status=dead")


def test_intimidation_says_what_it_gives_up_and_that_an_elite_stays(serve, expect):
    field = "spark Wall warden mods=intimidation / add Hound close health=5 / add Ogre close health=9 elite"
    served, join = serve(Host(f"{field} / start / turn wall"))
    page = join("Wall", trusted=True)
    dialog = page.get_by_role("dialog")
    tap(page, "Over Here")
    expect(dialog).to_contain_text("Intimidation (they flee, and are not taunted)")
    switch(page, "Intimidation")
    expect(dialog).to_contain_text("Ogre C is Fleeing this round, unless it is an Elite")
    tap(page, "Do it")
    served.gm.sees("wall>h1=near wall>o1=close o1+taunted")


def test_all_the_way_offers_only_the_places_that_the_moves_left_can_reach(serve, expect):
    field = "spark Ash pyre mods=mercury / add Hound far health=5 spot=pit / spot tower beyond"
    served, join = serve(Host(f"{field} / start / turn ash"))
    page = join("Ash", trusted=True)
    tap(page, "Move", "All the way")
    expect(page.get_by_role("button", name="pit")).to_be_visible()
    expect(page.get_by_role("button", name="tower")).to_have_count(0)
    tap(page, "pit", "Do it")
    served.gm.sees("ash>h1=close")
