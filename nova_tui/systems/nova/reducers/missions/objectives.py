"""`objective`, and the judging of objectives and cues after each step."""

from collections.abc import Collection

from nova_tui.core import named
from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick, Text
from nova_tui.core.text import listed, quoted, slug
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.objectives.model import Cue, Objective, Outcome, When
from nova_tui.systems.nova.objectives.view import due_cues, terms
from nova_tui.systems.nova.objectives.when import clause_holds, holds
from nova_tui.systems.nova.objectives.words import when_words
from nova_tui.systems.nova.prep.when_text import read_when
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.missions.foreseeing import NameResolver, after_cues
from nova_tui.systems.nova.state import SQUAD_SPOT, State

_OUTCOMES: dict[str, Outcome] = {"won": "won", "lost": "lost", "open": "open"}
_ACTIONS = {
    "won": "It is won",
    "lost": "It is lost",
    "open": "It is open again",
    "reveal": "Reveal it",
    "hide": "Hide it from the players",
    "remove": "Remove it",
}
#: The most suggestions of each kind of condition, so that a crowded field does not bury the other kinds.
_SUGGESTED = 12


def judge(fight: Fight, before: State) -> None:
    """Makes cues due and settles objectives, after a step. `before` is the state before the step."""
    if not (fight.state.objectives or fight.state.cues) or not fight.state.under_way:
        return
    pending = [(key, cue) for key, cue in fight.state.cues.items() if cue.status == "waiting" or cue.repeat]
    # A cue that waits for a clear field is judged last, since another cue may be about to bring enemies.
    for key, cue in sorted(pending, key=lambda item: _waits_for_clear_field(item[1])):
        _judge_cue(fight, before, key, cue)
    for key, objective in fight.state.objectives.items():
        if objective.status == "open":
            _judge_objective(fight, before, key, objective)


def _judge_cue(fight: Fight, before: State, key: str, cue: Cue) -> None:
    if cue.status == "taken" and cue.repeat and not holds(fight.state, cue.when, before):
        fight.emit(e.CueChanged(key, evolve(cue, status="waiting")))
    elif cue.status == "waiting" and holds(fight.state, cue.when, before):
        others = [other for other, due in due_cues(fight.state).items() if not _waits_for_clear_field(due)]
        if not _waits_for_clear_field(cue) or _lasts(fight, before, cue.when, others):
            fight.emit(e.CueChanged(key, evolve(cue, status="due")))


def _waits_for_clear_field(cue: Cue) -> bool:
    return any(clause.kind == "cleared" for clause in cue.when.clauses)


def _lasts(fight: Fight, before: State, when: When, cues: Collection[str]) -> bool:
    """Whether a condition that holds would still hold with the units that these due cues are about to bring."""
    state = fight.state
    if not cues:
        return True
    arrivals = {handle: unit for handle, unit in after_cues(fight, cues).units.items() if handle not in state.units}
    enemies = {handle: unit for handle, unit in arrivals.items() if unit.kind == "enemy"}
    # Where the newcomers will stand is no reason to wait.
    reinforced = evolve(state, units={**state.units, **enemies})
    results = (clause_holds(state if clause.place else reinforced, clause, before) for clause in when.clauses)
    return any(results) if when.joiner == "or" else all(results)


def _judge_objective(fight: Fight, before: State, key: str, objective: Objective) -> None:
    state = fight.state
    met = {outcome: when for outcome, when in objective.endings if holds(state, when, before)}
    for outcome, when in met.items():
        if outcome not in objective.overruled:
            if outcome == "lost" or _lasts(fight, before, when, due_cues(state)):
                why = evolve(when, clauses=tuple(one for one in when.clauses if clause_holds(state, one, before)))
                fight.emit(e.ObjectiveChanged(key, _settled(state, objective, outcome), when_words(state, why)))
            return
    if tuple(met) != objective.overruled:
        fight.emit(e.ObjectiveChanged(key, evolve(objective, overruled=tuple(met))))


def objective(fight: Fight) -> None:
    run, objectives, words = fight.run, fight.state.objectives, fight.args.words
    defining = any(fight.args.options.peek(key) is not None for key in ("win", "lose"))
    if named.is_bare(run) and objectives:
        choices = (*(_choice(fight.state, one) for one in objectives.values()), Choice(named.NEW, "A new objective…"))
        key = named.choose_from_menu(run, "objective", "Which objective?", choices)
        if key == named.NEW:
            _define(fight)
        else:
            _change(fight, key, [])
    elif len(words) > 1 and slug(words[-1]) in _ACTIONS and not defining:
        *name, action = fight.args.take(None)
        try:
            key = named.find_id(name, objectives, "objective")
        except Unknown as refusal:
            raise Unknown(f"{refusal} · a new name that ends in {quoted(action)} needs quotes") from None
        _change(fight, key, [action])
    else:
        _define(fight)


