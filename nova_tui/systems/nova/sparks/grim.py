"""Grim (p. 22, R41)."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.reducers import drops
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.harm import kill
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.menus import Units, out_of_reach
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.sparks.conjuring import owned
from nova_tui.systems.nova.state import Ends, Offer, Unit, Until

RAISE_DEAD = passive("grim/raise-dead")
ENTHRALLING, RITUALISTIC = mod("grim/enthralling"), mod("grim/ritualistic")
HORRIFIED, RALLYING_CRY = mod("grim/horrified"), mod("grim/rallying-cry")


@on(Hook.DIED, RAISE_DEAD)
def offer_raise_dead(cast: Cast, corpse: Unit) -> None:
    if corpse.kind == "enemy" and not corpse.hidden and cast.reaches(corpse) and not _used_up(cast):
        cast.offer(Offer("raise-dead", cast.spark.handle, f"raise {corpse.label}", Until(Ends.ANY_TURN), corpse.handle))


@reaction("raise-dead", RAISE_DEAD)
def raise_dead(cast: Cast) -> None:
    fight, grim = cast.fight, cast.spark
    offered = {
        offer.target for offer in cast.state.offers if (offer.ability, offer.spark) == ("raise-dead", grim.handle)
    }
    menu = Units(
        fight,
        fault=lambda corpse: "" if corpse.handle in offered else _used_up(cast) or f"{corpse.label} is not on offer",
        shows=lambda unit: unit.status == "dead" and not unit.hidden,
    )
    corpse = menu.one(cast.key, "Raise whom?", automatic=not fight.on_screen)
    if corpse.status != "dead" or corpse.hidden:
        raise Refusal(f"{corpse.label} is {'hidden' if corpse.status == 'dead' else 'not dead'}")
    if len(owned(cast, "thrall")) >= cast.number("thralls"):
        fight.warn(f"{grim.name} can have only {cast.number('thralls')} Thralls")
    cast.count()
    most, sturdier = max(1, corpse.max_health), cast.number("sturdier")
    health = max(1, min(most, cast.number("health")))
    why = ", ".join(mod.name for mod in cast.figures.mods if mod.adds or mod.sets)
    block = StatBlock(corpse.block.name, most + sturdier, corpse.block.attacks)
    fight.emit(e.Raised(corpse.handle, grim.handle, health + sturdier, most + sturdier, block, why))
    fight.close_offers(
        lambda offer: (
            offer.ability == "raise-dead"
            and (offer.target == corpse.handle or (offer.spark == grim.handle and bool(_used_up(cast))))
        )
    )


@on(Hook.DIED, mod("grim/howlers"))
def howlers(cast: Cast, thrall: Unit) -> None:
    if thrall.kind == "thrall" and thrall.owner == cast.spark.handle:
        cast.afflict(cast.close_to(thrall), "haunted", cast.this_round)


@power("grim/pull-strings")
def pull_strings(cast: Cast) -> None:
    most, words = cast.number("targets"), cast.words()
    _require_thralls(cast, words)
    question = Pick(cast.key, "Which Thrall attacks whom?", most=most, automatic=not cast.fight.on_screen and most == 1)
    pairs = [
        [cast.state.units[one] for one in pair.split(":")]
        for pair in cast.fight.run.pick(question, words, _Strings(cast))
    ]
    if len({thrall.handle for thrall, _ in pairs}) < len(pairs):
        cast.fight.warn("each Thrall attacks only once")
    harms = ((thrall, enemy, cast.figures.boosted(Sum.of(sums.strongest(thrall)))) for thrall, enemy in pairs)
    cast.strike(
        [hit for thrall, enemy, harm in harms if thrall.standing for hit in cast.hits([enemy], harm, origin=thrall)]
    )


@power("grim/siphon")
def siphon(cast: Cast) -> None:
    _require_thralls(cast, cast.fight.args.words)
    thralls = cast.targets(lambda thrall: _not_mine(cast, thrall), kinds=("thrall",), up_to=True)
    if not thralls:
        return
    total = sum(thrall.max_health for thrall in thralls)
    question = Number("health", f"How many of the {total} drops are Health? The rest are Fuel", 0, total, 0, True)
    health = cast.fight.run.number(question)
    for thrall in thralls:
        kill(cast.fight, thrall, cast.spark.handle)
    drops.add(cast.fight, f"{cast.name} leaves {total - health} Fuel and {health} Health", total - health, health)
    if (ritual := cast.mod(RITUALISTIC)) and (cast.close_to(*thralls) or cast.fight.args.options.peek(ritual.id)):
        curses = (Choice("frail", "Frail", "they take more Harm"), Choice("weak", "Weak", "they deal less Harm"))
        if curse := cast.option(ritual.id, "Which curse?", curses):
            cast.afflict(
                cast.close_to(*thralls), curse, Until(Ends.TURN_START, cast.spark.handle), ritual.amount, ritual
            )


@power("grim/possess")
def possess(cast: Cast) -> None:
    horrified = cast.mod(HORRIFIED)
    targets = cast.targets(spreads=bool(horrified))
    witnesses = cast.area(cast.close_to(*targets)) if horrified and targets else []
    cast.strike(cast.hits(targets, cast.harm()) + cast.hits(witnesses, cast.rider(horrified), horrified))
    cast.afflict(witnesses, "immobile", cast.this_round, mod=horrified)
    for target in targets:
        asks = cast.fight.now(target).standing or cast.fight.args.options.peek("order") is not None
        if asks and (order := cast.fight.run.text(Text("order", f"{target.label}'s order", optional=True))):
            cast.fight.emit(e.Noted("action", f"must obey: {order}", target.handle))


@power("grim/haunt")
def haunt(cast: Cast) -> None:
    _require_thralls(cast, cast.fight.args.words)
    thralls = owned(cast, "thrall")
    cast.afflict(cast.area(cast.close_to(*thralls)), "haunted", cast.this_round)
    if cry := cast.mod(RALLYING_CRY):
        spots = {thrall.spot for thrall in thralls}
        allies = (ally for ally in cast.state.awake if ally.spot in spots and ally.handle != cast.spark.handle)
        for ally in cast.choose(cry.id, "Who gets another turn?", allies, optional=True):
            cast.fight.emit(e.Offered(Offer("turn", ally.handle, f"take another turn ({cry.name})", cast.this_round)))


@power("grim/death-curse")
def death_curse(cast: Cast) -> None:
    thralls = owned(cast, "thrall")
    cast.strike([hit for thrall in thralls for hit in cast.hits(cast.close_to(thrall), cast.harm(), origin=thrall)])
    for thrall in thralls:
        kill(cast.fight, thrall, cast.spark.handle)


class _Strings:
    """A Thrall and the enemy that it attacks: `h1:h2`."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast

    def choices(self) -> Iterator[Choice]:
        cast = self._cast
        return (self._pair(thrall, enemy) for thrall in owned(cast, "thrall") for enemy in cast.state.enemies)

    def resolve(self, word: str) -> Choice:
        cast = self._cast
        thrall, colon, enemy = word.partition(":")
        attacker = cast.state.units[Units(cast.fight, ("thrall",)).resolve(thrall).value]
        if colon:
            return self._pair(attacker, cast.state.units[Units(cast.fight).resolve(enemy).value])
        if len(close := cast.close_to(attacker)) != 1:
            raise Refusal(f"say whom {attacker.label} attacks, as {attacker.handle}:ENEMY")
        return self._pair(attacker, close[0])

    def _pair(self, thrall: Unit, enemy: Unit) -> Choice:
        cast = self._cast
        faults = (
            next((f"{unit.label} is {unit.status}" for unit in (thrall, enemy) if not unit.standing), ""),
            f"{enemy.label} is hidden" * enemy.hidden,
            _not_mine(cast, thrall),
            out_of_reach(cast.state, cast.spark, thrall, cast.figures.reach),
            f"{enemy.label} is not Close to {thrall.label}" * (enemy.spot != thrall.spot),
        )
        label, detail = f"{thrall.label} on {enemy.label}", f"{enemy.health}/{enemy.max_health}"
        return Choice(f"{thrall.handle}:{enemy.handle}", label, detail, enemy.handle, next(filter(None, faults), ""))


def _require_thralls(cast: Cast, words: list[str] | None) -> None:
    if not words and not owned(cast, "thrall"):
        cast.fight.warn(f"{cast.spark.name} has no Thralls")


def _not_mine(cast: Cast, thrall: Unit) -> str:
    return "" if thrall.owner == cast.spark.handle else f"{thrall.label} is not {cast.spark.name}'s Thrall"


def _used_up(cast: Cast) -> str:
    return f"{cast.name} has been used this round" if cast.times() and not cast.mod(ENTHRALLING) else ""
