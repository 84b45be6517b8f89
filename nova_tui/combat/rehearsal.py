"""Tries set-up commands out in a combat that is saved nowhere, for a preview of what they come to."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from nova_tui.combat.combat import Combat
from nova_tui.core.display import Board
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command


@frozen
class Setup:
    #: The commands to play in a new save.
    commands: tuple[str, ...]
    board: Board
    #: The rules that the commands overrule, and notices about the entries that they read.
    warnings: tuple[str, ...]


@frozen
class Lineup:
    """The players' side of a fight that is being prepared."""

    name: str
    #: The commands that bring the squad into a combat, with any house rules.
    commands: tuple[str, ...] = ()
    #: In place of commands, the name of a campaign whose present squad fights.
    campaign: str = ""


def rehearse(combat: Combat, commands: list[Command], start: bool) -> Setup:
    """Plays set-up commands. The fight is left unstarted if `start` would ask a question. Raises Refusal."""
    lines: list[str] = []
    warnings: list[str] = []
    for command in commands:
        draft = combat.play(command.forced())
        lines.append(str(command.forced(bool(draft.warnings))))
        warnings += (*draft.warnings, *combat.content_notices(draft))
    board = combat.system.board(combat.state, "")
    return Setup((*lines, *(_start(combat) if start else ())), board, tuple(dict.fromkeys(warnings)))


def _start(combat: Combat) -> Iterator[str]:
    with suppress(Refusal):
        draft = combat.preview(Command("start"))
        if draft.question is None and not draft.warnings:
            yield "start"
