"""A combat's past, read-only: its system, its history and its log. It needs no rules and no content."""

from collections.abc import Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from nova_tui import systems
from nova_tui.combat.players_log import told
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.events import Codec, Event
from nova_tui.core.history import History, Revised, Step
from nova_tui.core.immutable import evolve
from nova_tui.core.system import StateT_co, System
from nova_tui.storage.saves.records import RecordReader
from nova_tui.storage.saves.save_file import SaveFile

T = TypeVar("T")


class CombatHistory(Generic[StateT_co]):
    def __init__(self, system: System[StateT_co], path: Path | None = None) -> None:
        self.system = system
        self.path = path
        self.codec = Codec(system.events, system.upcasts)
        self.history: History[StateT_co] = History(system.initial, system.apply)
        #: How many records have been taken in, and from how many lines of the file.
        self.records = 0
        self.lines_read = 1
        self._logs: dict[tuple[int, bool], tuple[LogLine, ...]] = {}

    @staticmethod
    def read(path: Path) -> "CombatHistory":
        save = SaveFile(path)
        past = CombatHistory(system_of(save), path)
        past.catch_up(save)
        return past

    @property
    def state(self) -> StateT_co:
        return self.history.state

    def of(self, system: System[T]) -> "CombatHistory[T]":
        """The same combat with its state's type known, for code that works with one system only."""
        if system.id != self.system.id:
            raise Refusal(f"this is a combat of {self.system.name}, not of {system.name}")
        return cast("CombatHistory[T]", self)

    def __len__(self) -> int:
        """The number of steps in the current line of history."""
        return len(self.history.line)

    def catch_up(self, save: SaveFile) -> None:
        for _ in self.take_in(save):
            pass

    def take_in(self, save: SaveFile) -> Iterator[int]:
        """Reads each new line of the save and yields its number.

        Each step is folded at once, to find damage by line.
        """
        reader = RecordReader(self.codec)
        for number, line in save.records(self.lines_read):
            try:
                record = reader.read(self.records + 1, line)
                if isinstance(record, Step):
                    self.history.record(record, reduce(self.system.apply, record.events, self.history.state))
                else:
                    self.history.record(record)
                    if isinstance(record, Revised):
                        _ = self.history.state
            except Exception as error:
                cause = f"it lacks or does not know {error}" if isinstance(error, KeyError) else str(error)
                raise save.damage(number, cause.replace("not in literal typing.Literal", "is not in ")) from None
            self.records += 1
            self.lines_read = number
            yield number

    def log(self, number: int, players: bool = False) -> tuple[LogLine, ...]:
        """The log lines of one step of the current line of history. For the players there may be none."""
        return self.node_log(self.history.node_of(number), players)

    def node_log(self, node: int, players: bool = False) -> tuple[LogLine, ...]:
        if (node, players) not in self._logs:
            step = self.history.nodes[node].step
            if step is None:
                return () if players else (LogLine(self.history.nodes[node].command),)
            before = self.history.state_at(self.history.nodes[node].parent)
            lines = self.step_log(before, step, players)
            if step.by and not players:
                lines = (evolve(lines[0], text=f"{lines[0].text} · from {step.by}'s phone"), *lines[1:])
            self._logs[node, players] = lines
        return self._logs[node, players]

    def step_log(self, before: Any, step: Step, players: bool = False) -> tuple[LogLine, ...]:
        lines = self.narrate(before, step.events, players)
        if players:
            return lines
        overruled = (LogLine(f"Overruled: {warning}", "warning") for warning in step.overruled)
        return (*(lines or [_silent_line(step)]), *overruled)

    def narrate(self, state: Any, events: Iterable[Event], players: bool = False) -> tuple[LogLine, ...]:
        lines: list[LogLine] = []
        for event in events:
            before, state = state, self.system.apply(state, event)
            if players:
                lines += told(self.system, before, event, state)
            elif line := self.system.narrate(before, event):
                lines.append(line)
        return tuple(lines)

    def logs(self) -> Iterator[tuple[LogLine, ...]]:
        """The log lines of every step of the current line of history, in one pass."""
        return (self.step_log(before, step) for _, step, before, _ in self.walk())

    def walk(self) -> Iterator[tuple[int, Step, StateT_co, StateT_co]]:
        """Each step of the current line in one pass: its number, itself, and the state before and after."""
        state = self.system.initial
        for number in range(1, len(self) + 1):
            step, before = self.history.step(number), state
            for event in step.events:
                state = self.system.apply(state, event)
            yield number, step, before, state


def _silent_line(step: Step) -> LogLine:
    """The log line of a step whose events have none. It gives only the verb, as handles are not for the table."""
    verb = step.command.partition(" ")[0].capitalize()
    return LogLine(verb if step.events else f"{verb}: nothing changes")


def system_of(save: SaveFile, default: str = systems.DEFAULT) -> System[Any]:
    try:
        return systems.load(save.system or default)
    except Refusal as refusal:
        if save.system is None:
            raise
        raise SaveError(f"{save.path}, line 1: {refusal}. A newer nova-tui may know it") from None
