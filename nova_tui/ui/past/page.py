"""What the replay, history and summary screens share: a header, key hints at the foot, prompts and messages."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Damaged, Refusal
from nova_tui.ui.canvas.frames import Scroll, Scrolls
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, Span, flow, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import hint, key_name
from nova_tui.ui.past.export_menu import export_menu
from nova_tui.ui.past.prompts import MenuPrompt, Press, TextPrompt

_KEY_NAMES = {"pageup": "PgUp", "pagedown": "PgDn"}
_BACK = hint("q", "back", Press("q"))


class KeyGroup(NamedTuple):
    """Keys that share one hint in the footer. With no label they work, but have no hint."""

    label: str
    acts: Mapping[str, Callable[[], object]]


def header(kind: str, title: str, right: Line, width: int) -> Line:
    left = (Span(f" {kind} ", "chip"), Span(f" {title}", "bold on-surface"))
    row = spread(left, (*right, Span(" ")), width)
    return (row[0], *styled(row[1:], "on-surface"))


class Page(KeyedScreen):
    def __init__(self, past: CombatHistory) -> None:
        super().__init__()
        self.past = past
        self.scrolls = Scrolls()
        self.prompt: TextPrompt | MenuPrompt | None = None
        self.message: Line = ()
        self._damage: Damaged | None = None

    @property
    def typing(self) -> bool:
        return isinstance(self.prompt, TextPrompt)

    def keys(self) -> Sequence[KeyGroup]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """The screen's rows, apart from the footer."""
        raise NotImplementedError

    def activate(self, action: Hashable) -> None:
        """Handles a click on something that the subclass drew."""

    def leave(self) -> None:
        self.dismiss()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        with self.guarded():
            if not self._damage:
                foot = self._foot(width)
                room = max(0, height - len(foot))
                return [*[*self.draw(width, max(room, 12)), *[()] * room][:room], *foot]
        return [(), *wrap(line(f" {self._damage or self.message[0].text}", "harm"), width - 1, 1), (), _BACK]

    def press(self, key: str) -> None:
        self.message, prompt = (), self.prompt
        with self.guarded():
            if prompt and key == "escape":
                self.prompt = None
            elif prompt:
                self._answer(prompt, key)
            elif key in ("q", "escape"):
                self.leave()
            elif not self._damage and (act := next((k.acts[key] for k in self.keys() if key in k.acts), None)):
                act()

    def click(self, action: Hashable) -> None:
        if isinstance(action, Press):
            self.press(action.key)
        elif isinstance(action, Scroll):
            self.scroll_pane(*action)
        elif not self.prompt:
            with self.guarded():
                self.activate(action)

    def scroll_pane(self, pane: str, by: int) -> None:
        self.scrolls.move(pane, by)

    def scrolling(self, label: str, pane: str) -> KeyGroup:
        return KeyGroup(label, {"j": partial(self.scroll_pane, pane, 1), "k": partial(self.scroll_pane, pane, -1)})

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.insert(text)

    def ask(self, label: str, accept: Callable[[str], None], text: str = "") -> None:
        self.prompt = TextPrompt(label, accept, text)

    def offer_export(self) -> None:
        self.prompt = export_menu("the whole combat", self.past, self._exported)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns a refusal into a message, and a damaged save into a page that says so."""
        try:
            with drawing(self.past):
                yield
        except Damaged as damage:
            self._damage, self.prompt = damage, None
        except Refusal as refusal:
            self.message = line(str(refusal), "harm")

    def _answer(self, prompt: TextPrompt | MenuPrompt, key: str) -> None:
        if act := prompt.press(key):
            self.prompt = None
            try:
                act()
            except Refusal:
                # What was typed stays, to be corrected.
                self.prompt = prompt
                raise

    def _exported(self, news: str) -> None:
        self.message = line(news, "heal")

    def _foot(self, width: int) -> list[Line]:
        message = wrap((Span(" "), *self.message), width, 1)[:3] if self.message else ()
        if self.prompt:
            return [*message, *self.prompt.lines(width)]
        parts = [*(_hint(keys) for keys in self.keys() if keys.label), _BACK]
        return [*message, *((Span(" "), *row) for row in flow(parts, width - 1))]


def _hint(keys: KeyGroup) -> Line:
    names = (Span(f"{_KEY_NAMES.get(key) or key_name(key)} ", "key", Press(key)) for key in keys.acts)
    return (*names, Span(keys.label, "muted", Press(list(keys.acts)[-1])))
