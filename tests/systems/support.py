"""Short ways to state what the rules allow."""

from functools import partial

import pytest

from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.questions import Dice
from tests.support import check, play


def starter(system, setup):
    """A function that plays the setup, then a script, and checks any claims."""

    def fight(script="", claims=""):
        combat = play(script, play(setup, system=system))
        check(combat, claims)
        return combat

    return fight


def then(combat, script, claims=""):
    check(play(script, combat), claims)


def refused(combat, line, because):
    """Not even `!` gets it through."""
    with pytest.raises(Refusal, match=because) as refusal:
        combat.play(f"{line} !")
    assert not isinstance(refusal.value, RuleBug)


def warned(combat, line, because):
    """Refused as it stands, and accepted with `!`. Leaves the combat as it was."""
    with pytest.raises(Refusal, match=because):
        combat.play(line)
    play(f"{line} ! / undo", combat)


def on_screen(combat, verb, *answers):
    """Plays a bare verb as a hotkey would, and returns the keys of the questions that it asked."""
    commit, asked = partial(combat.commit, sync=False), []
    draft = combat.preview(syntax.command(verb))
    for answer in answers:
        asked.append(draft.question.key)
        draft = combat.preview(draft.answer(answer))
    assert draft.question is None or isinstance(draft.question, Dice), draft.question
    assert commit(draft.command).committed
    return asked


def previewed(combat, line):
    return combat.preview(syntax.command(line))


def offered(combat, line):
    return [choice.value for choice in previewed(combat, line).question.choices]


def reminders(combat):
    return "\n".join(combat.system.board(combat.state, "").reminders)


def small_fight(system, script):
    """Ash, and then a script in which `+2 Hound` adds enemies in the way that the system wants."""
    nova = system == "nova"
    lines = ["spark Ash pyre" if nova else "pc Ash health=5"]
    for line in script.split(" / "):
        if line.startswith("+"):
            hidden = " hidden" if line.endswith(" hidden") else ""
            line = f"add {line[1:].removesuffix(hidden)} {'near' if nova else ''} health=5{hidden}"
        lines.append(line)
    return play(" / ".join(lines), system=system)


#: The systems of release 1.0, each of which has a save of that release in `fixtures/saves`.
FIRST_SYSTEMS = ("nova", "miasma", "novacore", "novus", "quantum")
