"""Draws the squads and encounters of `pairings.jsonl`, and records how 1.1's careful bot does in each.

`python -m benchmarks.pairings SEED` writes the file anew. Do so with a new seed after tuning the bots, since they
must be measured on pairings that they were not tuned on.
"""

import json
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from benchmarks import release_1_1
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.simulation.class_strength import THE_NINE
from nova_tui.simulation.jobs import to_rate
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.builds import STARTING_MODS
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.generator import Request, factions, generate
from nova_tui.systems.nova.prep.tables import encounter_table

FILE = Path(__file__).with_suffix(".jsonl")
PAIRINGS, FIGHTS = 20, 40
#: Run by 1.1. It prints nothing for an encounter that uses a word which 1.1 did not have.
_BASELINE = f"""
import json, sys
from nova_tui.core.errors import Refusal
from nova_tui.simulation.matchup import matchup
from nova_tui.simulation.simulator import Simulator
pairing = json.load(sys.stdin)
try:
    simulator = Simulator(matchup(tuple(pairing["squad"]), pairing["encounter"]))
    print(sum(simulator.result("careful", seed).ending == "won" for seed in range({FIGHTS})) / {FIGHTS})
except Refusal:
    pass
"""


def read() -> list[dict[str, Any]]:
    return [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]


def main(seed: int) -> None:
    lines: list[str] = []
    with release_1_1.checked_out() as old:
        if old is None:
            raise SystemExit("it needs the git history")
        for pairing in _drawn(Random(seed)):
            given = json.dumps(pairing, default=dict)
            if won := release_1_1.python(old, "-c", _BASELINE, given=given):
                lines.append(json.dumps(pairing | {"won_in_1_1": float(won)}, default=dict))
            if len(lines) == PAIRINGS:
                break
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _drawn(rng: Random) -> Iterator[dict[str, Any]]:
    """Each mission variant in turn, and then two plain fights."""
    library = Library("nova")
    lookup = ContentLookup(library)
    variants = [(slug(entry.name),) for entry in library.entries("template")]
    for variant in cycle([*variants, (), ()]):
        request = Request(rng.choice(factions(library)), rng.choice((50, 65, 80)), rng.random() < 0.3, variants=variant)
        try:
            encounter = to_rate(encounter_table(lookup, generate(library, request, rng)))
        except Refusal:
            continue
        squad = [_spark(lookup, rng, name) for name in rng.sample(THE_NINE, 4)]
        yield {"kind": "".join(variant) or "plain", "squad": squad, "encounter": encounter}


def _spark(lookup: ContentLookup, rng: Random, name: str) -> str:
    """A legal new Spark, with its points and mods spent at random."""
    spark_class = load_class(lookup, name)
    powers = [ability.id for ability in spark_class.abilities if ability.kind == "power"]
    mods = []
    for mod in (entry.mod for entry in rng.sample(spark_class.mods, STARTING_MODS)):
        if mod.slot == "power":
            mods.append(f"{mod.ability or rng.choice(powers)}:{mod.id}")
        else:
            mods.append(f"{mod.id}:{rng.choice(mod.choices)}" if mod.choices else mod.id)
    sun, moon, shade = rng.sample(rng.choice(((3, 2, 2), (3, 3, 1), (4, 2, 1))), 3)
    health = rng.randint(6, 8)
    figures = f"sun={sun} moon={moon} shade={shade} health={health} fuel={12 - health}"
    return f"spark {name} {slug(name)} {figures} mods={','.join(mods)}"


if __name__ == "__main__":
    main(int(sys.argv[1]))