def add_objective(fight: Fight, new: Objective) -> None:
    named.check_limit(fight.run, new.name, fight.state.objectives, "objective")
    fight.emit(e.ObjectiveChanged(slug(new.name), new))


def clock(fight: Fight) -> None:
    before = fight.state
    clocks.clock(fight.run, carried=True)
    _warn_of_removed_clocks(fight, before)


def tick(fight: Fight) -> None:
    before = fight.state
    clocks.tick(fight.run, carried=True)
    _warn_of_removed_clocks(fight, before)


def when_option(fight: Fight, key: str, prompt: str, ask: bool, optional: bool = True) -> When:
    """A condition as it was typed, with its names not yet checked."""
    question = Text(key, prompt, optional, _suggestions(fight.state) if ask else ())
    return read_when(named.option(fight.run, question, ask))


def _define(fight: Fight) -> None:
    args, bare = fight.args, named.is_bare(fight.run)
    hidden = named.HIDDEN in args.flags(hidden="hidden")
    name = named.ask_name(fight.run, args.take(None), "What is the squad here to do?")
    resolver, conditions = NameResolver(fight, fight.state), {}
    for key, prompt in (("win", "It is won when…"), ("lose", "It is lost when…")):
        conditions[key] = resolver.resolve(when_option(fight, key, prompt, bare))
        if conditions[key]:
            args.keep(key, conditions[key])
    add_objective(fight, Objective(name, conditions["win"], conditions["lose"], hidden))


def _change(fight: Fight, key: str, words: list[str]) -> None:
    state, changed = fight.state, fight.state.objectives[key]
    fight.args.say(key)
    needless: dict[str, str] = {changed.status: f"already {changed.status}"}
    needless |= {"hide": "already hidden"} if changed.hidden else {"reveal": "not hidden"}
    if words and slug(words[0]) in needless:
        raise Refusal(f"the objective {changed.name} is {needless[slug(words[0])]}")
    choices = tuple(Choice(action, label) for action, label in _ACTIONS.items() if action not in needless)
    action = fight.run.choose(Pick("action", f"What about {changed.name}?", choices), words)
    if action == "remove":
        fight.emit(e.ObjectiveChanged(key))
    elif action in _OUTCOMES:
        fight.emit(e.ObjectiveChanged(key, _settled(state, changed, _OUTCOMES[action])))
    else:
        fight.emit(e.ObjectiveChanged(key, evolve(changed, hidden=action == "hide")))


def _settled(state: State, objective: Objective, status: Outcome) -> Objective:
    if status != "open":
        return evolve(objective, status=status, settled_in=state.round, overruled=())
    # Conditions that hold now are set aside, or they would settle the reopened objective again at once.
    overruled = tuple(outcome for outcome, when in objective.endings if state.under_way and holds(state, when))
    return evolve(objective, status=status, settled_in=0, overruled=overruled)


def _choice(state: State, objective: Objective) -> Choice:
    detail = (objective.status, "hidden" if objective.hidden else "", terms(state, objective))
    return Choice(slug(objective.name), objective.name, " · ".join(filter(None, detail)))


def _warn_of_removed_clocks(fight: Fight, before: State) -> None:
    state = fight.state
    for key in before.clocks.keys() - state.clocks.keys():
        objectives = (one for one in state.objectives.values() if one.status == "open")
        waiting = [(one.name, when) for one in objectives for _, when in one.endings]
        waiting += ((cue.name, cue.when) for cue in state.cues.values() if cue.status == "waiting")
        if names := [name for name, when in waiting if any(clause.clock == key for clause in when.clauses)]:
            fight.warn(f"{listed(names, 'and')} would wait for ever on the clock {before.clocks[key].name}")


def _suggestions(state: State) -> tuple[str, ...]:
    units = [unit for unit in state.units.values() if unit.standing]
    wards = list(dict.fromkeys(slug(unit.name) for unit in units if unit.kind in ("ally", "object")))[:_SUGGESTED]
    foes = list(dict.fromkeys(slug(unit.name) for unit in units if unit.kind == "enemy"))[:_SUGGESTED]
    spots = [spot for spot in state.spots if is_named(spot) and spot != SQUAD_SPOT][:_SUGGESTED]
    return (
        "cleared",
        *(f"full {key}" for key in state.clocks),
        f"round {max(state.round, 1) + 2}",
        *(f"dead {who}" for who in (*wards, *foes)),
        "down sparks",
        *(f"{who} at {spot}" for who in (*wards, "sparks", "any enemies") for spot in spots),
        *(f"hurt {who}" for who in (*wards, *foes)),
        *(f"{who} below half" for who in (*wards, *foes)),
    )
