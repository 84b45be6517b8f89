"""What a GM who looks down for a second can read, above all at 80x24."""

import pytest

from nova_tui.systems.nova.views import panels
from tests.sparks.support import CLASSES
from tests.sparks.test_on_screen import ready
from tests.ui.play.support import SKIRMISH, Gm

SMALL = (80, 24)
ASHS_TURN = f"{SKIRMISH} / turn ash slash=h3"


def log(gm):
    return [line.text for line in gm.combat.log(len(gm.combat))]


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("add Owl beyond health=2", "Owl G appears Beyond, out of Ash's reach"),
        ("tag h1 stunned", "Hound C is Stunned"),
        ("tag h1 stunned / untag h1 stunned", "Hound C is no longer Stunned"),
        ("tag ash cover", "Ash has Cover"),
        ("tag h1 burning", "Hound C is Burning"),
        ("tag h1 immune / harm h1 2", "Hound C takes 0 Harm (2, stopped by Immune) · still 4"),
        ("add Ox near health=9 / move ash to o1 / use dash o1", "Dash: Ox G takes 3 Harm = 3 (after a move) · 9 → 6"),
    ],
)
def test_log_lines_read_as_sentences(script, text):
    assert any(line.startswith(text) for line in log(Gm(f"{ASHS_TURN} / {script}")))


@pytest.mark.parametrize("size", [SMALL, (100, 30), (120, 40), (160, 50)])
def test_an_enemys_pips_are_never_on_a_line_of_their_own(size):
    cells = [cell for row in Gm.at_demo(size=size).screen.splitlines() for cell in row.split("│") if "■" in cell]
    assert cells
    assert [cell for cell in cells if "/" not in cell] == []


def test_a_shortened_name_is_more_than_its_number():
    assert "Guardsman 2" in Gm(f'{SKIRMISH} / add "Imperial Palace Guardsman 2" near health=3').screen.split("Log")[0]


def test_a_choices_warning_does_not_repeat_its_name():
    assert "! not a target" in Gm(ASHS_TURN, size=SMALL).keys("2").screen


def test_the_final_harm_survives_a_narrow_panel_and_picker():
    gm = Gm.at_demo(size=SMALL)
    gm.combat.play("place juno beyond")
    assert "→ Flint (+2) Close 2 Harm" in gm.keys("g !").screen
    gm = Gm(f"{SKIRMISH} / kill m1 / set h1 harm=2 / gm !", size=SMALL).keys("x <h1>")
    assert "2 Harm" in next(row for row in gm.screen.splitlines() if "›a Ash" in row).split("││")[0]


def test_a_small_footer_says_how_to_end_a_turn():
    assert "e end turn" in Gm(ASHS_TURN, size=SMALL).screen.splitlines()[-1]


def test_set_up_points_at_what_is_missing():
    scripts = ("", "spark Ash pyre", "spark Ash pyre / add Rat near health=1")
    for script, step in zip(scripts, ("squad", "encounter", "round 1"), strict=True):
        assert f"{step}  ◀ next" in Gm(script).screen


def test_an_empty_field_offers_the_waiting_wave_or_the_end():
    gm = Gm.at_demo()
    gm.combat.play("kill p1 p2 h1 h2 k1 m1 a1 b1")
    assert "No enemy is left.  w release Wave 1  F finish the fight" in gm.screen


def test_an_offer_counts_its_other_corpses():
    gm = Gm("spark Omen grim / add 3 Rat close health=1 / start / kill r1 r2 r3")
    assert "Omen may raise Rat B or 2 others" in gm.screen


def test_the_demos_second_round_teaches_objectives_clocks_and_allies():
    gm = Gm.at_demo(teaching=True, size=SMALL).keys("n !")
    assert "dead k" in gm.screen
    gm.keys("J").type("Win").keys("enter").type("dead k").does("enter enter")
    assert "T starts a clock" in gm.screen
    assert "adds an ally" in gm.keys("T").type("Tide").does("enter enter enter").screen


def test_the_demos_tips_go_on_without_an_undo():
    gm = Gm.at_demo(teaching=True).keys("1 enter 2 enter")
    assert "moves toward it" in gm.screen
    assert "begins the next turn" in gm.keys("e 2").screen


def test_the_hint_for_a_capital_holds_after_a_number_too():
    assert "A-Z commit" in Gm(size=SMALL).keys("h 2").screen
    gm = Gm(size=SMALL).keys("a /").type("gloom tick").keys("enter enter 3")
    assert "How many?" in gm.screen and "A-Z commit" in gm.screen
    gm.does("N")


def test_an_empty_text_is_not_refused_before_anything_is_typed():
    gm = Gm(size=SMALL).keys("T")
    assert "cannot be empty" not in gm.screen
    assert "cannot be empty" in gm.keys("enter").screen


def test_enter_is_not_said_to_confirm_what_a_lapse_will_stop():
    gm = Gm("spark Hex infernal moon=3 / add 4 Rat close health=9 / start / turn hex", size=SMALL).keys("4")
    assert "Enter next" in gm.screen
    assert "Enter confirm" in gm.keys("b c d").screen


def test_options_leave_a_small_preview_most_of_its_rows():
    gm = Gm.at_demo("quantum", size=SMALL).keys("x enter enter enter")
    assert "retest" in gm.screen
    assert sum("○" in row for row in gm.screen.split("Preview")[1].splitlines()) == 2


def test_a_fallen_squad_is_told_how_the_fight_ends():
    gm = Gm(size=SMALL)
    assert "No Spark is left" not in gm.does("z A").screen
    assert "No Spark is left standing.  F finish the fight" in gm.does("z B").screen


def words_in(rows, left, right):
    """The text of a pane, as if it were not wrapped."""
    return " ".join(word for row in rows for word in row[left:right].split())


@pytest.mark.parametrize("name", CLASSES)
def test_a_small_screen_shows_the_whole_text_of_each_power(name):
    gm = Gm("", combat=ready(name, ""), size=SMALL)
    gm.check_frame()
    rows, state = gm.screen.splitlines(), gm.combat.state
    top = next(y for y, row in enumerate(rows) if row.startswith("╭") and "'s turn" in row)
    shown = words_in(rows[top + 1 : -2], 1, rows[top].index("╮"))
    assert [power.name for power in panels.powers(state, state.units[state.active]) if power.text not in shown] == []


@pytest.mark.parametrize("powers", [["Tracer Round"], ["Finisher", "Tracer Round"]])
def test_a_small_card_names_what_is_disrupted(powers):
    gm = Gm.at_demo(size=SMALL)
    for command in ("tag flint cover", *(f'tag flint disrupted disrupt="{power}" until=round' for power in powers)):
        gm.combat.play(command)
    gm.check_frame()
    card = words_in(gm.screen.splitlines()[2:8], 1, 19)
    assert f"Disrupted: {', '.join(powers)}" in card and "Cover" in card


def test_a_target_is_listed_with_its_range_first():
    gm = Gm(f"{SKIRMISH} / gm !", size=SMALL).keys("x f")
    assert "Far · 1 Harm · 6/6" in gm.screen


def test_a_long_prompt_leaves_its_number_in_sight():
    assert "…  12 " in Gm(size=SMALL).keys("b 1 2 c").screen
