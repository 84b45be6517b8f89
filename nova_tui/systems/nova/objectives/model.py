"""Objectives, cues and their conditions, as the state holds them and a save stores them."""

from typing import Literal

from nova_tui.core.immutable import immutable

ClauseKind = Literal["round", "full", "hurt", "dead", "gone", "down", "at", "any-at", "cleared", "below", "below-half"]
Outcome = Literal["open", "won", "lost"]
CueStatus = Literal["waiting", "due", "taken"]


@immutable
class Clause:
    """One thing that may be so, such as `dead oda`."""

    kind: ClauseKind
    #: Each word is a handle, the slug of a name, a side or a wave. `when.members` finds the units.
    who: tuple[str, ...] = ()
    #: A spot, or a unit that stands for wherever it is.
    place: str = ""
    clock: str = ""
    round: int = 0
    #: The N of `below N`.
    health: int = 0
    #: Whether the clause holds only in the step in which it becomes true.
    just: bool = False

    def __str__(self) -> str:
        return f"just {self._without_just()}" if self.just else self._without_just()

    def _without_just(self) -> str:
        who = ", ".join(self.who)
        match self.kind:
            case "round":
                return f"round {self.round}"
            case "full":
                return f"full {self.clock}"
            case "at":
                return f"{who} at {self.place}"
            case "any-at":
                return f"any {who} at {self.place}"
            case "below" | "below-half":
                return f"{who} below {self.health or 'half'}"
        return f"{self.kind} {who}".strip()


@immutable
class When:
    """A condition: clauses joined by "and" or by "or". With no clauses it never holds."""

    clauses: tuple[Clause, ...] = ()
    joiner: Literal["and", "or"] = "and"

    def __bool__(self) -> bool:
        return bool(self.clauses)

    def __str__(self) -> str:
        return f" {self.joiner} ".join(map(str, self.clauses))


@immutable
class Objective:
    name: str
    win: When = When()
    lose: When = When()
    hidden: bool = False
    status: Outcome = "open"
    #: The round in which the objective was won or lost.
    settled_in: int = 0
    #: Outcomes whose conditions held when the GM reopened the objective. Each counts again once it stops holding.
    overruled: tuple[Outcome, ...] = ()

    @property
    def endings(self) -> tuple[tuple[Outcome, When], ...]:
        """Each outcome with its condition. Losing is first, since it beats winning in the same step."""
        return ("lost", self.lose), ("won", self.win)


@immutable
class Cue:
    name: str
    when: When
    #: The command that is played when the cue is taken, and the words that the GM is shown.
    do: str = ""
    say: str = ""
    #: Whether taking the cue releases the wave that names it in `Wave.cue`.
    wave: bool = False
    status: CueStatus = "waiting"
    #: Whether a taken cue waits again, as soon as its condition has stopped holding.
    repeat: bool = False
