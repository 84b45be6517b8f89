"""NOVA's commands."""

from collections.abc import Callable
from functools import partial

from nova_tui.core.immutable import evolve
from nova_tui.core.run import Run
from nova_tui.core.system import Rules, Verb
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.nova.prep.kinds import KINDS
from nova_tui.systems.nova.reducers import (
    actions,
    activations,
    allies,
    corrections,
    cues,
    drops,
    encounter_check,
    escorts,
    follow_ups,
    lapses,
    legal,
    mission,
    movement,
    objectives,
    plain,
    powers,
    reinforcements,
    rejoining,
    rolls,
    run_sheet,
    setup,
    sharing,
    tags,
    triggers,
    turns,
)
from nova_tui.systems.nova.reducers.cascade import settle
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.state import State

_REDUCERS: dict[str, Callable[[Fight], None]] = {}


def _new_fight(run: Run[State]) -> Fight:
    return Fight(run, triggers.fire, _REDUCERS)


def _verb(name: str, usage: str, summary: str, reducer: Callable[[Fight], None]) -> Verb[State]:
    def reduce(run: Run[State]) -> None:
        fight, before = _new_fight(run), run.state
        reducer(fight)
        settle(fight)
        fight.fire(Hook.SETTLED)
        objectives.judge(fight)
        lapses.mention(fight, before)

    _REDUCERS[name] = reducer
    return Verb(name, usage, summary, reduce)


_WHERE = "BAND [behind] | at PLACE"

_VERBS = (
    _verb("turn", "SPARK", "Begins a Spark's turn, ending any open one.", turns.turn),
    _verb("move", "UNIT to|toward|away PLACE", "The turn's move.", movement.move),
    _verb("use", "ABILITY [TARGET…] [by=SPARK] [bonus=±N]", "Uses a Power, or takes up an offer.", powers.use),
    _verb("roll", "SPARK ATTRIBUTE [action] [bonus=±N] [dice=2,4,1|best=N]", "Rolls an Attribute.", rolls.roll),
    _verb("revive", "SPARK", "Spends the action on reviving a dormant Spark.", actions.revive),
    _verb("action", "TEXT", "Spends the action on anything else.", actions.other_action),
    _verb("end", "", "Ends the Spark's turn.", turns.end),
    _verb("gm", "", "Begins the GM turn.", turns.gm),
    _verb(
        "attack",
        "UNIT TARGET [bonus=±N]",
        "An enemy attacks, as an activation or a consequence; or an ally.",
        activations.attack,
    ),
    _verb("act", "ENEMY MOVE [TARGET]", "An enemy uses one of its moves.", activations.act),
    _verb("ally", "ALLY attack|move|act …", "An ally attacks or moves, outside the GM's budget.", allies.ally),
    _verb("escort", "UNIT SPARK|none", "An ally or an object goes wherever a Spark goes.", escorts.escort),
    _verb("change", "TEXT", "Records the meaningful change.", plain.change),
    _verb("wave", "[N]", "Releases one of the encounter's waves.", reinforcements.wave),
    _verb("drops", "[dice=…]", "Rolls the drops that are owed.", drops.roll),
    _verb("claim", "SPARK fuel|health [N]", "Takes drops.", drops.claim),
    _verb("share", "[SPARK:fuel|health…]", "Shares out the drops, as proposed or as you say.", sharing.share),
    _verb("next", "", "Ends the round and begins the next.", turns.next_round),
    _verb("harm", "UNIT… N [by=UNIT]", "Deals Harm, with every trigger.", plain.harm),
    _verb("heal", "UNIT… N", "Gives back Health.", plain.heal),
    _verb("shield", "UNIT… N", "Gives a shield, which takes Harm before Health does.", plain.shield),
    _verb("fuel", "SPARK… ±N", "Gives or takes Fuel.", plain.fuel),
    _verb("kill", "UNIT… [by=UNIT]", "Kills outright; an enemy owes a drop.", plain.kill),
    _verb("flee", "UNIT…", "Leaves the fight, with no drop.", plain.flee),
    _verb("remove", "UNIT…", "Takes units out of the combat altogether.", plain.remove),
    _verb("rejoin", "UNIT", "Returns a unit that fled or was removed.", rejoining.rejoin),
    _verb(
        "tag", "UNIT… NAME [N] [until=round|turn|combat|mission] [rounds=N]", "Gives a condition or a label.", tags.tag
    ),
    _verb("untag", "UNIT… NAME", "Ends a condition.", tags.untag),
    _verb("set", "UNIT key=value…", "Corrects a figure, name, alias or side, with no triggers.", corrections.set_),
    _verb("place", f"UNIT… {_WHERE} [from=UNIT]", "Repositions units for free.", movement.place),
    _verb("hide", "UNIT…", "Hides units, clocks or objectives from the players.", plain.hide),
    _verb("reveal", "UNIT…", "Shows hidden units, clocks or objectives to the players.", plain.reveal),
    _verb("clock", clocks.CLOCK_USAGE, clocks.CLOCK_HELP, objectives.clock),
    _verb("tick", clocks.TICK_USAGE, clocks.TICK_HELP, objectives.tick),
    _verb(
        "objective",
        "NAME [win=WHEN] [lose=WHEN] [hidden] | NAME won|lost|open|reveal|hide|remove",
        "Sets what the squad is here for, or settles it by hand.",
        objectives.objective,
    ),
    _verb(
        "cue",
        "NAME [remove] | NAME when=WHEN [do=COMMAND] [say=TEXT]",
        "Takes a cue, or plans one for later.",
        cues.cue,
    ),
    _verb("note", "TEXT", "Writes a note that the players never see.", plain.note),
    _verb("add", f"[N] NAME {_WHERE} [key=value…]", "Adds enemies, allies or objects.", reinforcements.add),
    _verb("spot", "NAME BAND [behind]", "Makes an empty place, and names it.", reinforcements.spot),
    _verb("encounter", "NAME", "Adds a prepared encounter.", reinforcements.encounter),
    _verb("spark", "NAME [CLASS] [key=value…]", "Adds a Spark, prepared or made up.", setup.spark),
    _verb("squad", "NAME", "Adds a prepared squad.", setup.squad),
    _verb("rule", "NAME VALUE", "Sets a house rule.", setup.rule),
    _verb("title", "TEXT", "Names the combat.", setup.title),
    _verb(
        "mission",
        "NAME [zone= pool= spent= themes= moves= carry=]",
        "Ties the fight to a mission's pool and Themes.",
        mission.mission,
    ),
    _verb("start", "", "Begins round 1.", turns.start),
    _verb("finish", "", "Ends the fight. Drops can still be rolled and claimed.", turns.finish),
)

#: Checking an encounter's cues takes the rules, which the content readers cannot import.
_ENCOUNTER = evolve(
    KINDS["encounter"],
    read=partial(encounter_check.read_encounter, _new_fight),
    printout=partial(run_sheet.run_sheet, _new_fight),
)
_TEMPLATE = evolve(KINDS["template"], read=partial(encounter_check.read_template, _new_fight))

RULES = Rules(
    {verb.name: verb for verb in _VERBS},
    {**KINDS, "encounter": _ENCOUNTER, "template": _TEMPLATE},
    legal.actions,
    follow_ups.follow_up,
)
