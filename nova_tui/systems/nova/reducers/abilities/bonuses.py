"""`bonus=±N`: the GM's ruling of the moment on each hit of one Power or attack."""

from nova_tui.core import limits
from nova_tui.core.questions import Number
from nova_tui.core.run import Asked
from nova_tui.core.text import whole_number
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.fight import Fight


class Bonus:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        typed = fight.args.option("bonus")
        self._amount = 0 if typed is None else whole_number(typed, "bonus", -limits.LARGEST)
        self._unanswered = fight.asks("bonus") and typed is None
        self._applied = False

    def added_to(self, harm: Sum) -> Sum:
        """The Harm plus the bonus. The amount is asked this late so that switching it on keeps the chosen targets."""
        if self._unanswered:
            raise Asked(Number("bonus", "How much more Harm for each hit? A minus is less", -limits.LARGEST))
        self._applied = True
        return harm.plus(self._amount, "Bonus").floored()

    @property
    def unused(self) -> bool:
        return not self._applied and self._amount != 0

    def say_if_unused(self) -> None:
        if self.unused:
            self._fight.remind("Nothing is hit, so the bonus changes nothing")
