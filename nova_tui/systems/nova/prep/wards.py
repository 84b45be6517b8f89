"""A template's wards, the allies and objects whose end loses an objective. Their Health grows with the budget."""

from collections.abc import Callable, Container

from nova_tui.core import limits, syntax
from nova_tui.core.immutable import evolve
from nova_tui.core.text import is_number, slug, whole_number
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.objectives.when import SIDES
from nova_tui.systems.nova.prep.encounters import EnemyGroup
from nova_tui.systems.nova.prep.templates import Template


def scaled_to(template: Template, budget: int) -> Template:
    """The template with its wards' Health raised to suit a budget. A smaller budget changes nothing."""
    if budget <= template.budget:
        return template
    fixed = template.fixed
    losses = (clause for objective in fixed.objectives for clause in objective.lose.clauses)
    wards = {SIDES.get(who, who) for clause in losses if clause.kind in ("dead", "gone", "down") for who in clause.who}

    def scale(health: int) -> int:
        return min(limits.LARGEST, round(health * budget / template.budget))

    groups = tuple(_group(group, wards, scale) for group in fixed.groups)
    cues = tuple(_cue(cue, wards, scale) for cue in fixed.cues)
    return evolve(template, fixed=evolve(fixed, groups=groups, cues=cues))


def _group(group: EnemyGroup, wards: Container[str], scale: Callable[[int], int]) -> EnemyGroup:
    arrival, block = group.arrival, group.arrival.block
    names = (*arrival.ids, slug(arrival.name), slug(block.name), block.side)
    if block.side == "enemy" or not block.health or not any(name in wards for name in names):
        return group
    return evolve(group, arrival=evolve(arrival, block=evolve(block, health=scale(block.health))))


def _cue(cue: Cue, wards: Container[str], scale: Callable[[int], int]) -> Cue:
    """The cue with its Health scaled, if its command adds a ward or makes a captive into one."""
    command = syntax.parse(cue.do)
    if command is None or command.verb not in ("add", "set"):
        return cue
    options = dict(command.options)
    names = (*command.words[:1], options.get("id", ""))
    if options.get("side") not in ("ally", "object") or not any(slug(name) in wards for name in names):
        return cue
    scaled = (
        (key, str(scale(whole_number(value, key))) if key in ("health", "max-health") and is_number(value) else value)
        for key, value in command.options
    )
    return evolve(cue, do=str(evolve(command, options=tuple(scaled))))
