"""What the GM nearly always does next, which the screen begins without being asked."""

from nova_tui.systems.nova import panels, shares
from nova_tui.systems.nova.state import State


def follow_up(state: State, verb: str) -> str:
    if verb in ("attack", "act") and state.phase == "gm" and state.tally("round", "activations") < state.budget:
        able = (enemy for enemy in state.enemies if enemy.block.attacks and not panels.why_not_act(state, enemy))
        return "attack" if any(panels.threats(state, enemy) for enemy in able) else ""
    # After the roll, `use` is Controlled Burn or Sun Burst, which change what there is to share.
    if verb == "drops" or (verb == "use" and state.phase != "sparks"):
        return "share" if shares.proposed(state) else ""
    return ""
