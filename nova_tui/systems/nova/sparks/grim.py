"""Grim (p. 22, R41)."""

from collections.abc import Iterator
from functools import partial

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Number, Pick, Text
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.reducers.abilities.aim import why_unharmed
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm.harm import kill
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, power
from nova_tui.systems.nova.reducers.menus import HOSTILE_TARGETS, Units
from nova_tui.systems.nova.reducers.turns import drops
from nova_tui.systems.nova.state import Condition, Ends, Offer, Unit, Until

RITUALISTIC = mod("grim/ritualistic")
HORRIFIED, RALLYING_CRY = mod("grim/horrified"), mod("grim/rallying-cry")


@on(Hook.DIED, mod("grim/howlers"))
def howlers(cast: Cast, thrall: Unit) -> None:
    if thrall.kind == "thrall" and thrall.owner == cast.user.handle:
        cast.afflict(cast.close_to(thrall), "haunted", cast.this_round)


@power("grim/pull-strings")
def pull_strings(cast: Cast) -> None:
    _mention_no_thralls(cast)
    hits = []
    for thrall, enemy in _thrall_attacks(cast):
        hits += cast.hits([enemy], _thralls_harm(cast, thrall), origin=thrall)
    cast.strike(hits)


@power("grim/siphon")
def siphon(cast: Cast) -> None:
    _mention_no_thralls(cast)
    thralls = cast.targets(partial(_why_not_mine, cast), kinds=("thrall",), up_to=True)
    if not thralls:
        return
    total = sum(thrall.max_health for thrall in thralls)
    prompt = f"How many of the {total} drops are Health? The rest are Fuel"
    health = cast.fight.run.number(cast.own(Number("health", prompt, high=total, default=0, optional=True)))
    for thrall in thralls:
        kill(cast.fight, thrall, cast.user.handle)
    drops.add(cast.fight, f"{cast.name} leaves {total - health} Fuel and {health} Health", total - health, health)
    if ritual := cast.mod(RITUALISTIC):
        _curse(cast, ritual, cast.close_to(*thralls))


@power("grim/possess")
def possess(cast: Cast) -> None:
    horrified = cast.mod(HORRIFIED)
    targets = cast.targets(spreads=bool(horrified))
    witnesses = cast.around(*targets) if horrified else []
    cast.strike(cast.hits(targets, cast.harm()) + cast.hits(witnesses, cast.rider(horrified), horrified))
    cast.afflict(witnesses, "immobile", cast.this_round, mod=horrified)
    for target in targets:
        _give_order(cast, cast.fight.now(target))


@power("grim/haunt")
def haunt(cast: Cast) -> None:
    _mention_no_thralls(cast)
    thralls = cast.owned("thrall")
    cast.afflict(cast.area(cast.close_to(*thralls), cast.objects_beside(*thralls)), "haunted", cast.this_round)
    if cry := cast.mod(RALLYING_CRY):
        spots = {thrall.spot for thrall in thralls}
        allies = (ally for ally in cast.allies() if ally.spot in spots)
        for ally in cast.choose(cry.id, "Who gets another turn?", allies, optional=True):
            cast.fight.emit(e.Offered(Offer("turn", ally.handle, f"take another turn ({cry.name})", cast.this_round)))


@power("grim/death-curse")
def death_curse(cast: Cast) -> None:
    thralls = cast.owned("thrall")
    cast.strike([hit for thrall in thralls for hit in cast.hits(cast.close_to(thrall), cast.harm(), origin=thrall)])
    for thrall in thralls:
        kill(cast.fight, thrall, cast.user.handle)


def _curse(cast: Cast, ritual: Mod, enemies: list[Unit]) -> None:
    curses = (Choice("frail", "Frail", "they take more Harm"), Choice("weak", "Weak", "they deal less Harm"))
    if not enemies:
        cast.fight.run.skip(ritual.id)
    elif curse := cast.option(ritual.id, "Which curse?", curses):
        cast.afflict(enemies, typed_condition(curse), Until(Ends.TURN_START, cast.user.handle), ritual.amount, ritual)


