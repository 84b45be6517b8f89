from textual.screen import Screen

from nova_tui.ui.past.history import HistoryScreen
from tests.support import play
from tests.ui.past.support import FIGHT
from tests.ui.support import SMALL, click_on, piloted, running, screen_text, type_ahead

BRANCHED = f"{FIGHT} / undo / heal boss 1 / harm boss 2 / harm boss 3 / undo 2"
#: The keys pressed, and the command that comes back.
OUTCOMES = {
    "up up enter": "jump 9",
    "home enter": "jump 0",
    "end enter": "redo 2",
    "enter": "None",
    "escape": "None",
    "tab enter": "branch 1",
    "/ d a s h enter s": "strike 7",
    "up up up i": "insert 8",
    "/ 7 enter a enter": 'amend 7 "use dash"',
    "/ 7 enter a 2": "amend 7 use",
    "e backspace 5 enter": 'amend 11 "heal boss 5"',
    "e ctrl+w ctrl+w left left delete home right enter": "amend 11 hea",
    'e " enter backspace enter': 'amend 11 "heal boss 1"',
    "end s a e home s q": "None",
}


@piloted
async def test_each_choice_comes_back_as_a_command_and_changes_nothing():
    combat, results = play(BRANCHED), []
    records = combat.records
    async with running(Screen, SMALL) as pilot:
        for keys in OUTCOMES:
            pilot.app.push_screen(HistoryScreen(combat), lambda command: results.append(str(command)))
            await type_ahead(pilot, *keys.split())
    assert (results, combat.records) == (list(OUTCOMES.values()), records)


@piloted
async def test_it_shows_where_now_is_what_lies_ahead_and_the_branch_left_behind():
    async with running(lambda: HistoryScreen(play(BRANCHED))) as pilot:
        rows = screen_text(pilot.app).split("\n")
        assert "heals 1" in next(row for row in rows if "◀ now" in row)
        assert sum("undone" in row for row in rows) == 2
        await click_on(pilot, "secret plan")
        assert "Note: secret plan" in screen_text(pilot.app)
        await click_on(pilot, "Branches (1)")
        assert "Branch 1 · 1 step after step 10 · ends: Ash takes 2 Harm" in screen_text(pilot.app)
