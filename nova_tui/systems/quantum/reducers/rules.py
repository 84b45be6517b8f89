"""All of the live-action game's verbs."""

from nova_tui.systems.common.reducers import initiative
from nova_tui.systems.common.reducers.rules import rules
from nova_tui.systems.quantum.reducers import challenges, resources, wounds
from nova_tui.systems.quantum.reducers.fight import Quantum

RULES = rules(Quantum, initiative.verb, challenges.verb, resources.verb, wounds.verb)
