"""How much the server takes from the network. A table of players stays far below all of it."""

from collections.abc import Callable
from time import monotonic

from attrs import frozen

#: How many addresses a `RateLimit` keeps count of, before it forgets the one seen longest ago.
_MOST_COUNTED = 1_000


@frozen
class Limits:
    header_bytes: int = 8_192
    body_bytes: int = 4_096
    connections: int = 128
    connections_per_address: int = 32
    streams: int = 48
    streams_per_device: int = 3
    #: The requests allowed from each address: at once, and then each second.
    request_burst: int = 100
    requests_per_second: int = 20
    #: The wrong codes allowed each minute: from one address, and from all.
    wrong_codes_per_address: int = 5
    wrong_codes: int = 20
    #: A connection is dropped if its request, or its body, takes longer to arrive.
    request_seconds: float = 10
    heartbeat_seconds: float = 8
    #: A stream whose page has answered no heartbeat for this long is ended.
    silence_seconds: float = 30


class RateLimit:
    """Allows each key `size` uses at once, and `per_second` more as time passes."""

    def __init__(self, size: float, per_second: float, clock: Callable[[], float] = monotonic) -> None:
        self._size, self._per_second, self._clock = size, per_second, clock
        #: For each key, the uses that were left and when.
        self._left: dict[str, tuple[float, float]] = {}

    def is_empty(self, key: str = "") -> bool:
        return self._now_left(key) < 1

    def take(self, key: str = "") -> bool:
        """Counts one use. False if the key has none left."""
        left = self._now_left(key)
        if left < 1:
            return False
        self._left.pop(key, None)
        self._left[key] = (left - 1, self._clock())
        if len(self._left) > _MOST_COUNTED:
            del self._left[next(iter(self._left))]
        return True

    def _now_left(self, key: str) -> float:
        if key not in self._left:
            return self._size
        left, when = self._left[key]
        return min(self._size, left + (self._clock() - when) * self._per_second)
