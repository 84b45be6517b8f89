"""What the bot prefers. These tests compare its values with one another and with the rules, and fix no weight."""

import pytest

from nova_tui.core import syntax
from nova_tui.simulation.bot.estimates import ESTIMATES, Casting, Power
from nova_tui.simulation.bot.gains import Gains
from nova_tui.simulation.bot.judging import Judge
from nova_tui.simulation.bot.play import try_out
from tests.nova.support import SQUAD
from tests.simulation.deciding import bot
from tests.support import play

CROWD = (
    "add Ox close id=ox health=9 harm=2 / add Rat close id=rat health=1 harm=1 / add 2 Elk near id=elk,doe health=7"
    " harm=1 / add Bat at elk id=bat health=2 harm=1 / add Owl far id=owl health=5 harm=1 / start / harm ox elk 1"
)
FIELD = (
    f"{SQUAD} / add Ox close id=ox health=9 harm=2 / add Rat near id=rat health=2 harm=1 / spot gate far behind"
    " / add Oda close id=oda side=ally health=6 / clock Alarm 3 / start / harm dust 2"
)


def casting(spark, power, script=CROWD):
    """The Spark `me` is at the start of its turn, and Pox has infected nobody by itself."""
    declined = (("virulent", "none"),) if spark.startswith("pox") else ()
    script = script.replace("start", "start virulent=none") if declined else script
    figures = "sun=3 moon=2 shade=2 health=8 fuel=6 !"
    fight = bot(f"spark Me {spark} {figures} / spark Pal drifter {figures} / {script}")
    assert fight.do("turn", "me", options=declined), fight.refused
    me, survey = fight.state.units["me"], fight.survey(fight.state)
    return fight, Casting(survey, me, Power(fight.state, me, me.sheet.ability(power)), survey.place(me), False)


def estimated(spark, power, script):
    cast = casting(spark, power, script)[1]
    return ESTIMATES[cast.power.ability.behaviour](cast)


@pytest.mark.parametrize(
    ("spark", "power"),
    [
        *(("pyre", power) for power in ("dash", "singe", "finisher", "tracer-round")),
        ("pyre mods=sweep", "dash"),
        *(("drifter", power) for power in ("fan-the-hammer", "hip-fire", "take-aim")),
        ("drifter mods=explosive", "hip-fire"),
        *(("scorch", power) for power in ("erupt", "snuff-out")),
        *(("sanguine", power) for power in ("siphon", "cauldron", "transfusion")),
        ("warden", "crush-and-throw"),
        ("warden mods=pull-pin", "crush-and-throw"),
        ("voyager", "destroy"),
        *((f"grim mods={mods}", "possess") for mods in ("none", "horrified")),
    ],
)
def test_the_estimate_of_a_power_that_only_harms_is_the_worth_of_what_the_rules_then_do(spark, power):
    fight, cast = casting(spark, power)
    use = ESTIMATES[cast.power.ability.behaviour](cast)
    assert fight.do("use", power, *use.words, options=use.options), fight.refused
    after = fight.state.units
    losses = ((foe, foe.health - after[foe.handle].health) for foe in cast.survey.foes)
    worth = sum(cast.survey.loss(foe, lost, cast.place) for foe, lost in losses if lost)
    assert use.value == pytest.approx(worth) and worth > 0


MARKED, INFECTED = f"{CROWD} / tag ox marked / tag elk marked", f"{CROWD} / tag ox infected / tag elk infected"


@pytest.mark.parametrize(
    ("spark", "mod", "power", "script"),
    [
        ("pyre", "lit", "singe", CROWD),
        ("pyre", "pinned", "tracer-round", "add Ox far health=9 harm=2 range=far / start"),
        ("drifter", "deadeye", "duel", CROWD),
        ("drifter", "ricochet", "take-aim", "add 2 Rat far health=2 harm=1 / start"),
        ("warden", "reflective", "bulwark", CROWD),
        ("warden", "intimidation", "over-here", CROWD),
        ("infernal", "bind-them", "sinners-snare", f"{CROWD} / tag ox damned"),
        ("voyager", "lockdown", "seek", MARKED),
        ("voyager", "splash", "destroy", MARKED),
        ("pox", "adrenal", "infect", "add 3 Ox close health=9 harm=2 / start"),
        ("pox", "viral-link", "spread", INFECTED),
        ("pox", "dual-strand", "fight-or-flight", INFECTED),
        ("sanguine", "honed-blood", "blood-blade", "add 5 Ox close health=5 harm=2 / start"),
        ("sanguine", "blood-soaked", "cauldron", CROWD),
    ],
)
def test_a_mod_adds_to_the_estimate_of_its_power(spark, mod, power, script):
    written = f"{power}:{mod}" if mod == "blood-soaked" else mod
    assert estimated(f"{spark} mods={written}", power, script).value > estimated(spark, power, script).value >= 0


