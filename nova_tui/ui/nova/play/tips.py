"""How to play NOVA by key: the demo's tips, and the examples on the help page."""

from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.views import panels
from nova_tui.ui.play.keys import Keymap
from nova_tui.ui.play.presenter import Examples


def lessons(state: State, keys: Keymap) -> list[tuple[str, str]]:
    """The demo's tips, each with the verb whose use ends it. Round 1 teaches the round, round 2 what a mission adds."""
    if state.phase == "gm":
        return _gm_turn(state, keys)
    if state.phase != "sparks" or state.round > 2:
        return []
    return _sparks_turns(state, keys) if state.round == 1 else _mission(state, keys)


def examples(keys: Keymap) -> Examples:
    name = keys.name
    return {
        "A round of the demo": [
            (f"{name('turn')} d", "Begins the turn of Spark D."),
            ("2 G", "Uses its second Power on G."),
            (f"{name('move')} I", "Moves it toward I."),
            (f"{name('roll')} s 4 Enter", "Rolls Sun, with 4 as the table's best die."),
            (f"{name('attack')} Enter Enter", "Deals a low roll's consequence."),
            (name("gm"), "Begins the GM turn."),
            (name("attack"), "Begins the enemies' attacks."),
            ("e A j D", "Enemy E attacks Spark A, and J attacks D. Esc ends the attacks early."),
            (f"{name('drops')} Enter", "Rolls the drops. Enter again shares them as proposed."),
            (name("next"), "Begins the next round."),
        ],
        "A mistake": [
            (name("undo"), "Takes back the last step."),
            (name("history"), "Opens the history, to change an earlier step or insert one that you forgot."),
            (name("set"), "Corrects a figure."),
            (f"{name('harm')} 2 E", "Deals 2 Harm to E."),
        ],
        "A scene": [
            ("4 2 E", "Selects the fourth Spark, who uses its second Power on E. Esc lets go of the Spark."),
            (name("start"), "Turns the scene into a fight."),
        ],
        "A mission": [
            (name("add"), "Then type part of a name, and Enter, to add from the bestiary."),
            (f"{name('add')} &", "Adds an ally or an object."),
            (name("ally"), "An ally attacks or moves."),
            (name("escort"), "Sends an ally or an object along with a Spark."),
            (name("tick"), "Starts or ticks a clock."),
            (name("objective"), "Sets or settles an objective."),
            (f"{name('cue')} Enter", "Plays a cue that is due. Its list also plans a new one."),
        ],
    }


def _sparks_turns(state: State, keys: Keymap) -> list[tuple[str, str]]:
    name, waiting = keys.name, len(panels.waiting(state))
    if not state.active:
        if not waiting:
            return [("gm", f"Everyone has gone. {name('gm')} begins the GM turn.")]
        return [("turn", f"Sparks go in any order. Press {name('turn')} and a Spark's letter to begin its turn.")]
    tips = [("use", "1-4 are Powers. Then a target's letter previews, or its capital commits.")]
    if waiting == len(state.awake) - 1:
        tips.append(("move", f"{name('move')} and a unit's capital moves toward it. {name('turn')} is the next turn."))
    if waiting:
        return [*tips, ("gm", f"{name('turn')} and a Spark's letter begins the next turn. {name('undo')} undoes.")]
    return [*tips, ("gm", f"This is the last Spark's turn. After it, {name('gm')} begins the GM turn.")]


def _gm_turn(state: State, keys: Keymap) -> list[tuple[str, str]]:
    name, tips = keys.name, []
    # A consequence is an attack too, so the verb alone does not show that activating enemies has been learnt.
    if not state.tally("round", "activations"):
        tips.append(("next", f"Press {name('attack')}, an enemy's letter, its target's capital; and so on, or Esc."))
    if state.drops.owed:
        tips.append(("drops", f"{name('drops')} and Enter roll the drops. Enter again shares them as proposed."))
    tips.append(("next", f"Work down the panel, or let {name('suggest')} suggest. {name('next')} ends the round."))
    return tips


def _mission(state: State, keys: Keymap) -> list[tuple[str, str]]:
    name, tips = keys.name, []
    if not state.objectives:
        tips.append(("objective", f"{name('objective')} sets an objective. Try one that is won when: dead k"))
    if not state.clocks:
        tips.append(("clock", f"{name('tick')} starts a clock, and ticks it."))
    if not state.standing("ally"):
        tips.append(("ally", f"{name('add')} and then & adds an ally or an object. {name('menu')} lists all else."))
    return [*tips, ("ally", f"{name('ally')} has an ally act, and {name('escort')} sends it along with a Spark.")]
