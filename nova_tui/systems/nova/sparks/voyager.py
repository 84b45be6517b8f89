"""Voyager (p. 16, R44)."""

from collections import Counter
from collections.abc import Iterable

from nova_tui.systems.nova.reducers.abilities.aim import already
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import Condition, Ends, Unit, Until

TAGGED, LOCKDOWN = mod("voyager/tagged"), mod("voyager/lockdown")
SPLASH, MATCHMAKER = mod("voyager/splash"), mod("voyager/matchmaker")


@on(Hook.TURN_STARTS, passive("voyager/marked"))
def marked(cast: Cast) -> None:
    cast.afflict(cast.targets(futile=already("marked")), "marked", durations.USED)


@on(Hook.TURN_STARTS, mod("voyager/stun"))
def stun(cast: Cast) -> None:
    cast.stun(cast.targets(_why_not_marked, futile=already("stunned")))


@power("voyager/seek")
def seek(cast: Cast) -> None:
    targets = cast.targets(_why_not_marked)
    cast.afflict(targets, "frail", Until(Ends.ROUND_START), cast.number("extra"))
    if lockdown := cast.mod(LOCKDOWN):
        cast.stun(targets, lockdown)
    _use_marks(cast, targets)


@power("voyager/destroy")
def destroy(cast: Cast) -> None:
    targets = cast.area(cast.with_condition("marked"))
    hits = cast.hits(targets, cast.harm())
    if splash := cast.mod(SPLASH):
        hits += cast.hits(_beside_another(cast, targets), cast.rider(splash), splash)
    cast.strike(hits)
    _use_marks(cast, targets)


@power("voyager/holospark")
def holospark(cast: Cast) -> None:
    for spot in cast.place():
        decoy = cast.conjure("decoy", "holo", cast.name, spot, cast.this_round)
        fooled = cast.area(cast.with_condition("marked"))
        taunted = Condition("taunted", cast.this_round, source=decoy.handle, label=cast.name)
        for enemy in fooled:
            durations.afflict(cast.fight, enemy, taunted)
        _use_marks(cast, fooled)


@on(Hook.ENDS, mod("voyager/hardlight-holo"), lasting=True)
def hardlight_holo(cast: Cast, decoy: Unit, condition: Condition) -> None:
    if decoy.kind == "decoy":
        enemies = cast.close_to(decoy)
        cast.strike(cast.hits(enemies, cast.rider(), origin=decoy))
        cast.afflict(enemies, "marked", durations.USED)


@power("voyager/swap")
def swap(cast: Cast) -> None:
    for target in cast.targets(_why_not_marked):
        partner = _stand_in(cast) or cast.user
        relocate(cast.fight, {partner.handle: target.spot, target.handle: partner.spot}, "swaps")
        _use_marks(cast, [target])


@power("voyager/sos-salvo")
def sos_salvo(cast: Cast) -> None:
    shards = cast.targets(repeats=True)
    if shards and cast.in_range() == shards[:1]:
        # A lone enemy takes every hit, though it is named only once (R17).
        shards = [shards[0]] * max(len(shards), cast.number("targets"))
    cast.hit(shards)


def _beside_another(cast: Cast, targets: list[Unit]) -> list[Unit]:
    """The enemies that share a spot with a target other than themselves."""
    aimed, per_spot = {target.handle for target in targets}, Counter(target.spot for target in targets)
    return [enemy for enemy in cast.state.enemies if per_spot[enemy.spot] > (1 if enemy.handle in aimed else 0)]


def _stand_in(cast: Cast) -> Unit | None:
    matchmaker = cast.mod(MATCHMAKER)
    allies = cast.choose(matchmaker.id, "An ally instead?", cast.allies(), optional=True) if matchmaker else []
    return next(iter(allies), None)


def _why_not_marked(enemy: Unit) -> str:
    return "" if enemy.has("marked") else f"{enemy.label} is not Marked"


def _use_marks(cast: Cast, enemies: Iterable[Unit]) -> None:
    tagged = cast.mod(TAGGED)
    for enemy in map(cast.fight.now, enemies):
        if not tagged:
            durations.lift(cast.fight, enemy, enemy.held("marked"))
        elif enemy.has("marked"):
            cast.tell(enemy, f"stays Marked ({tagged.name})")
