"""A settings file that worked goes on working when default keys are added."""

import json
from pathlib import Path

import pytest

from nova_tui import systems
from nova_tui.combat.keymaps import default_keys, keymap
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.system import Hotkey
from nova_tui.storage.settings import Settings

RELEASED = json.loads((Path(__file__).parents[2] / "fixtures/default-keys.json").read_text(encoding="utf-8"))


def nova_with(key_id):
    nova = systems.load("nova")
    return evolve(nova, hotkeys=(*nova.hotkeys, Hotkey(key_id, "§", key_id, key_id)))


@pytest.mark.parametrize("table", ["", "nova"])
def test_a_new_default_key_gives_way(table):
    assert keymap(Settings(), nova_with("dance"))["dance"] == ("§",)
    keys = keymap(Settings(keys={table: {"harm": ("§",)}}), nova_with("dance"))
    assert (keys["harm"], keys["dance"]) == (("§",), ())


def test_a_key_meant_for_another_system_gives_way_when_this_one_gains_the_id():
    keys = keymap(Settings(keys={"": {"juice": ("d", "f5")}}), nova_with("juice"))
    assert (keys["drops"], keys["juice"]) == (("d",), ("f5",))


@pytest.mark.parametrize("table", ["", "nova"])
def test_moving_a_new_id_onto_a_taken_key_is_a_clash(table):
    with pytest.raises(Refusal, match="'h' is both harm and dance"):
        keymap(Settings(keys={table: {"dance": ("h",)}}), nova_with("dance"))


@pytest.mark.parametrize("name", RELEASED)
def test_released_keys_keep_their_meaning_and_their_clashes(name):
    system = systems.load(name)
    for key_id, keys in RELEASED[name].items():
        assert default_keys(system)[key_id][: len(keys)] == tuple(keys)
        for key in keys if key_id != "harm" else ():
            with pytest.raises(Refusal, match="is both"):
                keymap(Settings(keys={name: {"harm": (key,)}}), system)


@pytest.mark.parametrize("name", RELEASED)
def test_every_key_that_was_free_can_still_be_mapped(name):
    system = systems.load(name)
    taken = {key for keys in RELEASED[name].values() for key in keys}
    for key in {key for keys in default_keys(system).values() for key in keys} - taken | {"§"}:
        keys = keymap(Settings(keys={name: {"harm": (key,)}}), system)
        assert [key_id for key_id in keys if key in keys[key_id]] == ["harm"]
