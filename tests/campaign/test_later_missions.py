"""A campaign in its third mission, where the first, the second and the last can be told apart."""

import shutil
from random import Random

import pytest

from nova_tui.campaign import copies, fights, journal, ledger, packing, squads
from nova_tui.campaign.commands import run_command
from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.campaign.kind import CAMPAIGN
from nova_tui.campaign.sample import open_sample
from nova_tui.campaign.story import story
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from tests.support import play


class Road:
    def __init__(self, root, name="Road"):
        self.folders = Folders(saves=root / "saves", content=root / "content")
        self.file = CampaignFile(self.folders, name)

    def do(self, commands):
        for command in commands.split(" / "):
            # In a fight's syntax, all that follows `note` would be one word.
            verb, _, rest = command.partition(" ")
            run_command(self.file, evolve(syntax.command(f"any {rest}"), verb=verb), Random(1))
        return self.file.read()

    def play(self, save, script):
        with Combat.open(self.folders.save(f"road-{save}"), self.folders.content) as combat:
            return play(script, combat).state

    def accounts(self, index=-1):
        return ledger.mission_ledger(self.folders, self.file.read(), index).accounts

    def chapter(self, number, players=False):
        entries = journal.read_chapter(self.folders, self.file.read(), number, players).entries
        return [(entry.label, entry.headline, *entry.details) for entry in entries if entry.kind != "briefing"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    road = Road(root := tmp_path_factory.mktemp("road"))
    road.do("new first-light / note Before / mission One / deploy ! / fight")
    road.play("1-1", "rule friendly-fire on / start / finish !")
    road.do("debrief failure aftermath=Smoke / close ! / mission Two / stakes reward=Gold fallout=Fire / note Briefed")
    road.do("deploy / harm juno 1 / fight Gate")
    road.play(
        "2-1",
        "rule stun-elites alternate / add Rat close id=r health=3 / objective Hold / objective Spy hidden / start"
        " / note Psst / harm r 2 by=flint / set anvil health=0 / objective hold won / next ! / finish !",
    )
    road.do("note After secret / heal anvil 2 / debrief success / unlock flint hardy / close ! / scene Bar / note Home")
    road.do("mission Three pool=20 / plan Yard encounter=sunken-relay")
    return root


@pytest.fixture
def road(played, tmp_path):
    shutil.copytree(played, tmp_path / "road")
    return Road(tmp_path / "road")


def test_a_chapter_has_everything_in_the_order_in_which_it_happened(road):
    chapter = road.chapter(2)
    assert [entry[0] or entry[1] for entry in chapter] == [
        *("To gain", "At risk", "Briefed", "Then", "Fight 1", "Psst", "Then", "After"),
        *("Outcome", "New mods", "Scene 2", "Home"),
    ]
    gate = (
        "Fight 1",
        "Gate (2 rounds)",
        "Objective won: Hold",
        "Objective open: Spy (hidden)",
        "Anvil is left dormant",
    )
    assert chapter[4] == gate and chapter[9:11] == [("New mods", "Hardy for Flint"), ("Scene 2", "Bar")]
    secret = [entry[1] for entry in chapter if entry not in road.chapter(2, players=True)]
    assert secret == ["Gate (2 rounds)", "Psst", "After"]


def test_last_time_is_the_latest_mission_that_was_played(road):
    assert journal.last_time(road.folders, road.file.read()).title == "Mission 2: Two"
    assert journal.last_time(road.folders, road.do("deploy !")).title == "Mission 3: Three"


def test_the_story_adds_up_a_sparks_fights_and_labels_its_parts(road):
    text = story(road.file, "md")
    for line in ("### Flint", "Before", "**Secret:** After", "**Outcome:** Failure", "Smoke", "**Status:** Briefing"):
        assert f"\n{line}\n" in text
    assert "- **Fight 1: Gate** (2 rounds)\n  - Objective won: Hold" in text and "- **Scene 2: Bar**\n" in text
    assert text.count("**Status:**") == 1 and "\n| Flint | 2 | 2 |" in text and "\n| Juno | 2 | 0 |" in text
    assert "The city" not in text and "<h2>Mission 3: Three</h2>" in story(road.file, "html")


@pytest.mark.parametrize(
    ("command", "gms", "players"),
    [
        ("city secret=Hush", "## The city\n\n**Secret:** Hush", None),
        ("city Vell", "## Vell", "## Vell"),
        ("city about=Wet", "## The city\n\nWet", "## The city\n\nWet"),
        ("person Oda secret=Spy spark=flint", "### People\n\n**Oda** (tied to Flint)", None),
    ],
)
def test_the_story_has_the_city_only_if_its_reader_knows_something_of_it(tmp_path, command, gms, players):
    road = Road(tmp_path)
    road.do(f"new first-light / {command}")
    told = story(road.file, "md", players=True)
    assert gms in story(road.file, "md") and (players in told if players else "city" not in told)


def test_a_scene_waits_for_the_last_missions_deployment(road):
    with pytest.raises(Refusal, match="deploy first"):
        road.do("scene")


def test_a_new_fight_is_the_last_missions_with_the_last_fights_house_rules(road):
    road.do("deploy ! / fight / fight !")
    state = road.play("3-1", "")
    assert (state.title, state.mission.name, state.mission.pool) == ("Yard", "Three", 20)
    assert state.rule("stun-elites") == "alternate" and road.play("3-2", "").title == "Fight 2"
    assert [(one.status, one.unfinished) for one in road.accounts()] == [("not started", True)] * 2
    road.play("3-1", "start / gm !")
    assert ("Fight 1", "Yard (round 1)") in [entry[:2] for entry in road.chapter(3)]
    road.folders.save("road-3-2").write_text("nonsense")
    assert [one.status for one in road.accounts()] == ["round 1", "save unusable"]


def test_a_house_rule_that_the_last_save_lacks_is_not_taken_from_an_earlier_one(road):
    road.play("2-1", "rule lethal first")
    road.do("deploy ! / fight")
    assert road.play("3-1", "").rules == {"friendly-fire": "on", "stun-elites": "alternate"}


def test_a_save_is_traced_to_its_mission_and_its_number(road, tmp_path):
    campaign = road.file.read()
    assert ledger.find_fight(road.folders, campaign, road.folders.save("road-2-2")) == (1, 2)
    assert ledger.find_fight(road.folders, campaign, tmp_path / "road-2-2.jsonl") is None


def test_a_command_reaches_a_fight_of_an_earlier_mission(road):
    assert [len(one.fights) for one in road.do("forget 2 mission=2 !").missions] == [1, 1, 0]
    for command, cause in (
        ("forget 2 mission=1 !", "there is no fight 2"),
        ("forget 1 mission=4 !", "from 1 to 3"),
        ("keep 1 mission=1", "already begins"),
        ("link 1 nowhere mission=1", "nowhere"),
        ("replace flint hardy", "no mod that has gone missing"),
        ("restore 99", "the copy's number"),
        ("back wrong=1", "unknown key"),
        ("stakes wrong=1", "unknown key"),
    ):
        with pytest.raises(Refusal, match=cause):
            road.do(command)


def test_the_squad_is_rated_with_its_wounds_only_during_a_deployment(road):
    def juno(campaign):
        lines = fights.squad_as_it_stands(road.folders, campaign)
        return play("\n".join(lines)).state.units["juno"]

    assert not juno(road.file.read()).injured and juno(road.do("deploy ! / harm juno 1")).injured


def test_a_spark_comes_late_to_a_fight_as_it_stands_and_can_leave_and_rejoin(road):
    def follow(command):
        fights.follow_attendance(road.folders, road.do(command), road.accounts()[0], "juno")
        return road.play("3-1", "")

    road.do("deploy ! / fuel juno -1 / absent juno / fight")
    juno = follow("present juno").units["juno"]
    assert juno.fuel == juno.max_fuel - 1
    assert "juno" in follow("absent juno").departed and follow("present juno").units["juno"].fuel == juno.fuel


def test_a_check_finds_what_the_mission_under_way_names_and_lacks(road):
    path = road.folders.content / "campaigns" / "road.toml"

    def check():
        library = Library("nova", road.folders.content)
        return CAMPAIGN.check(library.find("campaign", "road"), library)

    road.do("plan Well")
    assert check().name == "Road"
    path.write_text(path.read_text().replace("Sunken Relay", "Nowhere"))
    with pytest.raises(Refusal, match="nowhere"):
        check()


def test_a_pack_takes_a_spark_or_a_squad_from_the_campaign_that_has_it(road, tmp_path):
    def entry(kind, name, chosen=""):
        return packing.entry_in_campaign(road.folders, Library("nova", road.folders.content), kind, name, chosen)

    assert "hardy" in str(entry("spark", "flint").table["owned"]).lower()
    assert entry("squad", "road").source == entry("squad", "any", "road").source == "the campaign Road"
    assert entry("squad", "zzz") is entry("squad", "first-light") is entry("enemy", "flint") is None
    assert "fight" not in entry("campaign", "road").table["mission"][0]
    assert "does not reach Flint of Road" in squads.own_copies_warning(road.folders, "Flint")
    assert squads.own_copies_warning(road.folders, "Nobody") == ""
    Road(tmp_path / "road", "Second").do("new first-light")
    with pytest.raises(Refusal, match="say which"):
        entry("spark", "flint")
    assert entry("spark", "flint", "second").source == "the campaign Second"


def test_a_pack_says_what_it_leaves_behind(road):
    assert "its 3 saves, and so the record of each fight and scene. A" in packing.left_behind(
        road.folders, road.file.read()
    )
    assert "mid-mission" not in packing.left_behind(road.folders, road.do("deploy !"))
    assert "how Three stands in mid-mission" in packing.left_behind(road.folders, road.do("fight"))


def test_a_deleted_campaign_is_listed_by_its_copies_and_the_newest_says_what_it_holds(road):
    assert copies.copied_campaigns(road.folders, but=["Road"]) == []
    road.file.delete()
    assert (list_campaigns(road.folders), copies.copied_campaigns(road.folders, but=[])) == (([], []), ["road"])
    newest = copies.list_copies(road.folders, "road")[0]
    assert copies.describe_copy(road.folders, "road", newest) == "mission 3, Three, in Briefing · 3 saves · 4 notes"
    newest.path.write_text("[")
    assert copies.describe_copy(road.folders, "road", newest) == "it does not read"


def test_a_copy_is_made_at_each_milestone_and_not_at_each_note(tmp_path):
    road, counts = Road(tmp_path), []
    for command in ("new first-light", "note a", "note b", "leave juno !", "note c", "mission One"):
        road.do(command)
        counts.append(len(copies.list_copies(road.folders, "road")))
    assert counts == [0, 1, 1, 2, 2, 3]


def test_every_command_changes_the_last_mission_and_no_other(road):
    earlier = road.file.read().missions[:2]
    for command in (
        *("plan Well", "plan well at=1", "plan well skip", "plan well remove", "stakes reward=Salt", "locale"),
        *("note Hi", "deploy !", "harm juno 1", "harm juno 1", "undo", "next", "scene !", "forget 2 !"),
        *("debrief success aftermath=Rain !", "debrief failure", "unlock juno hardy", "close !", "back"),
    ):
        before = road.file.read().missions[2]
        *others, last = road.do(command).missions
        assert (tuple(others), last.name) == (earlier, "Three") and last != before, command
    assert (last.aftermath, len(last.between), [one.name for one in last.planned]) == ("Rain", 1, ["Yard"])


def test_an_archive_is_offered_the_encounters_of_every_plan(road):
    library = Library("nova", road.folders.content)
    assert [entry.name for entry in packing.useful_to(library.find("campaign", "road"), library)] == ["Sunken Relay"]


def test_a_campaign_that_is_in_two_files_is_listed_with_a_fault_and_not_restored(road):
    folder = road.folders.content / "campaigns"
    road.file.read()
    stamp = road.file.stamp()
    road.do("note Hi")
    assert stamp and road.file.stamp() != stamp
    shutil.copy(folder / "road.toml", folder / "spare.toml")
    assert "spare.toml" in list_campaigns(road.folders)[1][0]
    with pytest.raises(Refusal, match=r"spare\.toml"):
        road.do("restore 1")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"pyre"', '"pire"', "spark 'Flint'"), ('name = "Road"', 'name = "Road"\nabsent = "Bo"', "'bo'")],
)
def test_a_check_finds_a_class_or_an_absent_spark_that_does_not_exist(road, old, new, cause):
    path = road.folders.content / "campaigns" / "road.toml"
    path.write_text(path.read_text().replace('"Pyre"', '"pyre"').replace(old, new))
    library = Library("nova", road.folders.content)
    with pytest.raises(Refusal, match=cause):
        CAMPAIGN.check(library.find("campaign", "road"), library)


def test_the_sample_is_copied_once_and_a_campaign_with_no_past_says_so(tmp_path):
    road = Road(tmp_path)
    assert open_sample(road.folders) == open_sample(road.folders) == list_campaigns(road.folders)[0][0].name
    assert len(list(road.folders.content.rglob("*.toml"))) == 1
    for command, cause in (("restore 1", "there is no copy"), ("new / keep 1", "no mission yet")):
        with pytest.raises(Refusal, match=cause):
            road.do(command)
