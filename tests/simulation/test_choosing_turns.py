"""Where a Spark stands and what it aims at, by its estimates and by looking ahead."""

import pytest

from nova_tui.core import syntax
from nova_tui.core.questions import Choice, Pick
from nova_tui.simulation.bot import answers, rounds
from nova_tui.simulation.bot.estimates import ESTIMATES, Casting, Power
from nova_tui.simulation.bot.imagining import ImaginedFight, ImaginedSquad
from nova_tui.simulation.bot.lines import LineFinder
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.bot.turn_choice import TurnChooser
from tests.simulation.deciding import bot, commands
from tests.simulation.support import simulator

FIGURES = "sun=3 moon=2 shade=2 health=8 fuel=6 !"
OX = "add Ox close id=ox health=30 harm=2"


def in_turn(spark, script):
    """The Spark `me` has begun its turn, and `pal` stands with it."""
    fight = bot(f"spark Me {spark} {FIGURES} / spark Pal drifter {FIGURES} / {script}")
    assert (fight.state.fighting or fight.do("start")) and fight.do("turn", "me")
    return fight


def chooser(fight):
    return TurnChooser(fight.survey(fight.state), fight.state.units["me"], fight.rng, may_work=True)


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        (OX, {"away squad": -1}),
        ("add Ox near health=9 spot=pit", {"to pit": 1, "away pit": -1}),
        ("add Ox near behind health=9 spot=pit", {"to pit": -1, "away pit": 1}),
        ("add Ox far health=9 spot=pit", {"toward pit": 1}),
        ("add Ox far behind health=9 spot=pit", {"toward pit": -1}),
        ("spot gate near / place pal at gate / set pal health=0", {"to gate": 1}),
        ('spot gate far / objective A win="me at gate"', {"toward gate": 1}),
        ("add Ox near health=9 / tag me immobile", {}),
    ],
)
def test_the_moves_worth_weighing_and_the_step_that_each_leads_to(script, moves):
    stay, *stances = chooser(in_turn("scorch", script)).stances()
    assert not stay.move and {" ".join(one.move): one.place.step - stay.place.step for one in stances} == moves


@pytest.mark.parametrize(
    ("spark", "script", "move"),
    [
        ("drifter", "add Ox near health=30 harm=none spot=pit / set me fuel=0 / tag pal locked", "to pit"),
        ("scorch", f"{OX} / set ox harm=none", ""),
        ("drifter", 'add Ox close health=1 harm=none keywords="Expire: Harm 4" / place pal far', "away squad"),
        ("drifter", 'add Ox close health=30 harm=none keywords="Aura: Harm 4"', "away squad"),
        ("drifter", "add Ox close health=30 harm=1 keywords=Flight", "away squad"),
        ("drifter", "add Ox near health=30 harm=4 spot=pit / place pal beyond behind", "away pit"),
        ("drifter", f'{OX} / spot gate near / objective A win="me at gate"', "to gate"),
        (
            "drifter",
            'add Ox beyond health=9 / add Rat beyond behind health=9 spot=pit / objective A win="dead rat"',
            "toward pit",
        ),
        ("warden", "add Ox near health=30 harm=3 spot=pit / set me fuel=0", "to pit"),
    ],
)
def test_where_a_careful_spark_goes(spark, script, move):
    assert " ".join(chooser(in_turn(spark, script)).best().move) == move


@pytest.mark.parametrize(
    ("spark", "script", "has", "lacks"),
    [
        ("pyre mods=dash:overclock", f"{OX} / add Elk near health=7 harm=4", "dash", "singe"),
        ("scorch", f"{OX} / set me fuel=0", "strike ox", "use"),
        ("scorch", f"{OX} / set pal health=0", "revive pal", "use"),
        ("scorch", f'{OX} / set ox keywords=Immune / cue B when="round 9" do="untag ox immune"', "None", "unveil"),
        ("scorch", f'{OX} / objective A win="round 9" lose="hurt ox"', "None", "use"),
        ("sanguine", "add 4 Ox close health=30 harm=1", "blood", "strike"),
    ],
)
def test_what_a_careful_spark_does(spark, script, has, lacks):
    deed = str(chooser(in_turn(spark, script)).best().deed)
    assert has in deed and lacks not in deed


