"""Every word of the language, described once. The parser, the completion, the help and the manual go by this.

A new effect needs an `EffectKind`, an entry in `EFFECTS`, its wording in `wording.py`, and a case in `deeds.py`.
"""

from typing import Literal, NamedTuple

#: `text` is only a reminder, and `protect` is an effect only in an Aura.
EffectKind = Literal[
    "harm", "heal", "lose", "fuel", "shield", "tag", "untag", "kill", "go", "push", "pull", "summon", "gain", "spend",
    "boost", "become", "drain", "lock", "disrupt", "weaken", "berserk", "restore", "protect", "text",
]  # fmt: skip
#: `health` is `At N Health` and `At half Health`.
Trigger = Literal["turn-start", "turn-end", "on-kill", "harmed", "health", "wound", "expire", "aura"]
#: What a line is written for: a use or a trigger. The host decides whom an effect with no aim is for.
Host = Literal["use", Trigger]


class EffectWord(NamedTuple):
    #: What is written after the effect's name, before any aim.
    takes: Literal["nothing", "amount", "tag", "figure and amount", "amount and name", "name"]
    example: str
    #: The words that follow the effect's name in the quick reference.
    does: str
    #: With no side written, a hostile effect is for the other side, and any other is for the user's own.
    hostile: bool = False
    #: An effect that is not aimed is only ever for the user.
    aimed: bool = True
    #: Whether the effect may be given a duration.
    lasts: bool = False


class TriggerWord(NamedTuple):
    written: str
    does: str
    #: Whether the trigger is one of the book's enemy keywords, which a Spark's line cannot have.
    enemy_only: bool = False


EFFECTS: dict[EffectKind, EffectWord] = {
    "harm": EffectWord("amount", "Harm 2", "takes Health", hostile=True),
    "heal": EffectWord("amount", "Heal 1", "gives back Health"),
    "lose": EffectWord("amount", "Lose 1", "takes Health that is not Harm, so nothing reduces it"),
    "fuel": EffectWord("amount", "Fuel 1", "gives Fuel"),
    "shield": EffectWord("amount", "Shield 2", "gives a shield, unless it has a stronger one"),
    "tag": EffectWord("tag", "Tag stunned", "gives a condition or a label", hostile=True, lasts=True),
    "untag": EffectWord("tag", "Untag marked", "ends a condition or a label"),
    "kill": EffectWord("nothing", "Kill it", "takes all Health, whatever protects it", hostile=True),
    "go": EffectWord("nothing", "Go to a Near place", "takes the user there, without its move", hostile=True),
    "push": EffectWord("nothing", "Push it", "moves it one band further from the user", hostile=True),
    "pull": EffectWord("nothing", "Pull it", "moves it one band nearer to the user", hostile=True),
    "summon": EffectWord("amount and name", "Summon 1 NAME", "brings more to the user's side", aimed=False),
    "gain": EffectWord("amount and name", "Gain 1 Charge", "adds to the user's own counter", aimed=False),
    "spend": EffectWord("amount and name", "Spend 2 Charge", "takes from the user's own counter", aimed=False),
    "boost": EffectWord("figure and amount", "Boost Sun 1", "raises an Attribute, or Harm dealt", lasts=True),
    "become": EffectWord("name", "Become VARIANT", "gives an enemy that Variant's stat block", aimed=False),
    "drain": EffectWord("amount", "Drain 1", "takes Fuel", hostile=True),
    "lock": EffectWord("nothing", "Lock", "stops the next turn's move", hostile=True, lasts=True),
    "disrupt": EffectWord("amount", "Disrupt 1", "blocks a Power or mod for the next turn", hostile=True, lasts=True),
    "weaken": EffectWord("figure and amount", "Weaken Sun 1", "lowers an Attribute", hostile=True, lasts=True),
    "berserk": EffectWord("amount", "Berserk 1", "adds to an enemy's next action"),
    "restore": EffectWord("amount", "Restore 2", "heals"),
}

TRIGGERS: dict[Trigger, TriggerWord] = {
    "turn-start": TriggerWord("Turn start", "fires as its turn starts, or for an enemy the GM turn"),
    "turn-end": TriggerWord("Turn end", "fires as its turn ends, or for an enemy the GM turn"),
    "on-kill": TriggerWord("On kill", "fires for each that it kills or drops"),
    "harmed": TriggerWord("Harmed", "fires when it takes Harm and lives"),
    "health": TriggerWord("At half Health", "fires once, when Harm takes it that low and it lives"),
    "wound": TriggerWord("Wound", "fires when it causes Harm", enemy_only=True),
    "expire": TriggerWord("Expire", "fires when the enemy dies", enemy_only=True),
    "aura": TriggerWord(
        "Aura",
        "holds in its band while it lives; its Harm, Drain and Restore fall as the GM turn begins",
        enemy_only=True,
    ),
}

#: The wording of each duration, by the id that an effect stores.
DURATIONS = {
    "round": "this round",
    "next-round": "until next round",
    "my-turn": "until my turn",
    "my-next-turn": "through my next turn",
    "turn": "through its next turn",
    "combat": "for the combat",
    "mission": "for the mission",
    "used": "until used",
}
#: The durations that one word can name, as in `Weaken Sun 1 round` and `tag … until=round`.
SHORT_DURATIONS = ("round", "turn", "combat", "mission")

Side = Literal["", "enemies", "sparks", "allies", "units"]
#: Each side's singular and plural noun.
SIDE_WORDS: dict[Side, tuple[str, str]] = {
    "enemies": ("enemy", "enemies"),
    "sparks": ("Spark", "Sparks"),
    "allies": ("ally", "allies"),
    "units": ("unit", "units"),
}

#: What may follow `if`, besides a tag or a counter.
PROVISOS = {
    "moved": "the user has moved this turn",
    "injured": "the target is below its max Health",
    "harmed": "the target has taken Harm from this line",
}

#: The effects that the book's stat blocks use.
BOOK_EFFECTS: tuple[EffectKind, ...] = ("harm", "drain", "lock", "disrupt", "weaken", "berserk", "restore", "summon")
#: The effects that hold all the time in an Aura. Its other effects happen as each GM turn begins.
ONGOING: frozenset[EffectKind] = frozenset({"lock", "disrupt", "weaken", "protect"})
#: The effects that do nothing to any unit but a Spark.
FOR_SPARKS_ONLY: frozenset[EffectKind] = frozenset({"fuel", "drain", "lock", "disrupt", "weaken"})
#: The conditions for which `Tag` is not hostile.
HELPFUL_TAGS = frozenset({"bulwark", "reflective", "immune", "berserk"})
#: The names that an ability's first amounts of each kind go by, in mods and in its `text`.
NUMBER_NAMES: dict[EffectKind, tuple[str, ...]] = {
    "harm": ("harm", "blast"),
    "heal": ("heal",),
    "fuel": ("refuel",),
    "shield": ("shield",),
    "lose": ("price",),
    "gain": ("gain",),
    "boost": ("boost",),
}
#: The count of an aim that takes everyone, and the amount of `Spend all`.
ALL = "all"


def is_hostile(kind: EffectKind) -> bool:
    return kind in EFFECTS and EFFECTS[kind].hostile


def effect_name(kind: EffectKind) -> str:
    return "Go to" if kind == "go" else kind.title()
