"""Exploding and imploding 2d10. Both dice are listed first, and then each one's extra rolls in turn."""

from collections.abc import Sequence

_DIRECTIONS = {10: 1, 1: -1}


def is_nova(dice: Sequence[int]) -> bool:
    return sorted(dice[:2]) == [1, 10]


def needed(dice: Sequence[int]) -> int:
    """How many dice must be rolled next."""
    if len(dice) < 2:
        return 2 - len(dice)
    _, complete = _read(dice)
    return 0 if complete else 1


def signed(dice: Sequence[int]) -> list[int]:
    """Each die as it counts towards the total."""
    return _read(dice)[0]


def _read(dice: Sequence[int]) -> tuple[list[int], bool]:
    """The signed dice, and whether the roll is complete."""
    counted = list(dice[:2])
    for face in () if is_nova(dice) else dice[:2]:
        going = face in _DIRECTIONS
        while going:
            if len(counted) == len(dice):
                return counted, False
            further = dice[len(counted)]
            counted.append(_DIRECTIONS[face] * further)
            going = further == face
    return counted, True
