"""A campaign's story so far."""

import pytest

from tests.campaign.support import Table
from tests.history.support import call, saved
from tests.history.test_exports import HOSTILE, Page


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / stakes reward=Power fallout=Darkness / deploy / fight Gate")
    table.play(
        1,
        "add Rat close health=4 / objective Hold / objective Traitor hidden / start / harm r1 3 by=flint"
        " / harm flint 2 / objective hold won / finish !",
    )
    table.do("fight Mast")
    table.play(2, "add Rat close health=1 / start / kill r1 by=flint / harm flint 1 / finish !")
    table.do("debrief success aftermath=Cheers / unlock flint honed / close ! / mission Deeps")
    table.write(table.text().replace('name = "Ember Road"', 'name = "Ember Road"\nnotes = "The mayor did it"', 1))
    return table


def story(capsys, *flags):
    result = call(capsys, "campaign", "Ember Road", "export", *flags)
    assert result.status == 0, result.err
    return result.out


def test_it_has_the_missions_and_each_spark_s_figures_and_mods(table, capsys):
    text = story(capsys)
    for part in (
        "## Mission 1: Relay",
        "the city gains:** Power",
        "the city faces:** Darkness",
        "- **Fight 1: Gate** (1 round)\n  - Objective won: Hold\n  - Objective open: Traitor (hidden)",
        "**Outcome:** Success\n\nCheers\n\n**New mods:** Honed for Flint",
        "**Status:** Briefing",
        "| Flint | 2 | 3 | 3 | 1 | 0 | 0 |",
        "- **Honed** (not installed)",
        "The mayor did it",
    ):
        assert part in text


def test_for_the_players_it_has_no_secrets(table, capsys):
    table.do("deploy ! / fight Ambush")
    text = story(capsys, "--players")
    assert "Objective won: Hold" in text and "| Flint | 2 | 3 | 0 | 0 |" in text
    assert [secret for secret in ("Traitor", "Ambush", "mayor", "Pool", "Faction", "dealt") if secret in text] == []


def test_a_lost_save_or_class_costs_only_its_own_part(table, capsys):
    table.save(1).unlink()
    table.write(table.text().replace('"Pyre"', '"Gone"').replace('"pyre"', '"Gone"'))
    text = story(capsys)
    assert "Gate** (save missing)" in text and "| Flint | 1 |" in text and "cannot be worked out" in text


def test_export_takes_a_campaign_unless_a_save_has_the_name(table, capsys, tmp_path):
    assert call(capsys, "export", "ember-road").out == story(capsys)
    assert "md or html" in call(capsys, "export", "ember-road", "--format", "toml").err
    story(capsys, "-o", tmp_path / "story.html")
    assert "<h2>Mission 1: Relay</h2>" in (tmp_path / "story.html").read_text(encoding="utf-8")
    saved(table.folders.save("ember-road"))
    assert call(capsys, "export", "ember-road").out.startswith("# Größe")


def test_its_flags_go_with_no_other_command(capsys):
    table = Table(capsys)
    table.do("new first-light / mission / deploy --for")
    assert "go with" in table.refused("back -o story.md")
    assert "should read" in table.refused("export story.md")


@pytest.mark.parametrize("text", [*HOSTILE, "one\n    two\n===\n> three"])
def test_users_text_stays_text(text, capsys):
    Table(capsys).do("new first-light / mission")
    call(capsys, "campaign", "Ember Road", "stakes", f"reward={text}")
    page = Page(story(capsys, "--format", "html"))
    assert " ".join(text.split()) in " ".join(page.text.split())
    assert not {"script", "img", "a", "em", "code", "blockquote", "ol"} & set(page.tags)
