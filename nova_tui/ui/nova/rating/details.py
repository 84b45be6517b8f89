"""The whole of a rating, and the choice of the squad that it is for."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from nova_tui.combat.rehearsal import Lineup
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import Field
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen


class RatingDetails(PrepScreen[None]):
    """A page of details, which the panel that opened it keeps up to date."""

    DEFAULT_CSS = "RatingDetails > ChoiceField { margin: 1 2 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+t,f3", "back")]

    def __init__(
        self,
        title: str,
        squads: Sequence[Lineup] = (),
        current: Lineup | None = None,
        choose: Callable[[Lineup], None] = lambda _: None,
    ) -> None:
        """With no `squads` there is no choice."""
        super().__init__(title)
        self._squads, self._current, self._choose = squads, current, choose

    def body(self) -> Iterable[Widget]:
        if self._squads and self._current:
            items = [
                Item(number, squad.name, "The campaign's squad, as it now stands" if squad.campaign else "")
                for number, squad in enumerate(self._squads)
            ]
            yield ChoiceField("squad", "Rate it for", items, usual=self._squads.index(self._current))
        yield self.preview

    def keys(self) -> Sequence[Key]:
        choosing = [("←→", "another squad", ""), ("Enter", "list", "")] if self._squads else []
        return [*choosing, *super().keys()]

    def on_field_changed(self, event: Field.Changed) -> None:
        self._choose(self._squads[event.field.value])
