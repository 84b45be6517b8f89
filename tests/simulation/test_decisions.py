"""Single decisions of the bot, each in a position where only one is sensible."""

import pytest

from nova_tui.core import syntax
from nova_tui.core.history import whole_command
from nova_tui.simulation import suggestion
from nova_tui.simulation.bot import allies, gm
from nova_tui.simulation.bot.lines import LineFinder
from nova_tui.simulation.bot.lookahead import PlanningSquad, TryingSquad
from nova_tui.simulation.bot.profiles import ANY_RANGE, profile_of
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.rulings import Ruling
from tests.nova.support import SQUAD
from tests.simulation.deciding import bot, commands
from tests.simulation.support import simulator
from tests.support import check, play

DROPPED = "add Rat far health=1 spot=pit / start / kill r1"


@pytest.mark.parametrize(
    ("script", "played"),
    [
        ("add Ox close health=9 harm=2 / harm hex 5", "attack o1 hex"),
        ("add Ox close health=9 harm=2 / harm hex 5 / tag o1 stunned", ""),
        ('add Ox close health=9 harm=1 moves="Maul: Harm 3" / harm hex 4', "act o1 maul hex"),
        ('add Ox close health=9 harm=3 moves="Nip: Harm 1" / harm hex 4', "attack o1 hex"),
        (
            'add 2 Ox close health=9 harm=none moves="Mend: Restore 3" / harm o2 5 / tag o2 stunned',
            "act o1 mend target=o2",
        ),
        ("add Ox far health=9 harm=2", "move o1 toward squad"),
        ("add Ox far health=9 harm=2 / tag o1 immobile", ""),
        ("add Ox far health=9 harm=2 range=far / harm dust 5", "attack o1 dust"),
        ('add Ox beyond health=9 harm=2 / spot gate far behind / objective A lose="ox at gate"', "move o1 toward gate"),
        (
            'add Ox near health=9 harm=1 keywords="Splash 2" / add Oda at o1 side=ally health=9 / place dust at o1',
            "attack o1 dust",
        ),
    ],
)
def test_the_gms_turn(script, played):
    fight = bot(f"{SQUAD} / {script} / start / gm !")
    gm.activate_enemies(fight)
    assert " / ".join(commands(fight)) == played


def test_the_gm_spends_a_short_budget_on_the_hardest_hitters():
    fight = bot(f"{SQUAD} / add 9 Rat close health=1 harm=1 / add Ox close health=9 harm=3 / start / gm !")
    gm.activate_enemies(fight)
    assert commands(fight)[0].startswith("attack o1") and len(commands(fight)) == fight.state.budget < 10


@pytest.mark.parametrize(
    ("script", "played"),
    [
        (
            "add Rat close health=1 harm=1 / add Ox close health=9 harm=2 / add Elk far health=9 harm=5",
            "attack o1 dust",
        ),
        ("add Rat close health=1 harm=1 / add Ox close health=9 harm=2 / tag o1 stunned", "attack r1 dust"),
        ('add Ox close health=9 harm=2 / clock Alarm 3 / objective A lose="full alarm"', "tick alarm"),
    ],
)
def test_a_consequence_is_a_tick_of_danger_or_the_hardest_attack_in_reach(script, played):
    fight = bot(f"{SQUAD} / {script} / start / turn dust / roll dust sun action dice=3,3,3")
    gm.deal_consequence(fight, "dust")
    assert commands(fight)[0].startswith(played)


