"""Brings about a condition with the GM's plain verbs. No clock is ticked by hand, and no cue is taken early."""

from nova_tui.core.text import slug
from nova_tui.systems.nova.objectives.view import due_cues
from nova_tui.systems.nova.objectives.when import clause_holds, holds, members, spot_of

_MOST_ROUNDS = 15


def bring_about(combat, when):
    clauses = when.clauses[:1] if when.joiner == "or" else when.clauses
    # What must arrive comes before what must be cleared away, and again for whatever a death summons.
    # What must just have happened comes last.
    for clause in (*sorted(clauses, key=lambda clause: (clause.just, clause.kind == "cleared")), *clauses):
        make_hold(combat, clause)
    assert holds(combat.state, when), when


def take(combat, key):
    cue = combat.state.cues[key]
    if cue.status == "waiting":
        bring_about(combat, cue.when)
    # As the screen offers them: all that are due, in order.
    for due_key, due in due_cues(combat.state).items():
        asks_who = due.do.startswith("escort") and not due.do.endswith("none")
        combat.play(f"cue {due_key} spark=flint" if asks_who else f"cue {due_key}")
    assert combat.state.cues[key].status == "taken"


def make_hold(combat, clause):
    for who in (*clause.who, clause.place):
        _fetch(combat, who)
    for _ in range(_MOST_ROUNDS):
        if clause_holds(combat.state, clause):
            return
        _step_towards(combat, clause)
    raise AssertionError(f"nothing brings about: {clause}")


def _step_towards(combat, clause):
    state = combat.state
    units = [unit for who in clause.who or ("enemies",) for unit in members(state, who) if unit.standing]
    handles = " ".join(unit.handle for unit in units)
    if clause.kind == "round" or (clause.kind == "full" and state.clocks[clause.clock].per_round):
        # Nobody is to fall to an Aura meanwhile.
        combat.play(f"heal {' '.join(spark.handle for spark in state.sparks)} 9")
        combat.play("next !")
    elif clause.kind == "full":
        cues = state.cues.items()
        take(combat, next(key for key, cue in cues if cue.do == f"tick {clause.clock}" and cue.status != "taken"))
    elif clause.kind in ("at", "any-at"):
        combat.play(f"place {handles} at {spot_of(state, clause.place)} !")
    elif clause.kind == "hurt":
        combat.play(f"set {units[0].handle} health={units[0].health - 1}")
    else:
        for unit in units:
            combat.play(f"set {unit.handle} health=0")


def _fetch(combat, who):
    """Takes the cue that brings someone who has yet to arrive."""
    state = combat.state
    if not who or who in state.spots or members(state, who):
        return
    for wave in state.waves:
        names = {name for one in wave.arrivals for name in (*one.ids, slug(one.name or one.block.name))}
        if who in (*names, slug(wave.name), "enemies"):
            take(combat, wave.cue)
            return
    take(combat, next(key for key, cue in state.cues.items() if f"id={who} " in cue.do))
