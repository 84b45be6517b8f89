"""History is a tree: a flat list of nodes with parent links, and a cursor. Nothing is ever removed."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.immutable import EMPTY, immutable
from nova_tui.core.syntax import Command, Pairs
from nova_tui.core.text import plural

S = TypeVar("S")

ROOT = 0
#: Keeping every state would take hundreds of megabytes; refolding this many steps takes under a millisecond.
CHECKPOINT_EVERY = 16


@immutable
class Step:
    """One command and all that came of it."""

    #: The command with its names resolved, and without its answers.
    command: str
    events: tuple[Event, ...]
    #: Every answer, die and new handle, in the order asked.
    answers: Pairs = ()
    #: The content entries that the step read, by `kind/name`; None where it looked and found none.
    blocks: Mapping[str, Any] = EMPTY
    overruled: tuple[str, ...] = ()
    #: The character whose player asked for the step on a phone.
    by: str = ""


def whole_command(step: Step) -> Command:
    """The command that plays a step again as it went, with its answers and dice."""
    return syntax.command(step.command).with_options(step.answers).forced(bool(step.overruled))


@immutable
class Moved:
    """The cursor went back or forward by `amount` nodes, or jumped to node `amount`."""

    how: Literal["undo", "redo", "jump"]
    amount: int


@immutable
class Revised:
    """A strike, an amendment or an insertion: `steps` replace all that followed the first `kept` steps."""

    command: str
    kept: int
    steps: tuple[Step, ...]


#: One line of a save.
Record = Step | Moved | Revised


class Node(NamedTuple):
    parent: int
    #: Where undo leads. A revision's node leads back to the line that it replaced.
    before: int
    #: The number of the node's step in the log.
    depth: int
    command: str
    #: None for the root, and for the node that seals a revision.
    step: Step | None = None


class History(Generic[S]):
    def __init__(self, initial: S, apply: Callable[[S, Any], S]) -> None:
        self._apply = apply
        self.nodes = [Node(ROOT, ROOT, 0, "")]
        self.cursor = ROOT
        #: The nodes of the steps that lead to the cursor; step N is `line[N - 1]`.
        self.line: list[int] = []
        self._forward: dict[int, int] = {}
        #: For a node that was made while there was something to redo, the node that redo would have played.
        self._passed_over: dict[int, int] = {}
        self._checkpoints = {ROOT: initial}
        #: The states at the cursor and where it last was, which are the two most asked for.
        self._recent = {ROOT: initial}

    @property
    def state(self) -> S:
        if self.cursor not in self._recent:
            self._remember(self.state_at(self.cursor))
        return self._recent[self.cursor]

    def state_at(self, node: int) -> S:
        path = []
        while node not in self._recent and node not in self._checkpoints:
            path.append(node)
            node = self.nodes[node].parent
        state = self._recent[node] if node in self._recent else self._checkpoints[node]
        for node in reversed(path):
            if step := self.nodes[node].step:
                for event in step.events:
                    state = self._apply(state, event)
                if self.nodes[node].depth % CHECKPOINT_EVERY == 0:
                    self._checkpoints[node] = state
        return state

    def node_of(self, number: int) -> int:
        """The node of a step of the current line; 0 is the empty start."""
        if not 0 <= number <= len(self.line):
            raise Refusal(f"there is no step {number}; the log has {plural(len(self.line), 'step')}")
        return self.line[number - 1] if number else ROOT

    def state_after(self, number: int) -> S:
        return self.state_at(self.node_of(number))

    def step(self, number: int) -> Step:
        step = self.nodes[self.node_of(number)].step
        if step is None:
            raise Refusal("there is no step 0; the log counts from 1")
        return step

    def passed(self, move: Moved) -> list[int]:
        """The nodes that an undo takes back, or a redo plays again, in that order."""
        nodes: list[int] = []
        at = self.cursor
        while len(nodes) < move.amount and (at != ROOT if move.how == "undo" else at in self._forward):
            nodes.append(at if move.how == "undo" else self._forward[at])
            at = self.nodes[at].before if move.how == "undo" else nodes[-1]
        if len(nodes) < move.amount or not nodes:
            only = f"only {plural(len(nodes), 'step')}" if nodes else "nothing"
            raise Refusal(f"{only} to {move.how}")
        return nodes

    def destination(self, move: Moved) -> int:
        if move.how != "jump":
            last = self.passed(move)[-1]
            return self.nodes[last].before if move.how == "undo" else last
        if not 0 <= move.amount < len(self.nodes):
            raise Refusal(f"there is no node {move.amount} to jump to")
        return move.amount

    def ahead(self) -> Iterator[int]:
        """The nodes that redo would play, in order."""
        at = self.cursor
        while at in self._forward:
            at = self._forward[at]
            yield at

    def stranded(self) -> list[int]:
        """The undone steps that a new step last left behind. Empty once a revision has followed."""
        node = self.cursor
        while node not in self._passed_over:
            if self.nodes[node].step is None:
                return []
            node = self.nodes[node].before
        nodes: list[int] = []
        at: int | None = self._passed_over[node]
        while at is not None and (steps := self._steps_added_by(at)):
            nodes += steps
            at = self._forward.get(at)
        return nodes

    def _steps_added_by(self, node: int) -> list[int]:
        """The node itself if it is a step, or a batch's steps. Empty for a revision that replaced earlier steps."""
        start, steps = self.nodes[node].before, []
        while node > start:
            if self.nodes[node].step:
                steps.append(node)
            node = self.nodes[node].parent
        return steps[::-1] if node == start else []

    def up_to(self, number: int) -> "History[S]":
        """A copy whose cursor is after step `number`, with nothing to redo."""
        earlier = copy(self)
        earlier.nodes, earlier.line, earlier.cursor = list(self.nodes), self.line[:number], self.node_of(number)
        earlier._checkpoints, earlier._recent = dict(self._checkpoints), dict(self._recent)
        earlier._forward, earlier._passed_over = {}, {}
        return earlier

    def tips(self) -> list[int]:
        """The last node of every branch, oldest first. Branch N is `tips()[N - 1]`."""
        parents = {node.parent for node in self.nodes}
        return [index for index in range(len(self.nodes)) if index not in parents]

    def fork(self, node: int) -> int:
        """How many steps the line to a node shares with the current one."""
        while node != ROOT and not self._on_line(node):
            node = self.nodes[node].parent
        return self.nodes[node].depth

    def record(self, record: Record, state: S | None = None) -> None:
        """Adds a record. History changes only here, live or loading. `state` is the record's result, if known."""
        ahead = self._forward.get(self.cursor)
        if isinstance(record, Step):
            self._grow(self.cursor, self.cursor, record.command, record)
        elif isinstance(record, Revised):
            replaced, parent = self.cursor, self.node_of(record.kept)
            for step in record.steps:
                parent = self._grow(parent, parent, step.command, step)
            self._grow(parent, replaced, record.command, None)
        else:
            self._move(record)
        if ahead is not None and not isinstance(record, Moved):
            self._passed_over[self.cursor] = ahead
        if state is not None:
            self._remember(state)

    def _remember(self, state: S) -> None:
        self._recent[self.cursor] = state
        if len(self._recent) > 2:
            del self._recent[next(iter(self._recent))]
        if self.nodes[self.cursor].depth % CHECKPOINT_EVERY == 0:
            self._checkpoints[self.cursor] = state

    def _grow(self, parent: int, before: int, command: str, step: Step | None) -> int:
        depth = self.nodes[parent].depth + (1 if step else 0)
        self.nodes.append(Node(parent, before, depth, command, step))
        node = self._forward[before] = len(self.nodes) - 1
        if step and parent == self.cursor:
            self.line.append(node)
            self.cursor = node
        else:
            self._seek(node)
        return node

    def _move(self, move: Moved) -> None:
        destination = self.destination(move)
        if move.how == "undo":
            self._forward.update((self.nodes[node].before, node) for node in self.passed(move))
        elif move.how == "jump":
            # Redo then leads back along the line that was left.
            left = [ROOT, *self.line][self.fork(destination) :]
            self._forward.update(pairwise(left))
        self._seek(destination)

    def _seek(self, destination: int) -> None:
        path, node = [], destination
        while node != ROOT and not self._on_line(node):
            if self.nodes[node].step:
                path.append(node)
            node = self.nodes[node].parent
        self.line[self.nodes[node].depth :] = reversed(path)
        self.cursor = destination

    def _on_line(self, node: int) -> bool:
        depth = self.nodes[node].depth
        return 0 < depth <= len(self.line) and self.line[depth - 1] == node
