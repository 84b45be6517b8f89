"""The help page of a fight, which ? opens, agrees with the guide."""

import re

import pytest

from nova_tui.ui.play.keys import APP_ACTIONS, TOGGLE_KEYS
from tests.guide.walkthrough import GUIDE, PAGES, code_spans, key_names
from tests.ui.play.support import Gm

FIGHTS = GUIDE / "fights.md"
#: What the guide shows as code, but is a sign on the board.
SIGNS = set("▶✓✗♦†♥▣•»")


@pytest.fixture(scope="module")
def gm():
    return Gm.at_demo(size=(150, 200)).keys("?")


def stems(text):
    return {word[:4] for word in re.findall(r"[a-z]{3,}", text.lower())} - {"the", "and", "that", "with", "your"}


def test_the_guide_teaches_each_example_of_the_help_page(gm):
    taught = {span for page in PAGES for span in code_spans(page)}
    examples = [keys for group in gm.controller.presenter.examples().values() for keys, _ in group]
    assert [keys for keys in examples if keys not in taught or keys not in gm.screen] == []


def test_the_guide_gives_each_key_in_a_sentence_about_what_it_does(gm):
    keymap = gm.controller.keymap
    pages = (FIGHTS, GUIDE / "first-fight.md", GUIDE / "mending.md", GUIDE / "phones.md")
    sentences = [one for page in pages for one in re.split(r"\n|(?<=\.) ", page.read_text(encoding="utf-8"))]
    missing = []
    for name, (key, *_) in keymap.keys.items():
        about = APP_ACTIONS[name][1] if name in APP_ACTIONS else gm.combat.verbs()[keymap.hotkeys[name].command][1]
        meaning = stems(f"{keymap.label(name)} {about}")
        naming = (one for one in sentences if any(key_names(span)[0] == key for span in re.findall("`(.+?)`", one)))
        if not any(stems(sentence) & meaning for sentence in naming):
            missing.append((name, key))
    assert missing == []


def test_the_help_page_has_each_key_of_the_guide(gm):
    shown = {key for row in gm.paint() for span in row if span.style == "key" for key in span.text.split()}
    assert {TOGGLE_KEYS, "↑↓←→"} <= shown
    single = {span for span in code_spans(FIGHTS) if len(span) == 1}
    assert single - SIGNS - shown - {*TOGGLE_KEYS, *"↑↓←→"} == set()


def test_the_round_on_the_help_page_can_be_played_in_the_demo():
    gm = Gm.at_demo().keys("t a E t b t c")
    before = len(gm.combat)
    for keys, about in gm.controller.presenter.examples()["A round of the demo"]:
        gm.keys(" ".join(key_names(keys)))
        if keys == "e A j D":
            assert "Esc" in about
            gm.keys("escape")
        elif keys == "d Enter" and gm.controller.prompt:
            gm.keys("enter")
    played = [gm.combat.history.step(number + 1).command.split()[0] for number in range(before, len(gm.combat))]
    assert played[:9] == ["turn", "use", "move", "roll", "attack", "gm", "attack", "attack", "drops"]
    assert gm.json["round"] == 2
