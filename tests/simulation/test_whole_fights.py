"""What the bot does between turns, what it cannot rate, and how a screen's job is put together."""

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.simulation import jobs, squads
from nova_tui.simulation.bot import gm
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.results import FULL_SIZE, GRADES, FightResult, Rating
from nova_tui.simulation.rulings import Ruling
from nova_tui.simulation.simulator import Simulator
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.generator import Request
from tests.nova.support import SQUAD
from tests.simulation.deciding import bot, commands
from tests.simulation.support import simulator

WAIT = 'objective A win="round 3"'


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("add Ox far health=9 / set dust health=0 / set hex health=0", "no Spark of the squad is awake"),
        ("add Ox far health=9 / start / finish", "that fight is over"),
        ("add Wisp far health=none", "no enemy with Health"),
    ],
)
def test_what_cannot_be_rated(script, cause):
    with pytest.raises(Refusal, match=cause):
        simulator(f"{SQUAD} / {script}")


@pytest.mark.parametrize(("first", "gm_turns"), [({"health": 1, "band": "close"}, 1), ({"health": 90, "harm": 0}, 2)])
def test_a_wave_with_no_cue_comes_once_the_field_is_clear_or_after_two_gm_turns(first, gm_turns):
    groups = [{"enemy": "Ox", **first}, {"enemy": "Rat", "health": 1, "wave": 1}]
    raid = {"group": groups, "objective": [{"name": "A", "win": "dead wave 1", "lose": "round 4"}]}
    fight = Simulator(matchup(tuple(SQUAD.split(" / ")), raid)).played("careful", 0)
    played = [step.command.split()[0] for step in fight.steps]
    assert played[: played.index("wave")].count("gm") == gm_turns and (Ruling.WAVE, "wave 1") in fight.relied_on


@pytest.mark.parametrize(("rule", "stuns"), [("always", (("Queen", 1, 2),)), ("alternate", ())])
def test_an_elites_stunned_turns_are_counted_unless_the_house_rule_is_on(rule, stuns):
    script = f"{SQUAD} / add Queen beyond health=90 harm=none elite / {WAIT} / rule stun-elites {rule} / start"
    fight = simulator(f"{script} / tag q1 stunned until=round / tag dust locked / tag hex locked")
    assert fight.result("careful", 0).basis.stuns == stuns


def test_a_cue_that_cannot_be_taken_is_tried_once_and_named():
    script = f'{SQUAD} / add Ox far health=9 / {WAIT} / cue Fall when="round 1" do="harm o1 1" / remove o1'
    assert [text[:13] for text in simulator(script).result("careful", 0).basis.unplayed] == ["The cue Fall:"]
    fight = bot(f"{script} / start")
    gm.take_due_cues(fight)
    assert len(fight.refused) == 1


def test_a_cue_that_another_brings_due_is_taken_at_once():
    cues = 'cue A when="hurt o1" do="heal o1 1" repeat / cue B when="just round 1 or hurt o2" do="harm o1 1" repeat'
    fight = bot(f"{SQUAD} / add 2 Ox far health=9 / {cues} / start")
    gm.take_due_cues(fight)
    assert commands(fight) == ["cue b", "cue a"]


@pytest.mark.parametrize(
    ("script", "moved"),
    [
        ("", "o1 toward gate"),
        ("tag o1 locked", ""),
        ("tag o1 fleeing", ""),
        ("hide o1", ""),
        ("place o1 at gate", ""),
        ('cue B when="round 9" do="place o1 at gate"', ""),
    ],
)
def test_a_runner_runs_unless_something_holds_it(script, moved):
    field = 'add Ox beyond health=9 harm=none / spot gate far behind / objective A lose="ox at gate and round 9"'
    fight = bot(f"{SQUAD} / {field} / start / gm ! / {script}")
    gm.activate_enemies(fight)
    assert " ".join(commands(fight)).removeprefix("move ") == moved


def test_a_matchups_fights_are_remembered_until_a_content_file_changes(tmp_path):
    memory, wanted = jobs.Memory(), Matchup(("squad first-light",), tmp_path)
    played = memory.of(wanted)
    assert memory.of(wanted) is played is not memory.of(wanted._replace(lines=()))
    (tmp_path / "new.toml").touch()
    assert memory.of(wanted) is not played and jobs.to_rate({"name": "A", "group": []}) == {"group": []}


class EasyRater:
    """Rates every fight as a walk-over, and plays none."""

    def rate(self, wanted, size=FULL_SIZE, *, played, watch):
        results = [FightResult("careful", seed, "won") for seed in range(size.quick)]
        watch(Rating(results[:1], size, done=False))
        return Rating(results, size)


def test_a_wish_is_searched_for_and_its_news_never_goes_back_to_fewer_fights():
    heard, wish = [], jobs.Wish(GRADES[0], Request("Lunar Cultists", budget=40), 7, {})
    news = jobs.rate_subject(EasyRater(), jobs.Memory(), None, ("squad first-light",), wish, heard.append)
    assert news.search.found and (news.draw, news.rating.size) == ((40, 7), FULL_SIZE)
    assert [one.rating.played for one in heard] == [1, 6, 24] and {one.draw for one in heard} == {news.draw}


def test_a_squads_name_is_found_or_refused_with_the_campaigns_that_there_are():
    folders = Folders.locate()
    assert squads.named_squad(folders, "first-light") == ("squad first-light",)
    with pytest.raises(Refusal, match=r"did you mean first-light\?$"):
        squads.named_squad(folders, "first-lihgt")
    folders.content.mkdir(parents=True)
    (folders.content / "road.toml").write_text('[[campaign]]\nname = "Road"\nsquad = "first-light"')
    assert squads.named_squad(folders, "road") == squads.named_squad(folders, "Campaign:road")
    with pytest.raises(Refusal, match=r"\(or a campaign: road\)"):
        squads.named_squad(folders, "nobody")
    first, *others = squads.known_squads(Library("nova", folders.content))
    assert first.campaign == "Road" and others and not any(other.campaign for other in others)
