"""Sides, names and places in the encounter's preview and form."""

from nova_tui.ui.nova.prep.encounters import EncountersScreen
from tests.prep.test_mission_encounters import FILE
from tests.ui.prep.support import keys, shown, write
from tests.ui.support import piloted, running


@piloted
async def test_sides_names_and_places_are_shown():
    write("haul.toml", FILE)
    async with running(EncountersScreen, (140, 45)) as pilot:
        for words in ("1 Mule ally, escorted", "1 Winch object", "2 Deckhand as Scrap Runner", "far-gate behind"):
            assert words in shown(pilot)
        await keys(pilot, "enter")
        assert "1 Winch  Far, object, behind" in shown(pilot), "a group at a named place takes its band"
