"""A game's character sheet as data. Commands, TOML, the board and the JSON all follow from it."""

from functools import cached_property

from attrs import frozen

from nova_tui.core.limits import LARGEST
from nova_tui.core.text import titled
from nova_tui.systems.sheet_engine.state import ACTIVE, DEAD, ENEMY, FLED, PC


@frozen
class Stat:
    key: str
    label: str
    low: int = 0
    default: int = 0
    #: A pool is used up and restored, so it has a `max-KEY` too.
    pool: bool = False
    #: Whether the stat is drawn on the board, for a unit that has a maximum for it.
    meter: bool = False
    #: Whether the stat is asked for when a unit is made up on screen.
    asked: bool = True
    kinds: tuple[str, ...] = (PC, ENEMY)
    #: Whether lists of units show the stat beside Health, for a unit that has it.
    vital: bool = False
    #: The stat's hint in a form, and the other names that people use for it.
    hint: str = ""
    other_names: tuple[str, ...] = ()


@frozen
class ListStat:
    key: str
    label: str
    #: What the number in `name:N` is called; "" if items have none.
    rank: str = ""
    high: int = LARGEST
    low: int = 1
    #: The only items that the rules use, if they use only some.
    known: tuple[str, ...] = ()
    #: Whether an item may leave its number out.
    rank_optional: bool = False
    #: A form shows a rare list only on request.
    rare: bool = False
    asked: bool = True
    kinds: tuple[str, ...] = (PC, ENEMY)


@frozen(slots=False)
class Layout:
    """The numbers and lists on a game's sheets, and its statuses. Every layout has a pool called `health`."""

    stats: tuple[Stat, ...]
    lists: tuple[ListStat, ...] = ()
    #: The status of a new unit.
    fresh: str = ACTIVE
    #: The statuses that take no turn.
    out: tuple[str, ...] = (DEAD, FLED)
    #: The statuses that still get a turn, but cannot fight in it.
    helpless: tuple[str, ...] = ()

    @property
    def down(self) -> tuple[str, ...]:
        return self.out + self.helpless

    def stats_of(self, kind: str) -> list[Stat]:
        return [stat for stat in self.stats if kind in stat.kinds]

    def lists_of(self, kind: str) -> list[ListStat]:
        return [listing for listing in self.lists if kind in listing.kinds]

    def keys(self, kind: str) -> list[str]:
        stats = self.stats_of(kind)
        maxima = (f"max-{stat.key}" for stat in stats if stat.pool)
        return [*(stat.key for stat in stats), *(listing.key for listing in self.lists_of(kind)), *maxima]

    def label(self, key: str) -> str:
        if key.startswith("max-"):
            return f"maximum {self.label(key.removeprefix('max-'))}"
        return self._labels.get(key) or titled(key)

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {stat.key: stat.label for stat in self.stats} | {listing.key: listing.label for listing in self.lists}
