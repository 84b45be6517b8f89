"""`nova-tui sheet`."""

import re

import pytest

from nova_tui import systems
from nova_tui.storage.content.library import Library
from tests.campaign.support import Table
from tests.history.support import call
from tests.history.test_exports import Page
from tests.support import play
from tests.ui.prep.support import write

ASH = """
[[spark]]
name = "Ash"
class = "pyre"
health = 7
fuel = 5
mods = ["hardy", "dash:lethal"]
owned = ["hardy", "lethal", "lethal", "mercury"]
"""
HAUL = """
[[encounter]]
name = "Haul"
notes = "Mind the <b>winch</b>."
spot = [{ name = "Ford", band = "far" }]
clock = [{ name = "Flood", size = 6, filled = 2, hidden = true }]
objective = [{ name = "Get across", win = "bess at ford" }]
cue = [{ name = "Surge", when = "full flood", say = "Water!", do = "add 2 Gloom Tick close" }]
group = [
  { enemy = "Mule", health = 5, side = "ally", id = "bess", band = "close", escort = true },
  { enemy = "Winch", health = 300, side = "object", spot = "Gate", behind = true, hidden = true },
  { enemy = "Cinder Queen", band = "far", wave = 1, when = "round 3" },
]
"""


def html_of(capsys, *arguments):
    result = call(capsys, "sheet", *arguments)
    assert result.status == 0, result.err
    return result.out


def words(html):
    return " ".join(Page(html.split("</style>")[-1].replace("<", " <")).text.split())


def boxes(html):
    return [row.count("<i") for row in re.findall(r'<span class="boxes.*', html)]


def test_a_spark_has_its_final_numbers_its_mods_and_a_box_for_each_point(capsys):
    write("ash.toml", ASH)
    html = html_of(capsys, "ash")
    assert "Dash 1 Fuel 3 Harm at Close" in words(html)
    assert "Mods Hardy Max Health +1. Mods owned, not installed Lethal Harm +1. Mercury" in words(html)
    assert boxes(html) == [8, 5]


@pytest.mark.parametrize("name", [entry.name for entry in Library("nova").entries("class")])
def test_every_class_prints_what_a_combat_shows(name, capsys):
    write("ash.toml", f'[[spark]]\nname = "Ash"\nclass = "{name}"\nsun = 3\nfuel = 5')
    combat = play(f"spark Ash {name} sun=3 fuel=5")
    printed = words(html_of(capsys, "ash"))
    abilities = combat.system.sheet(combat.state, "ash").abilities
    assert len(abilities) == 6 and [each.name for each in abilities if each.text not in printed] == []
    assert printed.count("on full Fuel") == (name == "Drifter")


def test_a_mod_with_a_choice_says_which(capsys):
    write("ash.toml", '[[spark]]\nname = "Ash"\nclass = "pox"\nmods = ["evolved:frail"]')
    assert "Chosen: Frail" in html_of(capsys, "ash")


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_built_in_character_squad_and_encounter_prints(system, capsys):
    library = Library(system)
    for kind in ("spark" if system == "nova" else "pc", "squad", "encounter"):
        assert library.entries(kind)
        for entry in library.entries(kind):
            html = html_of(capsys, entry.name, "--kind", kind, "--system", system)
            assert (html.count("<article") > 1) == (kind == "squad")
            assert boxes(html) and not {"script", "link", "img"} & set(Page(html).tags)


def test_a_character_s_page_lacks_the_gm_s_notes_and_a_run_sheet_has_them(capsys):
    write("wren.toml", 'system = "novus"\n[[pc]]\nname = "Wren"\nhealth = 12\nabout = "Is the traitor"')
    html = html_of(capsys, "wren", "--system", "novus")
    assert "traitor" not in html and boxes(html)[0] == 12
    assert "throwing people" in html_of(capsys, "The Toll Bridge", "--system", "novus")


def test_a_run_sheet_has_all_that_the_encounter_brings(capsys):
    write("haul.toml", HAUL)
    html = html_of(capsys, "haul")
    for part in (
        "Mind the <b>winch</b>.",
        "At the start Mule bess · ally · goes with a Spark Winch w1 · object · at gate · behind · hidden ford",
        "Wave 1 when round 3 has begun Cinder Queen q1 3 Scrap Runner r1 r2 r3",
        "Surge when Flood is full 2 Gloom Tick t1 t2",
        "Get across Win: Mule A is at Ford",
        "Flood (hidden)",
        "Surge when Flood is full Water! add 2 Gloom Tick Close",
        "w1 of 300",
        "r1 r2 r3 Wave 1 summoned",
    ):
        assert part in words(html)
    assert boxes(html.split("Stat blocks")[1]) == [5, 20, *[2] * 7, 1, 1]
    assert html.count('class="filled"') == 2


def test_users_text_stays_text(capsys):
    hostile = "<script>{{ 1 + 1 }}&amp;"
    write("ash.toml", f'[[spark]]\nname = "{hostile}"\npilot = "{hostile}"\nclass = "pyre"')
    page = Page(html_of(capsys, hostile))
    assert page.text.count(hostile) == 3 and "script" not in page.tags


def test_a_spark_in_a_campaign_is_printed_with_what_it_has_earned(capsys):
    Table(capsys).do("new first-light / mission / deploy ! / debrief success / unlock flint honed / close !")
    assert "Honed" in html_of(capsys, "flint")
    assert "Honed" not in html_of(capsys, "flint", "--campaign", "none")
    squad = html_of(capsys, "ember-road")
    assert "Honed" in squad and squad.count("<article") == 4
    assert html_of(capsys, "ember-road", "--campaign", "ember-road") == squad
    call(capsys, "campaign", "Other", "new", "first-light")
    assert "say which with --campaign" in call(capsys, "sheet", "flint").err
    assert "Honed" not in html_of(capsys, "flint", "--campaign", "other")


def test_a_name_that_fits_several_kinds_must_say_which(capsys):
    write("both.toml", ASH + HAUL.replace("Haul", "Ash"))
    assert "--kind spark or --kind encounter" in call(capsys, "sheet", "ash").err
    assert "Run sheet" in html_of(capsys, "ash", "--kind", "encounter")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("flnt", "flint"),
        ("gloom-tick", "an enemy is printed on the run sheet"),
        ("flint --kind enemy", "kind of sheet"),
        ("flint -o flint.pdf", ".html name"),
        ("hesper-dunmow --system novus --campaign x", "NOVA Spark"),
        ("lost", "lost.toml"),
    ],
)
def test_what_cannot_be_printed_says_why(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("lost.toml", '[[spark]]\nname = "Lost"\nclass = "gone"')
    result = call(capsys, "sheet", *arguments.split())
    assert result.status == 1 and cause in result.err


def test_it_writes_the_file_but_never_over_content(capsys, tmp_path):
    assert call(capsys, "sheet", "flint", "-o", tmp_path / "flint.html").status == 0
    assert (tmp_path / "flint.html").read_text(encoding="utf-8") == html_of(capsys, "flint")
    (tmp_path / "backup").write_text(ASH, encoding="utf-8")
    assert "never overwrites" in call(capsys, "sheet", "flint", "-o", tmp_path / "backup").err
