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
    #: The handle of the unit that is acted on, if that is settled already.
    target: str = ""


class QuestionId(NamedTuple):
    """Tells a question from every other one of its command. No part of it is wording."""

    key: str
    subject: Subject
    #: How many questions with this key and subject came earlier in the command.
    repeat: int

    def with_handles(self, handle_for: Callable[[str], str]) -> "QuestionId":
        """The same question in a fight whose units have other handles."""
        unit, ability, target = self.subject
        return self._replace(subject=Subject(unit and handle_for(unit), ability, target and handle_for(target)))


@attrs.frozen(slots=False, eq=False, repr=False)
class _Question:
    """What every kind of question has."""

    key: str
    #: A player may read the prompt, so it holds nothing that the players may not know.
    prompt: str
    subject: Subject = attrs.field(default=Subject(), kw_only=True)
    #: What the GM reads after the prompt and a player never does, such as the defence that a roll must beat.
    secret: str = attrs.field(default="", kw_only=True)
    #: Whether the GM answers the question, even in a player's command.
    for_gm: bool = attrs.field(default=False, kw_only=True)
    #: Names a moment that belongs to the subject's player, who is asked even in the middle of the GM's command.
    occasion: str = attrs.field(default="", kw_only=True)
    #: Set by the `Run`. See `QuestionId.repeat`.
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
    #: Why the rules forbid the choice. It can still be picked, and the GM is then asked to overrule.
    warning: str = ""
    #: Allowed, but only when the GM picks it: no script falls back on it, and no list opens on it.
    never_default: bool = False
    #: The key that picks the choice. Without one, a unit has its own key and anything else a letter of its label.
    key: str = ""
    #: For a place: the units that stand there. Any of their keys picks the place.
    company: tuple[str, ...] = ()
    #: Why the choice would do nothing. It breaks no rule, but a list opens on another choice if it can.
    futile: str = ""
    #: Unless this is set, a player is shown an enemy's Health in words in place of `detail`.
    detail_is_public: bool = False


@immutable
class Slot:
    """One thing to be handed out, such as a drop."""

    label: str
    #: The choices that can fill the slot, and the one that fills it at first; "" for none.
    values: tuple[str, ...]
    proposed: str = ""


@immutable
class Pick(_Question):
    """A choice from a list. It is answered with values joined by commas, or `none`."""

    choices: tuple[Choice, ...] = ()
    most: int = 1
    #: For a rule that says "may": the question is asked on screen, and declined in a script.
    optional: bool = False
    #: A set that the rules computed. The GM may edit it; a script takes it as it is.
    ticked: tuple[str, ...] | None = None
    #: The same choice may fill several places.
    repeats: bool = False
    #: Whether to take all the candidates unasked when no more exist than can be picked. Off where that could do harm.
    automatic: bool = True
    #: The value that a list opens on, if the rules allow it. A script does not fall back on it.
    likely: str = ""
    #: If there are slots, the screen lists them and not the choices, and the answer is what fills them.
    slots: tuple[Slot, ...] = ()
    #: Whether the choices are a catalogue, such as the bestiary, which the screen narrows as the GM types.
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
    #: Whether the text is optional and no rule depends on it, so that a key that commits at once leaves it out.
    incidental: bool = False
    #: Whether the suggestions are a catalogue, such as the conditions, which the screen narrows as the GM types.
    catalogue: bool = False


@immutable
class Dice(_Question):
    """A roll, answered with the table's dice joined by commas. Committing with no answer has the tracker roll."""

    count: int
    sides: int = 6
    #: Dice already known, to which the answer adds `count` more.
    rolled: tuple[int, ...] = ()
    #: Whether the GM may type only the best dice on screen. Nothing more is then rolled.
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
