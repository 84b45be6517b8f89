"""Every enemy keyword, described once. The readers, forms' hints and quick reference follow from this.

A new keyword needs a `KeywordKind`, an entry in `KEYWORDS`, and a rule that asks for it with `StatBlock.having`. One
that has effects is a trigger of the language, in `effects/words.py`.
"""

from typing import Literal, NamedTuple

from nova_tui.systems.nova.effects.words import EFFECTS, TRIGGERS, Trigger, effect_name

#: `bonus` is the Command `+X Harm`, and `text` is anything that is only a reminder.
KeywordKind = Literal["flight", "immune", "splash", "protect", "bonus", "text", Trigger]


class KeywordForm(NamedTuple):
    #: What is written after the keyword's name.
    takes: Literal["nothing", "note", "amount", "amount and whom", "effects"]
    example: str
    #: The words that follow the keyword's name in the quick reference.
    does: str


KEYWORDS: dict[KeywordKind, KeywordForm] = {
    "flight": KeywordForm("nothing", "Flight", "stops Harm from Close"),
    "immune": KeywordForm("note", "Immune", "stops all Harm until you untag it"),
    "splash": KeywordForm("amount", "Splash 1", "hits those Close to the target"),
    "protect": KeywordForm("amount and whom", "Protect 1: all", "lessens Harm to named allies"),
    "expire": KeywordForm("effects", "Expire: Harm 3 Close", TRIGGERS["expire"].does),
    "wound": KeywordForm("effects", "Wound: Drain 1", TRIGGERS["wound"].does),
    "aura": KeywordForm("effects", "Aura: Lock", TRIGGERS["aura"].does),
}

#: What each effect, trigger and keyword does, by its written name.
DESCRIPTIONS: dict[str, str] = {
    **{effect_name(kind): word.does for kind, word in EFFECTS.items()},
    **{word.written: word.does for word in TRIGGERS.values()},
    **{kind.title(): form.does for kind, form in KEYWORDS.items()},
}
KEYWORD_HINT = "; ".join((*(form.example for form in KEYWORDS.values()), "At half Health: Become VARIANT"))
