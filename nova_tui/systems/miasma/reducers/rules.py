"""All of Miasma's verbs."""

from nova_tui.core.immutable import evolve
from nova_tui.systems.miasma.reducers import actions, drops, legal, rolls, turns
from nova_tui.systems.miasma.reducers.fight import Miasma
from nova_tui.systems.sheet_engine.reducers.rules import rules

_RULES = rules(Miasma, legal.actions, turns.verb, rolls.verb, actions.verb, drops.verb, kinds=(drops.DROP_LIST,))
RULES = evolve(_RULES, follow_up=turns.follow_up)
