"""Warns, on screen, of the offers that end untaken when the round moves on."""

from nova_tui.core.text import listed
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import Ends, Offer, State

_MOVING_ON = ("turn", "end", "gm", "next")


def mention(fight: Fight, before: State) -> None:
    if fight.args.verb not in _MOVING_ON or not fight.on_screen:
        return
    ending = [event.offer for event in fight.run.events if isinstance(event, e.OfferClosed)]
    if fight.args.verb == "end":
        # These offers last until the next turn begins, but the GM should hear of them when a turn ends.
        ending += [offer for offer in fight.state.offers if offer.until.ends == Ends.ANY_TURN]
    lapsed: dict[str, list[str]] = {}
    for offer in ending:
        if _is_lost(before, offer, fight.state.active):
            lapsed.setdefault(before.label(offer.spark), []).append(offer.text)
    for name, texts in lapsed.items():
        fight.run.mention_lapse(f"{name} has not taken the chance to {_listed_once(texts)}")


def _listed_once(texts: list[str]) -> str:
    """Offers' texts as a list, with a shared verb given once: `raise Rat r1 or Rat r2`."""
    first, *others = dict.fromkeys(texts)
    verb = f"{first.partition(' ')[0]} "
    if all(text.startswith(verb) for text in others):
        others = [text.removeprefix(verb) for text in others]
    return listed([first, *others])


def _is_lost(state: State, offer: Offer, active: str) -> bool:
    """Whether an ending offer could have been taken. An offer with no time limit comes and goes, and is no loss."""
    spark = state.units.get(offer.spark)
    if spark is None or not spark.standing or offer.until.ends == Ends.COMBAT:
        return False
    if offer.ability == "turn":
        return offer.spark != active
    reaction = hooks.REACTIONS.get(offer.ability)
    if reaction is None:
        return True
    _, ability, _ = next(traits(spark, [reaction.behaviour]))
    return not reaction.objection(sheets.Figures(state, spark, ability), [offer])
