import re
import tomllib
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.handouts.reports.exporting import export, format_of
from nova_tui.handouts.reports.summary import summarise
from tests.history.support import call, replayed, saved
from tests.support import play

TWO_ROUNDS = (
    "spark Ash pyre health=5 / spark Wall warden health=4 / add Boss close id=boss health=20"
    " / add Rat close health=1 / start / turn ash slash=none / use dash r1 / harm boss 4 by=wall / harm ash 2"
    " / next ! / harm boss 5 by=wall / finish !"
)
HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=y> &amp; &#60;",
    "**bold** _it_ `code` ~~no~~ a|b \\* x",
    "[link](http://example.com) ![x](y) www.example.com",
    "# heading #",
    "1. listed",
    "- dashed",
    "x[/b] \"quoted\" 'too'",
]
HOMEBREW = '[[enemy]]\nname = "Größe Rat"\nhealth = {}\nkeywords = ["Expire 1"]\nmoves = ["Say \\"boo\\" \\\\ hiss!"]\n'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def page_of(text, kind):
    combat = play("note begin")
    for command in (Command("title", (text,)), Command("spark", (text, "pyre")), Command("note", (text,))):
        combat.play(command)
    report = export(combat, kind)
    return Page(MarkdownIt("gfm-like").render(report) if kind == "md" else report)


def test_the_summary_credits_each_spark_and_charts_each_round():
    summary = summarise(play(TWO_ROUNDS))
    assert summary.columns == ("Harm dealt", "Harm taken", "Kills", "Fuel spent", "Supernovas")
    assert summary.rows == (("Ash", (1, 2, 1, 1, 0)), ("Wall", (9, 0, 0, 0, 0)))
    assert summary.totals == (10, 2, 1, 1, 0)
    assert summary.chart.labels == ("Start", "1", "2")
    assert summary.chart.sides == {"Sparks": (9, 7, 7), "Enemies": (21, 16, 11)}


def test_what_was_undone_is_in_no_report():
    combat = play(f"{TWO_ROUNDS} / harm boss 9 by=ash / note regret / undo 2")
    assert all(export(combat, kind) == export(play(TWO_ROUNDS), kind) for kind in ("md", "html", "toml", "script"))


def test_markdown_has_the_table_the_chart_and_the_log():
    report = export(play(TWO_ROUNDS), "md")
    assert "| Wall | 9 | 0 | 0 | 0 | 0 |" in report
    assert f"| Start | {'█' * 9} 9 | {'█' * 20} 21 |" in report
    assert "### Round 2" in report and "- **11** Boss C takes 5 Harm · 16 → 11" in report


def test_the_web_page_is_self_contained_and_draws_each_side():
    report = export(play(TWO_ROUNDS), "html")
    assert not re.search(r'src=|url\(|@import|<script|<link|href="[^#]', report)
    chart = ElementTree.fromstring(re.search("<svg.*</svg>", report, re.DOTALL)[0])
    assert [[text.text for text in side.iter("text")] for side in chart.iter("g")] == [
        ["Sparks", "9", "7", "7"],
        ["Enemies", "21", "16", "11"],
    ]


@pytest.mark.parametrize("kind", ["md", "html"])
@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(text, kind):
    page, harmless = page_of(text, kind), page_of("harmless", kind)
    assert page.tags == harmless.tags
    assert page.text == harmless.text.replace("harmless", text)


def test_toml_is_the_state_without_its_nulls():
    state = tomllib.loads(export(play(f'{TWO_ROUNDS} / set ash name="火 \\"x\\""'), "toml"))
    assert (state["round"], state["units"]["boss"]["health"], state["units"]["ash"]["name"]) == (2, 11, '火 "x"')
    assert "active" not in state


def test_an_empty_combat_exports(capsys, tmp_path):
    saved(path := tmp_path / "empty.jsonl", "")
    assert [call(capsys, "export", path, "--format", kind).status for kind in ("md", "html", "toml", "script")] == [
        0
    ] * 4


def test_homebrew_that_was_edited_and_then_deleted_still_replays_amends_and_exports(tmp_path):
    (content := tmp_path / "content").mkdir()
    path, file = tmp_path / "fight.jsonl", content / "rats.toml"
    for health, script in ((3, "spark Ash pyre / add größe-rat near / add größe-rat far"), (5, "add größe-rat far")):
        file.write_text(HOMEBREW.format(health), encoding="utf-8")
        saved(path, script, content=content)
    file.unlink()
    combat = saved(path, 'add "Größe Rat" near health=1 / start / kill r1', content=content)
    script = export(CombatHistory.read(path), "script")
    assert script.count("define enemy größe-rat") == 3 and "define class" not in script
    assert replayed(script).state == combat.state
    with Combat.open(path, content) as combat:
        play('amend 1 "spark Ash warden"\n#= r2.health=3 r3.health=5 r4.health=1', combat)


def test_the_output_file_s_suffix_picks_the_format(capsys, tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    assert call(capsys, "export", path, "-o", tmp_path / "report.HTML") == (0, "", "")
    assert (tmp_path / "report.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert "cannot be written" in call(capsys, "export", path, "-o", tmp_path / "no" / "report.md").err


def test_an_export_never_overwrites_a_save(capsys, tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    (other := tmp_path / "renamed.txt").write_text(path.read_text(encoding="utf-8"), encoding="utf-16")
    for target in (path, other):
        before = target.read_bytes()
        assert "never overwrites" in call(capsys, "export", path, "-o", target).err
        assert target.read_bytes() == before


def test_a_suffix_that_promises_another_format_is_refused():
    assert [format_of(Path(name)) for name in ("a.HTM", "a.txt", "a.nova")] == ["html", "md", "script"]
    with pytest.raises(Refusal, match=r"no export is a \.json file"):
        format_of(Path("a.json"))
