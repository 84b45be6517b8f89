"""Fields whose value is one of a list. In each, ← and → or the start of a name pick one, and Space lists them."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.style import Style

from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.caption import Caption
from nova_tui.ui.forms.dialog import Item, choose
from nova_tui.ui.forms.fields import Field
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key


class OptionField(Field):
    """A few options side by side."""

    DEFAULT_CSS = "OptionField > .options { height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("left", "step(-1)"),
        in_turn("right", "step(1)"),
        in_turn("space", "space"),
    ]
    #: Things to do that are listed after the values, such as making a new one.
    extras: Sequence[Item[Callable[[], None]]] = ()

    def __init__(self, key: str, label: str, items: Sequence[Item[Any]], hint: str = "", usual: Any = None) -> None:
        """`usual` stands for a missing value; the default is the first item's."""
        self._shown = Caption(classes="options")
        self._shown.can_focus = True
        super().__init__(key, label, self._shown, hint)
        self.label, self.items = label, list(items)
        #: The letters by which the item has just been picked, if it has.
        self._word = ""
        self.item = next((item for item in items if usual in (None, item.value)), Item("", "None"))

    @property
    def value(self) -> Any:
        return self.item.value

    def put(self, value: Any) -> None:
        """Shows a value. One that is not on offer is kept, so that the form can say what is wrong with it."""
        if value is not None:
            found = (item for item in self.items if slug(str(item.value)) == slug(str(value)))
            self.item = next(found, Item(value, str(value)))
        self._shown.show(self.wording())

    def offer(self, items: Sequence[Item[Any]], value: Any) -> None:
        self.items = list(items)
        self.put(value)

    def pick(self, item: Item[Any] | None) -> None:
        if item is not None:
            self.put(item.value)
            self.changed()

    def wording(self) -> Content:
        def option(number: int, item: Item[Any]) -> Content:
            shown = text.title(f"[{item.label}]") if item == self.item else text.muted(f" {item.label} ")
            return shown.stylize(Style.from_meta({"option": number}))

        return text.joined(*(option(number, item) for number, item in enumerate(self.items)))

    def keys(self) -> Sequence[Key]:
        return [("←→", "change", "")]

    def on_mount(self) -> None:
        self.put(None)

    def on_click(self, event: events.Click) -> None:
        if "option" in event.style.meta:
            self.pick(self.items[event.style.meta["option"]])

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isalnum():
            event.stop()
            self._spell(event.character.lower())

    def on_descendant_blur(self) -> None:
        self._word = ""

    def action_space(self) -> None:
        """Lists the options, unless a name is being typed, in which Space is only a space."""
        if self._word:
            self._word = f"{self._word.rstrip('-')}-"
        else:
            self.advance()

    def advance(self) -> None:
        self.action_list()

    def action_list(self) -> None:
        self._word = ""
        items = [Item(item, item.label, item.about) for item in (*self.items, *self.extras)]
        choose(self, self.label, items, self._listed, self.item)

    def action_step(self, by: int) -> None:
        self._word = ""
        others = self._after()
        self.pick((others[0] if by > 0 else others[-2:][0]) if others else None)

    def _listed(self, item: Item[Any]) -> None:
        if item in self.extras:
            item.value()
        else:
            self.pick(item)
            self.screen.focus_next()

    def _spell(self, letter: str) -> None:
        """A letter carries on the word being typed if it can, and otherwise is the initial of the next item."""
        ring = self._after()
        carrying_on = [(self._word + letter, ring[-1:] + ring)] if self._word else []
        for word, items in (*carrying_on, (letter, ring)):
            if found := next((item for item in items if slug(item.label).startswith(word)), None):
                self._word = word
                self.pick(found)
                return

    def _after(self) -> list[Item[Any]]:
        """The items after the current one, wrapping round to end with it."""
        start = self.items.index(self.item) + 1 if self.item in self.items else 0
        return self.items[start:] + self.items[:start]


class FlagField(OptionField):
    def __init__(self, key: str, label: str, hint: str = "", usual: bool = False) -> None:
        """`usual` is the default, which is left out of the table."""
        super().__init__(key, label, [Item(False if usual else "", "No"), Item("" if usual else True, "Yes")], hint)
        self._usual = usual

    def advance(self) -> None:
        self.action_step(1)

    def load(self, table: Table) -> None:
        try:
            flag = Fields(table).flag(self.key, self._usual)
        except Refusal:
            super().load(table)
        else:
            super().load({self.key: "" if flag == self._usual else flag})


class ChoiceField(OptionField):
    """One of many. Enter or a click lists them all, but after a typed name Enter goes on."""

    DEFAULT_CSS = "ChoiceField > .options { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }"
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("enter", "list")]

    def wording(self) -> Content:
        return text.joined(text.strong(self.item.label), text.muted("▼"), text.muted(self.item.about), between=" ")

    @property
    def takes_enter(self) -> bool:
        return not self._word

    def keys(self) -> Sequence[Key]:
        enter = ("Enter", "list", "field('list')") if self.takes_enter else ("Enter", "next", "next")
        return [enter, *super().keys()]

    def on_click(self, event: events.Click) -> None:
        self.action_list()
