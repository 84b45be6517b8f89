"""Random taps and keys at one table. Nothing commits that its player and the GM, or trust, did not both last see."""

import os
import re
from collections import Counter
from random import Random

from nova_tui.combat.flow import Flow
from nova_tui.core.answers import Queues
from nova_tui.core.questions import Dice
from nova_tui.phones.known_combat import LiveKnownCombat
from nova_tui.phones.proposal import Stage
from nova_tui.phones.seats import Seats
from nova_tui.ui.play.flow import KeyedFlow
from tests.web.support import Host, text_of

SEEDS = range(30 * int(os.environ.get("NOVA_TUI_SEEDS", "1")))
EVENTS = 30
#: Kills bring a question for the player, a question for the GM, and a Supernova.
FIGHT = (
    "spark Juno drifter mods=ricochet fuel=9 health=9 ! / spark Ash pyre health=1 fuel=9 !"
    ' / add 2 Hound far health=1 / add 2 Moth close health=1 keywords="Expire: Disrupt 1"'
    ' / add Rat close health=1 keywords="Expire: Harm 1" / add Hulk beyond health=9 id=hulk / start'
)
PLAYED = ("Take Aim", "Dash", "Take the turn", "End the turn")
#: Each changes a preview or a question, but for the note.
GM_STEPS = ("tag h1 h2 m1 m2 r1 frail", "fuel juno ash -1", "kill h2", "kill m2", "note psst", "next !")


