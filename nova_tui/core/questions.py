"""Questions are data. Whoever answers, on screen or in a script, does so with the text of `key=value`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, TypeVar

import attrs

from nova_tui.core import limits
from nova_tui.core.immutable import immutable

#: The answer that declines any question.
NONE = "none"


class Subject(NamedTuple):
    """What a question is about. Any part may be empty."""

    #: The handle of the unit that acts or decides.
    unit: str = ""
    #: The id of the ability on that unit's sheet. For a mod's question, it is the ability that the mod is on.
    ability: str = ""
    #: The handle of the unit that it is done to, if that is settled already.
    target: str = ""


class QuestionId(NamedTuple):
    """Tells a question from every other one of its command. No part of it is wording."""

    key: str
    subject: Subject
    #: How many questions of this key and subject came before it.
    repeat: int

    def with_handles(self, handle_for: Callable[[str], str]) -> "QuestionId":
        """The same question in a fight whose units have other handles."""
        unit, ability, target = self.subject
        return self._replace(subject=Subject(unit and handle_for(unit), ability, target and handle_for(target)))


@attrs.frozen(slots=False, eq=False, repr=False)
class _Question:
    """What every kind of question has."""

    key: str
    #: Whoever answers may read it, so it holds nothing that the players may not know.
    prompt: str
    subject: Subject = attrs.field(default=Subject(), kw_only=True)
    #: What the GM reads after the prompt and a player never does, such as the defence that a roll must beat.
    secret: str = attrs.field(default="", kw_only=True)
    #: The GM answers it, even in a player's command.
    for_gm: bool = attrs.field(default=False, kw_only=True)
    #: Names a moment that belongs to the subject's player, who is asked even in the middle of the GM's command.
    occasion: str = attrs.field(default="", kw_only=True)
    #: The run counts this. See `QuestionId`.
    repeat: int = attrs.field(default=0, kw_only=True)

    @property
    def id(self) -> QuestionId:
        return QuestionId(self.key, self.subject, self.repeat)

    @property
    def gm_prompt(self) -> str:
        return f"{self.prompt} {self.secret}" if self.secret else self.prompt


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
    #: Why picking it would do nothing. It breaks no rule, but a list opens on another choice if it can.
    futile: str = ""
    #: Unless this is set, a player is shown an enemy's Health in words in place of `detail`.
    detail_is_public: bool = False


@immutable
class Slot:
    """One thing to be handed out, such as a drop."""

    label: str
    #: The choices that can fill it, and the one that does at first; "" for none.
    values: tuple[str, ...]
    proposed: str = ""


@immutable
class Pick(_Question):
    """Answered with values joined by commas, or `none`."""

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
    #: Its choices are a catalogue, such as the bestiary, which the screen narrows as the GM types.
    catalogue: bool = False


@immutable
class Number(_Question):
    low: int = 0
    high: int = limits.LARGEST
    #: Offered on screen; a script takes it only if the question is optional.
    default: int = 1
    optional: bool = False


@immutable
class Text(_Question):
    optional: bool = False
    suggestions: tuple[str, ...] = ()
    #: Optional, and no rule depends on it, so a key that commits at once leaves it out.
    incidental: bool = False
    #: Its suggestions are a catalogue, such as the conditions, which the screen narrows as the GM types.
    catalogue: bool = False


@immutable
class Dice(_Question):
    """Answered with the table's dice joined by commas. Committing without an answer rolls the tracker's."""

    count: int
    sides: int = 6
    #: Dice already known, to which the answer adds `count` more.
    rolled: tuple[int, ...] = ()
    #: On screen, fewer dice than `count` mean that those were the best, and nothing more is rolled.
    best_is_enough: bool = False


Question = Pick | Number | Text | Dice
Q = TypeVar("Q", bound=_Question)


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
