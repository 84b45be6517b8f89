"""What Scorch does with drops: Controlled Burn and Sun Burst (p. 14, R32)."""

from nova_tui.core.questions import Pick
from nova_tui.systems.nova.figures import shares
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, reaction
from nova_tui.systems.nova.reducers.movement.place_menus import Places
from nova_tui.systems.nova.reducers.turns import drops
from nova_tui.systems.nova.state import Offer, Until

CONTROLLED_BURN, SUN_BURST = passive("scorch/controlled-burn"), mod("scorch/sun-burst")
#: The offers that stand only while there are unclaimed drops.
DROP_OFFERS = ("controlled-burn", "sun-burst")


@on(Hook.SETTLED, CONTROLLED_BURN)
def offer_controlled_burn(cast: Cast) -> None:
    offer = Offer("controlled-burn", cast.user.handle, "turn a drop into the other kind", Until())
    if cast.offers("controlled-burn") and any(shares.usable(cast.state, kind) for kind in shares.KINDS):
        _mention_if_vanished(cast, offer)
    cast.offer(offer, _drops_lie(cast) and not _why_no_burn(cast))


@reaction("controlled-burn", CONTROLLED_BURN)
def controlled_burn(cast: Cast) -> None:
    kind = drops.pick_kind(cast.fight, cast.key, "Give up which kind of drop?", cast.words(1))
    cast.fight.warn(_why_no_burn(cast))
    cast.count()
    other = shares.OTHER[kind]
    drops.add(cast.fight, f"A {kind.title()} drop becomes {other.title()}", **{kind: -1, other: 1})


@on(Hook.SETTLED, SUN_BURST)
def offer_sun_burst(cast: Cast) -> None:
    offer = Offer("sun-burst", cast.user.handle, "explode a drop", Until())
    if cast.offers("sun-burst") and cast.state.enemies:
        _mention_if_vanished(cast, offer)
    cast.offer(offer, _drops_lie(cast) and not cast.times())


@reaction("sun-burst", SUN_BURST)
def sun_burst(cast: Cast) -> None:
    kind = drops.pick_kind(cast.fight, cast.key, "Explode which kind of drop?", cast.words(1))
    question = cast.own(Pick("place", f"Somewhere other than {cast.user.name}'s spot?", optional=True))
    spots = Places(cast.fight, cast.user.spot).pick(question, cast.words(1) or None) or [cast.user.spot]
    cast.spend_this_rounds_use()
    drops.add(cast.fight, f"A {kind.title()} drop explodes", **{kind: -1})
    cast.hit(cast.area_at(*spots), cast.rider())


def _mention_if_vanished(cast: Cast, offer: Offer) -> None:
    """Tells the GM that an offer goes with the drops. Drops that nobody can claim would vanish with no warning."""
    if cast.fight.args.verb == "next":
        cast.fight.run.mention_lapse(f"{cast.user.name} loses the chance to {offer.text}")


def _drops_lie(cast: Cast) -> bool:
    return bool(cast.state.drops.fuel or cast.state.drops.health)


def _why_no_burn(cast: Cast) -> str:
    if cast.state.phase == "sparks":
        return f"{cast.name} works in the GM turn"
    return f"{cast.name} has been used up this GM turn" if cast.times() >= cast.number("flips") else ""
