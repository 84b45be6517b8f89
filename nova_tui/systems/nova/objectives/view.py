"""Objectives and cues on the board, in the JSON and in the log."""

from collections.abc import Mapping

from nova_tui.core.display import LogLine, ObjectiveRow
from nova_tui.core.events import Json
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.objectives.model import Cue, Objective
from nova_tui.systems.nova.objectives.words import command_words, when_words
from nova_tui.systems.nova.state import State


def objective_rows(state: State) -> tuple[ObjectiveRow, ...]:
    return tuple(
        ObjectiveRow(key, objective.name, objective.status, objective.hidden, terms(state, objective))
        for key, objective in state.objectives.items()
    )


def terms(state: State, objective: Objective) -> str:
    endings = (("Win", objective.win), ("Lose", objective.lose))
    parts = (f"{label}: {when_words(state, when)}" for label, when in endings if when)
    return " · ".join(parts)


def cue_timing(state: State, cue: Cue) -> str:
    return f"{'each time' if cue.repeat else 'when'} {when_words(state, cue.when)}"


def cue_effect(state: State, key: str, cue: Cue) -> str:
    """What taking a cue says and does, in words."""
    wave = next((wave.who for wave in state.waves if wave.cue == key), "")
    does = wave if cue.wave else command_words(state, cue.do)
    return " · ".join(filter(None, (cue.say, does)))


def due_cues(state: State) -> dict[str, Cue]:
    return {key: cue for key, cue in state.cues.items() if cue.status == "due" and state.under_way}


def verdict(state: State) -> str:
    """Which objectives are won and lost. While any is still open, only those decided in this round are named."""
    objectives = state.objectives.values()
    some_open = any(objective.status == "open" for objective in objectives)
    news = [objective for objective in objectives if objective.settled_in == state.round or not some_open]
    sentences = []
    for outcome in ("lost", "won"):
        if names := [objective.name for objective in news if objective.status == outcome]:
            sentences.append(f"{outcome.title()}: {listed(names, 'and')}.")
    return " ".join(sentences) if state.under_way else ""


def reminders(state: State) -> list[str]:
    found = [f"Cue {cue.name} is due: cue {key}" for key, cue in due_cues(state).items()]
    if decided := verdict(state):
        found.append(f"{decided} To end the fight: finish")
    return found


def objectives_json(state: State) -> Json:
    return {
        key: _outline(one) | {"win": str(one.win) or None, "lose": str(one.lose) or None, "hidden": one.hidden}
        for key, one in state.objectives.items()
    }


def cues_json(state: State) -> Json:
    return {
        key: {
            "name": cue.name,
            "status": cue.status,
            "when": str(cue.when),
            "do": cue.do or None,
            "say": cue.say or None,
            "repeat": cue.repeat,
        }
        for key, cue in state.cues.items()
    }


def shown_objectives(state: State) -> Mapping[str, Objective]:
    """The objectives as the players know them: a name and a status, never a condition."""
    return {key: Objective(one.name, status=one.status) for key, one in state.objectives.items() if not one.hidden}


def players_objectives_json(state: State) -> Json:
    return {key: _outline(objective) for key, objective in shown_objectives(state).items()}


def objective_line(state: State, event: e.ObjectiveChanged) -> LogLine | None:
    before, after = state.objectives.get(event.id), event.objective
    if after is None:
        return LogLine(f"Objective {state.objectives[event.id].name} is removed")
    if before is None or (before.win, before.lose) != (after.win, after.lose) or before == after:
        return _described(state, after)
    if before.status != after.status:
        return _settled(after, event.why)
    if before.hidden != after.hidden:
        return LogLine(f"Objective {after.name} is {'hidden' if after.hidden else 'revealed'}")
    return None if before.overruled != after.overruled else _described(state, after)


def players_objective_line(state: State, event: e.ObjectiveChanged) -> LogLine | None:
    """The players' line for a change to an objective. To them, an objective begins when it is revealed."""
    before, after = shown_objectives(state).get(event.id), event.objective
    if after is None:
        return LogLine(f"Objective {before.name} is removed") if before else None
    if after.hidden or (before and before.status == after.status):
        return None
    if before is None and after.status == "open":
        return _described(state, Objective(after.name))
    return _settled(after, "")


def cue_line(state: State, event: e.CueChanged) -> LogLine | None:
    cue = event.cue
    if cue is None:
        return LogLine(f"Cue {state.cues[event.id].name} is removed")
    if cue.status == "due":
        return LogLine(f"Cue {cue.name} is due: {when_words(state, cue.when)}", "reminder")
    if cue.status == "taken":
        if cue.say:
            return LogLine(f"Cue {cue.name} is taken: {cue.say}", "note")
        # A wave's release has a line of its own.
        return None if cue.wave else LogLine(f"Cue {cue.name} is taken", "note")
    if cue.repeat and state.cues.get(event.id) == evolve(cue, status="taken"):
        return None
    parts = (f"Cue {cue.name}", cue_timing(state, cue), cue_effect(state, event.id, cue))
    return LogLine(" · ".join(filter(None, parts)))


def _outline(objective: Objective) -> Json:
    return {"name": objective.name, "status": objective.status}


def _described(state: State, objective: Objective) -> LogLine:
    head = f"{'Hidden objective' if objective.hidden else 'Objective'}: {objective.name}"
    return LogLine(" · ".join(filter(None, (head, terms(state, objective)))))


def _settled(objective: Objective, why: str) -> LogLine:
    if objective.status == "open":
        return LogLine(f"Objective {objective.name} is open again")
    return LogLine(f"Objective {objective.status}: {objective.name}{f' ({why})' if why else ''}", "climax")
