"""Reads keywords, moves, Commands and Harm as a GM would copy them from a stat block (R38)."""

import re
from typing import cast

from nova_tui.core import limits
from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, nearest, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.bands import read_band
from nova_tui.systems.nova.blocks import BANDS, Attack, Band, Effect, Keyword, Move, StatBlock
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.names import Names
from nova_tui.systems.nova.effects.sentences import read_sentence
from nova_tui.systems.nova.effects.stat_blocks import (
    BOOK_HOSTS,
    SHORT_FORMS,
    is_numeric,
    is_short_form,
    read_amount,
    read_effects,
    words_of,
)
from nova_tui.systems.nova.effects.words import Host
from nova_tui.systems.nova.enemy_keywords import KEYWORDS, KeywordKind

#: The book's keywords and effects, any of which may begin an item among the keywords.
NAMES = (*KEYWORDS, *SHORT_FORMS)
#: The words that mean a whole side, with or without "all" before them.
_EVERYONE = ("all", "enemies", "other-enemies", "others", "allies")
_ANY_BAND = re.compile(rf"(?i)\b(?:{'|'.join(BANDS)})\b")


def keyword_kind(word: str) -> KeywordKind | None:
    return next((kind for kind in KEYWORDS if kind == slug(word)), None)


def read_keyword(text: str) -> Keyword | Move:
    """Reads a keyword. An effect that stands alone among the keywords, such as `Drain [1]`, becomes a move."""
    head, tail = halves(text)
    name, *rest = words_of(head.removesuffix(",")) or [""]
    kind = keyword_kind(name)
    takes = KEYWORDS[kind].takes if kind else None
    if kind and takes == "nothing" and not rest and not tail:
        return Keyword(kind)
    if kind and takes == "note":
        return Keyword(kind, note=" ".join(filter(None, (*rest, tail))))
    if kind and takes == "amount":
        return Keyword(kind, read_amount(text, _without_gloss([*rest, *words_of(tail)])))
    if kind and takes == "amount and whom":
        return _for_whom(kind, text)
    if kind and takes == "effects":
        return _with_effects(kind, text, " ".join(rest), tail)
    if trigger := parser.read_trigger(head):
        if not (effects := read_effects(tail, trigger[0])):
            raise Malformed(f"{quoted(text)} needs an effect, as in '{head}: Berserk 1'")
        return Keyword(*trigger, effects=effects)
    if tail and (slug(name) in ("at", "on", "turn") or nearest(head, ("harmed",), 0.85)):
        raise parser.unknown_trigger(head)
    if slug(name) in SHORT_FORMS:
        effects = read_effects(f"{head} {tail}")
        if effects[0].kind != "text":
            return Move(slug(name).title(), effects)
    if slug(name) in NAMES:
        raise Malformed(f"{quoted(text)} is not a form of {slug(name).title()} that the tracker knows")
    raise unknown("keyword", name or text, NAMES)


def read_move(text: str) -> Move:
    name, effects = halves(text)
    if effects.strip(", "):
        return _move(checked_name(name, "a move's name"), read_effects(effects), effects)
    # A bare name is never read as the language: `Push` and `Shield 2` were names before the language had those words.
    bare = read_effects(name, names=None)
    if bare and bare[0].kind != "text" and is_short_form(re.split("(?i),| and ", name)[0]):
        return Move(bare[0].kind.title(), bare)
    found = _effects_in_name(name, bare)
    if len(name) > limits.NAME_LENGTH:
        short = checked_name(" ".join(name.split()[:3])[: limits.NAME_LENGTH])
        return _move(short, found or (Effect("text", detail=name),), "")
    return _move(checked_name(name, "a move's name"), found, "")


