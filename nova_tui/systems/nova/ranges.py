"""Range between any two spots, each of which stands on a step of one line (R1)."""

from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.state import UNNAMED_SPOT, State, Unit

_BY_STEPS = (Band.NEAR, Band.NEAR, Band.FAR, Band.BEYOND)


def steps_apart(state: State, spot: str, other: str) -> int:
    """The number of steps between two spots. Different spots on the same step count as 1 apart."""
    return 0 if spot == other else max(1, abs(state.spots[spot] - state.spots[other]))


def band_between(state: State, spot: str, other: str) -> Band:
    return Band.CLOSE if spot == other else _BY_STEPS[min(3, abs(state.spots[spot] - state.spots[other]))]


def band(state: State, unit: Unit, other: Unit) -> Band:
    return band_between(state, unit.spot, other.spot)


def spots_between(state: State, spot: str, other: str) -> list[str]:
    """The spots on steps strictly between two others (R7)."""
    low, high = sorted((state.spots[spot], state.spots[other]))
    return [name for name, step in state.spots.items() if low < step < high]


def is_named(spot: str) -> bool:
    return not (spot.startswith(UNNAMED_SPOT) and spot.removeprefix(UNNAMED_SPOT).isdigit())


def reach_text(nearest: Band, furthest: Band) -> str:
    if nearest == furthest:
        return f"at {furthest}"
    return f"out to {furthest}" if nearest == Band.CLOSE else f"from {nearest} to {furthest}"
