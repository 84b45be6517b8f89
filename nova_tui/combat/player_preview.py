"""What a player is shown of a command before it is committed. No line of it depends on a secret."""

from collections.abc import Sequence
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft, draft_step
from nova_tui.combat.preview import look_past
from nova_tui.core import syntax
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.history import Step
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import Replay
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command


def players_preview(combat: Combat[Any], known: object, draft: Draft) -> tuple[LogLine, ...]:
    """The preview lines of a draft that was made in the state as the players know it."""
    return combat.system.player_rules().preview(known, draft.events, replay_of(combat, draft))


def replay_of(combat: Combat[Any], draft: Draft) -> Replay[Any]:
    """A function that plays a draft on another state. Like an amendment, it works out computed sets afresh."""
    command, context = draft.command, RunContext(combat.library, on_screen=True)
    if isinstance(draft.record, Step):
        command = syntax.command(draft.record.command)
        context = evolve(context, again=True, recorded=draft.record.answers)

    def replay(state: object) -> Sequence[Event] | None:
        def run(command: Command) -> Draft:
            return draft_step(combat.system, combat.system.rules().verbs[command.verb], state, command, context)

        try:
            return look_past(run(command), run)[0].events
        except Refusal:
            return None

    return replay
