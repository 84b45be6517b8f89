"""Reads an enemy's effect that is written as a sentence, such as `Close Sparks take 2 Harm`.

Every word must be accounted for. Anything else stays a reminder, since a guess could deal Harm that was not meant.
"""

import re
from typing import NamedTuple

from nova_tui.core.text import whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES, BANDS, Band, Effect
from nova_tui.systems.nova.effects.words import EffectKind, Host, is_hostile

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_SYNONYMS = {"damage": "harm", "dmg": "harm", "hp": "health", "nearby": "near", "adjacent": "close", "melee": "close"}

_BAND = "|".join(BANDS)
_RANGE = re.compile(
    rf"(?: (?:that|who|which) (?:are|is))?(?: standing)?(?: (?:at|in|within|up to|out to))?(?: a)? (?:range )?"
    rf"(?P<bands>(?:{_BAND})(?: (?:or |and |to )?(?:{_BAND}))*)(?: range| band)?(?: or closer)?"
    r"(?: (?:to|of|from) it| by)?(?= )"
)
_DURATION = re.compile(
    r" (?:(?:for|during|on|until|through) )?(?:(?:the )?(?:end|rest) of )?(?:the |this |a |1 |their |its )?(?:next )?"
    r"(?P<until>round|turn|combat|fight|mission)(?: ends)?(?= )"
)
#: Words that only say again when the keyword works.
_WHEN: dict[Host, str] = {
    "expire": r"(?:when|as) (?:it dies|killed|it is killed|the enemy dies)|(?:on|upon) (?:its )?death",
    "wound": r"(?:on|upon) (?:a )?hit|when it (?:hits|(?:causes|deals) harm)",
    "aura": r"(?:(?:each|every|per) |at the start of (?:each|every|the) )(?:round|gm turn)|while it (?:lives|is alive)",
}
_LEAD_IN = re.compile(
    r"^ (?:and )?(?:then )?(?:(?:it )?(?:explode|burst|detonate|erupt|shatter)s? (?:and |for )?)?(?:also )?"
)
_ALL = r"(?:(?:all|any|each|every)(?: of)? )"
#: Each kind of target: its name, the mark that stands for it in `_WORDINGS`, and the words that mean it.
_WHOM = (
    ("squad", "@", rf"{_ALL}?(?:the )?(?:sparks|units|targets|players|pcs)|{_ALL}(?:spark|unit|target)"),
    ("squad", "@", "everyone|everybody|anyone|everything|anything"),
    ("allies", "&", rf"{_ALL}?(?:its |the )?(?:other )?(?:allies|enemies)|{_ALL}(?:other )?(?:ally|enemy)"),
    ("target", "@", r"(?:(?:a|1|the|that|its) )?(?:(?:target|harmed|wounded) spark|spark|target|victim)s?|them|they"),
    ("ally", "&", r"(?:an?|1|another) (?:ally|enemy)"),
    ("self", "&", r"itself|self|(?:the |this )?enemy|it"),
)

_N = r"(?P<amount>\d+)"
_ON = r"(?: (?:(?:to|on|from|against|for) )?[@&])?"
_GIVES = r"(?:(?:deals?|dealing|does|doing|inflicts?|inflicting|causes?|causing|applies|apply) )?"
_GETS = r"(?:(?:& )?(?:gains?|gets?|ha(?:s|ve)) |(?:gives?|grants?) (?:& )?)?"
_ATTRIBUTE = rf"(?P<attribute>{'|'.join(ATTRIBUTES)})"
_WORDINGS: dict[EffectKind, tuple[str, ...]] = {
    "harm": (
        rf"{_GIVES}{_N} (?:points? of )?harm{_ON}(?: each)?",
        rf"{_GIVES}harms? (?:@ )?(?:for )?{_N}{_ON}",
        rf"(?:deals?|hits?) @ (?:for )?{_N} harm",
        rf"@ (?:each )?(?:takes?|suffers?) {_N} harm",
    ),
    "drain": (
        rf"{_GIVES}drain(?:s|ing)? (?:@ )?(?:of |for )?{_N}(?: fuel)?{_ON}",
        rf"(?:@ )?(?:each )?loses? {_N} fuel",
        rf"@ (?:is|are) drained (?:of )?{_N}(?: fuel)?",
        rf"(?:steals? |-){_N} fuel{_ON}",
        rf"@ suffers? drain {_N}",
    ),
    "lock": (
        rf"{_GIVES}lock(?:s|ing)?{_ON}",
        r"(?:@ )?(?:(?:is|are|becomes?) )?locked",
        r"@ (?:cannot move|can not move|cant move|suffers? lock)",
    ),
    "disrupt": (
        rf"{_GIVES}disrupt(?:s|ing)? (?:@ )?{_N}(?: (?:powers?|mods?|powers? or mods?))?{_ON}",
        rf"(?:@ )?(?:(?:is|are) disrupted|suffers? disrupt) {_N}",
    ),
    "weaken": (
        rf"{_GIVES}(?:weaken|reduce|lower)s? (?:@ |their )?{_ATTRIBUTE} (?:of @ )?(?:by )?-?{_N}{_ON}",
        rf"(?:@ suffers? |{_GIVES})weakens? {_N} (?:to )?{_ATTRIBUTE}{_ON}",
        rf"@ (?:suffers? weaken|(?:is|are) weakened) {_ATTRIBUTE} {_N}",
        rf"@ (?:is|are) weakened (?:by )?{_N} (?:to |in )?{_ATTRIBUTE}",
        rf"(?:@ (?:gets?|takes?|ha(?:s|ve)|suffers?) )?-{_N} (?:to )?{_ATTRIBUTE}{_ON}",
        rf"@ loses? {_N} {_ATTRIBUTE}",
        rf"{_ATTRIBUTE} -{_N}{_ON}",
    ),
    "berserk": (rf"(?:(?:& )?(?:goes|go) |{_GETS})berserk \+?{_N}{_ON}", rf"{_GETS}\+?{_N} berserk{_ON}"),
    "restore": (
        rf"(?:& )?(?:restore|heal|recover|regain|regenerate)s? (?:& )?(?:for |by )?{_N}(?: health)?{_ON}",
        rf"(?:& )?gains? {_N} health",
    ),
    "protect": (rf"{_GETS}protects? (?:& )?{_N}{_ON}", rf"& takes? {_N} less harm"),
}
#: A Summon needs a count and a short name to match, since summoning what is in no bestiary is a fault.
_SUMMON = re.compile(r"(?i)summons \[?(?P<count>[1-9][0-9]?)\]? (?P<enemy>[\w'-]+(?: [\w'-]+)?)\.?")


