"""What the bot takes the objectives and cues to ask of each side, and when it takes a fight to be over."""

import pytest

from nova_tui.simulation.bot.aims import AimReader
from nova_tui.simulation.bot.goals import read_goals
from nova_tui.simulation.bot.verdict import Verdicts
from tests.nova.support import fight

FIELD = (
    "add Ox near id=ox health=6 harm=1 / add Rat far id=rat health=2 harm=1 / spot gate far behind"
    " / add Oda close id=oda side=ally health=4 / add Box near behind id=box side=object health=3 spot=shed"
    " / clock Alarm 3 / clock Road 9 per=round / start"
)
QUIET = 'objective A lose="full alarm"'


def state_of(script):
    return fight(f"{FIELD} / {script}").state


def aims_of(script):
    return AimReader()(state_of(script))


@pytest.mark.parametrize(
    ("script", "asked"),
    [
        ('objective A win="dead ox, box"', {"hunted": "box ox"}),
        ('objective A win="ox below half"', {"hunted": "ox"}),
        ('objective A win="hurt ox and round 3" / harm ox 1', {}),
        ('objective A win="dead ox" / objective a lost', {}),
        ('objective A win="dead ox" hidden / objective B win="dead rat"', {"hunted": "rat"}),
        ('objective A win="dead ox" hidden', {"hunted": "ox"}),
        ('objective A win="just dead ox and round 2"', {}),
        ('objective A win="just dead ox and round 1"', {"hunted": "ox"}),
        ('objective A win="dead ox" lose="round 9"', {"hunted": "ox", "pressing": "ox"}),
        ('objective A lose="dead ox"', {"spared": "ox"}),
        ('objective A lose="hurt ox or rat below 2"', {"untouchable": "ox rat"}),
        ('objective A lose="dead oda"', {"spared": "oda", "wards": "oda"}),
        ('objective A lose="down sparks"', {}),
        ('objective A lose="ox at gate"', {"hunted": "ox", "travellers": "ox"}),
        ('objective A win="oda at gate"', {"travellers": "oda"}),
        ('objective A win="oda at gate" / escort oda hex', {"travellers": "hex", "kept_in_place": "oda"}),
        ('objective A win="box at gate" / place hex at shed', {"pickups": "hex"}),
        ('objective A win="box at gate" / cue B when="round 2" do="escort box"', {}),
        ('objective A win="sparks at gate" / place hex at gate', {"travellers": "dust"}),
        ('objective A win="full alarm" lose="full road"', {"tasks": "alarm"}),
        (QUIET, {"dangers": "alarm"}),
        (f'{QUIET} / cue B when="hurt ox" do="tick alarm"', {"shunned": "ox", "sentries": "ox"}),
        (f'{QUIET} / cue B when="ox below 3" do="tick alarm"', {}),
        (f'{QUIET} / cue B when="dead ox" do="tick alarm -1"', {"hunted": "ox"}),
        (f'{QUIET} / objective C win=cleared / cue B when="hurt ox" do="tick alarm"', {"sentries": "ox"}),
        ('cue B when="dead box" do="kill ox"', {"hunted": "box"}),
        ('cue B when="dead box" do="kill oda"', {"spared": "box", "wards": "box"}),
        ('cue B when="ox at gate" do="add Bat far health=1"', {"travellers": "ox"}),
        ('cue B when="dead oda" do="add Bat far health=1"', {}),
        (
            'cue B when="round 2" do="place ox at shed" / cue C when="round 2" do="escort oda"',
            {"kept_in_place": "oda ox"},
        ),
    ],
)
def test_all_that_is_asked(script, asked):
    aims = aims_of(script)
    kinds = "hunted pressing spared untouchable shunned sentries wards travellers pickups tasks dangers kept_in_place"
    assert {kind: " ".join(sorted(units)) for kind in kinds.split() if (units := getattr(aims, kind))} == asked


