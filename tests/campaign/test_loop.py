import pytest

from nova_tui.cli.main import main
from tests.campaign.support import Table
from tests.content.support import check, written
from tests.support import play

FIRST = (
    "rule lethal first / add 2 Rat near health=4 / start / harm flint 2 / fuel flint -3 / set anvil health=0"
    " / tag juno weakened 1 attribute=sun until=mission / tag juno weakened 1 attribute=shade / finish !"
)


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay zone=dusk pool=80 themes=pale / stakes reward=Light fallout=Dark")
    return table


@pytest.fixture
def fought(table):
    """The first fight is over, and the second has been set up."""
    table.do("deploy / fight")
    table.play(1, FIRST)
    table.do("fight Gate encounter=midnight-mass")
    return table


def test_the_mission_command_takes_its_pool_and_moves_from_the_tables():
    mission = play("mission Relay zone=umbral themes=pale,wild moves=Flood").state.mission
    assert (mission.pool, len(mission.moves), mission.moves[6], mission.moves[-1]) == (125, 13, "Wild: Stalk", "Flood")


def test_a_fight_begins_as_the_last_one_ended(fought):
    claims = "flint.health=4 flint.fuel=3 anvil.status=dormant juno.sun=2 juno.shade=3 vesper.health=6"
    combat = fought.play(2, f"#= {claims} title=Gate rules.lethal=first pool.size=80 pool.spent=30")
    assert combat.state.mission.moves[0] == "Pale: Guide"
    assert [fight["drift"] for fight in fought.fights()] == [[], []]


def test_a_dead_spark_stays_dead_and_one_that_sat_out_keeps_its_figures(fought):
    fought.play(2, "remove flint / kill vesper")
    fought.do("join cinder / fight !")
    fought.play(3, "#= flint.health=4 vesper.status=dead cinder.health=5 juno.sun=2")


def test_debriefing_refills_and_gives_one_mod_each(fought):
    assert "fight 2 is not finished" in fought.refused("debrief failure")
    fought.do("debrief failure aftermath=Ashes --force / unlock flint honed / unlock flint hardy")
    assert "already owns every copy of Defiant" in fought.refused("unlock anvil defiant")
    assert "no new mod is chosen for Anvil, Vesper and Juno" in fought.refused("close")
    campaign = fought.do("close !")
    assert (campaign["sparks"][0]["owned"], campaign["sparks"][0]["mods"]) == (
        (["mercury", "lethal", "hardy"], ["mercury", "dash:lethal"])
    )
    assert [campaign["missions"][0][key] for key in ("phase", "outcome", "aftermath")] == ["done", "failure", "Ashes"]
    fought.do("mission / mods flint hardy,singe:lethal / deploy ! / fight")
    fought.play(1, "#= flint.health=7 flint.fuel=6 anvil.status=active juno.sun=3 pool.spent=0 rules.lethal=first", 2)


def test_going_back_from_done_takes_the_new_mods_back(table):
    before = table.do("deploy / debrief success / unlock flint lethal")
    assert table.do("close ! / back") == before
    assert table.do("back / back / back !")["missions"] == []


def test_mods_must_be_owned_and_are_fixed_once_deployed(table):
    assert "Hardy installed but not owned" in table.refused("mods flint hardy")
    assert table.do("mods flint none / deploy")["sparks"][0]["owned"] == ["mercury", "lethal"]
    assert "mods are fixed" in table.refused("mods flint mercury")


def test_a_bad_command_changes_nothing(table):
    assert "belongs to Deployment" in table.refused("fight")
    assert "still in Briefing" in table.refused("mission")
    assert "exists already" in table.refused("new")
    assert "did you mean deploy" in table.refused("depoly")
    assert "did you mean reward" in table.refused("stakes rewrad=x")
    assert "should read: unlock SPARK MOD" in table.refused("unlock flint")
    assert "there is no fight 1" in table.refused("carry 1")
    assert "already has a Spark" in table.refused("join flint")
    assert "the limit is" in table.refused(f"stakes reward={'x' * 5000}")


def test_a_fight_that_cannot_be_set_up_leaves_no_save(table, tmp_path):
    written(tmp_path, '[[encounter]]\nname = "Bad"\n[[encounter.group]]\nenemy = "Nobody"', "content/bad.toml")
    table.do("deploy")
    assert "unknown enemy 'Nobody'" in table.refused("fight encounter=bad")
    assert table.folders.list_saves() == []


