"""The rating panel on each screen that has one, with real workers."""

import asyncio
import multiprocessing
import re
import shlex
import threading
import time
from types import SimpleNamespace

import pytest

from nova_tui.cli.main import main
from nova_tui.simulation import rater
from nova_tui.simulation.search import Search
from nova_tui.ui.nova.prep.encounter_card import Pool
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import SMALL, click_on, piloted, running, type_ahead

DONE = "From 200 fights"
#: Their fights are over in a round, which keeps these tests quick.
GNATS = """
[[enemy]]
name = "Gnat"
faction = "Bugs"
health = 1
harm = "1 Close"
moves = ["Whine annoyingly"]

[[encounter]]
name = "Gnats"
group = [{enemy = "Gnat", count = 2, band = "near"}]
"""


@pytest.fixture(autouse=True)
def ratings(no_ratings, monkeypatch):
    monkeypatch.delenv("NOVA_TUI_RATINGS")
    write("gnats.toml", GNATS)


@pytest.fixture
def runs(monkeypatch):
    """Every rating that is started."""
    started, rate = [], rater.Rater.rate

    def noting(self, matchup, *arguments, **options):
        started.append(run := SimpleNamespace(matchup=matchup, done=False, known=len(options["played"])))
        try:
            return rate(self, matchup, *arguments, **options)
        finally:
            run.done = True

    monkeypatch.setattr(rater.Rater, "rate", noting)
    return started


async def until(condition, explain=str):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, explain()
        await asyncio.sleep(0.05)


def words(pilot):
    return " ".join(shown(pilot).replace("│", " ").split())


async def showing(pilot, text):
    await until(lambda: text in words(pilot), lambda: shown(pilot))


@piloted
async def test_new_combat_shows_it_all_at_80x24_and_rates_with_its_house_rules(runs):
    async with running(NewCombatScreen, SMALL) as pilot:
        await showing(pilot, DONE)
        parts = ("TRIVIAL for First Light", "Careless █", "Falls a fight", "Harm:", "Gnat: Whine", "not people")
        assert [part for part in (*parts, "[ Start ]") if part not in words(pilot)] == []
        await keys(pilot, "Tuesday")
        assert DONE in shown(pilot)
        await click_on(pilot, " On")
        await until(lambda: len(runs) == 2)
        assert "rule friendly-fire on" in runs[1].matchup.lines
        await click_on(pilot, "NOVA ▼")
        await keys(pilot, "miasma|enter")
        assert "not people" not in shown(pilot)


@piloted
async def test_the_form_rates_what_is_not_saved_and_for_the_squad_that_is_chosen(runs):
    async with running(EncountersScreen) as pilot:
        await showing(pilot, DONE)
        await keys(pilot, "enter")
        await click_on(pilot, "2 Gnat")
        await keys(pilot, "3", "ctrl+s")
        await until(lambda: runs[-1].matchup.entries and runs[-1].matchup.entries[0].table["group"][0]["count"] == 3)
        await type_ahead(pilot, "ctrl+t", "right")
        await showing(pilot, "TRIVIAL for Long Night")
        await showing(pilot, "Gnat: Whine annoyingly (only text)")
        await keys(pilot, "escape", "ctrl+s")
        await showing(pilot, "TRIVIAL for Long Night")
        assert runs[-1].matchup.lines == ("squad long-night", "encounter gnats")


@piloted
async def test_a_rating_stops_out_of_sight_goes_on_from_there_and_its_workers_end_with_the_app(runs):
    async with running(lambda: NewCombatScreen(encounter="Hollow Nest")) as pilot:
        await showing(pilot, "So far")
        await click_on(pilot, "NOVA ▼")
        await until(lambda: runs[0].done)
        assert len(runs) == 1
        await keys(pilot, "escape")
        await until(lambda: len(runs) == 2)
        assert runs[1].known > 0 and multiprocessing.active_children()
    await until(lambda: not multiprocessing.active_children())


@piloted
async def test_an_enemy_that_was_edited_meanwhile_is_rated_afresh():
    async with running(EncountersScreen) as pilot:
        await showing(pilot, DONE)
        await keys(pilot, "d")
        write("gnats.toml", GNATS.replace("Whine", "Buzz"))
        await keys(pilot, "escape")
        await showing(pilot, "Gnat: Buzz")
        write("gnats.toml", GNATS.replace("Whine", "Drone"))
        await showing(pilot, "Gnat: Drone")


@piloted
async def test_a_difficulty_is_found_within_the_pool_and_is_not_taken_by_a_key_typed_ahead(monkeypatch):
    typed, run = threading.Event(), Search.run
    monkeypatch.setattr(Search, "run", lambda search: typed.wait(120) and run(search))
    async with running(lambda: EncountersScreen(Pool(50, 46)), SMALL) as pilot:
        await keys(pilot, "g", "bugs|down|down|down|down|t", "ctrl+s")
        await showing(pilot, "Still searching")
        typed.set()
        await showing(pilot, "Found one that rates trivial, within 4 Health")
        cost = re.search(r"Costs \d+ Health", shown(pilot)).group()
        await keys(pilot, "ctrl+s")
        await showing(pilot, "TRIVIAL for First Light")
        assert "New encounter" in shown(pilot) and cost in shown(pilot)


@piloted
async def test_the_next_fight_is_for_the_campaigns_squad_and_a_grade_out_of_reach_is_owned_up_to(runs):
    for command in ("new long-night", "mission Relay", "deploy !"):
        assert main(["campaign", "Ember Road", *shlex.split(command), "--seed", "1"]) == 0
    async with running(size=SMALL) as pilot:
        await keys(pilot, "c|enter|n|gnats")
        await showing(pilot, "TRIVIAL for Ember Road")
        assert any(line.startswith("mission ") and "carry=" in line for line in runs[-1].matchup.lines)
        await keys(pilot, "enter|up|enter|ask for|enter")
        assert "Difficulty Fair" in words(pilot)
        await keys(pilot, "d|up|up|n|up|2|up|bugs|down|down|down|down|down|plain|down|none|down|none")
        await showing(pilot, "is deadly")
        assert "None of 12 tries within 2 Health" in words(pilot) and "shown, is trivial" in words(pilot)
        await keys(pilot, "ctrl+s")
        await showing(pilot, "TRIVIAL for Ember Road")
        name = re.search(r"Bugs (\w+)", shown(pilot)).group(1).lower()
    assert saved(f"encounters/bugs-{name}.toml")[0]["faction"] == "Bugs"


@piloted
async def test_they_can_be_turned_off(runs, monkeypatch):
    monkeypatch.setenv("NOVA_TUI_RATINGS", "off")
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "g")
        await type_ahead(pilot, "ctrl+t")
        assert "Budget" in shown(pilot) and "Difficulty" not in shown(pilot) and "not people" not in shown(pilot)
    assert runs == []


@piloted
async def test_the_list_rates_the_encounter_that_a_burst_of_keys_ends_on(runs):
    async with running(size=SMALL) as pilot:
        await keys(pilot, "p|e|down|down")
        await until(lambda: runs and runs[-1].matchup.lines[-1] == "encounter overpass-toll")
        await until(lambda: all(run.done for run in runs[:-1]))