@pytest.mark.parametrize(
    ("spark", "power", "worse", "better"),
    [
        ("drifter", "duel", "add Ox close health=9 harm=1", "add Ox close health=9 harm=1 / tag o1 stunned"),
        ("scorch", "engulf", "add Ox far health=9", "add Ox close health=9"),
        ("scorch", "kindling", "harm pal 1", "harm pal 6"),
        ("scorch", "kindling", "fuel pal -1", "set pal fuel=0"),
        ("sanguine", "siphon", "add Ox close health=9", "add Ox close health=9 / harm me 3"),
        ("sanguine", "transfusion", "add Ox close health=9", "add Ox close health=9 / harm pal 3"),
        ("sanguine", "blood-blade", "add 3 Ox close health=9 / set me health=2", "add 3 Ox close health=9"),
        ("warden", "bulwark", "add Ox close health=9 harm=2 / place pal far", "add Ox close health=9 harm=2"),
        ("warden", "over-here", "add Ox close health=9 harm=2", "add Ox close health=9 harm=2 / set pal health=3"),
        ("warden", "rush", "add Ox near health=9 harm=2", "add 2 Ox near health=9 harm=2"),
        ("infernal", "banish", "add 2 Ox close health=9 harm=2", "add 3 Ox close health=9 harm=2"),
        ("infernal", "hellfire", "add Rat close health=1", "add 2 Rat close health=1"),
        (
            "infernal",
            "brimstone",
            'add Ox near health=9 harm=1 keywords="Expire: Harm 3"',
            "add Ox near health=9 harm=1",
        ),
        ("infernal", "sinners-snare", "add Ox close health=9 harm=1", "add Ox close health=9 harm=3"),
        ("pox", "infect", "add Ox close health=9 / tag o1 infected", "add Ox close health=9"),
        ("pox", "symptomatic", "add Ox close health=9 harm=2", "add Ox close health=9 harm=2 / tag o1 infected"),
        ("voyager", "holospark", "add Ox close health=9 harm=1", "add Ox close health=9 harm=3"),
        ("voyager", "seek", "add Ox close health=2", "add Ox close health=9"),
    ],
)
def test_a_power_is_worth_more_where_it_does_more(spark, power, worse, better):
    values = [estimated(spark, power, f"{field} / start").value for field in (worse, better)]
    assert values[0] < values[1] > 0


OX = "id=ox close health=6 harm=2"


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("add Ox close id=ox health=6 harm=1", f"add Ox {OX}"),
        (f"add Ox {OX} / tag ox stunned", f"add Ox {OX}"),
        (f"add Ox {OX} / place ox far", f"add Ox {OX}"),
        (f'add Ox {OX} keywords="Expire: Harm 2"', f"add Ox {OX}"),
        (f"add Ox {OX}", f'add Ox {OX} keywords="Aura: Harm 1"'),
        (f"add Ox {OX}", f'add Ox {OX} keywords="Wound: Drain 1"'),
        (f"add Ox {OX}", f'add Ox {OX} keywords="Turn start: Summon 1 Scrap Runner"'),
        (f"add Ox {OX}", f'add Ox {OX} / objective A win="dead ox"'),
        (f'add Ox {OX} / objective A win="dead ox"', f'add Ox {OX} / objective A win="dead ox" lose="round 9"'),
        (f"add Ox {OX} / objective A win=cleared", f'add Ox {OX} / objective A win=cleared lose="round 9"'),
        (f"add Ox {OX}", f'add Ox {OX} / add Oda near side=ally health=3 / objective A lose="dead oda"'),
    ],
)
def test_which_kill_is_worth_more(worse, better):
    def worth(script):
        fight = bot(f"{SQUAD} / {script} / start")
        survey = fight.survey(fight.state)
        return survey.hit(survey.foes[0], 6, survey.place(fight.state.units["dust"]))

    assert worth(worse) < worth(better)