class Table:
    def __init__(self, seed, folder, met):
        self.rng, self._file, self._met = Random(seed), folder / f"{seed}.json", met
        turn, last = self.rng.choice([("juno", "place hulk at h1"), ("ash slash=none", "fuel ash -1")])
        self.gm = Host(f"{FIGHT} / turn {turn} / {last}", seats=self._seats())
        self.combat = self.gm.combat
        self.phones = {name: self.gm.phone(name, self.rng.random() < 0.4) for name in ("Juno", "Ash")}
        #: For each seat: the preview over the button that sent its proposal, and the lines that the GM said yes to.
        self.player_saw, self.gm_saw = {}, {}
        self._commit, self.combat.commit = self.combat.commit, self._checked_commit
        self._event = ""

    def play(self):
        stages = [proposal.stage for proposal in self.gm.hub.fight.proposals]
        is_sent, is_busy = any(stage is not Stage.PLANNED for stage in stages), self.gm.controller.busy
        needs_player = not is_sent or Stage.ASKING in stages or self.gm.hub.fight.gm_command
        weights = {"tap": 16 if needs_player else 3, "take": 7 if is_sent else 0.2, "open": 1.5}
        weights |= {"decline": 0.5, "trust": 0.5, "restart": 0.3, "fell": 0.3, "redo": 1, "amend": 0.7}
        weights |= dict.fromkeys(("undo", "step"), 4 if is_sent else 0.7)
        weights |= dict.fromkeys(("enter", "escape", "backspace"), 1.5 if is_busy else 0.2)
        [self._event] = self.rng.choices(list(weights), list(weights.values()))
        self._met.update((stage, self._event) for stage in stages)
        getattr(self, self._event)()
        assert not self.gm.hub.fault and all(phone.view for phone in self.phones.values())

    def tap(self):
        busy = [name for name, phone in self.phones.items() if phone.view.parts["ask"] or phone.view.call]
        name = self.rng.choice(busy if busy and self.rng.random() < 0.9 else list(self.phones))
        phone = self.phones[name]
        ask, controls = phone.view.parts["ask"], [control for control in phone.controls() if control[1] != "leave"]
        keen = [one for one in controls if one[1] in ("answer", "send") or one[0].startswith((*PLAYED[:2], "6"))]
        others = [one for one in controls if one[1] != "begin" or one[0].startswith(PLAYED) or "Roll Sun" in one[0]]
        if offered := (keen if keen and self.rng.random() < 0.85 else others):
            _, do, values = self.rng.choice(offered)
            if do == "begin" or (do == "send" and not self.gm.hub.fight.question_for(self.gm.hub.seats.named(name))):
                preview = re.search('<div class="preview">(.*?)</div>', ask, re.DOTALL)
                self.player_saw[name], self.gm_saw[name] = preview and text_of(preview[1]), None
            phone.request(do, *values)

    def take(self):
        card = self.gm.hub.players.first_card()
        if card and not self.gm.controller.typing:
            assert all(line.text[:40] in self.gm.screen for line in card.preview.lines[:3])
            self.gm_saw[card.name] = card.preview.lines
            self._note_own_preview()
        self.gm.keys("]")

    def decline(self):
        self.gm.keys("[")

    def enter(self):
        self._note_own_preview()
        self.gm.keys("enter")

    def escape(self):
        self.gm.keys("escape")

    def backspace(self):
        self.gm.keys("backspace")

    def open(self):
        if not self.gm.controller.prompt:
            self.gm.keys("z")

    def fell(self):
        if not self.gm.controller.prompt:
            self.gm.type(":harm ash 1").keys("enter")

    def undo(self):
        if len(self.combat) > FIGHT.count("/") + 2:
            self.gm.keys("u")

    def redo(self):
        self.gm.keys("U")

    def amend(self):
        self._plays(self.rng.choice(['amend 3 "add 2 Hound far health=2"', 'amend 3 "add 2 Hound far health=1"']))

    def step(self):
        self._plays(self.rng.choice(GM_STEPS))

    def trust(self):
        name = self.rng.choice(list(self.phones))
        self.gm.hub.seats.trust(name, not self.gm.hub.seats.is_trusted(name))
        self.gm.hub.sync()

    def restart(self):
        under_way = [proposal.seat.name for proposal in self.gm.hub.fight.proposals]
        self.gm.hub.seats.save()
        self.gm = Host("note restarted", combat=self.combat, seats=self._seats())
        for name, phone in self.phones.items():
            phone.hub = self.gm.hub
            assert name not in under_way or "restarted" in phone.text("dock")

    def _seats(self):
        """The app puts off the save that follows a tap, and so does this."""
        seats = Seats(self._file)
        seats.save_soon = lambda: None
        return seats

    def _plays(self, line):
        if not self.gm.controller.prompt:
            with self.gm.controller.acting():
                self.combat.play(line)
            self.gm.hub.sync()
            self.gm.paint()

    def _note_own_preview(self):
        prompt = self.gm.controller.prompt
        for proposal in self.gm.hub.fight.proposals:
            if isinstance(prompt, KeyedFlow) and proposal.gm_flow is prompt.flow:
                self.gm_saw[proposal.seat.name] = prompt.preview.lines

    def _checked_commit(self, command, by="", **options):
        known = LiveKnownCombat(self.combat)
        draft = self._commit(command, by=by, **options)
        if by and draft.committed:
            self._met["commit", self._event] += 1
            # Esc and Backspace close the GM's own command, for which a step that was agreed has waited.
            assert self._event in ("tap", "take", "enter", "escape", "backspace"), f"{self._event} committed {command}"
            assert self.player_saw.pop(by) in (None, foreseen(known, draft.record)), command
            seen = self.gm_saw.pop(by)
            assert seen is not None or self.gm.hub.seats.is_trusted(by), command
            if not self.gm.hub.seats.is_trusted(by):
                assert {line.text for line in seen} <= {
                    line.text
                    for line in self.combat.narrate(self.combat.history.state_after(len(self.combat) - 1), draft.events)
                }, command
        return draft


def foreseen(known, step):
    """The preview that a player would be shown for this step, were they to plan it just before it was committed."""
    flow, answers = Flow(known, step.command), Queues(step.answers)
    while flow.question and not isinstance(flow.question, Dice):
        flow.answer(answers.take(flow.question.key) or "none")
    return " ".join(line.text for line in flow.preview().lines)


def test_only_what_was_seen_and_agreed_is_committed(tmp_path):
    met = Counter()
    for seed in SEEDS:
        table = Table(seed, tmp_path, met)
        for _ in range(EVENTS):
            table.play()
    assert all(met[stage, "undo"] + met[stage, "amend"] for stage in Stage if not stage.is_over), met
    assert all(met["commit", event] for event in ("tap", "take", "enter")), met
