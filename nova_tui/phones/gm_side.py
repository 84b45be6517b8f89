"""What the phones need of the GM's screen, and what they put on it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.syntax import Command


class GmSide(Protocol):
    """The combat screen."""

    @property
    def combat(self) -> Combat[Any]: ...

    @property
    def open_flow(self) -> Flow[Any] | None:
        """The command that the GM is in the middle of."""

    @property
    def is_busy(self) -> bool:
        """The GM is giving a command or going through the history, and the fight must hold still meanwhile."""

    def commit(self, command: Command, by: str, unseen: bool) -> Draft[Any]:
        """A step is `unseen` if no key of the GM's asked for it."""

    def refresh(self) -> None:
        """Brings whatever the GM has open up to date with the fight."""

    def open(self, flow: Flow[Any]) -> None:
        """Puts a command's questions to the GM. Raises Refusal if the GM is in the middle of something."""

    def give(self, answers: Sequence[str]) -> None:
        """Answers the next questions of the open command for the GM."""

    def go_back(self, answers: int) -> None:
        """Takes the open command back to where it had this many answers."""

    def confirm(self, unseen_by: str = "") -> None:
        """Commits the open command as it stands. `unseen_by` is the seat whose tap does so, if no key does."""


class Card(NamedTuple):
    """All that the GM is shown of something that waits. Two are equal if they look the same."""

    name: str
    label: str
    heading: str = ""
    #: Without its state and its draft.
    preview: Preview = Preview()
    #: What each of the two keys does. `take` is empty if there is nothing to take yet.
    take: str = "take"
    decline: str = "decline"
    #: It needs nothing of the GM, so it is shown after those that do.
    awaits_player: bool = False


class Waiting(Protocol):
    """Something that the GM can take or decline."""

    def card(self) -> Card: ...

    def take(self) -> None: ...

    def decline(self) -> None: ...
