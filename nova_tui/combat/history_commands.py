"""The commands that move through history: undo, redo, jump and branch."""

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.draft import Draft
from nova_tui.core.arguments import Arguments
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Moved
from nova_tui.core.limits import LARGEST
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural, whole_number

#: The message of a long undo names this many of the steps that it takes back.
_NAMED = 5


def step_number(past: CombatHistory, word: str) -> int:
    """A step's number in the log; `-3` is the third from last."""
    number = whole_number(word, "the step", -LARGEST)
    if number < -len(past):
        raise Refusal(f"there is no step {number}; the log has {plural(len(past), 'step')}")
    return number + len(past) + 1 if number < 0 else number


def draft_move(past: CombatHistory, command: Command) -> Draft:
    args = Arguments(command)
    words = args.take()
    args.finish()
    plan = _undo_or_redo if command.verb in ("undo", "redo") else _jump
    move, lines = plan(past, command, words)
    history = past.history
    return Draft(command, history.state_at(history.destination(move)), record=move, lines=tuple(lines))


def _undo_or_redo(past: CombatHistory, command: Command, words: list[str]) -> tuple[Moved, list[LogLine]]:
    count = whole_number(words[0], "the number of steps", 1) if words else 1
    move = Moved("undo" if command.verb == "undo" else "redo", count)
    # These lines are both the preview and the message afterwards, so they have no tense.
    heading, lines = move.how.title(), []
    for node in past.history.passed(move)[:_NAMED]:
        log = past.node_log(node)
        units = tuple(unit for line in log for unit in line.units)
        lines.append(LogLine(f"{heading}: {log[0].text}", "note", units))
    if count > _NAMED:
        lines.append(LogLine(f"…and {count - _NAMED} more", "note"))
    return move, lines


def _jump(past: CombatHistory, command: Command, words: list[str]) -> tuple[Moved, list[LogLine]]:
    if not words:
        raise Refusal(f"{command.verb} needs a number")
    if command.verb == "jump":
        number = step_number(past, words[0])
        line = LogLine(f"Back to step {number}; redo leads forward again", "note")
        return Moved("jump", past.history.node_of(number)), [line]
    tips = past.history.tips()
    number = whole_number(words[0], "the branch")
    if not 1 <= number <= len(tips):
        raise Refusal(f"there is no branch {number}; the history has {plural(len(tips), 'branch', 'branches')}")
    return Moved("jump", tips[number - 1]), [LogLine(f"At the end of branch {number}", "note")]
