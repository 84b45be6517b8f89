"""A GM who presses keys at random: bare verbs, with every question answered as the picker would answer it."""

from random import Random

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.questions import NONE, Dice, Number, Pick
from nova_tui.core.syntax import Command

WORDS = ("Ælin", "old iron", "x[/b]", 'say "when"', "火の鳥", "ember", "a=b!", "Größe")
MOST_QUESTIONS = 200


def demo(system, path=None, seed=1):
    """A combat at the end of its system's demo commands, saved at `path` if one is given."""
    combat = Combat.open(path, system=system, seed=seed) if path else Combat(systems.load(system), seed=seed)
    for line in combat.system.demo:
        combat.play(line, sync=False)
    return combat


def script_line(step):
    """The line of a script that plays a stored step."""
    return str(syntax.command(step.command).with_options(step.answers).forced(bool(step.overruled)))


class RandomGM:
    """`verbs` are the commands to draw from: by default each verb once, and the hotkeys several times more."""

    def __init__(self, combat, seed, verbs=None, overrules=0.5):
        self.combat, self.rng, self.overrules = combat, Random(seed), overrules
        hotkeys = [key.command for key in combat.system.hotkeys if key.key.islower() or key.key.isdigit()]
        self.verbs = verbs or [*combat.system.rules().verbs, *hotkeys * 3]

    def play(self, steps):
        """Yields the state before each step that it commits, and the draft. Asserts that refusals change nothing."""
        for _ in range(steps * 50):
            before, records = self.combat.state, self.combat.records
            if draft := self.attempt(syntax.command(self.rng.choice(self.verbs))):
                yield before, draft
                if not (steps := steps - 1):
                    return
            else:
                assert (self.combat.state, self.combat.records) == (before, records)
        raise AssertionError("nearly every command is refused")

    def attempt(self, command: Command):
        """The committed draft, or None if the command was refused or its warnings were heeded."""
        try:
            return self._drive(command)
        except RuleBug:
            raise
        except Refusal:
            return None

    def _drive(self, command):
        draft, toggled = self.combat.preview(command), False
        for _ in range(MOST_QUESTIONS):
            question = draft.question
            if draft.toggles and not toggled and self.rng.random() < 0.15:
                draft, toggled = self.combat.preview(draft.command.toggled(self.rng.choice(draft.toggles).flag)), True
            elif question and (not isinstance(question, Dice) or self.rng.random() < 0.2):
                draft = self.combat.preview(draft.answer(self.answer(question)))
            elif draft.warnings and not draft.command.force and self.rng.random() > self.overrules:
                return None
            else:
                draft = self.combat.commit(draft.command.forced(bool(draft.warnings)), sync=False)
                if draft.committed:
                    return draft
        raise AssertionError(f"{command} never stops asking")

    def answer(self, question):
        rng = self.rng
        if isinstance(question, Dice):
            return ",".join(str(rng.randint(1, question.sides)) for _ in range(question.count))
        if isinstance(question, Number):
            return str(min(max(rng.choice([question.default, rng.randint(0, 6)]), question.low), question.high))
        if question.optional and rng.random() < 0.6:
            return NONE
        if isinstance(question, Pick):
            return ",".join(self._picked(question)) or NONE
        return rng.choice(question.suggestions if question.suggestions and rng.random() < 0.8 else WORDS)

    def _picked(self, question):
        assert question.choices, f"{question.prompt} offers nothing"
        if question.ticked is not None and self.rng.random() < 0.8:
            return question.ticked
        legal = [choice.value for choice in question.choices if not choice.warning]
        values = legal if legal and self.rng.random() < 0.9 else [choice.value for choice in question.choices]
        return self.rng.sample(values, self.rng.randint(1, min(question.most, len(values), 2)))