def with_own_names(block: StatBlock, base: StatBlock) -> StatBlock:
    """The block with its reminders read again, now that the enemy's own counters and tags are known.

    Refuses an unknown counter in one of its triggers.
    """
    names = Names().adding((*base.effects, *block.effects))
    for keyword in block.keywords:
        for effect in keyword.effects if keyword.kind not in BOOK_HOSTS else ():
            names.check(effect)
    if not (names.counters or names.tags):
        return block

    def again(effects: tuple[Effect, ...], host: Host) -> tuple[Effect, ...]:
        has_text = host in BOOK_HOSTS and any(effect.kind == "text" for effect in effects)
        return read_effects(", ".join(map(str, effects)), host, names) if has_text else effects

    keywords = tuple(evolve(keyword, effects=again(keyword.effects, keyword.line.host)) for keyword in block.keywords)
    moves = tuple(evolve(move, effects=again(move.effects, "use")) for move in block.moves)
    return evolve(block, keywords=keywords, moves=moves)


def read_command(text: str) -> Keyword:
    head, who = halves(_with_colon(text))
    words = words_of(re.sub(r"\+\s+", "+", head))
    if len(words) == 2 and sum(map(is_numeric, words)) == 1:
        word, amount = sorted(words, key=is_numeric)
        if slug(word) == "harm":
            return Keyword("bonus", read_amount(text, [amount]), _who(text, who))
        if slug(word) != "protect" and nearest(word, ("harm", "protect"), 0.75):
            raise unknown("Command", word, ("harm", "protect"))
    if len(words) > 1 and slug(words[0]) == "protect" and is_numeric(words[1]):
        return _for_whom("protect", text)
    return _command_as_sentence(text) or Keyword("text", note=text)


def read_attack(text: str) -> Attack:
    """Reads `2 Close`, `2 Harm at Close range` or `Close: 2`. Of several ranges, the furthest counts (R3)."""
    fillers = ("harm", "damage", "at", "range", "up", "to", "within", "or", "and", "")
    words = [word for word in words_of(re.sub("[,:/@]", " ", text)) if slug(word) not in fillers]
    if words[1:] and slug(words[0]) in BANDS:
        words.insert(0, words.pop())
    if not words or any(map(is_numeric, words[1:])):
        raise Malformed(f"{quoted(text)} should be a Harm and a range, as in '2 Near'")
    return Attack(whole_number(words[0], "Harm"), max(map(read_band, words[1:]), default=Band.CLOSE))


def split_attacks(text: str) -> list[str]:
    """Splits a list of attacks. `2 at Close, 1 at Near` is two, but `2, Near` and `1 Close/Near` are one each."""
    parts = re.split(r"(?i)([,;/|]|\s(?:and|or)\s)", text)
    attacks = parts[:1]
    for separator, part in zip(parts[1::2], parts[2::2], strict=True):
        complete = re.search(r"\d", attacks[-1]) and _ANY_BAND.search(attacks[-1])
        if complete and re.search(r"\d", part):
            attacks.append(part)
        else:
            attacks[-1] += separator + part
    return [attack.strip(" ,;") for attack in attacks]


def read_harm(text: str) -> tuple[Attack, ...]:
    """Reads a Harm that comes with its range, or several such attacks."""
    if not re.search(r"\d[\s\])(,@]+[^\W\d]", text) and not _ANY_BAND.search(text):
        raise Malformed(f"harm must be a whole number, not {quoted(text)}; it may have a range, as in '2 at Near'")
    try:
        return tuple(map(read_attack, split_attacks(text)))
    except Refusal as refusal:
        raise refusal.at("harm") from None


def halves(text: str) -> tuple[str, str]:
    head, _, tail = text.replace("：", ":").partition(":")
    return head.strip(), tail.strip()


def _move(name: str, effects: tuple[Effect, ...], written: str) -> Move:
    pieces = (piece for piece in re.split("(?i),| and ", written) if is_short_form(piece))
    had_victim = any(effect.hostile for piece in pieces for effect in read_effects(piece, names=None))
    return Move(name, effects, victim_optional=not had_victim and any(effect.hostile for effect in effects))


def _without_gloss(words: list[str]) -> list[str]:
    """The words without a needless `Harm`: `Splash 1 Harm` says no more than `Splash 1`."""
    return words[:1] if [slug(word) for word in words[1:]] == ["harm"] else words


