"""What a system shows, in terms that any screen or report can draw. All text is plain, never markup."""

from typing import Literal

from nova_tui.core.immutable import immutable
from nova_tui.core.unit_keys import labelled

#: `round`, `turn`, `kill` and `climax` (a Supernova, a critical) also mark the replay timeline.
Tone = Literal["plain", "round", "turn", "harm", "heal", "kill", "climax", "roll", "note", "reminder", "warning"]
#: `squad` is the players' own characters, and a `minion` is a unit that one of them has raised or summoned.
#: An `object` is anything that takes no side, such as a decoy or a hazard.
Side = Literal["squad", "enemy", "minion", "ally", "object"]

#: Ends the GM's line about hiding something that is no secret any more.
ALREADY_SEEN = " · the players have already seen its name"


@immutable
class LogLine:
    text: str
    tone: Tone = "plain"
    #: The units that the line changes or names, to light on the board.
    units: tuple[str, ...] = ()


@immutable
class Meter:
    label: str
    value: int
    most: int


@immutable
class Row:
    handle: str
    name: str
    #: A class, a faction, or Health in words.
    subtitle: str = ""
    meters: tuple[Meter, ...] = ()
    #: Conditions and other things to remember, each with when it ends.
    badges: tuple[str, ...] = ()
    #: `done` has acted this round; `out` is dead, dormant or gone.
    standing: Literal["ready", "active", "done", "out"] = "ready"
    #: Rows that stand together share a place.
    place: str = ""
    #: A character's main figures, for a card that has room. The rest is in `System.sheet`.
    details: tuple[str, ...] = ()
    side: Side = "squad"
    #: What the GM presses to pick the unit, and what the players call it. They see no keys until the fight starts.
    key: str = ""
    #: As much as the players' word for the unit's Health tells: 0 unhurt, 1 hurt, 2 badly hurt or worse.
    injury: int = 0
    #: The word for the unit's side, where the sides share one list. Only plain text shows it, since a screen has signs.
    side_label: str = ""
    #: The players do not know of a hidden unit, so their board never has one.
    hidden: bool = False

    @property
    def label(self) -> str:
        """The unit's name at the table, as in `Heretic G`. A player's own character needs no key."""
        return self.name if self.side == "squad" else labelled(self.name, self.key)


@immutable
class Group:
    title: str
    rows: tuple[Row, ...]
    #: Named places where nobody stands, such as a gate to be reached.
    places: tuple[str, ...] = ()


@immutable
class ClockRow:
    id: str
    name: str
    filled: int
    size: int
    per_round: bool = False
    #: The players do not know of a hidden clock, so their board never has one.
    hidden: bool = False
    #: `mission` or `campaign`, if the clock outlasts the fight.
    until: str = ""


@immutable
class ObjectiveRow:
    id: str
    name: str
    status: Literal["open", "won", "lost"] = "open"
    hidden: bool = False
    #: When the objective is won and lost. Empty for the players.
    terms: str = ""


@immutable
class Board:
    title: str
    #: 0 before the fight starts.
    round: int
    #: Short phrases for the header: the phase, whose turn it is, the drops.
    status: tuple[str, ...]
    groups: tuple[Group, ...]
    active: str = ""
    over: bool = False
    #: What the GM must not forget, or should press next.
    reminders: tuple[str, ...] = ()
    clocks: tuple[ClockRow, ...] = ()
    objectives: tuple[ObjectiveRow, ...] = ()


@immutable
class Credit:
    """Adds to one figure of the after-fight summary, such as a Spark's Harm dealt."""

    handle: str
    name: str
    column: str
    amount: int
