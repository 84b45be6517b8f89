"""NOVA's commands."""

from collections.abc import Callable
from functools import partial

from nova_tui.core.immutable import evolve
from nova_tui.core.run import Run
from nova_tui.core.system import Job, Rules, Verb
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.nova.prep.kinds import KINDS
from nova_tui.systems.nova.reducers.abilities import actions, rolls
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.enemies import activations, allies
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.missions import cues, objectives
from nova_tui.systems.nova.reducers.movement import escorts, movement
from nova_tui.systems.nova.reducers.overruling import corrections, plain, rejoining, tags
from nova_tui.systems.nova.reducers.setting_up import encounter_check, mission, reinforcements, run_sheet, setup
from nova_tui.systems.nova.reducers.turns import drops, lapses, legal, powers, sharing, triggers, turns
from nova_tui.systems.nova.state import State

_REDUCERS: dict[str, Callable[[Fight], None]] = {}
_QUICK = ("turn", "end", "gm", "next", "start", "scene", "claim")


def _new_fight(run: Run[State]) -> Fight:
    return Fight(run, triggers.fire, _REDUCERS)


def _verb(job: Job, name: str, usage: str, summary: str, reducer: Callable[[Fight], None]) -> Verb[State]:
    def reduce(run: Run[State]) -> None:
        fight, before = _new_fight(run), run.state
        reducer(fight)
        settle(fight)
        fight.fire(Hook.SETTLED)
        objectives.judge(fight, before)
        lapses.mention(fight, before)

    _REDUCERS[name] = reducer
    return Verb(name, usage, summary, reduce, job, name in _QUICK)


_WHERE = "BAND [behind] | at PLACE"