THRALL = "add Rat close id=rat health=3 harm=2 / start / kill rat / use raise-dead rat"


@pytest.mark.parametrize(
    ("spark", "power", "script", "aim"),
    [
        ("warden", "rush", "add Ox near health=9 spot=pit / add 2 Elk near behind health=9 spot=bog", "bog"),
        ("warden", "rush", 'spot gate near / objective A win="me at gate"', "gate"),
        ("warden mods=courier", "rush", 'spot gate near / objective A win="pal at gate"', "gate courier=pal"),
        ("warden mods=courier", "rush", "add Ox near health=9 spot=pit / set pal health=1 / set o1 harm=3", "pit"),
        (
            "warden",
            "crush-and-throw",
            f"{OX} / add 2 Elk near health=9 spot=pit / add Bat near behind health=9",
            "ox throw=pit",
        ),
        ("warden", "crush-and-throw", OX, "ox throw=none"),
        ("infernal", "brimstone", "add Ox near health=9 / add 2 Elk near behind id=a,b health=9", "a"),
        ("infernal mods=fissure", "brimstone", f"{OX} / add Elk near health=9 spot=pit", "pit"),
        ("infernal", "banish", f"{OX} / add 2 Rat close health=1 harm=1", "ox"),
        ("infernal", "sinners-snare", f"{OX} / add Rat close health=1 harm=none", "ox"),
        ("voyager", "swap", 'add Ox near health=9 spot=pit / spot gate far / objective A win="me at gate"', "o1"),
        ("voyager", "swap", "add Ox near health=9", ""),
        ("pox", "symptomatic", "add Ox near health=9 harm=3", "immobile"),
        ("pox", "symptomatic", f"{OX} / add 2 Elk close health=9 harm=2 / start virulent=ox", "weak"),
        (
            "pox",
            "spread",
            f"{OX} / add 2 Elk close health=9 / add Bat far health=9 / start virulent=b1 / tag ox infected",
            "ox",
        ),
        ("scorch", "kindling", "harm pal 6", "pal:health"),
        ("scorch", "kindling", "set pal fuel=0", "pal:fuel"),
        (
            "scorch",
            "erupt",
            "add 3 Ox near health=9 / add Rat near behind health=9 / place pal at o1 / rule friendly-fire on",
            "r1",
        ),
        ("sanguine", "transfusion", f"{OX} / harm pal 5", "ox pal"),
        ("sanguine", "cauldron", f"{OX} / add 3 Elk near health=9 spot=pit", "pit"),
        ("drifter", "take-aim", "add Ox far health=3 harm=3 / add Rat far health=30 harm=none", "o1"),
        ("grim", "pull-strings", f"{OX} / add Bat close health=2 harm=1 / {THRALL}", "rat:b1"),
        ("grim", "pull-strings", f"add Ox far health=9 / {THRALL}", ""),
        ("grim", "siphon", f"add Ox far health=9 / {THRALL} / set pal health=2", "rat health=2"),
    ],
)
def test_how_an_estimate_aims_its_power(spark, power, script, aim):
    fight = in_turn(spark, script)
    me, survey = fight.state.units["me"], fight.survey(fight.state)
    cast = Casting(survey, me, Power(fight.state, me, me.sheet.ability(power)), survey.place(me), False)
    use = ESTIMATES[cast.power.ability.behaviour](cast)
    assert " ".join((*use.words, *map("=".join, use.options))) == aim and (use.value > 0) is bool(aim)


@pytest.mark.parametrize(
    ("key", "options", "answer"),
    [
        ("slash", {}, "rat"),
        ("slash", {"most": 2}, "rat ox"),
        ("stun", {}, "ox"),
        ("shards", {"most": 3, "repeats": True}, "rat ox ox"),
        ("courier", {"optional": True}, ""),
    ],
)
def test_the_usual_answer_to_a_question_about_enemies(key, options, answer):
    fight = in_turn("drifter", f"{OX} / add Rat close id=rat health=1 harm=1 / add Elk close id=elk health=1 harm=3")
    question = Pick(
        key, "Who?", (Choice("ox", "Ox"), Choice("elk", "Elk", warning="no"), Choice("rat", "Rat")), **options
    )
    assert " ".join(answers.choose(fight.survey, fight.state, question)) == answer


