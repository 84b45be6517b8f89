"""The parts of a Power's estimate and of a place's worth, each against the hit or the relief that it rests on."""

import pytest

from nova_tui.simulation.bot.estimates import ESTIMATES, Casting, Power
from nova_tui.simulation.bot.lines import LineFinder
from nova_tui.simulation.bot.turn_choice import TurnChooser
from tests.simulation.deciding import bot

FIGURES = "sun=3 moon=2 shade=2 health=8 fuel=6 !"
OX, RAT = "add Ox close id=ox health=30 harm=2", "add Rat close id=rat health=1 harm=1"
THRALL = "add Imp close id=imp health=3 harm=2 / start / kill imp / use raise-dead imp"


class Scene:
    """The Spark `me` and its friend `pal`, at the start of a fight in which Pox has infected nobody."""

    def __init__(self, spark, script, moved=False):
        start = "start virulent=none" if spark.startswith("pox") else "start"
        field, _, later = (script if "start" in script else f"{script} / start").partition("start")
        self.fight = bot(f"spark Me {spark} {FIGURES} / spark Pal drifter {FIGURES} / {field} / {start}{later}")
        self.survey, self.me, self._moved = self.fight.survey(self.fight.state), self.fight.state.units["me"], moved
        self.foes = {foe.handle: foe for foe in self.survey.foes}

    def cast(self, power):
        power = Power(self.fight.state, self.me, self.me.sheet.ability(power))
        return Casting(self.survey, self.me, power, self.survey.place(self.me), self._moved)

    def use(self, power):
        return ESTIMATES[self.cast(power).power.ability.behaviour](self.cast(power))

    def hit(self, power, foe="ox", number="harm"):
        return self.cast(power).hit(self.foes[foe], self.cast(power).numbers[number])


@pytest.mark.parametrize(
    ("spark", "power", "script", "sign"),
    [
        ("scorch", "engulf", OX, 1),
        ("scorch", "engulf", RAT, 0),
        ("drifter", "duel", OX, -1),
        ("drifter", "duel", RAT, 0),
        ("drifter", "duel", f"{OX} / tag ox stunned", 0),
        ("infernal", "hellfire", RAT, 0),
        ("infernal", "hellfire", f"{OX} / tag ox damned", 0),
        ("infernal", "hellfire", f"{OX} / set ox harm=none", 0),
        ("infernal", "hellfire", f"{OX} / tag ox stunned", 1),
        ("infernal", "brimstone", RAT, 0),
        ("infernal", "brimstone", f"{OX} / tag ox stunned", 1),
        ("pyre mods=pinned", "tracer-round", "add Rat far id=rat health=1 harm=1 range=far", 0),
        ("pyre mods=lit", "singe", OX, 1),
        ("warden", "rush", OX.replace("close", "near"), 1),
        ("sanguine", "siphon", OX, 0),
        ("sanguine", "siphon", f"{OX} / harm me 4", 1),
        ("sanguine", "blood-blade", OX, -1),
        ("sanguine", "cauldron", f'{OX.replace("close", "near")} / objective A win="me at ox and round 9"', 1),
        ("scorch", "kindling", OX, 0),
    ],
)
def test_whether_a_power_is_worth_more_or_less_than_its_hit_alone(spark, power, script, sign):
    scene = Scene(spark, script)
    beyond = round(scene.use(power).value - max(0, scene.hit(power, next(iter(scene.foes)))), 6)
    assert (beyond > 0) - (beyond < 0) == sign


def test_a_move_first_changes_dash_and_costs_rush_its_stun():
    moved, still = (Scene("pyre", OX, moved) for moved in (True, False))
    assert moved.use("dash").value == moved.hit("dash", number="moved-harm") > still.use("dash").value
    moved, still = (Scene("warden", OX.replace("close", "near"), moved) for moved in (True, False))
    assert still.use("rush").value - moved.use("rush").value == pytest.approx(still.foes["ox"].relief)


