"""The players' view of a NOVA combat is the same with and without a hidden enemy. NOVA_TUI_SEEDS plays more."""

import json
import os
import re
from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.plain_text import board_text
from nova_tui.combat.save_follower import players_log
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.events import HealthChanged
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.past.watch import WatchScreen
from tests.history.support import call, saved
from tests.random_play import RandomGM, demo
from tests.support import play

KEYWORDS = "Protect 2: all; Aura: Drain 1; Wound: Berserk 1; Flight"
ARRIVALS = ("close", "near", "far behind", "beyond spot=lair-{n}", "near elite")
MEDDLING = (
    *("harm {} 1", "heal {} 1", "place {} close", "place {} far", "tag {} stunned until=round", "tag {} infected"),
    *("set {} max-health=40", "set {} name=Stalker", "note {} waits", "flee {}", "remove {}"),
)
COINED = re.compile(r"\b(?:[a-z]|spot-)\d+\b")


def seen(combat, screen):
    screen.poll()
    system, state = combat.system, combat.state
    text, data = board_text(system.players_board(state)), json.dumps(system.players_json(state))
    return text.split("\n"), data, system.players_board(state), players_log(combat, 10**6), screen.paint(120, 40)


class Shadow:
    """Plays another combat's steps, under its own handles and spots, with hidden enemies among them."""

    def __init__(self, combat, seed, deeds):
        self.combat, self.rng, self.deeds = combat, Random(seed), deeds
        self.names, self.hidden = {}, []

    def follow(self, step):
        coined = [(key, value) for key, value in step.answers if key in ("id", "spot") and COINED.match(value)]
        line = str(syntax.command(step.command).with_options(pair for pair in step.answers if pair not in coined))
        line = COINED.sub(lambda match: self.names.get(match[0], match[0]), line)
        mine = self.combat.play(syntax.command(line).forced(), sync=False).record.answers
        mine = [value for key, value in mine if key in ("id", "spot") and COINED.match(value)]
        for (_, theirs), ours in zip(coined, mine, strict=True):
            self.names.update(zip(theirs.split(","), ours.split(","), strict=True))

    def meddle(self):
        rng, state = self.rng, self.combat.state
        if not self.hidden or rng.random() < 0.25:
            name = rng.choice([unit.handle[0] for unit in state.units.values() if unit.kind == "enemy"] or "h") + "urk"
            where = rng.choice(ARRIVALS).format(n=len(self.combat))
            line = f'add {name} {where} hidden health=30 keywords="{KEYWORDS}"'
        else:
            line = rng.choice(self.deeds).format(rng.choice(self.hidden))
        try:
            self.combat.play(syntax.command(line).forced(), sync=False)
        except Refusal as refusal:
            assert self.hidden and not isinstance(refusal, RuleBug), refusal
        lurkers = (unit for unit in self.combat.state.units.values() if unit.block.name.endswith("urk"))
        self.hidden = [unit.handle for unit in lurkers if unit.standing]


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("NOVA_TUI_SEEDS", "1"))))
def test_hidden_enemies_and_notes_change_nothing_that_the_players_see(seed, tmp_path):
    # Once rolled, a hidden enemy's drops lie on the table, so a fight either kills them or rolls drops.
    kills = seed % 2
    verbs = [verb for verb in SYSTEM.rules().verbs if verb not in ("hide", "reveal", *["drops"] * kills)]
    with (
        demo("nova", tmp_path / "a" / "fight.jsonl") as plain,
        Combat.open(tmp_path / "b" / "fight.jsonl") as haunted,
    ):
        screens = WatchScreen(plain.path), WatchScreen(haunted.path)
        shadow = Shadow(haunted, seed, MEDDLING + ("kill {}", "harm {} 99") * kills)
        for number in range(1, len(plain) + 1):
            shadow.follow(plain.history.step(number))
            if haunted.state.sparks:
                shadow.meddle()
        for _, draft in RandomGM(plain, seed, [*verbs, *["use", "turn", "attack", "add", "next"] * 3]).play(25):
            shadow.follow(draft.record)
            shadow.meddle()
            for with_them, without in zip(seen(haunted, screens[1]), seen(plain, screens[0]), strict=True):
                assert with_them == without, draft.record.command
        assert len(haunted) > len(plain) + 12


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_show_gives_the_players_the_same_with_and_without_a_hidden_enemy(flags, capsys, tmp_path):
    script = 'spark Ash pyre / {} / add Hound near health=37 keywords="Expire 2" / start / harm hound 20'
    lurking = 'add Horror far hidden health=9 keywords="Protect 3: all" / note ambush'
    with_it, without = (
        call(capsys, "show", saved(tmp_path / f"{n}.jsonl", script.format(line)).path, "--players", *flags).out
        for n, line in enumerate((lurking, ""))
    )
    assert with_it == without and ('"h1"' if flags else "Hound B") in without and "badly hurt" in without
    assert not re.search("37|17|Expire", without)


def test_what_a_hidden_enemy_does_to_a_spark_shows_without_its_name():
    combat = play(
        'spark Ash pyre health=9 / add Horror close hidden health=1 keywords="Expire 1"'
        " / start / harm ash 1 by=h1 / kill h1"
    )
    told = " ".join(line.text for step in players_log(combat, 99) for line in step) + str(
        SYSTEM.players_board(combat.state)
    )
    assert "Ash takes 1 Harm" in told
    assert not re.search("Horr|h1|Expire|owed", told)


def test_a_revealed_enemy_takes_the_players_next_handle():
    combat = play("spark Ash pyre / add Horror far hidden health=9 / add Hound near health=2 / start / reveal h1")
    assert {key: unit["name"] for key, unit in SYSTEM.players_json(combat.state)["units"].items()} == {
        "ash": "Ash",
        "h1": "Hound",
        "h2": "Horror",
    }


def test_a_reason_in_the_log_names_an_enemy_as_the_players_know_it():
    combat = play("spark Ash pyre / add Horror far hidden health=9 / add 2 Hound near health=5 alias=Dog / start")
    blow = HealthChanged("h3", 5, 4, "harm", 1, by="ash", why="fights", agent="h2")
    assert SYSTEM.narrate(combat.state, blow).text == "Hound B fights: Hound C takes 1 Harm · 5 → 4"
    assert SYSTEM.players_narrate(combat.state, blow).text == "Dog B fights: Dog C is hit · hurt"
    assert SYSTEM.players_narrate(combat.state, evolve(blow, agent="h1")).text == "Dog C is hit · hurt"


def test_a_hidden_enemy_does_not_change_how_a_place_is_described():
    combat = play("spark Ash pyre / add Horror far hidden health=9 / add Hound near health=5 / add Hound far health=5")
    play("start / place h2 at h3", combat)
    assert combat.log(len(combat), players=True)[0].text == "Hound B is placed at Hound C's spot"
