"""Questions are data. Whoever answers, on screen or in a script, does so with the text of `key=value`."""

from collections.abc import Iterable
from typing import Protocol

from nova_tui.core import limits
from nova_tui.core.immutable import immutable

#: The answer that declines any question.
NONE = "none"


@immutable
class Choice:
    value: str
    label: str
    detail: str = ""
    #: The unit to light on the board.
    unit: str = ""
    #: Why the rules forbid it. It can still be picked, and the GM is then asked to overrule.
    warning: str = ""
    #: Allowed, but only when the GM picks it: no script falls back on it, and no list opens on it.
    never_default: bool = False
    #: The key that picks it on screen. Without one, a unit has its own key and anything else a letter of its label.
    key: str = ""
    #: For a place: the units that stand there. The key of any of them picks it.
    company: tuple[str, ...] = ()


@immutable
class Slot:
    """One thing to be handed out, such as a drop."""

    label: str
    #: The choices that can fill it, and the one that does at first; "" for none.
    values: tuple[str, ...]
    proposed: str = ""


@immutable
class Pick:
    """Answered with values joined by commas, or `none`."""

    key: str
    prompt: str
    choices: tuple[Choice, ...] = ()
    most: int = 1
    #: A "may": asked on screen, declined in a script.
    optional: bool = False
    #: A set that the rules computed. The GM may edit it; a script takes it as it is.
    ticked: tuple[str, ...] | None = None
    #: The same choice may fill several places.
    repeats: bool = False
    #: If there are no more candidates than can be picked, they are taken unasked. Off where a guess could do harm.
    automatic: bool = True
    #: The value that a list opens on, if the rules allow it. A script does not fall back on it.
    likely: str = ""
    #: With these, the screen lists the slots, and the answer is what fills them.
    slots: tuple[Slot, ...] = ()


@immutable
class Number:
    key: str
    prompt: str
    low: int = 0
    high: int = limits.LARGEST
    #: Offered on screen; a script takes it only if the question is optional.
    default: int = 1
    optional: bool = False


@immutable
class Text:
    key: str
    prompt: str
    optional: bool = False
    suggestions: tuple[str, ...] = ()
    #: Optional, and no rule depends on it, so a key that commits at once leaves it out.
    incidental: bool = False


@immutable
class Dice:
    """Answered with the table's dice joined by commas. Committing without an answer rolls the tracker's."""

    key: str
    prompt: str
    count: int
    sides: int = 6
    #: Dice already known, to which the answer adds `count` more.
    rolled: tuple[int, ...] = ()
    #: On screen, fewer dice than `count` mean that those were the best, and nothing more is rolled.
    best_is_enough: bool = False


Question = Pick | Number | Text | Dice


@immutable
class Toggle:
    """A flag that the command could carry. The preview offers it, and nothing waits for it."""

    flag: str
    label: str
    on: bool


class Menu(Protocol):
    """A Pick's choices, worked out only when needed: naming one of 200 enemies should not list them all."""

    def choices(self) -> Iterable[Choice]: ...

    def resolve(self, word: str) -> Choice:
        """The choice that a typed word means. Raises Refusal for nonsense."""
        ...
