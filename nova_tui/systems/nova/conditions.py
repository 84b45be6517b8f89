"""The conditions that rules know, and how any condition is worded."""

from nova_tui.core.text import titled
from nova_tui.systems.nova.names import ConditionName
from nova_tui.systems.nova.state import Condition, Ends, State, Unit, Until

#: What each condition does. Any other name is only a label.
KNOWN: dict[ConditionName, str] = {
    "marked": "a target for Voyager's Powers",
    "infected": "takes Harm as Pox's turn starts",
    "damned": "its next attack on a Spark deals +1, and it takes double",
    "stunned": "cannot act or move",
    "haunted": "cannot act in the GM turn",
    "taunted": "must attack one target",
    "fleeing": "is running away, and should not attack",
    "immobile": "cannot move",
    "close-only": "attacks only at Close",
    "lit": "takes Harm when it acts",
    "frail": "takes more Harm",
    "weak": "deals less Harm",
    "berserk": "its next action deals more Harm",
    "immune": "cannot be harmed",
    "bulwark": "takes less Harm from enemies",
    "reflective": "an enemy that attacks it takes Harm",
    "locked": "cannot move on its turn",
    "disrupted": "cannot use one Power or mod",
    "weakened": "has a lower Attribute",
}
#: The conditions that do not stack, whoever gave them.
SINGLE: frozenset[ConditionName] = frozenset({"marked", "infected", "damned", "immune"})
#: The conditions that last until a rule uses them up.
SPENT: frozenset[ConditionName] = frozenset({"marked", "damned", "berserk"})
#: The conditions that have an amount, which is 1 unless given.
MEASURED: frozenset[ConditionName] = frozenset(
    {"damned", "lit", "frail", "weak", "berserk", "bulwark", "reflective", "weakened"}
)
#: The conditions that rules look for only on an enemy, and then those only on the squad's side.
FOR_ENEMIES: frozenset[ConditionName] = frozenset(
    {"marked", "infected", "damned", "taunted", "fleeing", "close-only", "lit", "frail", "weak", "berserk"}
)
FOR_SPARKS: frozenset[ConditionName] = frozenset({"bulwark", "locked", "disrupted", "weakened"})
#: The conditions that record their giver, who is to be attacked or gets the credit for their Harm.
SOURCED: frozenset[ConditionName] = frozenset({"taunted", "damned", "lit", "reflective", "bulwark"})


def in_force(state: State, unit: Unit, name: ConditionName) -> list[Condition]:
    """A unit's conditions of this name that apply now. Lock and Disrupt apply only in their victim's next turn."""
    return [
        held
        for held in unit.conditions
        if held.name == name
        and (held.until.ends != Ends.TURN_END or (state.active == unit.handle and state.turn > held.until.after_turn))
    ]


def condition_name(state: State, condition: Condition) -> str:
    name = titled(condition.name)
    if condition.name == "taunted":
        return f"Taunted by {state.label(condition.source)}"
    if condition.name == "weakened" or (condition.name == "boosted" and condition.detail):
        return f"{name}: {condition.detail.title()} {'-' if condition.name == 'weakened' else '+'}{condition.amount}"
    if condition.name in ("disrupted", "symptomatic") and condition.detail:
        return f"{name}: {_part_name(state, condition.detail)}"
    if condition.name in ("immune", "possessed") and condition.detail:
        return f"{name}: {condition.detail}"
    if condition.name == "disrupted" and condition.until.ends == Ends.AURA:
        return f"{name}: not yet named"
    usual = condition.amount == 0 or (condition.amount == 1 and condition.name in MEASURED - {"berserk"})
    return name if usual else f"{name} {condition.amount}"


def _part_name(state: State, part_id: str) -> str:
    """The name of an ability or a mod of the squad's."""
    sheets = [spark.sheet for spark in state.sparks]
    abilities = {ability.id: ability.name for sheet in sheets for ability in sheet.abilities}
    mods = {mod.id: mod.name for sheet in sheets for mod in sheet.mods}
    return (mods | abilities).get(part_id) or titled(part_id)


def until_text(state: State, until: Until) -> str:
    """When a condition or an offer ends, in words; "" if it lasts for the combat or until it is used."""
    owner = state.label(until.owner)
    return {
        Ends.MISSION: "for the mission",
        Ends.CAMPAIGN: "for the campaign",
        Ends.ROUND_END: "this round" if until.round <= max(state.round, 1) else f"through round {until.round}",
        Ends.ROUND_START: "until the next round",
        Ends.TURN_START: f"until {owner}'s next turn",
        Ends.TURN_END: f"through {owner}'s {'' if _is_now(state, until) else 'next '}turn",
        Ends.ANY_TURN: "until the next turn",
        Ends.AURA: f"while in {owner}'s Aura",
    }.get(until.ends, "")


def badges(state: State, unit: Unit) -> tuple[str, ...]:
    """Each of a unit's conditions, with a short word on when it ends."""
    return tuple(_badge(state, unit, condition) for condition in unit.conditions)


def _badge(state: State, unit: Unit, condition: Condition) -> str:
    until = condition.until
    if until.ends == Ends.TURN_END and until.owner == unit.handle:
        ends = "this turn" if _is_now(state, until) else "next turn"
    elif until.ends == Ends.USED and condition.name in ("boosted", "weakened"):
        ends = "until used"
    elif until.ends == Ends.AURA:
        ends = "Aura"
    elif condition.name == "taunted" and condition != unit.held("taunted")[-1]:
        ends = "waiting"
    else:
        ends = until_text(state, until).removeprefix("this ").removeprefix("for the ")
    return condition_name(state, condition) + (f" ({ends})" if ends else "")


def _is_now(state: State, until: Until) -> bool:
    return state.active == until.owner and state.turn > until.after_turn and state.round >= until.round
