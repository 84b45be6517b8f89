"""A class beside the nine."""

from nova_tui.simulation import class_strength
from nova_tui.simulation.jobs import Memory
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.rating.class_panel import ClassStrengthPanel
from tests.ui.prep.support import shown
from tests.ui.prep.test_ratings import showing
from tests.ui.support import SMALL, piloted, running


def homebrew(*effects):
    powers = [{"name": "Zap", "effects": list(effects)}, {"name": "Sulk", "effects": ["Lose 3 to me"]}]
    return {"name": "Tinker", "ability": [*powers, {"name": "Parley", "text": "Talks."}]}


class Editor(PrepScreen):
    def __init__(self):
        super().__init__("A class")
        self.rating = ClassStrengthPanel()

    def body(self):
        yield self.preview


@piloted
async def test_the_panel_tells_a_mighty_class_from_a_feeble_one_and_plays_the_others_once(no_ratings, monkeypatch):
    monkeypatch.delenv("NOVA_TUI_RATINGS")
    monkeypatch.setattr(class_strength, "THE_NINE", ("Pyre",))
    monkeypatch.setattr(class_strength, "_PAIRINGS", class_strength._PAIRINGS[:1])
    asked, of = [], Memory.of
    monkeypatch.setattr(Memory, "of", lambda *arguments: asked.append(len(known := of(*arguments))) or known)
    async with running(Editor, SMALL) as pilot:
        pilot.app.screen.rating.measure(homebrew("Harm 20 to all Beyond enemies"))
        for words in (
            "From 10 fights",
            "Tinker is stronger than any",
            "Not played, so it is stronger than this: Parley",
        ):
            await showing(pilot, words)
        pilot.app.screen.rating.measure(homebrew("Heal 1 to me"))
        await showing(pilot, "Bots are playing it")
        await showing(pilot, "From 10 fights")
        await pilot.press("ctrl+t")
        await showing(pilot, "Sulk")
        assert "stronger than any" not in shown(pilot)
    assert asked == [0, 0, 0, class_strength.SEEDS]