@pytest.mark.parametrize(
    ("ally", "script", "played"),
    [
        ("harm=2", "add Ox close health=9 harm=1 / add Rat close health=2 harm=1", "attack oda r1"),
        ("harm=2", "add Ox beyond health=9 spot=pit", "move oda toward pit"),
        ("harm=2", "add Ox near health=9", "attack oda o1"),
        ("harm=2", 'add Ox near health=9 / objective A lose="dead oda"', ""),
        ("harm=2", 'add Ox close health=1 / objective A lose="dead ox"', ""),
        ("harm=2", "add Ox beyond health=9 / tag oda immobile", ""),
        (
            'harm=none moves="Mend: Restore 2"',
            "add Ox far health=9 / harm dust 1 / harm hex 3",
            "act oda mend target=hex",
        ),
        ('harm=none moves="Mend: Restore 2"', "add Ox far health=9", ""),
        ('harm=1 moves="Maul: Harm 3"', "add Ox close health=9", "act oda maul o1"),
    ],
)
def test_an_allys_turn(ally, script, played):
    fight = bot(f"{SQUAD} / add Oda close id=oda side=ally health=4 {ally} / {script} / start / gm !")
    allies.play_allies(fight)
    assert " / ".join(commands(fight)) == played


def test_a_careful_squad_sets_up_first_and_hinders_last():
    fight = bot(
        "spark W warden / spark I infernal / spark D drifter / spark V voyager / spark P pox / spark L pyre"
        " / add Ox far health=9 / start / tag l locked"
    )
    squad, order = SquadBot(fight), ""
    while handle := squad.next_spark():
        order += handle
        assert fight.do("turn", handle) and fight.do("end")
    assert order == "pvdiwl"


@pytest.mark.parametrize(
    ("script", "begins"),
    [
        ("add Ox beyond health=9 harm=1 spot=pit", "move me toward pit"),
        ("add Ox far health=9 / place pal near behind / set pal health=0", "move me to "),
        ("add Ox far health=9 / set pal health=0", "revive pal"),
        ("add Ox close health=9 harm=1 keywords=Immune", "action"),
        ('clock Dig 3 / objective A win="full dig"', "roll me sun action"),
        ("add Ox close health=9 harm=1 / set me fuel=0 / tag me locked", "roll me sun action"),
    ],
)
def test_how_a_careful_spark_begins_its_turn(script, begins):
    fight = bot(f"spark Me scorch sun=3 moon=1 shade=1 ! / spark Pal drifter / {script} / start")
    SquadBot(fight).play_turn_of("me")
    assert commands(fight)[1].startswith(begins)


@pytest.mark.parametrize(
    ("script", "claims"),
    [
        ("add Ox far health=9 / set pal health=0", "pal.status=active"),
        ("add Ox close id=ox health=9 keywords=Immune", "ox-immune"),
        ("add 2 Rat near id=a,b health=1 harm=3 / add Ox near health=30 harm=none", "a.status=dead b.status=dead"),
        ('spot gate near / objective A win="me at gate"', "me.spot=gate"),
        ('add Rat close id=a health=1 harm=1 / objective A win="round 9" lose="dead a"', "a.status=active"),
    ],
)
@pytest.mark.parametrize("squad", [PlanningSquad, lambda fight: TryingSquad(fight, {"me"})], ids=["plans", "tries"])
def test_a_spark_that_looks_ahead_finds_the_obvious_turn(squad, script, claims):
    setting = f"spark Me scorch / spark Pal drifter / {script} / start"
    setting += "" if "set pal" in script else " / turn pal / end"
    fight = bot(setting)
    assert squad(fight).take_turn()
    assert [command for command in commands(fight) if command.startswith("turn")] == ["turn me"]
    check(play(" / ".join(commands(fight)), play(setting)), claims)


def test_looking_ahead_tries_each_switch_and_each_target_that_differs_and_leaves_the_fight_as_it_was():
    field = "add 2 Rat close health=2 / add Ox close health=9"
    fight = bot(f"spark Me pyre mods=dash:overclock / {field} / start / turn me slash=none / tag me locked")
    finder, before = LineFinder(fight, 0), fight.state
    firsts = (line.intents[0] for line in finder.rest_of_turn(finder.line(), "me") if line.intents)
    tried = {str(whole_command(intent.deed.step())) for intent in firsts if not intent.is_rolled}
    dashes = [
        (command.count("overclock"), command.count("r1") + command.count("r2"))
        for command in tried
        if "dash" in command
    ]
    assert sorted(dashes) == [(0, 0), (0, 1), (1, 0), (1, 1)] and fight.state is before


