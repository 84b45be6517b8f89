"""Plays one of an enemy's keywords or moves on the sample field."""

from nova_tui.core.content import Content
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command
from nova_tui.core.text import listed, slug, titled
from nova_tui.systems.nova.blocks import Keyword, Move, StatBlock
from nova_tui.systems.nova.state import State
from nova_tui.ui.nova.prep.sample_field import COUNTED, FRIEND, SPARK, SQUAD, Play, played, state_after, step

_IT, _HELPER = "it", "runt"
_FIELD = (
    *SQUAD,
    f"place {FRIEND} near",
    f"add Runt close id={_HELPER} health=3 harm=1",
    f"set {_HELPER} health=1",
    *("start", f"turn {FRIEND}", f"turn {SPARK}", "end"),
)


def enemy_play(content: Content, block: StatBlock, part: Keyword | Move) -> Play:
    """Plays a keyword or a move. `content` must hold the enemy, since Become finds its Variants there."""
    title, before, command = _moment(block, part)
    variant = (("variant", block.variant),) if block.variant else ()
    counters = (f"tag {_IT} {name} {COUNTED} until=combat" for name in _counters(block))
    try:
        arrival = Command("add", (slug(block.name), "close"), (("id", _IT), *variant))
        state = step(state_after(_FIELD), arrival, content).state
        for earlier in (*counters, *before):
            state = step(state, earlier, content).state
    except Refusal as refusal:
        return Play(title, (LogLine(str(refusal), "warning"),))
    if isinstance(part, Keyword) and part.kind == "on-kill":
        state = _about_to_fall(state)
    return played(title, state, command, content)


def field_words(block: StatBlock) -> str:
    counters = listed([f"{COUNTED} {titled(name)}" for name in _counters(block)], "and")
    has = f" It has {counters}." if counters else ""
    return f"It stands with the Spark Ace and a hurt Runt, and the Spark Buddy is Near.{has}"


def _moment(block: StatBlock, part: Keyword | Move) -> tuple[str, tuple[str, ...], str]:
    """The moment when a keyword or a move acts: its title, the commands that lead up to it, and the one to play."""
    attacker, target = (FRIEND, SPARK) if block.side == "enemy" else (_HELPER, _HELPER)
    acting = ("gm",) if block.side == "enemy" else ()
    health = block.health or 1
    if isinstance(part, Move):
        return part.name, acting, f"act {_IT} {slug(part.name)}" if acting else f"ally {_IT} act {slug(part.name)}"
    if part.kind in ("turn-start", "aura"):
        return "As the GM turn starts", (), "gm"
    if part.kind == "turn-end":
        return "As the GM turn ends", ("gm",), "next"
    if part.kind == "health":
        return part.line.trigger_text, (), f"harm {_IT} {max(1, health - (part.amount or health // 2))} by={attacker}"
    if part.kind == "expire":
        return "When it dies", (), f"kill {_IT} by={attacker}"
    if part.kind == "flight":
        return "When it is harmed from Close", (), f"harm {_IT} 1 by={target}"
    if part.kind in ("harmed", "protect", "immune"):
        return "When it is harmed", (), f"harm {_IT} {part.amount + 1} by={attacker}"
    return "When it attacks", acting, f"attack {_IT} {target}"


def _counters(block: StatBlock) -> list[str]:
    return list(dict.fromkeys(effect.detail for effect in block.effects if effect.kind == "gain"))


def _about_to_fall(state: State) -> State:
    return evolve(state, units={**state.units, **{h: evolve(state.units[h], health=1) for h in (SPARK, FRIEND)}})
