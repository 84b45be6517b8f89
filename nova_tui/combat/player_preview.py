"""What a player is shown of a command before it is committed. No line of it depends on a secret."""

from collections.abc import Sequence
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft, draft_step
from nova_tui.combat.preview import look_past
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command


def players_preview(combat: Combat[Any], known: object, draft: Draft) -> tuple[LogLine, ...]:
    """The lines of a draft that was made in a known state."""

    def replay(state: object) -> Sequence[Event] | None:
        try:
            return _furthest(combat, state, draft.command).events
        except Refusal:
            return None

    return combat.system.player_rules().preview(known, draft.events, replay)


def _furthest(combat: Combat[Any], state: object, command: Command) -> Draft:
    verb, context = combat.system.rules().verbs[command.verb], RunContext(combat.library, on_screen=True)

    def run(command: Command) -> Draft:
        return draft_step(combat.system, verb, state, command, context)

    return look_past(run(command), run)[0]
