from types import SimpleNamespace

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.blocks import Attack, StatBlock
from nova_tui.systems.nova.prep.enemies import read_enemy
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen, keep_enemy
from nova_tui.ui.nova.prep.enemy_form import EnemyForm
from nova_tui.ui.prep.menu import PreparationScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import SMALL, click_on, piloted, running

HOUND = '# mine\n[[enemy]]\nName = "Hound"\nhealth = "2"  # was 3\nkeywords = "flight; Drain [1]"\n'


@piloted
async def test_a_stat_block_is_typed_in_one_go_with_faults_at_their_fields():
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "n", "Salt [b]Eel[/]|enter|4|enter|2|enter|n|enter|Fligt|enter|Bite: Drain [1]|enter|1 far")
        await keys(pilot, "ctrl+s")
        assert "unknown keyword 'Fligt'" in shown(pilot)
        assert "Harm 2 Near  Harm 1 Far" in shown(pilot)
        await keys(pilot, "backspace|ht", "ctrl+s")
        assert "Salt [b]Eel[/] is saved" in shown(pilot)
    figures = {"health": 4, "harm": 2, "range": "near", "attacks": ["1 far"]}
    words = {"name": "Salt [b]Eel[/]", "keywords": ["Flight"], "moves": ["Bite: Drain [1]"]}
    assert saved("enemies/salt-b-eel.toml") == [figures | words]


@piloted
async def test_an_edit_touches_only_its_field_and_a_stray_escape_loses_nothing():
    path = write("mine.toml", HOUND)
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "enter", "down|5", "escape", "escape", "escape", "enter")
        assert isinstance(pilot.app.screen, EnemyForm)
        assert path.read_text() == HOUND
        await keys(pilot, "ctrl+s")
    assert path.read_text() == HOUND.replace('"2"', "5")


@piloted
async def test_a_refused_save_keeps_the_form_and_says_why():
    path = write("mine.toml", HOUND)
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "enter", "ctrl+u|glass moth", "ctrl+s")
        assert "another enemy has this name" in shown(pilot)
        path.write_text("[[enemy")
        await keys(pilot, "s", "ctrl+s")
        assert "left as it is" in " ".join(shown(pilot).split())
        assert "glass moths" in shown(pilot)
    assert path.read_text() == "[[enemy"


@piloted
async def test_a_bad_entry_is_named_hides_no_other_and_can_be_mended():
    write("mine.toml", '[[enemy]]\nname = "Crow"\nhelth = 3\n' + HOUND)
    write("torn.toml", "[[enemy")
    async with running(PreparationScreen) as pilot:
        await pilot.pause()
        assert "unknown key 'helth'" in shown(pilot)
        assert "torn.toml, line 1" in shown(pilot)
        await keys(pilot, "b")
        assert "• Hound" in shown(pilot)
        await keys(pilot, "enter", "down|3", "ctrl+s", "ctrl+u", "ctrl+s")
    assert saved("mine.toml")[0] == {"name": "Crow", "health": 3}


@piloted
async def test_search_copy_and_delete_by_mouse():
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "/haze flight|enter")
        assert "Glass Moth" in shown(pilot)
        assert "Gloom Tick" not in shown(pilot)
        for words in ("c copy", "Beyond", "Ctrl+S"):
            await click_on(pilot, words)
        assert saved("enemies/glass-moth-2.toml")[0]["range"] == "beyond"
        for words in ("d delete", "Delete it"):
            await click_on(pilot, words)
    assert list(Folders.locate().content.rglob("*.toml")) == []


@piloted
async def test_a_rename_is_followed_by_whatever_names_the_enemy():
    others = '[[enemy]]\nname = "Ash Hound"\nfollowers = "2 Hounds; 1 Ash Hound"\n'
    write("a.toml", HOUND)
    write("b.toml", others)
    write("c.toml", '[[encounter]]\nname = "Den"\ngroup = [{enemy = "hound"}, {enemy = "Ash Hound"}]')
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "d")
        assert "Ash Hound and Den will not load" in shown(pilot)
        await keys(pilot, "escape", "enter", "ctrl+u|Wolf", "ctrl+s")
    assert saved("b.toml")[0]["followers"] == "2 Wolf; 1 Ash Hound"
    assert saved("c.toml")[0]["group"] == [{"enemy": "Wolf"}, {"enemy": "Ash Hound"}]


def test_an_improvised_enemy_is_kept_once_and_never_over_another():
    app = SimpleNamespace(folders=Folders.locate())
    weak, strong = (StatBlock("Guard", health, (Attack(1),)) for health in (2, 9))
    assert [keep_enemy(app, block) for block in (weak, weak, strong, strong)] == [
        "Guard is now in the bestiary.",
        "Guard is in the bestiary already.",
        "Guard 2 is now in the bestiary.",
        "Guard 2 is in the bestiary already.",
    ]
    assert saved("enemies/guard.toml") == [{"name": "Guard", "health": 2, "harm": 1, "range": "close"}]


def test_an_enemy_that_cannot_be_kept_is_refused():
    write("enemies", "a file where the folder should be")
    with pytest.raises(Refusal, match="Guard was not kept"):
        keep_enemy(SimpleNamespace(folders=Folders.locate()), StatBlock("Guard", 2, (Attack(1),)))


@piloted
async def test_commas_part_keywords_and_moves():
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "n", "Eel|enter|4|enter|enter|enter|Flight, Splash 1|enter|Howl, Bite: Harm 2", "ctrl+s")
    block = Library("nova", Folders.locate().content).find("enemy", "eel").read(read_enemy).block
    assert list(map(str, (*block.keywords, *block.moves))) == ["Flight", "Splash 1", "Howl", "Bite: Harm 2"]
