"""Every kind of list opens its entry both by Enter and by the mouse."""

import pytest

from tests.ui.prep.support import keys, shown
from tests.ui.support import click_on, piloted, running

#: The keys that lead to the list from the home screen, an entry, and the keys that move the cursor to it.
LISTS = {
    "menu": ("p", "Squads", "down"),
    "entry browser": ("p|b", "3  Corvus Dominion", ""),
    "action list": ("c", "+ Roll a mission", "down"),
}


@pytest.mark.parametrize("name", LISTS)
@piloted
async def test_enter_and_a_click_open_the_same_screen(name):
    way_there, entry, to_entry = LISTS[name]
    async with running() as pilot:
        await keys(pilot, way_there)
        listing = pilot.app.screen
        await click_on(pilot, entry)
        if pilot.app.screen is listing:
            # Where entries have a preview, a first click only moves the cursor.
            await click_on(pilot, entry)
        clicked = type(pilot.app.screen)
    async with running() as pilot:
        await keys(pilot, way_there, to_entry, "enter")
        assert type(pilot.app.screen) is clicked is not type(listing)


@piloted
async def test_a_click_answers_a_dialog():
    async with running() as pilot:
        await keys(pilot, "n")
        form = pilot.app.screen
        await keys(pilot, "down|enter")
        assert pilot.app.screen is not form
        await click_on(pilot, "Novus")
        assert pilot.app.screen is form and "Novus" in shown(pilot)
