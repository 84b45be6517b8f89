"""What a stat block can do to the squad, in a few figures."""

from typing import NamedTuple

from nova_tui.systems.nova.blocks import Band, StatBlock


class Profile(NamedTuple):
    harm: int
    range: int
    #: What it costs the squad in a round, with its keywords and Moves.
    menace: float
    flies: bool
    #: The Harm and the band of its Expire, and of its Aura.
    expire: tuple[int, int]
    aura: tuple[int, int]
    protects: bool
    #: Its Aura Summons.
    hatches: bool


#: By the block's identity, since hashing one is slow. The block is kept so that its id is not reused.
_PROFILES: dict[int, tuple[StatBlock, Profile]] = {}


def profile_of(block: StatBlock) -> Profile:
    if id(block) not in _PROFILES:
        if len(_PROFILES) > 500:
            _PROFILES.clear()
        _PROFILES[id(block)] = (block, _profile(block))
    return _PROFILES[id(block)][1]


def _profile(block: StatBlock) -> Profile:
    effects = [effect for move in block.moves for effect in move.effects]
    blows = [(attack.harm, attack.range) for attack in block.attacks]
    blows += [(effect.amount, effect.band or Band.CLOSE) for effect in effects if effect.kind == "harm"]
    harm = max((amount for amount, _ in blows), default=0) + sum(splash.amount for splash in block.having("splash"))
    aura = _radiated_harm(block, "aura")
    tricks = len(block.having("wound")) + len(block.grants) + any(effect.kind == "summon" for effect in effects)
    hatched = sum(one.amount for held in block.having("aura") for one in held.effects if one.kind == "summon")
    reach = max((band for _, band in blows), default=Band.CLOSE)
    return Profile(
        harm,
        # Beyond has no far edge.
        99 if reach == Band.BEYOND else int(reach),
        harm + aura[0] + 2.5 * hatched + 0.6 * tricks,
        bool(block.having("flight")),
        _radiated_harm(block, "expire"),
        aura,
        any(one.kind == "protect" or any(effect.kind == "protect" for effect in one.effects) for one in block.grants),
        bool(hatched),
    )


def _radiated_harm(block: StatBlock, kind: str) -> tuple[int, int]:
    keywords = (keyword for keyword in block.keywords + block.commands if keyword.kind == kind)
    harms = [effect for keyword in keywords for effect in keyword.effects if effect.kind == "harm"]
    return sum(harm.amount for harm in harms), max((int(harm.band or 0) for harm in harms), default=0)
