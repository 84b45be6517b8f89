"""A player's command, tried in the known state and then given in the real fight, with no phone."""

from nova_tui.combat.draft import draft_step
from nova_tui.combat.player_preview import players_preview
from nova_tui.combat.preview import look_past
from nova_tui.core import syntax
from nova_tui.core.answers import join
from nova_tui.core.questions import NONE, Dice, Number, Pick
from nova_tui.core.run import RunContext
from tests.sparks.support import spark_class


def drafted(combat, state, command):
    command = syntax.command(command) if isinstance(command, str) else command
    verb = combat.system.rules().verbs[command.verb]
    return draft_step(combat.system, verb, state, command, RunContext(combat.library, on_screen=True))


def known_state(combat):
    return combat.system.player_rules().known(combat.state)


def phone_preview(combat, command):
    """The lines and the lapses that a player is shown, as one text."""
    known = known_state(combat)
    draft, _ = look_past(drafted(combat, known, command), lambda answered: drafted(combat, known, answered))
    return "\n".join((*(line.text for line in players_preview(combat, known, draft)), *draft.lapses))


def any_answer(question, rng):
    """One that breaks no rule; None if there is none."""
    if isinstance(question, Dice):
        return join(rng.randint(1, question.sides) for _ in range(question.count))
    if isinstance(question, Number):
        return str(min(question.high, max(question.low, rng.randint(0, 2))))
    if not isinstance(question, Pick):
        return "kneel" if not question.optional or question.subject.ability else NONE
    if question.ticked is not None:
        return join(question.ticked)
    legal = [choice.value for choice in question.choices if not choice.warning]
    if not legal:
        return NONE if question.optional else None
    count = rng.randint(1, min(question.most, len(legal)))
    return join(rng.choices(legal, k=question.most) if question.repeats else rng.sample(legal, count))


def answered(combat, state, command, answer_to):
    """Every draft of a command on its way to the end, or to a question that gets no answer."""
    drafts = [drafted(combat, state, command)]
    while drafts[-1].question and (answer := answer_to(drafts[-1].question)) is not None:
        drafts.append(drafted(combat, state, drafts[-1].answer(answer)))
    return drafts


def builds(name):
    """The class with no mod, and with each mod wherever it fits.

    Each comes with the Power that its mod is on, and whether it is only a matter of numbers.
    """
    known = spark_class(name)
    yield name, "", False
    for mod in (entry.mod for entry in known.mods):
        is_plain = mod.behaviour in ("", "prepped")
        if mod.slot == "power" and not mod.ability:
            powers = (ability.id for ability in known.abilities if ability.kind == "power")
            yield from ((f"{name} mods={power}:{mod.id}", power, is_plain) for power in powers)
        else:
            choice = ":weak" if mod.id == "evolved" else ""
            yield f"{name} mods={mod.id}{choice}", mod.ability if mod.slot == "power" else "", is_plain
