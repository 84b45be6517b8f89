"""The settings file."""

import re
from pathlib import Path

import pytest

from nova_tui.cli.main import main
from nova_tui.combat.keymaps import check_settings
from nova_tui.core.errors import Refusal
from nova_tui.storage.settings import APP_KEYS, THEMES, load_settings
from nova_tui.ui.canvas.themes import PALETTES
from nova_tui.ui.play.keys import APP_ACTIONS
from tests.ui.play.support import Gm


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "settings.toml").write_bytes(text.encode(encoding))
        return path

    return write


def test_remapped_keys_work_and_help_shows_them(write):
    gm = Gm(settings=check_settings(write('[keys]\nundo = ["F2", "Ctrl-B"]\n[keys.nova]\nharm = "j"')))
    assert gm.keys("h").controller.prompt is None
    gm.does("j D").keys("u").sees("h2.health=3").keys("ctrl+b").sees("h2.health=4")
    assert "j harm" in gm.keys("?").screen
    assert "F2 ctrl+b" in gm.keys("end up up up").screen


def test_a_file_as_people_save_it(write):
    settings = check_settings(write('Theme = " High Contrast "\r\nASCII = "yes"\r\n', "utf-16"))
    assert (settings.theme, settings.ascii) == ("high-contrast", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('theme = "ligth"', "did you mean light"),
        ("asci = true", "did you mean ascii"),
        ('[keys]\nharn = "j"', "did you mean harm"),
        ('[keys.nova]\njuice = "j"', "unknown id 'juice'"),
        ('[keys.nava]\nharm = "j"', "did you mean nova"),
        ('[keys]\nharm = "u"', "'u' is both harm and undo"),
        ('[keys]\nharm = "j"', "'j' is both juice and harm"),
        ('[keys]\nharm = "enter"', "'enter' cannot be used"),
        ("[keys]\nharm = 1", "'1' cannot be used"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(Refusal, match=f"settings.toml.*{message}"):
        check_settings(write(text))


@pytest.mark.parametrize("text", ["theme = ", '[keys]\nharm = "u"'])
def test_a_bad_file_is_reported_and_the_fight_goes_on(write, text):
    write(text)
    gm = Gm(settings=load_settings())
    assert "Settings not used" in gm.screen
    gm.does("h D")


def test_the_documented_example_loads_and_every_id_is_documented(write):
    page = (Path(__file__).parents[3] / "docs/reference/keys.md").read_text(encoding="utf-8")
    assert check_settings(write(re.search(r"```toml\n(.*?)```", page, re.S)[1])).theme == "light"
    assert [name for name in APP_ACTIONS if f"`{name}`" not in page] == []
    assert (set(APP_ACTIONS), tuple(PALETTES)) == ({*APP_KEYS, "map"}, THEMES)


@pytest.mark.parametrize("theme", THEMES)
def test_text_has_contrast_on_every_background(theme):
    def luminance(colour):
        parts = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    palette, grounds = PALETTES[theme], ("background", "surface", "lit", "chosen")
    for role in palette.keys() - {*grounds, "faint"}:
        for ground in grounds:
            darker, lighter = sorted((luminance(palette[role]), luminance(palette[ground])))
            assert lighter / darker >= 4.5, (role, ground)


def test_check_reports_a_clash(write, capsys):
    write('[keys]\nharm = "u"')
    assert main(["check"]) == 1
    assert "both harm and undo" in "".join(capsys.readouterr())