@pytest.mark.parametrize(
    ("spark", "power", "script", "stopped"),
    [
        ("voyager", "holospark", f"{OX} / {RAT} / tag ox marked", "ox"),
        ("warden mods=intimidation", "over-here", f"{OX} / {RAT} / add Queen close health=9 elite", "ox rat"),
        ("infernal", "sinners-snare", f"{OX} / {RAT} / tag ox damned / tag rat damned", "ox rat"),
        ("pox", "symptomatic", f"{OX.replace('close', 'near')} / {RAT} / tag ox infected", "ox"),
        ("pox", "fight-or-flight", f"{OX} / add Elk close health=1 harm=9 / tag ox infected", "ox"),
        ("grim", "haunt", f"{OX} / add Elk near health=9 harm=3 / {THRALL}", "ox"),
    ],
)
def test_a_power_that_only_hinders_is_worth_the_attacks_that_it_stops(spark, power, script, stopped):
    scene = Scene(spark, script)
    saved = scene.survey.stop(scene.foes[handle] for handle in stopped.split())
    assert scene.use(power).value == pytest.approx(saved) and saved > 0


def test_bulwark_is_worth_what_it_takes_off_each_attack():
    scene = Scene("warden", f"{OX} / {RAT} / set ox harm=9")
    assert scene.use("bulwark").value == 1 + scene.cast("bulwark").numbers["shield"]


@pytest.mark.parametrize(
    ("spark", "power", "script"),
    [
        ("scorch", "kindling", "add Ox beyond health=9"),
        ("scorch", "kindling", "add Ox beyond health=9 / harm pal 6 / place pal beyond behind"),
        ("scorch", "snuff-out", OX),
        ("pyre", "finisher", OX),
        ("pyre", "singe", 'add Box close side=object health=2 / objective A win="dead box"'),
        ("warden", "over-here", OX),
        ("warden", "over-here", f"{OX} / set ox harm=20 / set pal health=1"),
        ("warden", "crush-and-throw", "add Ox far health=9"),
        ("pox", "infect", f'{OX} / objective A lose="dead ox"'),
        ("pox", "infect", f"{OX} / tag ox immune"),
        ("pox", "spread", f"{OX} / {RAT} / tag ox infected / tag rat infected"),
        ("voyager", "destroy", OX),
        ("grim", "siphon", f"{OX} / {THRALL}"),
        ("grim", "siphon", f"{OX} / {THRALL} / set pal health=1 / place imp far"),
        ("grim", "haunt", f"{OX} / {THRALL} / place imp far"),
    ],
)
def test_a_power_that_would_do_nothing_is_worth_nothing(spark, power, script):
    assert Scene(spark, script).use(power).value == 0


@pytest.mark.parametrize("spot", ["a-pit", "z-pit"])
def test_matchmaker_sends_a_friend_to_where_it_is_wanted(spot):
    field = f'add Ox near id=ox health=9 spot={spot} / tag ox marked / objective A win="pal at {spot}"'
    assert Scene("voyager mods=matchmaker", field).use("swap")[1:] == (("ox",), (("matchmaker", "pal"),))
    assert Scene("voyager", field).use("swap").value == 0


def test_kindling_heals_an_ally_but_no_thrall():
    field = f"spark Mort grim / add Oda close id=oda side=ally health=6 / {THRALL} / harm imp 2"
    assert Scene("scorch", field).use("kindling").words == ()
    assert Scene("scorch", f"{field} / harm oda 5").use("kindling").words == ("oda:health",)


def chosen(spark, script):
    fight = Scene(spark, script).fight
    assert fight.do("turn", "me")
    return fight, TurnChooser(fight.survey(fight.state), fight.state.units["me"], fight.rng, True).best()


@pytest.mark.parametrize(
    ("spark", "script", "move"),
    [
        ("drifter", "add 3 Ox far health=30 harm=3 spot=pit / set me fuel=0 / place pal at pit", ("toward", "pit")),
        ("drifter", 'add Ox beyond health=9 / spot gate near behind / objective A win="me at gate"', ("to", "gate")),
        ("drifter", 'add Ox beyond health=9 / objective A win="me at squad and round 9"', ()),
        (
            "scorch",
            "add Ox beyond health=9 harm=none / spot bog far behind / place pal at bog / set pal health=0",
            ("toward", "bog"),
        ),
    ],
)
def test_a_spark_minds_only_harm_that_the_squad_would_not_take_anyway_and_its_errand_first(spark, script, move):
    assert chosen(spark, script)[1].move == move


def test_looking_ahead_a_spark_thinks_of_everyone_beside_it_whoever_stands_elsewhere():
    field = "add Elk far health=9 / add Ox close id=ox health=9 keywords=Immune / set pal health=0 / tag me locked"
    fight, _ = chosen("drifter", field)
    finder = LineFinder(fight, 0)
    states = [line.state for line in finder.rest_of_turn(finder.line(), "me")]
    assert any(not state.units["ox"].has("immune") for state in states)
    assert any(state.units["pal"].standing for state in states)
