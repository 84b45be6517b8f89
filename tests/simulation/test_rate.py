"""`nova-tui rate`, and the workers behind it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from nova_tui.campaign.file import CampaignFile
from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import Rater
from nova_tui.simulation.results import FightResult, Rating, size_for
from nova_tui.simulation.simulator import Simulator
from nova_tui.simulation.squads import named_squad, prepared_squad
from nova_tui.storage.folders import Folders

MASS = ["rate", "midnight-mass", "--squad", "first-light", "--fights", "3"]
FIRST_LIGHT = prepared_squad("first-light")


def test_the_json_has_its_keys_and_is_the_same_for_any_number_of_jobs(capsys):
    outputs = []
    for extra in (["--jobs", "1"], ["--jobs", "3"], ["--jobs", "1", "--seed", "1"]):
        assert main([*MASS, "--json", *extra]) == 0
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1] != outputs[2]
    assert list(outputs[0]) == ["fights", "grade", "careful", "careless", "planned", "planned_fights", "danger", "best"]
    assert outputs[0]["planned"] is None and outputs[0]["fights"] == 3
    assert list(outputs[0]["careless"]) == ["won", "rounds", "falls", "health_lost", "margin", "won_margin"]


def test_the_report_and_its_saved_fight(capsys):
    assert main([*MASS, "--jobs", "1", "--save", "typical"]) == 0
    report = capsys.readouterr().out
    assert "Bots are not people" in report and "Harm comes from" in report and "(only text)" in report
    past = CombatHistory.read(Folders.locate().save("typical"))
    assert past.state.phase == "over" and not any(step.overruled for _, step, _, _ in past.walk())
    assert main([*MASS, "--save", "typical"]) == 1
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["rate", "midnight-mas", "--squad", "first-light", "--jobs", "1"], "did you mean midnight-mass"),
        (["rate", "midnight-mass", "--squad", "first-lite", "--jobs", "1"], "did you mean first-light"),
        ([*MASS, "--fights", "0"], "--fights"),
        ([*MASS, "--jobs", "0"], "--jobs"),
    ],
)
def test_bad_input_is_refused(arguments, why, capsys):
    assert main(arguments) == 1
    assert why in capsys.readouterr().err


def test_a_script_sets_up_the_fight_and_its_house_rules(tmp_path, capsys):
    script = tmp_path / "boss.nova"
    lost = {}
    for rule in ("always", "alternate"):
        script.write_text(f"rule stun-elites {rule}\nadd Boss close health=60 harm=3 elite\n", encoding="utf-8")
        assert main(["rate", str(script), "--squad", "first-light", "--fights", "1", "--jobs", "1", "--json"]) == 0
        lost[rule] = json.loads(capsys.readouterr().out)["careful"]["health_lost"]
    assert lost["always"] < lost["alternate"]
    script.write_text("\nadd Nobody near\n", encoding="utf-8")
    assert main(["rate", str(script), "--squad", "first-light", "--jobs", "1"]) == 1
    assert "boss.nova, line 2" in capsys.readouterr().err


def test_a_campaigns_squad_is_rated_as_it_stands():
    folders = Folders.locate()
    for words in (["new", "first-light"], ["mission"], ["deploy", "--force"], ["fight"]):
        assert main(["campaign", "Dusk", *words]) == 0
    save = CampaignFile(folders, "Dusk").read().missions[0].fights[0].save
    with Combat.open(folders.save(save), folders.content) as combat:
        for line in ("rule stun-elites alternate", "start", "harm flint 4", "fuel juno -3", "finish"):
            combat.play(line)
    start = Simulator(matchup(named_squad(folders, "dusk"), "midnight-mass", folders.content)).start
    assert (start.units["flint"].health, start.units["juno"].fuel, start.rule("stun-elites")) == (2, 1, "alternate")


def test_an_unsaved_encounter_is_rated_and_a_rating_can_be_cancelled():
    table = {"name": "Draft", "group": [{"enemy": "Scrap Runner", "count": 2}]}
    played = {}

    def give_up(rating):
        if rating.played:
            raise KeyboardInterrupt

    with Rater(1) as rater:
        with pytest.raises(KeyboardInterrupt):
            rater.rate(matchup(FIRST_LIGHT, "hollow-nest"), size_for(10_000), played=played, watch=give_up)
        with pytest.raises(Refusal, match="nobody"):
            rater.rate(Matchup(("squad nobody",)))
        short = rater.rate(matchup(FIRST_LIGHT, table), size_for(2))
    assert 0 < len(played) < 1000
    assert (short.played, short.grade.name) == (4, "trivial")


def rated(script, tmp_path, capsys, *options):
    (path := tmp_path / "fight.nova").write_text(script.replace(" / ", "\n"), encoding="utf-8")
    assert main(["rate", str(path), "--squad", "first-light", "--jobs", "1", *options]) == 0
    return capsys.readouterr().out


def test_a_missed_objective_is_no_danger_and_a_squad_that_plans_has_a_go(tmp_path, capsys):
    script = (
        "add 2 Rat near health=2 harm=1 / add Idol far id=idol side=object health=99"
        ' / objective Bonus win="dead idol" lose="round 2"'
    )
    figures = json.loads(rated(script, tmp_path, capsys, "--fights", "5", "--json"))
    assert (figures["danger"], figures["grade"], figures["planned_fights"]) == ("trivial", "hard", 4)
    assert list(figures["planned"]) == list(figures["careful"]) and figures["planned"]["rounds"] == 1
    report = rated(script, tmp_path, capsys, "--fights", "1")
    assert "Danger: trivial. Nobody falls" in report and "Objective: not met" in report


@pytest.mark.parametrize(
    ("script", "why"),
    [("add 3 Slime close", "enemies kept coming"), ("encounter loop", "the cue More comes due again")],
)
def test_a_fight_that_runs_away_is_stopped_and_so_is_its_rating(script, why, tmp_path, capsys):
    (folder := Folders.locate().content).mkdir(parents=True, exist_ok=True)
    (folder / "endless.toml").write_text(
        '[[enemy]]\nname = "Slime"\nhealth = 1\nharm = 0\nkeywords = ["Expire: Summon 2 Slime"]\n'
        '[[encounter]]\nname = "Loop"\nobjective = [{ name = "Hold", win = "round 5" }]\n'
        'cue = [{ name = "More", when = "round 2", do = "encounter loop !" }]\n',
        encoding="utf-8",
    )
    report = rated(script, tmp_path, capsys)
    assert (
        why in report and "no more were played" in report and "never settled" in report and "Danger: unknown" in report
    )


def test_it_says_what_it_rests_on(tmp_path, capsys):
    script = (
        'add Boss close health=40 harm=3 elite keywords="Immune" '
        ' / add Horror beyond health=none harm=none / add Rat close health=1 moves="Mend: Restore 1"'
    )
    report = rated(script, tmp_path, capsys, "--fights", "2")
    said = (
        "Immunity of Boss",
        "With no Health, Horror",
        "keeps Boss stunned",
        "stun-elites",
        "Rat: Mend",
        "Powers never",
    )
    assert [words for words in said if words not in report] == []


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_workers_end_when_the_program_is_killed():
    command = [sys.executable, "-m", "nova_tui", *MASS, "--fights", "10000", "--jobs", "2"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as program:
        try:
            workers = until(lambda: (found := children(program.pid))[2:] and found)
        finally:
            program.kill()
    until(lambda: not any(map(is_running, workers)))


def test_the_figures_the_margin_and_the_grade():
    fights = [FightResult("careful", seed, "won", 4, lost, 28) for seed, lost in enumerate((2, 4, 6, 8, 10))]
    bug = FightResult("careless", 9, "bug")
    rating = Rating([bug, *fights], size_for(5))
    assert rating.to_json()["careful"] == pytest.approx(
        {"won": 1, "rounds": 4, "falls": 0, "health_lost": 6, "margin": 3.93, "won_margin": 0.43}, abs=0.08
    )
    assert (rating.grade.name, rating.typical().health_lost, rating.bugs) == ("easy", 6, [bug])
    assert (
        Rating([fight._replace(ending="lost", wiped_out=True) for fight in fights], size_for(5)).grade.name == "deadly"
    )
    assert Rating([], size_for(5)).grade is None


def children(pid):
    return [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def is_running(pid):
    """One that nobody has reaped is a zombie, with no command line."""
    try:
        return bool(Path(os.sep, "proc", pid, "cmdline").read_bytes())
    except OSError:
        return False


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it did not happen within a minute")
