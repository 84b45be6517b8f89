"""The plan, scenes, the journal, the city and attendance, by command."""

import pytest

from nova_tui.cli.main import main
from tests.campaign.support import TYPED, Table


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay zone=dusk types=recon")
    return table


def printed(table, *words):
    table.capsys.readouterr()
    assert main(["campaign", "Ember Road", *words]) == 0
    return table.capsys.readouterr().out


def plan(table):
    return [(each["name"], each["kind"], each["save"]) for each in table.do()["missions"][-1]["plan"]]


def test_the_plan_is_played_in_order_and_can_be_reordered_skipped_and_left(table):
    table.do("plan Well notes='Dry. Ask why.' / plan Gate encounter=sunken-relay / plan Yard / plan Roof fight")
    table.do("plan roof at=1 / plan roof skip / plan yard remove / deploy ! / next / scene Aside / next")
    assert plan(table) == [
        ("Roof", "fight", ""),
        ("Well", "scene", "ember-road-1-1"),
        ("Gate", "fight", "ember-road-1-3"),
    ]
    assert [(each["name"], each["phase"]) for each in table.fights()] == [
        ("Well", "scene"),
        ("Aside", "scene"),
        ("Gate", "setup"),
    ]
    assert "nothing is left in the plan" in table.refused("next !")
    table.do("forget 3 !")
    assert plan(table)[-1] == ("Gate", "fight", "")
    table.do("fight")
    assert table.play(4, "start").state.enemies


def test_a_plan_refuses_an_unknown_encounter_or_part(table):
    assert "sunken-relay" in table.refused("plan Gate encounter=sunken-rely")
    assert "unknown part of the plan" in table.refused("plan Gate skip")
    assert "deploy first" in table.refused("scene")


def test_a_scene_revives_as_the_book_says_and_hands_on_what_it_ends_with(table):
    table.do("deploy ! / fight")
    table.play(1, "start / set anvil health=0 / finish !")
    table.do("scene Camp")
    table.play(2, "revive anvil by=flint / fuel flint -2")
    sparks = table.do("fight")["missions"][0]["fights"][2]["carried"]["sparks"]
    assert (sparks["anvil"]["health"], sparks["flint"]["fuel"]) == (4, 4)


def test_a_downtime_scene_finds_the_squad_rested_and_changes_no_figure_of_the_mission(table):
    table.do("deploy ! / fight")
    table.play(1, "start / harm anvil 3 / finish !")
    table.do("debrief success / close ! / scene Bar")
    assert table.play(2, "harm flint 1").state.units["anvil"].health == 8
    mission = table.do()["missions"][0]
    assert [mission["carry"]["sparks"][name]["health"] for name in ("anvil", "flint")] == [5, 6]
    assert [each["drift"] for each in mission["fights"]] == [[], []]


def test_the_journal_is_one_timeline_and_the_players_story_has_all_that_is_shared(table):
    table.do("note 'one x=1' / deploy ! / note two secret / scene Well")
    table.play(1, "note three / tell four")
    table.do("note five / debrief success aftermath=six / note seven / unlock flint hardy / close ! / note eight")
    words = ["one x=1", "two", "Well", "three", "four", "five", "six", "Hardy for Flint", "seven", "eight"]
    for text in (printed(table, "journal"), printed(table, "export")):
        assert sorted(words, key=text.index) == words
    story = printed(table, "export", "--players")
    assert [word for word in words if word not in story.split("## The squad")[0]] == ["two", "three"]


def test_the_notes_of_a_mission_that_is_called_off_stay(table):
    assert [note["text"] for note in table.do("note kept / back !")["journal"]] == ["kept"]


def test_the_city_has_a_shared_and_a_secret_half(table):
    table.do("city Tallow about=Terraces secret=Dimming / table limits=Spiders")
    table.do("person Oda about=Mayor spark=Flint / person oda secret=Bribed / faction Moles secret=Below / place Bar")
    ours, theirs = printed(table, "export"), printed(table, "export", "--players")
    shared = ["Tallow", "Terraces", "Spiders", "**Oda** (tied to Flint)", "Mayor", "Bar"]
    secret = ["Dimming", "Bribed", "Moles", "Below"]
    assert [word for word in (*shared, *secret) if word in ours] == [*shared, *secret]
    assert [word for word in (*shared, *secret) if word in theirs] == shared
    assert "unknown Spark" in table.refused("person Oda spark=flnt")
    city = table.do("place bar remove / person oda name=Odile about=")["in_city"]
    assert [(each["name"], each["about"], each["secret"]) for each in city] == [
        ("Odile", "", "Bribed"),
        ("Moles", "", "Below"),
    ]


def test_an_absent_spark_sits_out_and_keeps_what_it_has(table):
    table.do("deploy ! / scene")
    table.play(1, "harm anvil 3 / tag anvil blessed until=mission")
    assert table.do("absent anvil / scene")["absent"] == ["anvil"]
    assert "anvil" not in table.play(2, "harm flint 1").state.units
    assert "Anvil is absent" in table.refused("harm anvil 1")
    table.do("present anvil / scene")
    anvil = table.play(3, "note back").state.units["anvil"]
    assert (anvil.health, anvil.has("blessed")) == (5, True)
    table.do("absent anvil / debrief success / unlock flint hardy / unlock vesper hardy / unlock juno hardy / close")


def test_a_player_who_leaves_keeps_what_the_spark_left_with(table):
    table.do("deploy ! / fight")
    table.play(1, "start / harm anvil 3 / tag anvil blessed until=mission / leave anvil / finish !")
    table.do("scene")
    anvil = table.play(2, "note back").state.units["anvil"]
    assert (anvil.health, anvil.has("blessed")) == (5, True)


def test_deploying_by_command_mentions_an_idle_mod_and_is_not_refused(table):
    table.do("deploy ! / debrief success / unlock flint hardy / close ! / mission Next / stakes reward=a fallout=b")
    assert "Flint has not installed Hardy" in printed(table, "deploy")


def test_a_squads_sheet_agrees_with_its_sparks(table):
    table.do("deploy ! / debrief success / unlock flint hardy / close ! / mods flint hardy")
    pages = []
    for name in ("flint", "first-light"):
        table.capsys.readouterr()
        assert main(["sheet", name]) == 0
        pages.append(table.capsys.readouterr().out.split("<article")[1].split("</article>")[0])
    assert pages[0] == pages[1] and "Hardy" in pages[0]


@pytest.mark.parametrize(
    "command",
    [
        "note hello",
        "plan Gate encounter=sunken-relay / plan Well / plan well at=1 / plan gate remove",
        "person Oda about=Mayor / city Tallow / table limits=Spiders",
        "absent flint / present flint / pilot ember player=Sam",
        "deploy ! / scene / note after secret",
    ],
)
def test_no_new_write_changes_a_line_that_the_gm_typed(capsys, command):
    table = Table(capsys)
    table.write(TYPED)
    table.do(command)
    lines = iter(table.text().splitlines())
    assert [line for line in TYPED.splitlines() if not line.startswith("squad") and line not in lines] == []
