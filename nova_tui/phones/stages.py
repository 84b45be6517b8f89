"""The stages of a proposal. docs/phones.md has the table of what each event does in each."""

from enum import Enum, auto


class Stage(Enum):
    #: Its player is putting it together, and the GM does not see it.
    PLANNED = auto()
    #: It waits for the GM's yes, and its player may still withdraw it.
    OFFERED = auto()
    #: It is agreed, and a question that only the real fight brings waits for a player.
    ASKING = auto()
    #: It cannot go on until the GM takes it, as for a warning or a question that is the GM's.
    STOPPED = auto()
    #: The GM has it open at the terminal.
    WITH_GM = auto()
    #: It is agreed and whole, but the GM is giving a command or going through the history.
    HELD = auto()
    COMMITTED = auto()
    #: It was withdrawn, declined or made impossible.
    DROPPED = auto()

    @property
    def is_over(self) -> bool:
        return self in (Stage.COMMITTED, Stage.DROPPED)

    @property
    def may_withdraw(self) -> bool:
        """In any later stage its player may have learned a secret from it, such as that it kills."""
        return self in (Stage.PLANNED, Stage.OFFERED)
