"""What the turn panel and the GM turn panel say. A command here may lack answers, which the picker asks for."""

from nova_tui.core.immutable import immutable
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova.blocks import SIDES, Attack
from nova_tui.systems.nova.conditions import until_text
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.state import ENEMY_TARGETS, Offer, State, Unit

#: Prompts of our own, for when there is no Theme to draw on.
_CHANGES = (
    "Reinforcements arrive",
    "The enemy changes tactics",
    "The ground gives way",
    "The enemy falls back to cover",
    "The objective moves",
    "The light fails",
)


@immutable
class Option:
    command: str
    name: str
    text: str
    cost: str = ""
    mods: tuple[str, ...] = ()
    #: The mods that have been used up.
    spent: tuple[str, ...] = ()
    #: Why the rules would object to the command just now, or "".
    blocked: str = ""
    fuel: int = 0


def powers(state: State, spark: Unit) -> list[Option]:
    """A Spark's Powers, with their final numbers."""
    options = []
    for power in spark.sheet.powers:
        figures = sheets.Figures(state, spark, power)
        blocked = "no Fuel" if figures.cost > spark.fuel else ""
        blocked = figures.shortfall or blocked
        blocked = "Disrupted" if power.id in sheets.disrupted(state, spark) else blocked
        command = f"use {power.id}" + ("" if state.active == spark.handle else f" by={spark.handle}")
        cost = f"{figures.cost} Fuel" if figures.cost else "free"
        mods = tuple(mod.name for mod in figures.mods if not figures.is_spent(mod))
        spent = tuple(figures.mod_name(mod) for mod in figures.mods if figures.is_spent(mod))
        options.append(Option(command, power.name, figures.text(), cost, mods, spent, blocked, figures.cost))
    return options


def open_offers(state: State) -> list[Offer]:
    return [offer for offer in state.offers if offer.spark in state.units and state.units[offer.spark].standing]


def offers(state: State) -> list[Option]:
    """The optional reactions that are waiting. Several corpses to raise make one option."""
    alike: dict[str, list[Offer]] = {}
    for offer in open_offers(state):
        use = f"use {offer.ability} by={offer.spark}"
        alike.setdefault(f"turn {offer.spark}" if offer.ability == "turn" else use, []).append(offer)
    return [_offer(state, command, *group) for command, group in alike.items()]


def _offer(state: State, command: str, first: Offer, *rest: Offer) -> Option:
    others = {offer.target for offer in rest} - {first.target}
    text = first.text + (f" or {plural(len(others), 'other')}" if others else "")
    return Option(command, state.label(first.spark), text, until_text(state, first.until))


def waiting(state: State) -> list[Unit]:
    """The awake Sparks that have not had a turn this round."""
    return [spark for spark in state.awake if not state.tally("round", "turns", spark.handle)]


def why_not_act(state: State, enemy: Unit) -> str:
    if not enemy.standing:
        return enemy.status
    if state.tally("round", "acted", enemy.handle):
        if enemy.kind == "ally":
            return "done for this round"
        if state.phase == "gm":
            return "already activated"
    return sums.why_idle(state, enemy)


def forecast(state: State, enemy: Unit, target: Unit, attacks: tuple[Attack, ...] | None = None) -> str:
    """The final Harm of an attack and its backlash; empty if the target is out of reach."""
    attack, moves = sums.aim(state, enemy, target, enemy.block.attacks if attacks is None else attacks)
    if attack is None:
        return ""
    value = sums.attack_value(state, enemy, attack.harm, target)
    harm = sums.past_shield(target, sums.taken(state, target, value, enemy, enemy)).value
    parts = [f"{harm} Harm"]
    if target.max_health and harm >= target.health:
        fate = {"spark": "Supernova", "object": "destroys"}.get(target.kind, "kills")
        parts.append("changes form" if target.block.outlives_death else fate)
    if damned := sums.damnation(enemy, target):
        backlash = sums.backlash(state, damned, value.value, min(harm, target.health))
        parts.append(f"backlash {sums.past_shield(enemy, sums.taken(state, enemy, backlash, None, None)).value}")
    return ", ".join(parts + (["moves in"] if moves else []))


def threats(state: State, enemy: Unit) -> list[tuple[Unit, str]]:
    """Whom an enemy or an ally can attack, the nearest first, each with its forecast."""
    forced = sums.taunter(state, enemy)
    kinds = sums.foes(enemy) if enemy.kind == "ally" else ENEMY_TARGETS
    targets = [forced] if forced else state.standing(*kinds)
    targets.sort(key=lambda target: band(state, enemy, target))
    return [(target, text) for target in targets if (text := forecast(state, enemy, target))]


def moves(enemy: Unit) -> list[Option]:
    return [
        Option(f"act {enemy.handle} {slug(move.name)}", move.name, ", ".join(map(str, move.effects)))
        for move in enemy.block.moves
    ]


def possessions(state: State) -> list[str]:
    """The orders that Possess has given."""
    held = ((enemy, order) for enemy in state.enemies for order in enemy.held("possessed"))
    return [f"{enemy.label} must obey: {order.detail}" for enemy, order in held if order.detail]


def standing_orders(state: State) -> list[str]:
    """The Auras and Commands in force. A captive's have ended."""
    return [
        f"{enemy.label}: {keyword}"
        for enemy in state.standing(*SIDES.values())
        if (enemy.block.keywords or enemy.block.commands) and not sums.is_captive(enemy)
        for keyword in (*enemy.block.having("aura"), *enemy.block.commands)
    ]


def changes(state: State) -> tuple[str, ...]:
    """Suggestions for the meaningful change."""
    return (*state.mission.moves, *_CHANGES)


def consequences(state: State) -> list[Option]:
    """What the GM may do about a roll of 1-4 that has just been made (R15)."""
    if not state.tally("turn", "consequence"):
        return []
    theme = ", ".join(state.mission.moves)
    return [
        Option("attack", "Enemy attack", "outside the GM's budget"),
        *([Option("change", "Theme move", theme)] if theme else []),
        Option("note", "Note", "any other complication"),
    ]


def lying_text(state: State) -> str:
    drops = state.drops
    parts = [f"{drops.fuel} Fuel" if drops.fuel else "", f"{drops.health} Health" if drops.health else ""]
    return " and ".join(filter(None, parts))


def drops_text(state: State) -> str:
    drops, ready = state.drops, lying_text(state)
    owed = f"{plural(drops.owed, 'drop')} to roll" if drops.owed else ""
    return " · ".join(filter(None, (ready and f"{ready} to claim", owed)))
