"""Whether the condition after an `if` holds."""

from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.effects.model import Proviso
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.state import State, Unit


def is_about_user(user: Unit, proviso: Proviso) -> bool:
    """A move and a counter are the user's. A tag and `injured` are each target's."""
    return proviso.name in ("moved", "fuel", *sheets.counters(user)) or proviso.least > 0


def holds(state: State, user: Unit, target: Unit, proviso: Proviso, began_at: str) -> bool:
    """`began_at` is the user's spot as the line began."""
    if proviso.name == "moved":
        found = user.spot != began_at or sheets.has_moved(state, user)
    elif proviso.name == "injured":
        found = target.injured
    elif is_about_user(user, proviso):
        found = sheets.figure(state, user, proviso.name) >= max(1, proviso.least)
    else:
        found = target.has(typed_condition(proviso.name))
    return found != proviso.negated
