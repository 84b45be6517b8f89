"""Everything that a phone receives is the same with and without hidden units, notes and cues."""

import os
import re
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from tests.web.support import Host

SEEDS = range(int(os.environ.get("NOVA_TUI_SEEDS", "1")))
SQUADS = (
    "spark Ash pyre / spark Wall warden / spark Hex infernal",
    "spark Ash scorch mods=sun-burst / spark Wall grim / spark Hex drifter mods=ricochet",
    "spark Ash pox / spark Wall sanguine / spark Hex voyager",
)
ENEMIES = (
    'add 3 Hound close health=3 / add 2 Moth near health=5 keywords="Expire: Harm 2 Close" / add Hulk far health=9'
)
LURKER = 'add Horror {where} hidden health=30 keywords="Protect 2: all; Aura: Drain 1; Flight" id={handle}'


class World:
    """One of the two fights. It records all that each phone is sent, as a stream would: only what differs."""

    def __init__(self, script, system):
        self.gm = Host(script, system, combat=Combat(systems.load(system), seed=5))
        names = list(self.gm.hub.fight.known.characters)
        self.phones = [*(self.gm.phone(name, trusted=bool(n % 2)) for n, name in enumerate(names)), self.gm.phone()]
        self.received = [[] for _ in self.phones]
        self.gm.hub.listeners.add(self._stream)
        self._stream()

    def _stream(self):
        for phone, received in zip(self.phones, self.received, strict=True):
            if received[-1:] != [phone.view]:
                received.append(phone.view)

    def tries(self, line):
        """As a script would play it, overruling. False if it is refused or has a question."""
        try:
            draft = self.gm.combat.commit(syntax.command(line).forced(), on_screen=False)
        except Refusal:
            return False
        self.gm.hub.sync()
        return draft.committed


def random_request(phone, rng):
    """Mostly what the page offers, and sometimes what it does not."""
    ask = phone.view.parts["ask"]
    if rng.random() < 0.08:
        return rng.choice(["begin", "answer", "toggle", "send"]), [rng.choice(["h1", "x1", "99", "0", "Horror", "!"])]
    if 'data-do="toggle"' in ask and rng.random() < 0.15:
        return "toggle", ["0"]
    if '<form data-do="answer"' in ask:
        if boxes := re.findall(r'name="value" value="(\d+)" data-name="[^"]*"(?: checked)?>', ask):
            return "answer", re.findall(r'value="(\d+)"[^>]* checked>', ask) or [rng.choice(boxes)]
        if rng.random() < 0.9:
            return "answer", [rng.choice(re.findall(r'name="times-(\d+)"', ask) or ["1"])]
    controls = [control for control in phone.controls() if control[1] not in ("leave", "sit")]
    keen = [control for control in controls if control[1] not in ("cancel", "back") and "Roll " not in control[0][:8]]
    _, do, values = rng.choice(keen if keen and rng.random() < 0.85 else controls or [("", "dismiss", [])])
    return do, values


def play_both(plain, haunted, rng, gm_lines, secrets):
    """Until the phones have played several steps."""
    for turn in range(1_000):
        if turn >= 60 and sum(bool(node.step and node.step.by) for node in plain.gm.combat.history.nodes) >= 5:
            break
        if rng.random() < 0.25:
            haunted.tries(secrets())
        if plain.gm.hub.players.waiting and rng.random() < 0.8:
            keys = "] escape [" if rng.random() < 0.1 else "]"
            for world in (plain, haunted):
                world.gm.keys(keys)
                if world.gm.controller.prompt:
                    world.gm.keys("escape [")
        elif rng.random() < 0.08:
            line = rng.choice(gm_lines)
            assert plain.tries(line) == haunted.tries(line), line
        else:
            busy = [n for n, phone in enumerate(plain.phones) if phone.view.call or phone.view.parts["ask"]]
            seat = rng.choice(busy) if busy and rng.random() < 0.8 else rng.randrange(len(plain.phones))
            do, values = random_request(plain.phones[seat], rng)
            replies = [world.phones[seat].request(do, *values) for world in (plain, haunted)]
            assert replies[0] == replies[1]
        for without, with_secrets in zip(plain.received, haunted.received, strict=True):
            assert with_secrets[-1].parts == without[-1].parts
            assert with_secrets == without
    else:
        raise AssertionError("the phones hardly played")
    assert len(haunted.gm.combat) > len(plain.gm.combat) + 3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("squad", range(len(SQUADS)))
