"""Whether the condition after an `if` holds."""

from collections.abc import Container

from nova_tui.systems.nova.effects.model import Proviso
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.state import State, Unit


def is_about_user(user: Unit, proviso: Proviso) -> bool:
    """A move and a counter are the user's. The others are each target's."""
    return proviso.name in ("moved", "fuel", *sheets.counters(user)) or proviso.least > 0


def holds(state: State, user: Unit, target: Unit, proviso: Proviso, began_at: str, harmed: Container[str] = ()) -> bool:
    """`began_at` is the user's spot as the line began, and `harmed` the handles of those that it has harmed since."""
    if proviso.name == "moved":
        found = user.spot != began_at or sheets.has_moved(state, user)
    elif proviso.name == "injured":
        found = target.injured
    elif proviso.name == "harmed":
        found = target.handle in harmed
    elif is_about_user(user, proviso):
        found = sheets.figure(state, user, proviso.name) >= max(1, proviso.least)
    else:
        found = target.has(typed_condition(proviso.name))
    return found != proviso.negated
