"""docs/reference/effects.md: its examples play as it says."""

from random import Random

from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal, RuleBug
from tests.content.support import ROOT, written
from tests.content.test_released_formats import examples
from tests.effects.support import KINDS, NOVA
from tests.support import play

PAGE = " ".join((ROOT / "docs" / "reference" / "effects.md").read_text(encoding="utf-8").split())


def content(folder):
    return written(folder, "\n".join(examples("effects.md", "toml")), "content/examples.toml").parent


def test_the_examples_play_and_have_no_note(tmp_path):
    combat = play(examples("effects.md", "nova")[0], Combat(NOVA, content(tmp_path)))
    shard = next(one for one in NOVA.sheet(combat.state, "ochre").abilities if one.id == "shard")
    assert f'"{shard.text}"' in PAGE
    for entry in combat.library.own_entries():
        kind = KINDS[entry.kind]
        assert list(kind.notices(ContentLookup(combat.library), kind.check(entry, combat.library))) == []


def test_random_play_of_the_examples_is_saved_whole(tmp_path):
    rng, path = Random(1), tmp_path / "fight.jsonl"
    combat = Combat.open(path, content(tmp_path), seed=1)
    play("spark Ochre kiln sun=3 health=8 fuel=4 mods=banked / spark Ash pyre health=8 mods=brand", combat)
    play("add 2 Slag Queen near id=a,b / add 2 Scrap Runner close id=c,d / start", combat)
    verbs = ("use tongs {foe}", "use vent", "use glaze {spark}", "use shard {foe}", "use dash {foe}", "turn {spark}")
    verbs += ("act {foe} chain {spark}", "attack {foe} {spark}", "harm {foe} 3 by={spark}", "next", "heal {spark} 8")
    for _ in range(150):
        try:
            combat.play(rng.choice(verbs).format(foe=rng.choice("abcd"), spark=rng.choice(("ochre", "ash"))) + " !")
        except Refusal as refusal:
            assert not isinstance(refusal, RuleBug)
    state = combat.state
    assert len(combat) > 60
    assert state.units["a"].block.variant
    combat.close()
    reopened = Combat.open(path)
    assert reopened.state == state
    reopened.close()