class _Sentence(NamedTuple):
    #: The sentence without its range and duration, and with a mark in place of its target.
    words: str
    whom: str
    #: Whether the target has `all`, `each` or the like.
    everyone: bool
    band: Band | None
    until: str


def read_sentence(text: str, host: Host) -> Effect | None:
    if summon := _SUMMON.fullmatch(text.strip()):
        return Effect("summon", int(summon["count"]), detail=summon["enemy"])
    sentence = _take_apart(text, host)
    for kind, wordings in _WORDINGS.items():
        for wording in wordings:
            if match := re.fullmatch(wording, sentence.words):
                found = match.groupdict()
                amount = whole_number(found.get("amount") or "0", f"the {kind.title()}")
                return _aimed(Effect(kind, amount, sentence.band, found.get("attribute") or ""), sentence, host)
    return None


def _take_apart(text: str, host: Host) -> _Sentence:
    plain = re.sub(r"['’]s?(?!t)|['’]|\.$", "", text.strip().lower()).replace("−", "-").replace("–", "-")
    words = re.sub(r"[\[\]():/]| - ", " ", plain).split()
    rest = f" {' '.join(_NUMBERS.get(word) or _SYNONYMS.get(word, word) for word in words)} "
    if host in _WHEN:
        rest = re.sub(f" (?:{_WHEN[host]})(?= )", "", rest)
    rest = _LEAD_IN.sub(" ", rest).replace(" sparks and thralls ", " sparks ")
    band, until = None, ""
    if found := _RANGE.search(rest):
        band = max(BANDS[word] for word in found["bands"].split() if word in BANDS)
        rest = rest.replace(found[0], "", 1)
    if found := _DURATION.search(rest):
        until = found["until"].replace("fight", "combat")
        rest = rest.replace(found[0], "", 1)
    # Drop a leading "it" or "the enemy", which names the attacker and not the target.
    rest = re.sub(r"^ (?:it|the enemy) (?=(?:deal|do|inflict|drain|lock|disrupt|weaken|steal|hit|give))", " ", rest)
    # In `Harm 1 to all Near` and `Protect 1: all`, the word stands for a whole side.
    rest = re.sub(r"(?:(?<=\d)| to) all $", " to all allies " if "protect" in rest else " to all sparks ", rest)
    for whom, mark, pattern in _WHOM:
        if found := re.search(rf"(?<= )(?:{pattern})(?= )", rest):
            everyone = re.match("all|each|every", found[0]) is not None
            return _Sentence(f"{rest[: found.start()]}{mark}{rest[found.end() :]}".strip(), whom, everyone, band, until)
    return _Sentence(rest.strip().removesuffix(" to"), "", False, band, until)


def _aimed(effect: Effect, sentence: _Sentence, host: Host) -> Effect | None:
    """The effect with the sentence's aim and duration; None if the tracker could not do just what is written."""
    kind, whom = effect.kind, sentence.whom
    spreads = host not in ("use", "wound", "harmed")
    if whom and is_hostile(kind) != (whom in ("squad", "target")):
        return None
    if (whom == "target" and spreads) or (whom == "ally" and host != "use"):
        return None
    if kind == "protect" and (host != "aura" or whom not in ("", "allies")):
        return None
    if sentence.until and kind != "weaken" and not _lasts_as_usual(kind, sentence.until, host):
        return None
    area = whom in ("squad", "allies") or kind == "protect"
    band = effect.band
    if area and band is None:
        # With no range given, "all" stops at Far (R8).
        band = Band.FAR if sentence.everyone or not spreads else Band.CLOSE
    until = sentence.until if kind == "weaken" else ""
    # A hostile Expire or Aura always takes in its whole band.
    return Effect(
        kind,
        effect.amount,
        band,
        effect.detail,
        until,
        area and not (spreads and is_hostile(kind)),
        optional=kind == "disrupt",
    )


def _lasts_as_usual(kind: EffectKind, until: str, host: Host) -> bool:
    return kind in ("lock", "disrupt") and until == "turn" and host != "aura"
