"""What the phones need from the GM's screen, and the cards that they show there."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.syntax import Command


class GmSide(Protocol):
    """The combat screen, as the phones use it."""

    @property
    def combat(self) -> Combat[Any]: ...

    @property
    def open_flow(self) -> Flow[Any] | None:
        """The command that the GM is in the middle of."""

    @property
    def is_busy(self) -> bool:
        """Whether the GM is giving a command or reading the history. No phone may change the fight meanwhile."""

    def commit(self, command: Command, by: str, unseen: bool) -> Draft[Any]:
        """Commits for the seat named `by`. The step is `unseen` if a tap commits it, and not a key of the GM's."""

    def refresh(self) -> None:
        """Brings whatever the GM has open up to date with the fight."""

    def open(self, flow: Flow[Any]) -> None:
        """Puts a command's questions to the GM. Raises Refusal if the GM is in the middle of something."""

    def give(self, answers: Sequence[str]) -> None:
        """Answers the next questions of the open command for the GM."""

    def go_back(self, answers: int) -> None:
        """Takes the open command back to where it had this many answers."""

    def confirm(self, unseen_by: str = "") -> None:
        """Commits the open command as it stands. `unseen_by` names the seat, if a tap commits it and not a key."""


class Card(NamedTuple):
    """All that the GM is shown of a proposal or a seat request. Two cards are equal if they look the same."""

    name: str
    label: str
    heading: str = ""
    #: The preview has no state or draft, since those would make cards that look the same unequal.
    preview: Preview = Preview()
    #: The labels of the keys that take and decline. `take` is empty if there is nothing to take yet.
    take: str = "take"
    decline: str = "decline"
    #: The proposal needs nothing of the GM yet, so its card comes after those that do.
    awaits_player: bool = False


class Waiting(Protocol):
    """Something that the GM can take or decline."""

    def card(self) -> Card: ...

    def take(self) -> None: ...

    def decline(self) -> None: ...