@pytest.mark.parametrize(
    ("do", "serves"),
    [
        ("objective a won", ("squad", "outcome")),
        ("objective a lost", ("gm", "outcome")),
        ("tick alarm 2", ("squad", "progress")),
        ("tick alarm -1", ("gm", "respite")),
        ("tick road", None),
        ("flee rat", ("gm", "progress")),
        ("harm ox 1", ("squad", "progress")),
        ("add Bat far health=1", ("gm", "enemies")),
        ("add Medic far health=1 side=ally", ("squad", "progress")),
        ("set ox side=ally", ("squad", "progress")),
        ("tag ox wet", None),
    ],
)
def test_whom_a_cue_serves(do, serves):
    goals = read_goals(state_of(f'objective A win="full alarm" lose="gone rat" / cue B when="round 7" do="{do}"'))
    assert next(((goal.player, goal.leads_to) for goal in goals if goal.clause.kind == "round"), None) == serves


def test_getting_somewhere_is_the_more_urgent_the_less_else_there_is_to_do_and_the_less_time():
    def urgency(win, lose="round 20", script="", spark="dust"):
        return aims_of(f'objective A win="{win}" lose="{lose}" / {script}').errands[spark].urgency

    usual = urgency("sparks at gate")
    later = urgency("sparks at gate and dead ox")
    assert later < urgency("any sparks at gate", spark="hex") < usual < urgency("sparks at gate", "round 5")
    assert urgency("sparks at gate and box at gate", script="place hex at shed") == later
    for win in ("sparks at gate or dead ox", "sparks at gate and round 3", "sparks at gate and full road"):
        assert urgency(win) == usual
    assert urgency("sparks at gate", "round 6") == urgency("sparks at gate", "full road") == usual
    assert urgency("sparks at gate", "full road", "tick road 5") > usual


@pytest.mark.parametrize(
    ("script", "unit", "spot"),
    [
        ('objective A win="oda at gate and dead box"', "oda", "shed"),
        ('objective A win="oda at gate or dead box"', "oda", "gate"),
        ('objective A win="oda at gate and dead box" / kill box', "oda", "gate"),
        ('objective A win="sparks at gate" / place hex at shed / set hex health=0', "dust", "shed"),
        ('objective A win="sparks at gate" / place hex at gate / set hex health=0', "dust", "gate"),
        ('kill ox rat / cue B when="any sparks at shed" do="add Bat far health=1"', "dust", "shed"),
    ],
)
def test_where_a_unit_goes_first(script, unit, spot):
    assert aims_of(script).errands[unit].spot == spot


def test_work_on_a_clock_is_done_at_the_place_that_the_condition_names():
    wins = ("full alarm and sparks at gate", "full alarm or sparks at gate")
    assert [aims_of(f'objective A win="{win}"').tasks["alarm"] for win in wins] == ["gate", ""]


def test_the_squad_hurries_only_to_clear_the_field_against_a_deadline():
    scripts = ('win=cleared lose="round 9"', "win=cleared", 'win="dead ox" lose="round 9"')
    assert [aims_of(f"objective A {script}").hurried for script in scripts] == [True, False, False]


def test_the_nearer_a_runner_is_to_its_place_the_more_it_is_wanted():
    hunted = aims_of('objective A lose="any enemies at gate"').hunted
    assert hunted["ox"] / hunted["rat"] == pytest.approx(4 / 3)


BAT = 'do="add Bat far health=1"'


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("kill ox", None),
        ("kill ox / flee rat", "won"),
        ("kill ox rat / add Wisp near health=none", "won"),
        ("set dust health=0 / set hex health=0", "lost"),
        ('objective A win="dead ox" / kill ox', "won"),
        ('objective A win="dead ox" / objective B win="round 9" / kill ox rat', None),
        ('objective A lose="dead oda" / kill ox rat', "won"),
        ('objective A lose="dead oda" / objective B win="dead oda" / kill oda', "lost"),
        ('objective A / cue B when="round 9" do="objective a won" / kill ox rat', None),
        (f'cue B when="round 9" {BAT} / kill ox rat', None),
        (f'cue B when="full road" {BAT} / kill ox rat', None),
        (f"cue B when=cleared {BAT} / kill ox rat", None),
        (f'cue B when="sparks at gate or full alarm" {BAT} / kill ox rat', None),
        (f'cue B when="round 9 and full alarm" {BAT} / kill ox rat', "won"),
        (f'cue B when="oda at gate" {BAT} / kill ox rat', "won"),
        (f'cue B when="round 1" {BAT} / cue b / kill ox rat b1', "won"),
        ('cue B when="round 9" say=Boo / kill ox rat', "won"),
    ],
)
def test_the_verdict(script, verdict):
    assert Verdicts()(state_of(script)) == verdict
