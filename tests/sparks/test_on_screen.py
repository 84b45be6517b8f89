"""Every Power, with each mod that changes its questions, plays the same from the picker as from a script."""

import pytest

from nova_tui.core import syntax
from nova_tui.core.answers import join
from nova_tui.core.questions import NONE, Number, Pick
from tests.random_play import RandomGM, script_line
from tests.sparks.support import CLASSES, fight, spark_class
from tests.support import check, play

FOES = "a close health=3, b close health=2, c near, d at c, e far, f at e health=2, g close, h close"
#: Something for every Power to work on.
WOUNDS = "set me health=5 / harm pal b c e 1 / tag a c e marked / tag a c infected"
#: These take a second choice, or one per enemy.
SEVERAL_CHOICES = {"transfusion", "fight-or-flight", "rush", "adrenal", "ritualistic"}
ONLY_NUMBERS = {"lethal", "efficient", "prepped", "finder", "solar", "lunar", "twilight"}
VERBS = ["use"] * 8 + ["turn", "turn", "next", "attack", "attack", "attack", "move", "end", "revive", "drops", "claim"]


def ready(name, mods):
    thrall = " / kill g / use raise-dead g" if name == "grim" else ""
    return fight(f"{name} mods={mods or NONE}", FOES, WOUNDS + thrall)


def fitting(name, power):
    mods = (entry.mod for entry in spark_class(name).mods)
    return [mod.id for mod in mods if mod.slot == "power" and mod.ability in ("", power)]


def powers(name):
    return [ability.id for ability in spark_class(name).abilities if ability.kind == "power"]


def answered(combat, line, eager):
    """The finished draft, and the questions that Enter alone would not have got past. `eager` takes every "may"."""
    draft, choices = combat.preview(syntax.command(line)), []
    while question := draft.question:
        if isinstance(question, Pick) and question.ticked is not None:
            answer = join(question.ticked)
        elif question.optional and not eager:
            answer = NONE
        elif isinstance(question, Pick):
            answer = next(choice.value for choice in question.choices if not choice.warning)
        else:
            answer = "2" if isinstance(question, Number) else "Sit down"
        choices += [question.key] if not question.optional and getattr(question, "ticked", None) is None else []
        draft = combat.preview(draft.answer(answer))
    return draft, choices


@pytest.mark.parametrize("name", CLASSES)
def test_the_picker_and_a_script_agree(name):
    for power in powers(name):
        for mod in ("", *(mod for mod in fitting(name, power) if mod not in ONLY_NUMBERS)):
            combat = ready(name, mod and f"{power}:{mod}")
            flags = [toggle.flag for toggle in combat.preview(syntax.command(f"use {power}")).toggles]
            for eager in (False, True):
                draft, choices = answered(combat, " ".join(("use", power, *flags * eager)), eager)
                assert not draft.warnings
                assert len(choices) <= 1 or {power, mod} & SEVERAL_CHOICES, (power, mod, choices)
                assert combat.play(script_line(draft.record)).events == draft.events
                combat.play("undo")


@pytest.mark.parametrize("name", CLASSES)
def test_any_power_can_be_aimed_at_the_scenery(name):
    for power in powers(name):
        mods = ",".join(mod for mod in fitting(name, power) if spark_class(name).mod(mod).mod.ability)
        for combat in (ready(name, ""), ready(name, mods)):
            play(f"use {power} none / #= me.fuel=5 a.health=3 b.health=1 c.health=8 e.health=8 me>a=close", combat)


def test_the_order_of_an_unedited_area_does_not_matter():
    combat = fight("pyre", "a close, b close")
    draft = combat.preview(combat.preview(syntax.command("use singe")).answer("b,a"))
    assert combat.play(script_line(draft.record)).events == draft.events


def test_two_overclocks_ask_how_many():
    combat = fight("drifter mods=hip-fire:overclock,hip-fire:overclock", "a near health=20")
    draft = combat.preview(syntax.command("use hip-fire a overclock"))
    combat.play(script_line(combat.preview(draft.answer("2")).record))
    check(combat, "a.health=8 me.fuel=3")


@pytest.mark.parametrize("name", CLASSES)
def test_random_play_with_every_mod_replays_as_a_script(name):
    own = (entry.mod for entry in spark_class(name).mods if entry.mod.ability or entry.mod.slot == "persistent")
    mods = ",".join(":".join((mod.id, *mod.choices[:1])) for mod in own)
    opening = f"spark Twin {name} mods={mods} ! / start virulent=none virulent=none"
    combat, script = (fight(f"{name} mods={mods}", FOES, WOUNDS, opening) for _ in range(2))
    for _, draft in RandomGM(combat, 1, VERBS, overrules=0.8).play(30):
        assert script.play(script_line(draft.record)).events == draft.events, draft.record.command