@pytest.mark.parametrize(
    ("setting", "change", "is_good"),
    [
        *(("", change, True) for change in ("harm ox 1", "kill rat", "heal dust 1", "shield dust 1", "tag ox stunned")),
        *(("", change, False) for change in ("harm hex 1", "fuel hex -1", "harm oda 1", "add Bat far health=1")),
        *(("", change, False) for change in ("set hex health=0", "shield ox 1", "place hex at gate")),
        ("", "tag dust bulwark 1", True),
        *(("", change, True) for change in ("shield oda 1", "set oda harm=3", "set ox harm=1")),
        ("", "add Pal close side=ally health=1 harm=none", True),
        ("tag rat stunned / tag ox stunned", 'set ox keywords="Protect 1: all"', False),
        ("set hex health=6", "set hex health=5", False),
        ('objective A lose="dead oda"', "harm oda 1 / heal dust 2", False),
        ('objective A win="dead rat"', "harm rat 1 / shield ox 1", True),
        ('objective A win="round 9" lose="dead rat"', "harm rat 1 / harm hex 1", False),
        ('add Box near id=box side=object health=4 / objective A win="dead box"', "harm box 1", True),
        ("kill ox / set rat harm=none / place rat far", "place dust at rat", True),
        ('objective A win="full alarm"', "tick alarm", True),
        ('objective A lose="full alarm"', "tick alarm", False),
        ('objective A win="sparks at gate"', "place hex at gate", True),
        ('objective A win="oda at gate"', "move oda toward gate", True),
        ('objective A lose="rat at gate" / tag rat stunned', "place rat at squad", False),
        ('objective A lose="dead oda"', "place oda at gate / place dust at gate / place hex at gate", True),
        ('objective A win="dead oda"', "kill oda", True),
        ('objective A lose="dead rat"', "kill rat", False),
        ("set hex health=0 / place hex at gate / kill ox", "place dust at gate", True),
    ],
)
def test_a_squad_that_looks_ahead_knows_good_from_bad(setting, change, is_good):
    judge = Judge(before := bot(f"{FIELD} / {setting}"))
    after = play(f"{FIELD} / {setting} / {change}").state
    for temper in judge.tempers[:2]:
        gain = judge.appraise(after).score(temper) - judge.appraise(before.state).score(temper)
        assert gain > 0 if is_good else gain < 0


def test_a_squad_that_looks_ahead_tries_the_likeliest_target_first():
    fight = bot(f'{FIELD} / add 3 Elk far id=a,b,c health=4 harm=1 / objective A win="dead a" lose="dead c"')
    dust, hex_, a, b, c = (Judge(fight).promise(fight.state, fight.state.units[one]) for one in ("dust", "hex", *"abc"))
    assert a > b > 0 > c and dust > hex_ == 0


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("harm ox 1", "note nothing"),
        ("heal dust 1", "note nothing"),
        *(("note nothing", change) for change in ("heal rat 1", "tag hex locked", "place hex far", "harm oda 1")),
        ("note nothing", "add Bat close health=4 harm=2"),
        ("add Bat close health=4", "add Bat close health=8"),
        ("tag ox berserk 1", "tag ox berserk 2"),
        ("harm oda 1", "harm hex 1"),
        ("harm hex 1", "harm dust 1"),
        ("fuel hex -1", "fuel hex -2"),
        ("fuel dust -1", "fuel hex -9"),
    ],
)
def test_what_the_gm_would_rather_bring_about(worse, better):
    fight = bot(f"{FIELD} / harm rat 1 / gm !")
    runs = (try_out(fight.state, syntax.command(command), fight.context) for command in (worse, better))
    less, more = (Gains().of_run(fight.state, run) for run in runs)
    assert less < more
