"""Whether the condition after an `if` holds."""

from collections.abc import Container

from nova_tui.systems.nova.effects.model import Proviso
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.state import State, Unit


def is_about_user(user: Unit, proviso: Proviso) -> bool:
    """Whether a proviso tests the user, as `moved`, Fuel and counters do. The others test each target."""
    return proviso.name in ("moved", "fuel", *sheets.counters(user)) or proviso.least > 0


def holds(state: State, user: Unit, target: Unit, proviso: Proviso, began_at: str, harmed: Container[str] = ()) -> bool:
    """Whether a proviso holds.

    `began_at` is the user's spot as the line began, and `harmed` has the handles of the units that the line has harmed.
    """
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