def test_a_sparks_own_choice_takes_the_best_target_whatever_the_order_offered():
    for field in ("add Ox close health=30 / add Rat close health=1", "add Rat close health=1 / add Ox close health=30"):
        units = in_turn("pyre", field).state.units
        assert (units["r1"].status, units["o1"].health) == ("dead", 30)


def test_the_gm_disrupts_the_power_that_has_been_used():
    fight = in_turn("pyre", f'{OX} moves="Jam: Disrupt 1"')
    assert (
        fight.do("use", "singe") and fight.do("turn", "pal") and fight.do("gm") and fight.do("act", "ox", "jam", "me")
    )
    assert [held.detail for held in fight.state.units["me"].held("disrupted")] == ["singe"]


def test_each_way_tries_every_set_of_answers_once_and_no_more_than_it_may():
    fight = in_turn("drifter", f"{OX} / add Rat close id=rat health=9")

    def tried(most):
        runs = fight.each_way(syntax.command("use duel"), lambda _, question: [("ox",), ("rat",)], most)
        return [[unit.handle for unit in run.state.enemies if unit.injured] for run in runs]

    assert (tried(1), tried(9)) == ([["ox"]], [["ox"], ["rat"]]) and fight.effort > 0


def test_looking_ahead_a_power_that_goes_to_a_place_tries_where_the_spark_is_wanted():
    places = "spot a near / spot b near / spot c near / spot gate near / spot x near / spot y near / spot z near"
    fight = in_turn("warden", f'{places} / objective A win="me at gate and round 2" / tag me locked')
    finder = LineFinder(fight, 0)
    assert max(finder.rest_of_turn(finder.line(), "me"), key=finder.score).state.units["me"].spot == "gate"


def test_an_imagined_fight_expects_the_usual_drops_rolls_nothing_and_springs_no_surprise():
    script = 'add 6 Rat far health=1 / add Ox beyond health=9 / clock Alarm 3 / cue A when="round 1" do="tick alarm"'
    real = in_turn(
        "warden",
        f'{script} / cue B when="round 1" do="harm me 1" / start / kill r1 r2 r3 r4 r5 r6 / fuel me -6 / harm me 4',
    )
    fight = ImaginedFight(real)
    assert fight.do("turn", "pal") and ImaginedSquad(fight).play_gm_turn()
    me, state = fight.state.units["me"], fight.state
    assert (me.fuel, me.health, state.round, state.clocks["alarm"].filled) == (3, 5, 2, 1) and real.state.round == 1


def test_an_imagined_roll_succeeds_and_is_left_in_the_plan_to_be_rolled():
    fight = ImaginedFight(in_turn("drifter", OX))
    assert ImaginedSquad(fight).carry_out(fight.state.units["me"], syntax.command("strike ox"))
    assert fight.state.units["ox"].health == 29 and [str(one.deed) for one in fight.intents] == ["strike ox"]


@pytest.mark.parametrize(
    ("script", "goes_on"), [("", True), ('objective A win="dead ox" / cue B when="round 1" do="kill ox"', False)]
)
def test_a_gm_turn_says_whether_the_fight_goes_on(script, goes_on):
    fight = in_turn("drifter", f"{OX} / {script}")
    assert not rounds.gm_steps(fight, SquadBot(fight)), "Pal has had no turn"
    fight.refused.clear()
    assert fight.do("turn", "pal") and rounds.gm_steps(fight, SquadBot(fight)) is goes_on and "gm" in commands(fight)


def test_a_fight_names_the_mods_and_abilities_that_only_a_person_can_play(tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[class]]\nname = "Maker"\n[[class.ability]]\nname = "Zap"\neffects = "Harm 1"\n'
        '[[class.ability]]\nname = "Talk"\ntext = "Says things."\n[[class.mod]]\nname = "Hat"\ntext = "Looks good."\n'
        '[[class.mod]]\nname = "Coat"\neffects = "Turn start: Shield 1"\n'
    )
    basis = simulator("spark Me maker mods=hat,coat / add Rat close health=1", tmp_path).result("careful", 0).basis
    assert (basis.by_hand, basis.powers, basis.needs_planning) == (
        (("Me", "Talk"), ("Me", "Hat")),
        (("Me", "Zap"),),
        True,
    )
