"""The history screen. It changes nothing itself: it hands a command back to the combat screen."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple, cast

from textual.screen import Screen

from nova_tui.combat.amend_choices import amendment, editable_with_keys, stubs
from nova_tui.combat.combat import Combat
from nova_tui.combat.log_index import LogIndex
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import is_number, plural, quoted, whole_number
from nova_tui.ui.canvas.frames import FRAME, box, out_of_sight, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, fit, line, styled
from nova_tui.ui.past.entries import Branches, Steps
from nova_tui.ui.past.page import KeyGroup, Page, header
from nova_tui.ui.past.prompts import MenuOption, MenuPrompt, Press

_PAGE = 10


class _EntryClick(NamedTuple):
    position: int


class HistoryScreen(Page):
    def __init__(self, combat: Combat) -> None:
        super().__init__(combat)
        self._combat = combat
        self._steps, self._branches = Steps(combat), Branches(combat)
        self._list: Steps | Branches = self._steps
        self._log_index, self._sought = LogIndex(combat), ""

    def keys(self) -> Sequence[KeyGroup]:
        whole = len(self._list)
        moves = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE, "home": -whole, "end": whole}
        acts = {key: partial(self._move, by) for key, by in moves.items()}
        shared = (
            KeyGroup("select", {key: acts[key] for key in ("up", "down")}),
            KeyGroup("", acts),
            self.scrolling("scroll", "details"),
        )
        if self._list is self._branches:
            return (*shared, KeyGroup("go to its end", {"enter": self._go}), KeyGroup("steps", {"tab": self._switch}))
        return (
            *shared,
            KeyGroup("go there", {"enter": self._go}),
            KeyGroup("choose again", {"a": self._choose_again}),
            KeyGroup("insert before", {"i": lambda: self._finish(Command("insert", (str(self._played()),)))}),
            KeyGroup("edit", {"e": self._edit}),
            KeyGroup("strike", {"s": lambda: self._finish(Command("strike", (str(self._played()),)))}),
            KeyGroup("find", {"/": partial(self.ask, "Find text or a step's number:", self._find)}),
            KeyGroup("again" if self._sought else "", {"n": partial(self._find, "")}),
            KeyGroup("branches", {"tab": self._switch}),
        )

    def activate(self, action: Hashable) -> None:
        if isinstance(action, _EntryClick):
            self._move(action.position - self._list.selected)

    def scroll_pane(self, pane: str, by: int) -> None:
        if pane == "list":
            self._move(by)
        else:
            super().scroll_pane(pane, by)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        title, details = self._list.details(width - FRAME)
        lower = max(5, height // 3)
        note = line("Nothing changes until you confirm" if width >= 100 else "", "muted")
        return [
            header("HISTORY", plural(self._steps.now, "step"), note, width),
            *self._listing(width, height - 1 - lower),
            *scrolling_box(title, details, width, lower, self.scrolls, "details"),
        ]

    def _listing(self, width: int, height: int) -> list[Line]:
        entries, room = self._list, height - 2
        first = self.scrolls.first("list", len(entries), room, min(entries.selected + 2, len(entries) - 1))
        first = self.scrolls["list"] = max(0, min(first, entries.selected))
        rows = [self._row(index, width - FRAME) for index in range(first, min(first + room, len(entries)))]
        tabs = (
            Span(f" {name} ", "chip" if shown is entries else "muted", None if shown is entries else Press("tab"))
            for name, shown in (("Steps", self._steps), (f"Branches ({len(self._branches)})", self._branches))
        )
        foot = out_of_sight("list", first, len(entries) - first - room, room)
        return box(tuple(tabs), rows, width, height, foot=foot, pane="list")

    def _row(self, index: int, width: int) -> Line:
        selected = index == self._list.selected
        now = line(" ◀ now", "accent bold") if index == self._list.now else ()
        row = (
            Span("› " if selected else "  ", "accent"),
            *fit(self._list.row(index), width - 2 - (6 if now else 0)),
            *now,
        )
        return styled(row, "on-chosen" if selected else "", _EntryClick(index))

    def _move(self, by: int) -> None:
        self._list.selected = max(0, min(self._list.selected + by, len(self._list) - 1))
        self.scrolls.pop("details", None)

    def _switch(self) -> None:
        self._list = self._branches if self._list is self._steps else self._steps

    def _find(self, text: str) -> None:
        """Finds a step by number or text. Text is sought backwards, since the GM usually wants a recent step."""
        found: int | None = None
        if is_number(text):
            found = whole_number(text, "the step", 0, self._steps.now)
        elif sought := text or self._sought:
            self._sought = sought
            if (found := self._log_index.search(min(self._steps.selected, self._steps.now + 1), -1, sought)) is None:
                raise Refusal(f"{quoted(sought)} is not in the log")
        self._move(0 if found is None else found - self._steps.selected)

    def _played(self) -> int:
        if not 0 < self._steps.selected <= self._steps.now:
            raise Refusal("Select a step of the log; one that is undone must be redone first")
        return self._steps.selected

    def _choose_again(self) -> None:
        number = self._played()
        options = [
            MenuOption(str(key), f"{stub} …", partial(self._finish, amendment(number, stub)), question)
            for key, (stub, question) in enumerate(stubs(self._combat, number), 1)
        ]
        if options:
            options.append(MenuOption("e", "edit the command's text", self._edit))
            self.prompt = MenuPrompt(f"Choose step {number} again from", options, rows=len(options))
        else:
            self._edit()

    def _edit(self) -> None:
        number = self._played()

        def amend(text: str) -> None:
            self._finish(amendment(number, syntax.command(text)))

        self.ask(f"Step {number} becomes:", amend, editable_with_keys(self._combat, number))

    def _go(self) -> None:
        self._finish(self._list.command())

    def _finish(self, command: Command | None) -> None:
        cast(Screen[Command | None], self).dismiss(command)
