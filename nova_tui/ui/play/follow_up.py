"""Which question opens by itself after a step, such as the GM turn's next attack."""

from functools import partial

from nova_tui.combat.combat import Combat


def command_after(combat: Combat, verb: str, verb_before: str) -> str:
    """The command to open once `verb` is committed; "" for none. `verb_before` is that of the step before."""
    after = partial(combat.system.rules().follow_up, combat.state)
    if verb == "redo":
        return after(last_verb(combat))
    if verb != "undo":
        return after(verb)
    # Undo brings back the question that the undone step answered, so that the GM can answer it anew.
    earlier = after(last_verb(combat))
    return earlier if earlier == verb_before else after(verb_before)


def last_verb(combat: Combat) -> str:
    steps = len(combat)
    return combat.history.step(steps).command.partition(" ")[0] if steps else ""
