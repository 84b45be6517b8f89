"""The room's screen in a real browser: it never scrolls, cuts nothing off, and can be read across a room."""

from nova_tui.combat.save_follower import players_log
from nova_tui.web.room_screen import room_view, unit_groups
from tests.random_play import demo
from tests.support import play
from tests.web.serving import Served
from tests.web.support import Host

#: Whatever lies outside the screen or its own part, and the smallest name on the map in pixels.
MEASURE = """() => {
  const outside = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1
    || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const cut = [...document.querySelectorAll("#room [data-fit] *")].filter((one) => {
    const box = one.getBoundingClientRect();
    return box.height && (outside(box, screen) || outside(box, one.closest("[data-fit]").getBoundingClientRect()));
  });
  const names = [...document.querySelectorAll("#room .unit > b")];
  return {
    cut: cut.filter((one) => one.matches(".unit, .token, .place-name, li")).map((one) => one.textContent.trim()),
    scrolls: document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth,
    keys: [...document.querySelectorAll("#room .token")].map((one) => one.textContent).sort(),
    smallest: Math.min(...names.map((one) => parseFloat(getComputedStyle(one).fontSize))),
  };
}"""


def with_every_wave(encounter):
    combat = play(f'squad first-light / encounter "{encounter}" / start !')
    return play(" / ".join(["wave !"] * len(combat.state.waves)), combat)


def staged(combat):
    return room_view(combat.system, combat.state, players_log(combat, 8)[::-1])


def test_every_ready_encounter_fits_with_all_its_waves(browser):
    combats = [with_every_wave(entry.name) for entry in play("").library.entries("encounter")]
    combats += (demo(system) for system in ("miasma", "novacore", "novus", "quantum"))
    with Served(Host()) as served, browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto(served.server.link)
        for combat in combats:
            view = staged(combat)
            served.call(served.gm.hub.show_replay, view)
            page.locator("#room h1", has_text=view.board.title).wait_for()
            seen = page.evaluate(MEASURE)
            others = [row for group in view.board.groups for row in group.rows if row.side != "squad"]
            assert (seen["cut"], seen["scrolls"]) == ([], False), view.board.title
            assert seen["keys"] == sorted(row.key.upper() for row in others), view.board.title
            assert seen["smallest"] >= 18, view.board.title


def test_a_horde_and_a_long_title_still_fit_and_the_map_says_where_each_spark_stands(browser):
    script = (
        f"title {'Very long ' * 8}/ squad first-light / add 120 Rat near health=1 / spot gate far / place juno at gate"
    )
    with Served(Host(f"{script} / start")) as served, browser.new_context() as context:
        page = context.new_page()
        page.goto(served.server.link)
        for width, height in ((1920, 1080), (1024, 600)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(f"() => ({MEASURE})().cut.length === 0")
            assert (len(page.evaluate(MEASURE)["keys"]), page.evaluate(MEASURE)["scrolls"]) == (120, False)
        assert page.locator("#room .place", has_text="Gate").inner_text().split() == ["Juno", "GATE"]


def test_units_of_one_name_share_a_card_that_says_whose_each_condition_is():
    combat = play("spark Ash pyre / add 3 Rat near health=2 / start / tag r1 r2 r3 frail / tag r2 stunned")
    [rats] = unit_groups(staged(combat).field_map.columns[1].places[0].rows)
    assert [row.key for row in rats.rows] == ["b", "c", "d"]
    assert [(badge.split()[0], keys) for badge, keys in rats.badges] == [("Frail", ""), ("Stunned", "C")]