#: Each verb's name, usage, help and reducer.
_JOBS: dict[Job, tuple[tuple[str, str, str, Callable[[Fight], None]], ...]] = {
    Job.TURNS: (
        ("start", "", "Begins round 1, also from a scene.", turns.start),
        ("scene", "", "Begins a scene: play with no rounds or turns. Start makes it a fight.", turns.scene),
        ("turn", "SPARK", "Begins a Spark's turn, ending any open one.", turns.turn),
        ("end", "", "Ends the Spark's turn.", turns.end),
        ("gm", "", "Begins the GM turn.", turns.gm),
        ("change", "TEXT", "Records the meaningful change.", plain.change),
        ("drops", "[dice=…]", "Rolls the drops that are owed.", drops.roll),
        ("claim", "SPARK fuel|health [N]", "Takes drops.", drops.claim),
        ("share", "[SPARK:fuel|health…]", "Shares out the drops, as proposed or as you say.", sharing.share),
        ("next", "", "Ends the round and begins the next.", turns.next_round),
        ("finish", "", "Ends the fight or the scene. Drops can still be rolled and claimed.", turns.finish),
    ),
    Job.ACTIONS: (
        ("move", "UNIT to|toward|away PLACE", "The turn's move.", movement.move),
        ("use", "ABILITY [TARGET…] [by=SPARK] [bonus=±N]", "Uses a Power, or takes up an offer.", powers.use),
        ("roll", "SPARK ATTRIBUTE [action] [bonus=±N] [dice=2,4,1|best=N]", "Rolls an Attribute.", rolls.roll),
        ("revive", "SPARK [by=UNIT]", "Spends the action on reviving a dormant Spark.", actions.revive),
        ("action", "TEXT [by=SPARK]", "Spends the action on anything else.", actions.other_action),
        (
            "attack",
            "UNIT TARGET [bonus=±N]",
            "An enemy attacks, as an activation or a consequence; or an ally.",
            activations.attack,
        ),
        ("act", "ENEMY MOVE [TARGET]", "An enemy uses one of its moves.", activations.act),
        ("ally", "ALLY attack|move|act …", "An ally attacks or moves, outside the GM's budget.", allies.ally),
    ),
    Job.HEALTH: (
        ("harm", "UNIT… N [by=UNIT]", "Deals Harm, with every trigger.", plain.harm),
        ("heal", "UNIT… N", "Gives back Health.", plain.heal),
        ("shield", "UNIT… N", "Gives a shield, which takes Harm before Health does.", plain.shield),
        ("fuel", "SPARK… ±N", "Gives or takes Fuel.", plain.fuel),
        ("kill", "UNIT… [by=UNIT]", "Kills outright; an enemy owes a drop.", plain.kill),
        (
            "tag",
            "UNIT… NAME [N] [until=round|turn|combat|mission|campaign|used] [rounds=N]",
            "Gives a condition or a label.",
            tags.tag,
        ),
        (
            "boost",
            "UNIT… sun|moon|shade|harm [N] [until=…] [rounds=N]",
            "Raises an Attribute, or Harm dealt.",
            tags.boost,
        ),
        ("untag", "UNIT… NAME", "Ends a condition.", tags.untag),
        (
            "set",
            "UNIT key=value…",
            "Corrects a figure, name, alias, side, Variant or keywords, with no triggers.",
            corrections.set_,
        ),
    ),
    Job.FIELD: (
        ("add", f"[N] NAME {_WHERE} [key=value…]", "Adds enemies, allies or objects.", reinforcements.add),
        ("wave", "[N]", "Releases one of the encounter's waves.", reinforcements.wave),
        ("place", f"UNIT… {_WHERE} [from=UNIT]", "Repositions units for free.", movement.place),
        ("spot", "NAME BAND [behind]", "Makes an empty place, and names it.", reinforcements.spot),
        ("escort", "UNIT SPARK|none", "An ally or an object goes wherever a Spark goes.", escorts.escort),
        ("hide", "UNIT…", "Hides units, clocks or objectives from the players.", plain.hide),
        ("reveal", "UNIT…", "Shows hidden units, clocks or objectives to the players.", plain.reveal),
        ("flee", "UNIT…", "Leaves the fight, with no drop.", plain.flee),
        ("remove", "UNIT…", "Takes units out of the combat altogether.", plain.remove),
        ("leave", "SPARK…", "Takes out a Spark whose player leaves. It keeps what it has.", plain.leave),
        ("rejoin", "UNIT", "Returns a unit that fled, left or was removed.", rejoining.rejoin),
    ),
    Job.STORY: (
        (
            "objective",
            "NAME [win=WHEN] [lose=WHEN] [hidden] | NAME won|lost|open|reveal|hide|remove",
            "Sets what the squad is here for, or settles it by hand.",
            objectives.objective,
        ),
        (
            "cue",
            "NAME [remove] | NAME when=WHEN [do=COMMAND] [say=TEXT] [repeat]",
            "Takes a cue, or plans one for later.",
            cues.cue,
        ),
        ("clock", clocks.CARRIED_CLOCK_USAGE, clocks.CLOCK_HELP, objectives.clock),
        ("tick", clocks.TICK_USAGE, clocks.TICK_HELP, objectives.tick),
        ("note", "TEXT", "Writes a note that the players never see.", plain.note),
        ("tell", "TEXT", "Writes a note that the players see too.", plain.tell),
    ),
    Job.SETUP: (
        ("squad", "NAME", "Adds a prepared squad.", setup.squad),
        ("spark", "NAME [CLASS] [key=value…]", "Adds a Spark, prepared or made up.", setup.spark),
        ("encounter", "NAME", "Adds a prepared encounter.", reinforcements.encounter),
        ("title", "TEXT", "Names the combat.", setup.title),
        ("rule", "NAME VALUE", "Sets a house rule.", setup.rule),
        (
            "mission",
            "NAME [zone= pool= spent= themes= moves= carry=]",
            "Ties the fight to a mission's pool and Themes.",
            mission.mission,
        ),
    ),
}
_VERBS = [_verb(job, *verb) for job, verbs in _JOBS.items() for verb in verbs]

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
    legal.usual_next_command,
)
