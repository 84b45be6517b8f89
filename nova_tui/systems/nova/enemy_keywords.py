"""Every enemy keyword and effect, described once. The readers, forms' hints and quick reference follow from this.

A new keyword is its kind and its line here, and the rule that asks for it with `StatBlock.having`.
"""

from typing import Literal, NamedTuple

#: `bonus` is the Command `+X Harm`, and `text` is anything that is only a reminder.
KeywordKind = Literal["flight", "immune", "splash", "protect", "expire", "wound", "aura", "bonus", "text"]
#: `protect` is an effect only in an Aura.
EffectKind = Literal["harm", "drain", "lock", "disrupt", "weaken", "berserk", "restore", "summon", "protect", "text"]


class KeywordForm(NamedTuple):
    #: What is written after its name.
    takes: Literal["nothing", "note", "amount", "amount and whom", "effects"]
    example: str
    #: Follows its name in the quick reference.
    does: str


class EffectForm(NamedTuple):
    does: str
    #: It is done to the squad. The others are for the enemy's own side.
    hostile: bool
    #: In an Aura it holds all the time. The others fall as each GM turn begins.
    ongoing: bool = False


KEYWORDS: dict[KeywordKind, KeywordForm] = {
    "flight": KeywordForm("nothing", "Flight", "stops Harm from Close"),
    "immune": KeywordForm("note", "Immune", "stops all Harm until you untag it"),
    "splash": KeywordForm("amount", "Splash 1", "hits those Close to the target"),
    "protect": KeywordForm("amount and whom", "Protect 1: all", "lessens Harm to named allies"),
    "expire": KeywordForm("effects", "Expire: Harm 3 Close", "fires when the enemy dies"),
    "wound": KeywordForm("effects", "Wound: Drain 1", "fires when it causes Harm"),
    "aura": KeywordForm(
        "effects",
        "Aura: Lock",
        "holds in its band while it lives; its Harm, Drain and Restore fall as the GM turn begins",
    ),
}

EFFECTS: dict[EffectKind, EffectForm] = {
    "harm": EffectForm("takes Health", hostile=True),
    "drain": EffectForm("takes Fuel", hostile=True),
    "lock": EffectForm("stops the next turn's move", hostile=True, ongoing=True),
    "disrupt": EffectForm("blocks a Power or mod for the next turn", hostile=True, ongoing=True),
    "weaken": EffectForm("lowers an Attribute", hostile=True, ongoing=True),
    "berserk": EffectForm("adds to its next action", hostile=False),
    "restore": EffectForm("heals", hostile=False),
    "summon": EffectForm("brings more enemies", hostile=False),
    "protect": EffectForm("lessens Harm to allies", hostile=False, ongoing=True),
}

HOSTILE = frozenset(kind for kind, form in EFFECTS.items() if form.hostile)
ONGOING = frozenset(kind for kind, form in EFFECTS.items() if form.ongoing)
DESCRIPTIONS: dict[str, str] = {
    **{kind: form.does for kind, form in EFFECTS.items()},
    **{kind: form.does for kind, form in KEYWORDS.items()},
}
KEYWORD_HINT = "; ".join(form.example for form in KEYWORDS.values())
