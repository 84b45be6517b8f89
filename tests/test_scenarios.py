"""Plays each script in scenarios/, whose expected numbers are model-labelled from the rules.

`#=` holds claims (with `keep:NAME` and `same:NAME` for the whole state), `#!` a command that is refused there,
and `#?` one that is refused unless overruled.
"""

from pathlib import Path

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal, RuleBug
from tests.support import check, play

SCENARIOS = sorted((Path(__file__).parent / "scenarios").rglob("*.nova"))


def refuses(combat, command):
    before = combat.state
    with pytest.raises(Refusal) as refusal:
        combat.play(command)
    assert not isinstance(refusal.value, RuleBug)
    assert combat.state == before


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path, tmp_path):
    lines = path.read_text(encoding="utf-8").splitlines()
    system = next((line.split()[1] for line in lines if line.startswith("system ")), "nova")
    kept = {}
    with Combat.open(tmp_path / "save.jsonl", system=system, seed=1) as combat:
        for line in lines:
            if line.startswith("#="):
                for claim in line[2:].split():
                    if claim.startswith("keep:"):
                        kept[claim[5:]] = combat.state
                    elif claim.startswith("same:"):
                        assert combat.state == kept[claim[5:]]
                    else:
                        check(combat, claim)
            elif line.startswith(("#!", "#?")):
                refuses(combat, line[2:])
                if line.startswith("#?"):
                    play(f"{line[2:]} ! / undo", combat)
            elif not line.startswith("system "):
                play(line, combat)
        assert CombatHistory.read(combat.path).state == combat.state
