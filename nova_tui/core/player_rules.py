"""What a system must say for its players to give commands themselves, without learning the GM's secrets.

A player builds a command against the `known` state, so that its questions, warnings and preview can give nothing away.
The same answers are then given in the real fight.
"""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event
from nova_tui.core.questions import Choice, Question

S = TypeVar("S")

#: An enemy's Health in a known state, for each quarter that it has left. No preview can then tell of a kill.
HEALTH_PER_QUARTER = 100_000

#: Runs a previewed command on another state. It returns the events so far, or None if the command is refused.
Replay = Callable[[S], Sequence[Event] | None]


class PlayerRules(Protocol[S]):
    @property
    def unasked(self) -> frozenset[str]:
        """The keys of the optional questions that a player's command declines without asking."""

    @property
    def gm_flags(self) -> frozenset[str]:
        """The flags that only the GM may switch."""

    def known(self, state: S) -> S:
        """The fight as the players know it, under their handles, and whole enough for the rules to run on."""

    def known_with_kills(self, before: S, now: S) -> S:
        """`known(before)`, except that the enemies killed between the two states die at the first blow.

        A command that is half played can then be played again in it, as far as a question that a kill brought.
        """

    def handles(self, state: S) -> dict[str, str]:
        """The GM's handle of each unit in sight, by the players' handle."""

    def actions(self, known: S, handle: str) -> tuple[Action, ...]:
        """All that the player of this character may ask for."""

    def squad_ranges(self, known: S, handle: str) -> dict[str, list[str]]:
        """The other characters' names by their range from this one, nearest first. Empty if the board shows it."""

    def preview(self, known: S, events: Sequence[Event], replay: Replay[S]) -> tuple[LogLine, ...]:
        """What a player is shown of a command's events. Where a secret decides the result, the preview says so."""

    def occasion(self, state: S, question: Question) -> tuple[S, Action] | None:
        """Lets a player plan the answer to a question with an `occasion`. `state` is the real one at that question.

        Returns a known state, and an action that asks the same questions there; or None if there is nothing to preview.
        """

    def lasting_value(self, known: S, choice: Choice) -> str:
        """A value for this choice that means the same in the real fight, once its handles are the GM's."""

    def answerer(self, state: S, events: Sequence[Event], question: Question, actor: str) -> str:
        """The character whose player answers a question, or "" for the GM.

        `state` and `events` are as far as the command has got. `actor` gave the command, and is "" for the GM.
        """

    def reword(self, state: S, question: Question, answerer: str, real: bool = True) -> Question:
        """A question in words that a player may read. Its values are left as they were.

        Why a choice is futile may be a secret, so the reason is dropped if `state` is the `real` one.
        """