@pytest.mark.parametrize(
    ("spark", "script", "command", "claims"),
    [
        ("pyre", "add Ox close health=9 / add Rat close id=a health=1", "turn me", "a.status=dead"),
        (
            "pyre",
            'add Rat close id=a health=1 / add Ox close health=9 / objective A lose="dead a"',
            "turn me",
            "a.health=1",
        ),
        ("pox", "add Ox near health=9 / add 3 Rat near behind id=a,b,c health=9", "start", "o1-infected a+infected"),
        ("pox", 'add Ox near health=9 / objective A lose="dead ox"', "start", "o1-infected"),
        ("voyager", "add Ox near health=9 harm=2 / add Rat near id=a health=9 / tag o1 marked", "turn me", "a+marked"),
        (
            "warden",
            "add Rat near id=a health=9 harm=1 spot=pit / add Ox at a health=9 harm=3 range=near / turn me",
            "move me to pit",
            "o1+stunned a-stunned",
        ),
    ],
)
def test_a_passive_is_aimed_where_it_does_most_good(spark, script, command, claims):
    field, turn, _ = script.partition(" / turn me")
    setting = f"spark Me {spark} / {field}" + ("" if command == "start" else f" / start{turn}")
    fight, asked = bot(setting), syntax.command(command)
    assert fight.do(asked.verb, *asked.words)
    check(play(commands(fight)[0], play(setting)), claims)


@pytest.mark.parametrize(
    ("spark", "script", "used"),
    [
        ("grim", "add Rat close health=1 harm=1 / start / kill r1", "use raise-dead r1"),
        ("scorch", f"{DROPPED} / harm me 1 / gm ! / drops dice=4", "use controlled-burn fuel"),
        ("scorch", f"{DROPPED} / harm me 1 / fuel me -1 / gm ! / drops dice=4", ""),
        ("scorch", f"{DROPPED} / fuel me -1 / gm ! / drops dice=6", "use controlled-burn health"),
        (
            "scorch mods=sun-burst",
            f"{DROPPED} / place o1 at pit / set o1 health=2 / gm ! / drops dice=4",
            "use sun-burst fuel pit",
        ),
        ("scorch mods=sun-burst", f"{DROPPED} / tag o1 immune / gm ! / drops dice=4", ""),
        (
            "scorch",
            "add Rat far health=1 / start / set me health=2 fuel=1 / kill r1 / gm ! / drops dice=4",
            "use controlled-burn fuel",
        ),
        (
            "scorch",
            "add Rat far health=1 / start / fuel me -3 / kill r1 / gm ! / drops dice=4",
            "",
        ),
    ],
)
def test_an_offer_is_taken_if_it_helps(spark, script, used):
    fight = bot(f"spark Me {spark} health=6 fuel=6 ! / add Ox beyond health=9 / {script}")
    SquadBot(fight).react()
    assert " ".join(commands(fight)).partition(" by=")[0] == used


def test_drops_are_rolled_once_and_go_to_whoever_needs_them():
    fight = bot(f"{SQUAD} / add 2 Rat far health=1 / start / fuel hex -3 / kill r1 / gm ! / drops dice=4")
    SquadBot(fight).share_drops()
    assert fight.state.units["hex"].fuel == 2 and len(commands(fight)) == 1


@pytest.mark.parametrize(
    ("block", "figures"),
    [
        ("harm=2", {"harm": 2, "range": 0, "splash": 0, "menace": 2, "backlash": 0, "hatches": False}),
        ("harm=none", {"harm": 0, "range": 0, "expire": (0, 0), "aura": (0, 0)}),
        ('harm=1 range=far moves="Maul: Harm 4"', {"harm": 4, "range": 2}),
        ('harm=none moves="Blast: Harm 2 to all Near Sparks"', {"harm": 4, "range": 1}),
        ('keywords="Harmed: Harm 2; Expire: Harm 1 Beyond"', {"backlash": 2, "expire": (1, ANY_RANGE)}),
        ('keywords="Turn start: Summon 1 Scrap Runner; Aura: Harm 1 Far"', {"hatches": True, "aura": (1, 2)}),
    ],
)
def test_what_trying_a_stat_block_shows(block, figures):
    state = play(f"{SQUAD} / add Ox near health=9 {block}").state
    profile = profile_of(state, state.units["o1"])
    assert {name: getattr(profile, name) for name in figures} == figures


