"""The Health of a template's wards, which grows with the budget."""

from random import Random

import pytest

from nova_tui.core.content import Entry
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.generator import Request, generate


@pytest.mark.parametrize("health", ["6", "+6", "6.0"])
def test_a_cue_that_adds_a_ward_is_scaled_however_its_health_is_written(health):
    table = {
        "name": "Rescue",
        "budget": 20,
        "force": [{}],
        "objective": [{"name": "Keep Oda alive", "lose": "dead oda"}],
        "cue": [{"name": "Oda comes", "when": "round 2", "do": f"add Oda close id=oda side=ally health={health}"}],
    }
    library = Library("nova").with_entry(Entry("template", "Rescue", table, "typed"))
    encounter = generate(library, Request("Hellions", 40, variants=("rescue",)), Random(1))
    assert encounter.cues[0].do == "add Oda close id=oda side=ally health=12"
