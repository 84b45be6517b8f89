"""A GM at the keyboard of a `CombatController`, with no terminal: quick, and every key is painted."""

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.storage.settings import Settings
from nova_tui.ui.canvas.line import width_of
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.views.layout import ScreenLayout
from tests.support import check, play
from tests.ui.support import text_of

SKIRMISH = (
    "spark Ash pyre health=6 fuel=6 mods=dash:overclock / spark Wall warden health=8 fuel=4"
    " / add 3 Hound close health=4 / add Moth far health=2 range=far / start"
)


class Gm:
    def __init__(self, script=SKIRMISH, system="nova", size=(120, 40), settings=None, combat=None, teaching=False):
        self.combat = play(script, Combat(systems.load(system), seed=1) if combat is None else combat)
        #: The ids of the keys that led out of the combat screen.
        self.left = []
        self.controller = CombatController(self.combat, settings or Settings(), self.left.append)
        self.layout = ScreenLayout(self.controller, teaching)
        self.size = size
        self.presses = 0

    @classmethod
    def at_demo(cls, system="nova", **options):
        return cls("\n".join(systems.load(system).demo), system, **options)

    def keys(self, keys):
        """Keys with spaces between. `<h1>` is the key that the picker shows for that choice, and `<H1>` its capital."""
        for key in keys.split():
            for press in self._key_of(key[1:-1]) if key[0] == "<" and key[-1] == ">" else [key]:
                self.press(press)
        return self

    def press(self, key):
        self.presses += 1
        self.controller.press(key)
        self.paint()

    def type(self, text):
        for character in text:
            self.press("space" if character == " " else character)
        return self

    def does(self, keys):
        """The keys must make exactly one step, and leave nothing open but a follow-up."""
        before = len(self.combat)
        self.keys(keys)
        closed = self.controller.prompt is None or self.controller.waiting
        assert closed and len(self.combat) == before + 1, f"{keys}\n{self.screen}"
        return self

    def click(self, text):
        actions = (span.action for row in self.paint() for span in row if text in span.text and span.action)
        action = next(actions, None)
        assert action, f"nothing to click says {text!r}:\n{self.screen}"
        self.controller.click(action)
        return self

    def paint(self):
        return self.layout.paint(*self.size)

    def sees(self, claims):
        check(self.combat, claims)
        return self

    @property
    def screen(self):
        return "\n".join(text_of(row).rstrip() for row in self.paint())

    @property
    def last(self):
        return self.combat.history.step(len(self.combat)).command

    @property
    def json(self):
        return self.combat.system.to_json(self.combat.state)

    def check_frame(self):
        """The picture fills the window, and each row of panes ends at its edge."""
        rows = self.paint()
        assert len(rows) == self.size[1], self.screen
        assert {width_of(row) for row in rows if text_of(row)[:1] in tuple("╭│╰")} <= {self.size[0]}, self.screen

    def _key_of(self, value):
        if value != value.lower():
            return self._key_of(value.lower()).upper()
        flow = self.controller.prompt
        assert flow, f"nothing asks for {value}:\n{self.screen}"
        if key := self.combat.system.unit_keys(flow.flow.draft.state).get(value):
            return key
        chooser = flow.coming or flow.answer_input
        assert chooser and value in chooser.keys.shown, f"{value} is not offered:\n{self.screen}"
        return chooser.keys.shown[value]