def _give_order(cast: Cast, enemy: Unit) -> None:
    if not enemy.standing or enemy.kind == "object":
        if cast.fight.args.options.peek("order") not in (None, NONE):
            cast.fight.remind(f"is {'an object' if enemy.standing else enemy.fate}, so it takes no order", enemy)
        cast.fight.run.skip("order")
    elif order := cast.fight.run.text(cast.own(Text("order", f"{enemy.known_label}'s order", optional=True), enemy)):
        possessed = Condition("possessed", cast.this_round, source=cast.user.handle, label=cast.name, detail=order)
        cast.fight.emit(e.ConditionBegan(enemy.handle, possessed))


def _thralls_harm(cast: Cast, thrall: Unit) -> Sum:
    return cast.figures.boosted(Sum.of(sums.strongest(thrall), f"from {thrall.label}"))


def _thrall_attacks(cast: Cast) -> list[tuple[Unit, Unit]]:
    """Each Thrall that attacks, with its victim."""
    no_doubt = all(len(cast.close_to(thrall)) < 2 for thrall in cast.owned("thrall"))
    automatic = no_doubt and not cast.fight.on_screen
    question = Pick(cast.key, "Which Thrall attacks whom?", most=cast.number("targets"), automatic=automatic)
    pairs = [pair.split(":") for pair in cast.fight.run.pick(cast.own(question), cast.words(), _ThrallAttacks(cast))]
    if len({thrall for thrall, _ in pairs}) < len(pairs):
        cast.fight.warn("each Thrall attacks only once")
    units = cast.state.units
    return [(units[thrall], units[enemy]) for thrall, enemy in pairs if units[thrall].standing]


class _ThrallAttacks:
    """The menu for Pull Strings. Each choice is a Thrall and the enemy that it attacks: `h1:h2`."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast

    def choices(self) -> Iterator[Choice]:
        cast = self._cast
        victims = [*cast.state.enemies, *cast.state.standing("object")]
        return (self._pair(thrall, victim) for thrall in cast.owned("thrall") for victim in victims)

    def resolve(self, word: str) -> Choice:
        cast = self._cast
        thrall, colon, enemy = word.partition(":")
        attacker = cast.state.units[Units(cast.fight, ("thrall",)).resolve(thrall).value]
        if colon:
            return self._pair(attacker, cast.state.units[Units(cast.fight, HOSTILE_TARGETS).resolve(enemy).value])
        if len(close := cast.close_to(attacker)) != 1:
            raise Refusal(f"say whom {attacker.label} attacks, as {attacker.handle}:ENEMY")
        return self._pair(attacker, close[0])

    def _pair(self, thrall: Unit, enemy: Unit) -> Choice:
        label, detail = f"{thrall.known_label} on {enemy.known_label}", f"{enemy.health}/{enemy.max_health}"
        value, fault = f"{thrall.handle}:{enemy.handle}", self._fault(thrall, enemy)
        futile = why_unharmed(self._cast.state, enemy, _thralls_harm(self._cast, thrall), thrall)
        return Choice(value, label, detail, enemy.handle, fault, never_default=enemy.kind == "object", futile=futile)

    def _fault(self, thrall: Unit, enemy: Unit) -> str:
        for unit in (thrall, enemy):
            if not unit.standing:
                return f"{unit.label} is {unit.status}"
        if enemy.hidden:
            return f"{enemy.label} is hidden"
        if fault := _why_not_mine(self._cast, thrall) or self._cast.why_not_reach(thrall):
            return fault
        return "" if enemy.spot == thrall.spot else f"{enemy.label} is not Close to {thrall.label}"


def _mention_no_thralls(cast: Cast) -> None:
    if not cast.owned("thrall"):
        cast.fight.remind("no Thralls, so nothing comes of it", cast.user)
        cast.fight.run.mention_lapse(f"{cast.name} would do nothing")


def _why_not_mine(cast: Cast, thrall: Unit) -> str:
    return "" if thrall.owner == cast.user.handle else f"{thrall.label} is not {cast.user.name}'s Thrall"
