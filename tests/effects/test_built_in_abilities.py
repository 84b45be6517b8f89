"""Built-in abilities, written as lines, leave the same state as their Python.

Each is played with the mods that any Power can have. A class's own mods and Sanguine's Blood effect are code in the
Power itself, and so are left out.
"""

from random import Random

import pytest

from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from tests.effects.support import combat_with
from tests.support import play

#: Each ability's lines, and what its command names: an enemy, several, a place, two units, or nothing.
AS_LINES = {
    "pyre/slash": ("Turn start: Harm 1 to 1 Close enemy", "enemy"),
    "pyre/dash": ("Harm 3 if moved else 2 to 1 Close enemy", "enemy"),
    "pyre/singe": ("Harm 1 to all Close enemies", ""),
    "pyre/finisher": ("Harm 1 to all injured Near enemies", ""),
    "pyre/firestorm": ("Go to 1 Far enemy, Harm sun+moon to it", "enemy"),
    "scorch/erupt": ("Harm 2 to 1 Near enemy, Harm 1 to all Close to it", "enemy"),
    "scorch/snuff-out": ("Harm shade to 1 injured enemy", "enemy"),
    "scorch/glory-and-flame": ("Harm sun to all injured Beyond enemies, Heal shade to all other Beyond allies", ""),
    "voyager/marked": ("Turn start: Tag marked to 2 enemies until used", "enemies"),
    "voyager/seek": ("Tag frail to 1 marked enemy until next round, Untag marked", "enemy"),
    "voyager/destroy": ("Harm 2 to all marked Beyond enemies, Untag marked", ""),
    "warden/bulwark": ("Tag bulwark to all Close allies", ""),
    "warden/rush": ("Go to a Near place, Harm 1 on the way, Harm 1 there", "place"),
    "warden/over-here": ("Heal sun to me, Tag taunted to all Near enemies until my turn", ""),
    "warden/earthquake": ("Harm 2 to sun enemies, Tag stunned", "enemies"),
    "pox/infect": ("Tag infected to 1 Near enemy for the combat", "enemy"),
    "pox/spread": (
        "Tag infected to 1 infected Near enemy for the combat, Tag infected to all Close to it for the combat",
        "enemy",
    ),
    "pox/patient-zero": ("Harm 1 per infected Beyond enemy to all infected Beyond enemies, Untag infected", ""),
    "drifter/fan-the-hammer": ("Harm 1 to fuel Close enemies", "enemies"),
    "drifter/hip-fire": ("Harm sun to 1 Near enemy", "enemy"),
    "sanguine/transfusion": ("Lose 1 from 1 unit, Heal 1 to 1 unit Close to it", "units"),
    "sanguine/siphon": ("Harm 1 to 1 Close enemy, Heal 1 per target to me", "enemy"),
    "sanguine/blood-blade": ("Lose 1 from me, Harm 1 to all Close enemies", ""),
    "sanguine/cauldron": ("Go to a Far place, Harm 1 there", "place"),
    "infernal/hellfire": ("Harm 3 to 1 Close enemy; On kill: Harm 1 to all Close to it", "enemy"),
    "infernal/brimstone": (
        "Harm 1 to 1 Near enemy, Harm 1 to all Close to it, Tag close-only if harmed, Tag close-only to it if harmed",
        "enemy",
    ),
    "infernal/sinners-snare": ("Tag stunned to moon enemies", "enemies"),
    "infernal/final-judgement": ("Kill all Close enemies", ""),
}
KEYWORDS = ("none", "none", "none", "Flight", "Protect 1: all", "Expire: Harm 1 Near", "Immune")
FOES = ("a", "b", "c", "d", "e")
FIELDS = 14


def in_lines(behaviour):
    """The built-in class without its own mods, and with this one ability as lines."""
    class_id, ability_id = behaviour.split("/")
    table = dict(Library("nova").find("class", class_id).table)
    del table["mod"]
    abilities = {slug(ability["name"]): ability for ability in table["ability"]}
    kept = {key: value for key, value in abilities[ability_id].items() if key in ("name", "kind", "nearest")}
    abilities[ability_id] = {**kept, "effects": AS_LINES[behaviour][0]}
    return {**table, "ability": list(abilities.values())}, kept.get("kind", "power")


def field(rng, table, ability_id, kind):
    usual = ("lethal", "finder", "split-mind", "overclock", "efficient")
    mods = [f"{ability_id}:{mod}" for mod in usual if mod in slug(table["shared-mods"]) and kind == "power"]
    mods = rng.sample(mods, min(len(mods), rng.randint(0, 2)))
    figures = " ".join(f"{name}={rng.randint(1, 2)}" for name in ("sun", "moon", "shade"))
    yield f"spark Me {table['name']} {figures} health=6 fuel={rng.randint(3, 6)} mods={','.join(mods) or 'none'}"
    yield f"spark Pal drifter health=6 / harm me pal {rng.randint(1, 3)}"
    for index, foe in enumerate(FOES):
        where = rng.choice(["close", "close", "near", "far", *(f"at {other}" for other in FOES[:index])])
        yield f'add Foe {where} id={foe} health={rng.randint(1, 5)} keywords="{rng.choice(KEYWORDS)}"'
        yield from (f"tag {foe} {tag}" for tag in ("marked", "infected", "frail") if rng.random() < 0.4)
        yield from [f"set {foe} max-health=6"] * rng.randint(0, 1)
    yield "start virulent=none"


def commands(rng, ability_id, kind, names):
    """Several, since many a target is out of range."""
    for _ in range(6):
        words = {
            "": [],
            "enemy": [rng.choice(FOES)],
            "enemies": rng.sample(FOES, rng.randint(1, 2)),
            "place": [rng.choice([*FOES, "near"])],
            "units": rng.sample([*FOES, "me", "pal"], 2),
        }[names]
        answer = f"{ability_id}={','.join(words)}" if words else ""
        if kind == "power":
            yield f"use {ability_id} {' '.join(words)} {rng.choice(['', '', 'overclock'])} unstoppable=none"
        else:
            yield f"{'turn me' if kind == 'passive' else 'harm me 9'} {answer}"


def outcome(combat, command):
    """The state but for the sheets; None if the command is refused."""
    try:
        combat.play(command)
    except RuleBug:
        raise
    except Refusal:
        return None
    return evolve(combat.state, units={handle: evolve(unit, sheet=None) for handle, unit in combat.state.units.items()})


def test_there_are_enough():
    assert len(AS_LINES) >= 28


@pytest.mark.parametrize("behaviour", AS_LINES)
def test_the_lines_leave_the_same_state_as_the_python(behaviour):
    (table, kind), ability_id = in_lines(behaviour), behaviour.partition("/")[2]
    played = 0
    for seed in range(FIELDS):
        rng = Random(f"{behaviour} {seed}")
        script = list(field(rng, table, ability_id, kind))
        if kind != "passive":
            script += ["turn me slash=none marked=none", *["move me away a unstoppable=none"] * (rng.random() < 0.3)]
        python, lines = (play("\n".join(script), combat) for combat in (combat_with(), combat_with(("class", table))))
        assert lines.state.units["me"].sheet.ability(ability_id).behaviour == "effects"
        for command in commands(rng, ability_id, kind, AS_LINES[behaviour][1]):
            expected = outcome(python, command)
            assert outcome(lines, command) == expected, "\n".join((*script, command))
            if expected:
                played += 1
                break
    assert played >= FIELDS // 3
