"""The two lists of the history screen: the steps, and the branches that were left behind."""

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.log_index import MARKS
from nova_tui.core import syntax
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural
from nova_tui.ui.canvas.line import Line, Span, line, styled
from nova_tui.ui.canvas.parts import TONES, log_step

#: A branch shows this many of its last steps.
_BRANCH_STEPS = 40


class Steps:
    """The list of steps: entry 0 is the empty start, then come the log's steps, then those that redo would play."""

    def __init__(self, past: CombatHistory) -> None:
        self._past, self._history = past, past.history
        self.now = self.selected = len(past)
        self._nodes = [0, *self._history.line, *self._history.ahead()]

    def __len__(self) -> int:
        return len(self._nodes)

    def row(self, index: int) -> Line:
        node = self._history.nodes[self._nodes[index]]
        number = Span(f"{node.depth if node.step else '':>{len(str(len(self)))}} ", "muted")
        if not index:
            return (number, Span("  The empty start", "muted"))
        log = self._past.node_log(self._nodes[index])
        tones = {entry.tone for entry in log}
        style, sign = TONES[next((tone for tone in MARKS if tone in tones), log[0].tone)]
        rest = Span("".join(f" · {entry.text}" for entry in log[1:12]), "muted")
        text = (Span(f"{sign} {log[0].text}", style), rest)
        return (number, Span("undone ", "badge"), *styled(text, "muted")) if index > self.now else (number, *text)

    def details(self, width: int) -> tuple[Line, list[Line]]:
        if not self.selected:
            return line("The empty start", "bold"), [
                line("Going back here loses nothing: redo leads forward.", "muted")
            ]
        node = self._nodes[self.selected]
        return line(syntax.command(self._history.nodes[node].command).verb, "bold"), _log(self._past, node, width)

    def command(self) -> Command | None:
        if self.selected > self.now:
            return Command("redo", (str(self.selected - self.now),))
        return Command("jump", (str(self.selected),)) if self.selected < self.now else None


class Branches:
    """The list of branches, the newest first. Each keeps the number that the `branch` command knows it by."""

    def __init__(self, past: CombatHistory) -> None:
        self._past, self._history = past, past.history
        current = {self._history.cursor, *self._history.ahead()}
        self._tips = [pair for pair in enumerate(self._history.tips(), 1) if pair[1] not in current][::-1]
        self.now, self.selected = -1, 0

    def __len__(self) -> int:
        return len(self._tips)

    def row(self, index: int) -> Line:
        number, tip = self._tips[index]
        fork = self._history.fork(tip)
        own = plural(self._history.nodes[tip].depth - fork, "step")
        last = self._past.node_log(tip)[0].text
        return (Span(f"Branch {number}", "bold"), Span(f" · {own} after step {fork} · ends: ", "muted"), Span(last))

    def details(self, width: int) -> tuple[Line, list[Line]]:
        if not self._tips:
            return (), [line("Acting after an undo leaves the undone steps here, as a branch.", "muted")]
        number, node = self._tips[self.selected]
        fork, nodes = self._history.fork(node), [node]
        while self._history.nodes[node := self._history.nodes[node].parent].depth > fork and len(nodes) < _BRANCH_STEPS:
            nodes.append(node)
        rows = [row for node in reversed(nodes) for row in _log(self._past, node, width)]
        return line(f"What happened in branch {number}", "bold"), rows

    def command(self) -> Command | None:
        return Command("branch", (str(self._tips[self.selected][0]),)) if self._tips else None


def _log(past: CombatHistory, node: int, width: int) -> list[Line]:
    return list(log_step(past.history.nodes[node].depth, past.node_log(node), width))
