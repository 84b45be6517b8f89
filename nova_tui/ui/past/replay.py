"""The replay viewer: the board at any step of a save, which it never writes to."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.timer import Timer

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.copying import copy_up_to
from nova_tui.combat.log_index import Log, LogIndex
from nova_tui.combat.players_story import PlayersStory
from nova_tui.core.display import Tone
from nova_tui.core.errors import Refusal
from nova_tui.core.text import is_number, quoted, whole_number
from nova_tui.ui.board.field import Battlefield, Select, field_of
from nova_tui.ui.board.goals import goal_rows
from nova_tui.ui.board.painter import BoardPainter
from nova_tui.ui.canvas.frames import FRAME, box, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, fit, line, styled
from nova_tui.ui.canvas.parts import log_step
from nova_tui.ui.past.changes import changed_field
from nova_tui.ui.past.page import KeyGroup, Page, header
from nova_tui.ui.past.timeline import Seek, Timeline
from nova_tui.ui.system_screens import screens_for

if TYPE_CHECKING:
    from nova_tui.web.addresses import Endpoint

#: The speeds of playing, in steps a second.
SPEEDS = (0.5, 1, 2, 4, 8, 16)
#: The timeline's marks are found this many steps at a time, between keys.
_INDEX_BATCH = 15


class ReplayScreen(Page):
    def __init__(self, path: Path, players: bool = False, phones: "Endpoint | None" = None) -> None:
        """Opens a save.

        With `players` it is the replay for the group; with `phones` it serves them. Raises SaveError.
        """
        super().__init__(CombatHistory.read(path))
        self._name_of_save = path.stem
        self._phones_endpoint = phones
        #: The players' story while that is what the screen shows. Step numbers are then the story's own.
        self._story: PlayersStory | None = None
        self._log_index = LogIndex(self.past)
        self._board = BoardPainter(self.scrolls)
        self._viewpoint = self._sought = ""
        self._speed = SPEEDS.index(1)
        self._player: Timer | None = None
        self._timeline, self._timeline_top = Timeline(self._log_index), 0
        #: The step after which the board is shown. The replay opens where the fight begins, past the setting up.
        self.step = 0
        with self.guarded():
            if players:
                self._switch_view()
            self.step = min(1, self._log_index.last) if players else self._first_step()

    @property
    def _shown(self) -> Log:
        return self.past if self._story is None else self._story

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
            KeyGroup("again" if self._sought else "", {"b": partial(self._search, -1), "n": partial(self._search, 1)}),
            self.scrolling("scroll", "log"),
            *self._view_keys(),
            KeyGroup("", {"=": partial(self._hasten, 1)}),
        )

    def _view_keys(self) -> Sequence[KeyGroup]:
        """The keys that depend on the view. The players' has no summary, export or playing on, which show secrets."""
        if self._story is not None:
            return KeyGroup("room's screen", {"P": self._show_phones}), KeyGroup("GM's view", {"v": self._switch_view})
        return (
            KeyGroup("players' view", {"v": self._switch_view}),
            KeyGroup("play on from here", {"p": self._play_on}),
            KeyGroup("summary", {"s": self._summary}),
            KeyGroup("export", {"e": self.offer_export}),
        )

    def seek(self, step: int) -> None:
        self.step = min(max(0, step), self._log_index.last)
        self.scrolls.pop("log", None)
        self._tell_room()

    def activate(self, action: Hashable) -> None:
        if isinstance(action, Seek):
            self.seek(action.step)
        elif isinstance(action, Select) and self._story is None:
            self._viewpoint = "" if action.handle == self._viewpoint else action.handle

    def draw(self, width: int, height: int) -> Sequence[Line]:
        before, log = self._field(max(0, self.step - 1)), self._shown.log(self.step) if self.step else ()
        field, marks = changed_field(before, self._field(self.step), log)
        marks = marks._replace(selected=self._viewpoint)
        log_height = height // 3
        self._timeline_top = height - 2
        goals = goal_rows(field, width, height)
        return [
            header(
                "REPLAY" if self._story is None else "PLAYERS' REPLAY",
                field.title,
                line(" · ".join(field.status[:2])),
                width,
            ),
            *goals,
            *self._board.paint(field, marks, width, height - 3 - len(goals) - log_height),
            *self._log(width, log_height),
            *self._timeline.lines(self.step, width),
        ]

    def on_mount(self) -> None:
        self._read_on()
        if self._phones_endpoint:
            with self.guarded():
                self.message = line(f"The room's screen: {self.tracker.open_phones(self._phones_endpoint)}", "info")
        self._tell_room()

    def on_unmount(self) -> None:
        self._story = None
        self._tell_room()

    def on_screen_suspend(self) -> None:
        self._pause()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and event.screen_y - self._timeline_top in (0, 1) and not self.prompt:
            self.seek(self._timeline.step_at(event.screen_x))
            self.redraw()

    def _first_step(self) -> int:
        """Where the fight begins, past the setting up; or the end of a save that was only set up."""
        begun = (number for number, _, _, state in self.past.walk() if self.past.system.begun(state))
        return next(begun, len(self.past))

    def _field(self, number: int) -> Battlefield:
        system = self.past.system
        if self._story is None:
            return screens_for(system.id).field(system, self.past.history.state_after(number), self._viewpoint)
        return field_of(system.players_board(self._story.state_after(number)))

    def _switch_view(self) -> None:
        if self._story is None:
            self._story = PlayersStory(self.past)
            self.step = self._story.players_number(self.step)
        else:
            self.step, self._story = self._story.gm_number(self.step), None
        self._viewpoint = self._sought = ""
        self._log_index = LogIndex(self._shown)
        self._timeline = Timeline(self._log_index)
        if self.is_mounted:
            self._read_on()
            self._tell_room()

    def _show_phones(self) -> None:
        self.tracker.show_phones(("P",))
        self._tell_room()

    def _tell_room(self) -> None:
        """Updates the room's screen, which follows the players' replay and never the GM's."""
        if hub := self.tracker.phone_hub:
            from nova_tui.web.room_screen import replay_view

            hub.show_replay(None if self._story is None else replay_view(self.past.system, self._story, self.step))

    def _read_on(self) -> None:
        with self.guarded():
            self._log_index.read_to(self._log_index.read + _INDEX_BATCH)
            if self._log_index.read < self._log_index.last:
                self.set_timer(0.005, self._read_on)
                return
        self.redraw()

    def _log(self, width: int, height: int) -> list[Line]:
        """The log pane: the present step in full, with as many earlier steps as there is room for."""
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
        return log_step(number, self._shown.log(number), width - FRAME, len(str(self._log_index.last)))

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
