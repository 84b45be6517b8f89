"""The menu at a screen's foot is chosen from as a fight's lists are."""

import pytest

from nova_tui.ui.past.prompts import MenuOption, MenuPrompt, Press


def menu():
    labels = {"h": "HTML", "m": "Markdown", "t": "state as TOML", "r": "players' recap, Markdown"}
    return MenuPrompt("Export as", [MenuOption(key, text, lambda key=key: key) for key, text in labels.items()], rows=3)


@pytest.mark.parametrize(
    ("keys", "chosen"), [("enter", "h"), ("t", "t"), ("down enter", "m"), ("right enter", "r"), ("z / - ! m", "m")]
)
def test_a_key_or_the_arrows_choose(keys, chosen):
    prompt = menu()
    *waiting, act = map(prompt.press, keys.split())
    assert not any(waiting) and act() == chosen


def test_each_option_is_shown_whole_and_a_click_presses_its_key():
    spans = [span for row in menu().lines(80) for span in row]
    assert [span.action for span in spans if span.text == "players' recap, Markdown"] == [Press("r")]
