"""How Grim gets Thralls: Raise Dead (p. 22, R41)."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick
from nova_tui.core.text import plural
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.figures.sheets import Figures
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, reaction
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.state import Ends, Offer, Unit, Until

RAISE_DEAD, ENTHRALLING = passive("grim/raise-dead"), mod("grim/enthralling")
_OFFER = "raise-dead"


@on(Hook.DIED, RAISE_DEAD)
def offer_raise_dead(cast: Cast, corpse: Unit) -> None:
    if corpse.kind == "enemy" and not corpse.hidden and cast.reaches(corpse) and not _why_used_up(cast):
        cast.offer(Offer(_OFFER, cast.user.handle, f"raise {corpse.label}", Until(Ends.ANY_TURN), corpse.handle))


def _too_many_thralls(figures: Figures, offers: list[Offer]) -> str:
    grim, most = figures.user, figures.number("thralls")
    thralls = sum(thrall.owner == grim.handle for thrall in figures.state.standing("thrall"))
    return f"{grim.name} can have only {plural(most, 'Thrall')}" if thralls >= most else ""


@reaction(_OFFER, RAISE_DEAD, _too_many_thralls)
def raise_dead(cast: Cast) -> None:
    corpse = _corpse(cast)
    cast.fight.warn(_too_many_thralls(cast.figures, cast.offers(_OFFER)))
    cast.count()
    cast.fight.emit(_raised(cast, corpse))
    lapsed = cast.offers(_OFFER) if _why_used_up(cast) else []
    cast.fight.close_offers(lambda offer: offer in lapsed or (offer.ability, offer.target) == (_OFFER, corpse.handle))


def _corpse(cast: Cast) -> Unit:
    offered = {offer.target for offer in cast.offers(_OFFER)}

    def fault(corpse: Unit) -> str:
        return "" if corpse.handle in offered else _why_used_up(cast) or f"{corpse.label} is not on offer"

    menu = Units(cast.fight, fault=fault, shows=lambda unit: unit.status == "dead" and not unit.hidden)
    corpse = menu.choose(cast.own(Pick(cast.key, "Raise whom?", automatic=not cast.fight.on_screen)))
    if corpse.status != "dead":
        raise Refusal(f"{corpse.label} is not dead")
    if corpse.hidden:
        raise Refusal(f"{corpse.label} is hidden")
    return corpse


def _raised(cast: Cast, corpse: Unit) -> e.Raised:
    """The event that makes a corpse a Thrall, which keeps its Harm and max Health but not its keywords or moves."""
    most, sturdier = max(1, corpse.max_health), cast.number("sturdier")
    health = max(1, min(most, cast.number("health")))
    why = ", ".join(mod.name for mod in cast.figures.mods if mod.adds or mod.sets)
    block = StatBlock(corpse.block.name, most + sturdier, corpse.block.attacks)
    return e.Raised(corpse.handle, cast.user.handle, health + sturdier, most + sturdier, block, why)


def _why_used_up(cast: Cast) -> str:
    return f"{cast.name} has been used this round" if cast.times() and not cast.mod(ENTHRALLING) else ""
