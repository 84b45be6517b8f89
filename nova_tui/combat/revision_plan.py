"""Reads strike, amend, insert and `redo again`: which steps stay, what is new, and which are played again."""

from functools import reduce
from typing import Any

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.history_commands import step_number
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Step
from nova_tui.core.immutable import immutable
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural

#: An answer for the inserted step alone is written `new.key=`, since its number belongs to the step after it.
INSERTED = "new"

USAGE = {
    "strike": "strike takes the number of one step, as in: strike 12",
    "amend": 'amend takes the number of a step and a command in quotes, as in: amend 12 "use dash h2"',
    "insert": 'insert takes the number of a step and a command in quotes, as in: insert 12 "tag h2 frail"',
}


@immutable
class RevisionPlan:
    #: The preview's first line.
    heading: str
    #: How many steps at the start of the log stay as they are.
    kept: int
    #: The steps to play again, by the numbers that they had.
    later: dict[str, Step]
    #: The state in which the first old step was played.
    old_state: Any
    #: The step that is struck or amended.
    removed: Step | None = None
    #: The command that is played first, and the number by which answers address it.
    command: Command | None = None
    address: str = ""
    #: Whether the later steps were undone and left behind.
    stranded: bool = False


def plan_revision(past: CombatHistory, command: Command) -> RevisionPlan:
    """The plan that a revising command asks for. Words after the quoted command toggle its flags."""
    if command.verb == "redo":
        return _plan_stranded(past)
    words, history = command.words, past.history
    if len(words) != 1 if command.verb == "strike" else len(words) < 2:
        raise Refusal(USAGE[command.verb])
    number = step_number(past, words[0])
    step, before = history.step(number), history.state_after(number - 1)
    new = None if command.verb == "strike" else reduce(Command.toggled, words[2:], syntax.command(words[1]))
    later = {str(other): history.step(other) for other in range(number, len(past) + 1)}
    told = past.log(number)[0].text
    if command.verb == "insert":
        heading = f"Insert before step {number}: {told}"
        return RevisionPlan(heading, number - 1, later, before, None, new, INSERTED)
    del later[str(number)]
    heading = f"{command.verb.title()} step {number}: {told}"
    return RevisionPlan(heading, number - 1, later, before, step, new, str(number) if new else "")


def _plan_stranded(past: CombatHistory) -> RevisionPlan:
    history = past.history
    nodes = [history.nodes[node] for node in history.stranded()]
    if not nodes:
        raise Refusal("no undone steps were left behind")
    later = {str(node.depth): node.step for node in nodes if node.step}
    heading = f"Play again the {plural(len(later), 'step')} that you undid and left behind"
    return RevisionPlan(heading, len(past), later, history.state_at(nodes[0].parent), stranded=True)