def test_a_change_to_an_earlier_fight_is_reported_and_can_be_carried_forward_and_undone(fought, capsys):
    fought.play(2, "start / harm flint 1")
    fought.play(1, "undo 4 / heal flint 1 / add Bat near health=2 / finish !")
    drift = fought.fights()[1]["drift"]
    assert drift == [
        "flint: Health 4 is now 5",
        "anvil: Health 0 is now 8",
        "juno: no longer Weaken Sun 1",
        "pool spent: 8 is now 10",
    ]
    assert "have changed since it began" in check(capsys)[0]
    assert "fight 2 began with figures that have since changed" in fought.refused("fight")
    fought.play(2, "#= flint.health=3")
    assert fought.do("carry 2")["missions"][0]["fights"][1]["drift"] == []
    fought.play(2, "#= flint.health=4 anvil.status=active juno.sun=3 pool.spent=32 round=1 / undo / #= flint.health=3")
    assert fought.fights()[1]["drift"] == drift


def test_keeping_the_old_figures_silences_only_that_change(fought):
    fought.play(1, "heal flint 1")
    before = fought.save(2).read_bytes()
    assert fought.do("keep 2")["missions"][0]["fights"][1]["drift"] == []
    assert fought.save(2).read_bytes() == before
    fought.play(1, "heal flint 1")
    assert fought.fights()[1]["drift"] == ["flint: Health 4 is now 6"]


def test_carrying_forward_says_what_became_impossible_and_takes_answers(fought):
    fought.play(2, "start / harm flint 2 / turn vesper / use sinners-snare p1")
    fought.play(1, "harm flint 2 / fuel vesper -6")
    assert "firestorm=" in fought.refused("carry 2")
    assert "is now impossible" in fought.refused("carry 2 firestorm=p2")
    fought.do("carry 2 firestorm=p2 !")
    fought.play(2, "#= flint.status=dormant p2.status=dead p1-stunned")


def test_a_lost_save_is_reported_and_the_mission_goes_on(fought, tmp_path):
    moved = fought.save(1).rename(tmp_path / "moved.jsonl")
    first, second = fought.fights()
    assert ("no such file" in first["fault"], second["drift"]) == (True, [])
    fought.save(2).write_text("junk\n")
    assert "fight 2 cannot be read" in fought.refused("fight")
    fought.do("fight !")
    fought.play(3, "#= flint.health=4 anvil.status=dormant pool.spent=8")
    assert "no such file" in fought.refused("link 1 nowhere")
    fights = fought.do(f"link 1 '{moved}' / forget 2 !")["missions"][0]["fights"]
    assert [(fight["fault"], fight["drift"]) for fight in fights] == [(None, []), (None, [])]


def test_striking_a_spark_from_a_fight_leaves_the_others_their_figures(fought):
    fought.play(2, "strike 3 / #= flint.health=absent anvil.status=dormant")
    assert fought.fights()[1]["drift"] == []


def test_a_fight_whose_set_up_was_undone_says_so(fought):
    fought.play(2, "undo 2")
    assert "open it and redo" in fought.fights()[1]["fault"]


def test_a_typed_campaign_keeps_its_comments_and_its_neighbours(capsys, tmp_path):
    text = (
        '# Tuesdays\n[[Campaign]]\nName = “Ember Road” # ours\nsquad = "first light"\n\n[[enemy]]\nname = "Big Rat"\n'
    )
    path = written(tmp_path, text.replace("\n", "\r\n").encode("utf-16"), "content/mine.toml")
    campaign = Table(capsys).do("mission Relay / locale / deploy ! / fight")
    assert (len(campaign["sparks"]), len(campaign["missions"][0]["locales"])) == (4, 1)
    assert all(kept in path.read_text("utf-16") for kept in ("# Tuesdays", "# ours", "Big Rat"))
    assert check(capsys) == []


def test_listing_names_a_broken_campaign_and_shows_the_others(fought, capsys, tmp_path):
    written(tmp_path, '[[campaign]]\nname = "Other"\nsqad = "x"', "content/other.toml")
    assert main(["campaign"]) == 1
    out, err = capsys.readouterr()
    assert (out, "did you mean squad" in err) == ("Ember Road: mission 1, Relay, in Deployment\n", True)
    assert main(["campaign", "ember-road"]) == 0
    assert "Gate (not started; save ember-road-1-2)" in capsys.readouterr().out
