"""A scene on the combat screen. It has no turns, so the selected Spark stands in for the active one."""

from nova_tui.core.syntax import Command
from nova_tui.systems.nova.state import State, Unit
from nova_tui.ui.board.field import Select
from nova_tui.ui.canvas.line import Line, Span, flow, styled
from nova_tui.ui.play.keys import Keymap

#: Of the active Spark's commands, those that begin with its name, and those that take it as `by=`.
_NAMING_FIRST = ("move", "roll")
_NAMING_BY = ("use", "action", "revive")
_USUAL = ("roll", "note", "tick", "tag", "harm", "heal", "add")


def acting_spark(state: State, selected: str) -> Unit | None:
    """The Spark whose Powers the digits stand for."""
    unit = state.units.get(selected if state.phase == "scene" else state.active)
    return unit if unit and unit.kind == "spark" else None


def done_by(command: Command, spark: Unit) -> Command:
    """A bare command as the selected Spark gives it."""
    if command.words or not spark.standing or any(key == "by" for key, _ in command.options):
        return command
    if command.verb in _NAMING_FIRST and ("ask", "mover") not in command.options:
        return Command(command.verb, (spark.handle,), command.options)
    return command.with_options([("by", spark.handle)]) if command.verb in _NAMING_BY else command


def who_acts(state: State, keys: Keymap, digits: str, width: int, height: int) -> list[Line]:
    """The panel while no Spark is selected."""
    longest = max((len(spark.name) for spark in state.sparks), default=1)
    lines: list[Line] = []
    for digit, spark in zip(digits.ljust(len(state.sparks)), state.sparks, strict=False):
        name = Span(f" {spark.name:{longest}}", "bold" if spark.standing else "muted")
        about = Span(f"  {spark.sheet.class_name if spark.standing else spark.status}", "muted")
        lines.append(styled((Span(digit, "key"), name, about), action=Select(spark.handle)))
    revive = ["revive"] if any(spark.status == "dormant" for spark in state.sparks) else []
    usual = flow(map(keys.hint, (*revive, *_USUAL)), width)[: max(1, height - len(lines) - 1)]
    ways_on = flow((keys.hint("start", "start a fight"), keys.hint("finish", "end the scene")), width)
    return [*lines, *[()] * (height - len(lines) - len(usual) - len(ways_on)), *usual, *ways_on]