def _with_effects(kind: KeywordKind, text: str, before_colon: str, after_colon: str) -> Keyword:
    """Reads a keyword with effects. The range in `Aura (Near): Drain 1` is for each hostile effect that has none."""
    band = BANDS.get(slug(before_colon).removesuffix("-range")) if after_colon else None
    written = after_colon if band is not None else ", ".join(filter(None, (before_colon, after_colon)))
    effects = read_effects(written, cast(Host, kind))
    if not effects:
        raise Malformed(f"{quoted(text)} needs an effect, as in '{kind.title()}: Harm 1'")
    if band is not None:
        effects = tuple(_out_to(band, effect, written) for effect in effects)
    return Keyword(kind, effects=effects)


def _out_to(band: Band, effect: Effect, written: str) -> Effect:
    if effect.kind == "text":
        return evolve(effect, detail=f"{effect.detail} ({band})")
    has_its_own = effect.band is not None and _ANY_BAND.search(written)
    return evolve(effect, band=band) if (effect.hostile or effect.area) and not (has_its_own or effect.to) else effect


def _effects_in_name(name: str, as_a_whole: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """The effects in a move's name, as in `Close Sparks take 1 Harm`, `Bite (2 Harm)` or `Bite - 2 Harm`.

    The `act` command still calls the move by its whole name.
    """
    if as_a_whole and all(effect.kind != "text" for effect in as_a_whole):
        return as_a_whole
    match = re.fullmatch(r"[^(]+\((.+)\)\.?|.+? [-–—] (.+)", name)
    try:
        effects = read_effects(match[1] or match[2], names=None) if match else ()
    except Refusal:
        return ()
    return effects if any(effect.kind != "text" for effect in effects) else ()


def _command_as_sentence(text: str) -> Keyword | None:
    """Reads `Hounds deal +1 Harm` or `All allies gain Protect 1`; None for any other sentence."""
    who = r"(?:(?:all|the|its) )?(?P<who>[\w' -]+?)"
    bonus = r"(?:\+ ?(?P<plus>\d+)|(?P<more>\d+) (?:more|extra|additional)) harm"
    protect = r"protect \[?(?P<protect>\d+)\]?"
    match = re.fullmatch(rf"(?i){who} (?:deals?|gains?|gets?|ha(?:s|ve)) (?:{bonus}|{protect})\.?", text)
    if not match or len(match["who"].split()) > 3 or re.search("(?i)spark", match["who"]) or _ANY_BAND.search(text):
        return None
    amount = read_amount(text, [match["plus"] or match["more"] or match["protect"]])
    return Keyword("protect" if match["protect"] else "bonus", amount, _who(text, match["who"]))


def _for_whom(kind: KeywordKind, text: str) -> Keyword:
    """Reads a keyword that says whom it covers. With a range, as in `Protect 1: Close allies`, it is an Aura."""
    if (effect := read_sentence(text, "aura")) and re.search(r"(?i)\b(close|near|nearby|far|adjacent)\b", text):
        return Keyword("aura", effects=(effect,))
    head, who = halves(_with_colon(text))
    _, *rest = words_of(head)
    return Keyword(kind, read_amount(text, rest[:1]), _who(text, who or " ".join(rest[1:])))


def _with_colon(text: str) -> str:
    """Rewrites `+1 Harm to Hounds` as `+1 Harm: Hounds`. `+1 Harm to Sparks` and longer clauses stay as prose."""
    match = re.fullmatch(r"(?i)([^:]*?(?:\d|\]|harm)) (?:to|for) (?:all |the )?([^:]+?)\.?", text)
    if not match or "spark" in match[2].lower() or any(len(name.split()) > 3 for name in match[2].split(",")):
        return text
    return f"{match[1]}: {match[2]}"


def _who(text: str, who: str) -> tuple[str, ...]:
    names = [checked_name(name) for name in who.split(",") if name.strip()]
    if not names:
        raise Malformed(f"{quoted(text)} must say whom it covers, after a colon: names, handles or 'all'")
    return tuple("all" if slug(name).removeprefix("all-") in _EVERYONE else name for name in names)
