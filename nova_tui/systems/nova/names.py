"""The conditions, tallies and figures that rules refer to by name, as types, so that mypy catches a misspelt one."""

from typing import TYPE_CHECKING, Literal, NewType, cast

RuleCondition = Literal[
    "banished",
    "berserk",
    "boosted",
    "bulwark",
    "close-only",
    "damned",
    "disrupted",
    "engulf",
    "fading",
    "fleeing",
    "frail",
    "haunted",
    "immobile",
    "immune",
    "infected",
    "lit",
    "locked",
    "marked",
    "possessed",
    "reflective",
    "stunned",
    "symptomatic",
    "taunted",
    "undead",
    "weak",
    "weakened",
]

# Rules may spell out only the names above, but a save holds the GM's own labels too.
if TYPE_CHECKING:
    ConditionName = RuleCondition
else:
    ConditionName = str


def typed_condition(name: str) -> ConditionName:
    """Gives the type to a name that came from the GM or a content file, and may be just a label."""
    return cast(ConditionName, name)


#: The id of an ability or a mod. Limited uses are tallied under this id.
AbilityKey = NewType("AbilityKey", str)

Tally = Literal[
    "acted",
    "action-used",
    "actions",
    "activations",
    "aura-lifted",
    "changes",
    "consequence",
    "drops",
    "fired",
    "moves",
    "powers",
    "stunned-in",
    "teleported",
    "thrall-moves",
    "turns",
    "used",
]

#: What a Persistent mod may add to, apart from the Attributes and the defences against a condition's bearers.
SparkFigure = Literal[
    "health",
    "fuel",
    "moves",
    "actions",
    "thrall-moves",
    "drops-per-kill",
    "health-per-health-drop",
    "health-per-fuel-drop",
    "fuel-as-health",
    "health-as-fuel",
]


def defence(kind: Literal["less", "safe"], condition: ConditionName) -> SparkFigure:
    """The figure by which a Spark takes less Harm, or none, from enemies with a condition."""
    return cast(SparkFigure, f"{kind}-from-{condition}")
