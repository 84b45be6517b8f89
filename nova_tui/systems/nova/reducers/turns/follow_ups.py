"""What the GM nearly always does next, which the screen begins without being asked."""

from nova_tui.systems.nova.figures import shares
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.views import panels


def follow_up(state: State, verb: str) -> str:
    if verb == "attack" and state.phase == "gm" and state.tally("round", "activations") < state.budget:
        # Range is ignored, so that the GM can tell without looking whether the question will open.
        armed = (unit for unit in state.units.values() if unit.kind == "enemy" and unit.block.attacks)
        return "attack" if any(not panels.why_not_act(state, enemy) for enemy in armed) else ""
    # After the roll, `use` is Controlled Burn or Sun Burst, which change what there is to share.
    if verb == "drops" or (verb == "use" and state.phase != "sparks"):
        return "share" if shares.proposed(state) else ""
    return ""