@pytest.mark.parametrize(
    ("script", "rulings"),
    [
        ("add Ox close health=1", []),
        ("add Ox close health=1 keywords=Immune", [(Ruling.IMMUNE, "Ox")]),
        ("add Ox close health=1 / add Wisp far health=none", [(Ruling.NO_HEALTH, "Wisp")]),
        ("add Ox close health=1 / hide o1", [(Ruling.HIDDEN, "Ox")]),
        ('clock Dig 1 / objective A win="full dig"', [(Ruling.WORK, "Dig")]),
        (
            'add Oda close side=ally health=1 / spot gate near / objective A win="oda at gate"',
            [(Ruling.WALKING, "Oda")],
        ),
        (
            'add Box close side=object health=1 / spot gate near / objective A win="box at gate"',
            [(Ruling.CARRYING, "Box")],
        ),
    ],
)
def test_a_fight_names_the_rulings_that_it_relied_on(script, rulings):
    result = simulator(f"spark Me scorch / {script}").result("careful", 0)
    assert (result.ending, list(result.basis.rulings)) == ("won", rulings)


def test_a_fight_names_what_was_used_and_what_only_a_person_can_play():
    ox = 'add Ox close health=12 harm=none moves="Maul: Harm 1; Sing"'
    basis = simulator(f"spark Me scorch / {ox} / objective Talk / objective Spy hidden").result("careful", 0).basis
    assert basis.moves == (("Ox", "Maul"),) and set(basis.moves) < basis.used and basis.used & set(basis.powers)
    assert [text.partition(" (")[0][-4:] for text in basis.unplayed] == ["Sing", "Talk"] and not basis.needs_planning


def test_hidden_enemies_wait_for_the_second_gm_turn_while_others_fight():
    script = (
        'spark Me warden / add Ox far health=90 harm=none / add Rat far health=1 / hide r1 / objective A win="round 3"'
    )
    played = [step.command for step in simulator(script).played("careful", 0).steps]
    assert played[: played.index("reveal r1")].count("gm") == 2


def test_the_suggested_change_goes_through_the_enemies_prose_moves_round_by_round():
    combat = play(f'{SQUAD} / add Ox far health=9 moves="Sing; Maul: Harm 1; Dance" / start')
    firsts = []
    for _ in range(3):
        firsts.append(suggestion.changes(combat.state)[0].words[0])
        play("next !", combat)
    assert firsts == ["Ox: Sing", "Ox: Dance", "Ox: Sing"]
    assert "Ox" not in str(suggestion.changes(play("set o1 alias=Shape", combat).state))


def test_the_suggested_turn_moves_no_enemy_twice():
    def moved(script):
        items = suggestion.suggest(play(f"{SQUAD} / add 2 Ox beyond health=9 harm=1 / start / {script}"))
        return [item.command.words[0] for item in items if item.command.verb == "move"]

    assert moved("move o1 toward dust / gm !") == ["o1", "o2"] and moved("gm ! / move o1 toward dust") == ["o2"]


@pytest.mark.parametrize(("face", "health"), [(1, 9), (4, 8), (6, 8)])
def test_a_rolled_attack_lands_unless_it_fails(face, health):
    fight = bot("spark Me drifter / add Ox close health=9 harm=none / start / turn me")
    fight.rng.randint = lambda *_: face
    assert SquadBot(fight).carry_out(fight.state.units["me"], syntax.command("strike o1"))
    assert fight.state.units["o1"].health == health
