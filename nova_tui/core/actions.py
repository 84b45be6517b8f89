"""What a unit can do now, as a phone offers it and the bot chooses from it."""

from typing import Literal

from nova_tui.core.immutable import immutable

#: The part that an action plays in a turn. An `offer` is a chance that will pass, and `main` is a turn's usual deed.
Role = Literal["offer", "main", "move", "begin-turn", "end-turn"]


@immutable
class Action:
    """Something that a unit can do now.

    An action that is not blocked is accepted, if its questions get answers that carry no warning. The exception is
    spending more than there is where the GM gives the amount, such as a move of several bands.
    """

    #: The command may lack answers, which a `Flow` then asks for.
    command: str
    label: str
    cost: str = ""
    #: Why the rules do not allow the action now. The GM can still overrule.
    blocked: str = ""
    #: What it does, with its final numbers.
    text: str = ""
    #: A phone keeps the actions that have a role within the thumb's reach.
    role: Role | None = None
