"""All of the live-action game's verbs."""

from nova_tui.systems.quantum.reducers import challenges, legal, resources, wounds
from nova_tui.systems.quantum.reducers.fight import Quantum
from nova_tui.systems.sheet_engine.reducers import initiative
from nova_tui.systems.sheet_engine.reducers.rules import rules

RULES = rules(Quantum, legal.actions, initiative.verb, challenges.verb, resources.verb, wounds.verb)