def test_nova(squad, seed):
    rng, lurkers = Random(seed * 10 + squad), ["h1"]
    # The first lurker takes a handle and a spot's number, so all the GM's later ones differ from the players'.
    first = LURKER.format(where="near", handle="h1")
    plain = World(f"{SQUADS[squad]} / {ENEMIES} / start virulent=none", "nova")
    haunted = World(f"{SQUADS[squad]} / {first} / {ENEMIES} / start virulent=none", "nova")

    def secrets():
        lurker, fresh = rng.choice(lurkers), f"x{len(haunted.gm.combat)}"
        if rng.random() < 0.3:
            lurkers.append(fresh)
            return LURKER.format(where=rng.choice(["close", "far", f"beyond spot=lair-{fresh}"]), handle=fresh)
        return rng.choice(
            [
                *(f"harm {lurker} 1", f"place {lurker} close", f"tag {lurker} infected", f"kill {lurker}"),
                *("note an ambush", f'cue c{fresh} when="round 2" say="Now"', f"clock k{fresh} 4 hidden"),
                f"objective o{fresh} hidden",
            ]
        )

    play_both(plain, haunted, rng, ["next", "next", "fuel ash wall hex +3", "harm wall 3", "heal wall 4"], secrets)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", [name for name in systems.NAMES if name != "nova"])
def test_the_other_systems(system, seed):
    rng, demo = Random(seed), "\n".join(systems.load(system).demo)
    plain, haunted = World(demo, system), World(demo, system)
    assert haunted.tries("add Lurker health=9 hidden id=x1")
    haunted.gm.combat.rng.setstate(plain.gm.combat.rng.getstate())
    secrets = ["note an ambush", "harm x1 1", "heal x1 1", "tag x1 marked", "clock doom 4 hidden", "tick doom"]
    play_both(plain, haunted, rng, ["end", "end", "next"], lambda: rng.choice(secrets))


def test_a_preview_is_the_same_whatever_the_enemy_has_left_or_shrugs_off():
    def preview(figures):
        phone = Host(f"spark Ash pyre / add Hound close {figures} / start / turn ash slash=none").phone("Ash")
        return phone.tap("Dash", "<h1>").view

    feeble, tough = preview("health=1"), preview('health=90 keywords="Flight; Expire 4"')
    assert feeble == tough
    assert "Harm to Hound B" in feeble.parts["ask"]


def test_a_question_that_a_kill_brings_is_put_only_once_the_player_cannot_withdraw():
    gm = Host("spark Dust drifter mods=ricochet / add 3 Hound far health=1 / start / turn dust")
    phone = gm.phone("Dust").tap("Take Aim", "<h1>", "Ask the GM")
    assert phone.text("ask") == "" and "Withdraw" in phone.text("dock")
    gm.keys("]")
    assert "Ricochet hits whom?" in phone.text("ask")
    assert phone.request("cancel").status == 422
    phone.tap("<h3>", "Do it")
    gm.sees("h1.status=dead h2.status=active")
    assert "Hound D" in " ".join(line.text for line in gm.combat.log(len(gm.combat)))


def test_an_enemy_goes_by_its_alias_and_the_players_handle_in_questions_of_both_kinds():
    gm = Host(
        "spark Ash pyre health=2 / add Horror far hidden health=9 / add 2 Hound close health=37"
        ' / set h2 alias="Shape" / start / turn ash slash=none'
    )
    phone = gm.phone("Ash").tap("Dash")
    planned = phone.text("ask")
    phone.tap("Cancel")
    gm.type(":harm ash 2").keys("enter")
    for question in (planned, phone.text("ask")):
        assert "Shape" in question and question.count("Hound") == 1
        assert not re.search("Horror|h3|37", question)


def test_a_hidden_enemys_drops_bring_scorch_no_offer():
    gm = Host("spark Ash scorch mods=sun-burst / add Horror far hidden health=1 / add Hound near health=4 / start")
    phone = gm.phone("Ash")
    before = gm.runs("gm !") and phone.view
    gm.runs("kill h1 / drops dice=4")
    assert gm.json["offers"] and phone.view == before
