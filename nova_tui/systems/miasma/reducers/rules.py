"""All of Miasma's verbs."""

from nova_tui.systems.common.reducers.rules import rules
from nova_tui.systems.miasma.reducers import actions, drops, rolls, turns
from nova_tui.systems.miasma.reducers.fight import Miasma

RULES = rules(Miasma, turns.verb, rolls.verb, actions.verb, drops.verb, drop_list=drops.check_list)
