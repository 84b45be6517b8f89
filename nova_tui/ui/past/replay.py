"""The replay viewer: the board at any step of a save, which it never writes to."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

from textual import events
from textual.timer import Timer

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.copying import copy_up_to
from nova_tui.combat.log_index import LogIndex
from nova_tui.core.display import Tone
from nova_tui.core.errors import Refusal
from nova_tui.core.text import is_number, quoted, whole_number
from nova_tui.ui.board.field import Select
from nova_tui.ui.board.goals import goal_rows
from nova_tui.ui.board.painter import BoardPainter
from nova_tui.ui.canvas.frames import FRAME, box, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, fit, line, styled
from nova_tui.ui.canvas.parts import log_step
from nova_tui.ui.past.changes import changed_field
from nova_tui.ui.past.page import KeyGroup, Page, header
from nova_tui.ui.past.timeline import Seek, Timeline

#: Steps a second.
SPEEDS = (0.5, 1, 2, 4, 8, 16)
#: The timeline's marks are found this many steps at a time, between keys.
_INDEX_BATCH = 15


class ReplayScreen(Page):
    def __init__(self, path: Path) -> None:
        """Raises SaveError."""
        super().__init__(CombatHistory.read(path))
        self._name_of_save = path.stem
        self._log_index = LogIndex(self.past)
        self._board = BoardPainter(self.scrolls)
        self._viewpoint = self._sought = ""
        self._speed = SPEEDS.index(1)
        self._player: Timer | None = None
        self._timeline, self._timeline_top = Timeline(self._log_index), 0
        #: The step that the board follows. It opens where the fight begins, past the setting up.
        self.step = 0
        with self.guarded():
            self.step = self._log_index.nearest(0, 1, "round")

    def keys(self) -> Sequence[KeyGroup]:
        def skip(back: str, forward: str, *tones: Tone) -> dict[str, partial[None]]:
            return {back: partial(self._skip, -1, tones), forward: partial(self._skip, 1, tones)}

        return (
            KeyGroup("step", {"left": lambda: self.seek(self.step - 1), "right": lambda: self.seek(self.step + 1)}),
            KeyGroup("turn", skip("up", "down", "turn", "round")),
            KeyGroup("round", skip("pageup", "pagedown", "round")),
            KeyGroup("ends", {"home": partial(self.seek, 0), "end": partial(self.seek, self._log_index.last)}),
            KeyGroup("✗ ★", skip("[", "]", "kill", "climax")),
            KeyGroup("pause" if self._player else "play", {"space": self._toggle}),
            KeyGroup("speed", {"-": partial(self._hasten, -1), "+": partial(self._hasten, 1)}),
            KeyGroup("find", {"/": partial(self.ask, "Find text or a step's number:", self._find)}),
            KeyGroup("again" if self._sought else "", {"N": partial(self._search, -1), "n": partial(self._search, 1)}),
            self.scrolling("scroll", "log"),
            KeyGroup("play on from here", {"p": self._play_on}),
            KeyGroup("summary", {"s": self._summary}),
            KeyGroup("export", {"e": self.offer_export}),
            KeyGroup("", {"=": partial(self._hasten, 1)}),
        )

    def seek(self, step: int) -> None:
        self.step = min(max(0, step), self._log_index.last)
        self.scrolls.pop("log", None)

    def activate(self, action: Hashable) -> None:
        if isinstance(action, Seek):
            self.seek(action.step)
        elif isinstance(action, Select):
            self._viewpoint = "" if action.handle == self._viewpoint else action.handle

    def draw(self, width: int, height: int) -> Sequence[Line]:
        field, marks = changed_field(self.past, self.step, self._viewpoint)
        log_height = height // 3
        self._timeline_top = height - 2
        goals = goal_rows(field, width, height)
        return [
            header("REPLAY", field.title, line(" · ".join(field.status[:2])), width),
            *goals,
            *self._board.paint(field, marks, width, height - 3 - len(goals) - log_height),
            *self._log(width, log_height),
            *self._timeline.lines(self.step, width),
        ]

    def on_mount(self) -> None:
        self._read_on()

    def on_screen_suspend(self) -> None:
        self._pause()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and event.screen_y - self._timeline_top in (0, 1) and not self.prompt:
            self.seek(self._timeline.step_at(event.screen_x))
            self.redraw()

    def _read_on(self) -> None:
        with self.guarded():
            self._log_index.read_to(self._log_index.read + _INDEX_BATCH)
            if self._log_index.read < self._log_index.last:
                self.set_timer(0.005, self._read_on)
                return
        self.redraw()

    def _log(self, width: int, height: int) -> list[Line]:
        """The step in full, with as many of those before it as there is room for."""
        pace = f"{'▶ playing' if self._player else 'paused'} at {SPEEDS[self._speed]:g}/s"
        title = (Span(f"Step {self.step} of {self._log_index.last}", "bold"), Span(f" · {pace}", "muted"))
        if not self.step:
            return box(title, [line("Nothing has happened yet. Press → or Space.", "muted")], width, height)
        room, number = height - 2, self.step - 1
        rows = [styled(fit(row, width - FRAME), "on-lit") for row in self._rows(self.step, width)]
        while number and len(rows) < room:
            rows[:0] = [styled(row, "muted", Seek(number)) for row in self._rows(number, width)][len(rows) - room :]
            number -= 1
        return scrolling_box(title, rows, width, height, self.scrolls, "log")

    def _rows(self, number: int, width: int) -> Sequence[Line]:
        return log_step(number, self.past.log(number), width - FRAME, len(str(self._log_index.last)))

    def _skip(self, direction: int, tones: Sequence[Tone]) -> None:
        self.seek(self._log_index.nearest(self.step, direction, *tones))

    def _find(self, text: str) -> None:
        if is_number(text):
            self.seek(whole_number(text, "the step", 0, self._log_index.last))
        else:
            self._sought = text or self._sought
            self._search(1)

    def _search(self, direction: int) -> None:
        if self._sought:
            if (found := self._log_index.search(self.step, direction, self._sought)) is None:
                raise Refusal(f"{quoted(self._sought)} is not in the log")
            self.seek(found)

    def _toggle(self) -> None:
        if self._player:
            self._pause()
        else:
            self.seek(0 if self.step == self._log_index.last else self.step)
            self._player = self.set_interval(1 / SPEEDS[self._speed], self._tick)

    def _pause(self) -> None:
        if self._player:
            self._player.stop()
        self._player = None

    def _hasten(self, by: int) -> None:
        self._speed = min(max(0, self._speed + by), len(SPEEDS) - 1)
        if self._player:
            self._pause()
            self._toggle()

    def _tick(self) -> None:
        self.seek(self.step + 1)
        if self.step == self._log_index.last:
            self._pause()
        self.redraw()

    def _play_on(self) -> None:
        target = self.tracker.folders.new_save(f"{self._name_of_save[:40]} from {self.step}")
        copy_up_to(self.past, self.step, target)
        self.tracker.play(target)
        self.message = line(f"You played on in {target}", "heal")

    def _summary(self) -> None:
        self.tracker.show_summary(self.past)
