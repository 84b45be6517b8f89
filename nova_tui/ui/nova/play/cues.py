"""What the combat screen says of cues, and of objectives that have been decided."""

from nova_tui.systems.nova.objectives import view
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.state import State
from nova_tui.ui.canvas.line import Line, Span, joined, line, styled
from nova_tui.ui.play.keys import Click, Keymap


def notices(state: State, keys: Keymap) -> list[Line]:
    found = []
    if verdict := view.verdict(state):
        found.append(joined((line(f"» {verdict}", "badge bold"), keys.hint("finish", "finish the fight")), "  "))
    for key, cue in view.due_cues(state).items():
        spans = (Span(f" {keys.name('cue')} ", "chip"), Span(f" {cue.name} is due", "badge bold"), _effect(state, key))
        found.append(styled(spans, action=Click("command", f"cue {key}")))
    return found


def untaken(state: State) -> list[Line]:
    """A line for each cue that has not been taken, for the GM screen."""
    return [
        styled(
            (Span(cue.name), Span(f"  {_timing(state, cue)}", "badge"), _effect(state, key)), action=Click("id", "cue")
        )
        for key, cue in state.cues.items()
        if cue.status != "taken"
    ]


def said(state: State) -> list[Line]:
    """A line for each taken cue that only said something, which is often how to run the rest of the fight."""
    return [
        (Span(cue.name), Span(f"  {cue.say}", "muted"))
        for cue in state.cues.values()
        if cue.status == "taken" and cue.say and not (cue.do or cue.wave)
    ]


def objectives(state: State) -> list[Line]:
    """A line for each objective with its conditions, for which a small screen's header has no room."""
    return [
        styled(
            (Span(one.name), Span(f"  {view.terms(state, one) if one.status == 'open' else one.status}", "muted")),
            action=Click("id", "objective"),
        )
        for one in state.objectives.values()
    ]


def _timing(state: State, cue: Cue) -> str:
    return "due" if cue.status == "due" else view.cue_timing(state, cue)


def _effect(state: State, key: str) -> Span:
    return Span(f"  {view.cue_effect(state, key, state.cues[key])}", "muted")
