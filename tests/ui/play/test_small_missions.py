"""A crowded mission at 80x24."""

from tests.ui.play.support import Gm

CONVOY = "squad first-light / encounter the-salt-road / start"


def small_screen(gm):
    return "\n".join("".join(span.text for span in row) for row in gm.layout.paint(80, 24))


def test_shortened_names_still_tell_two_wagons_apart():
    gm = Gm(f"{CONVOY} / turn flint / move flint to verge")
    assert all(f"♥ {name}" in small_screen(gm) for name in ("Water", "Seed"))


def test_a_long_suggested_turn_still_says_what_each_row_does():
    screen = small_screen(Gm(f"{CONVOY} / gm !").keys("Y"))
    rows = [row.split("││")[0] for row in screen.split("Suggested GM turn")[1].split("\n")[1:8]]
    assert [row.count("✓") for row in rows] == [1] * 7
