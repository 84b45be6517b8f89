"""Over every ability and mod: what happens to the squad was in the player's preview, or said to rest on a secret."""

from random import Random

import pytest

from nova_tui.combat.player_preview import players_preview, replay_of
from nova_tui.core.answers import split
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.for_players.player_preview import KEYWORDS_MAY_CHANGE_IT, effects_of, foresee
from nova_tui.systems.nova.state import FRIENDS
from tests.combat.support import answered, any_answer, builds
from tests.sparks.support import CLASSES, fight, spark_class
from tests.support import play

PLACES = ("a close", "b close", "c near", "d at c", "f far", "g at f")
#: What is secret about the enemies of each field. Only the last has keywords.
FIELDS = {
    "tough": ("harm=2",) * 6,
    "dying": ("health=2",) * 6,
    "mixed": ("health=2 harm=9", "elite harm=3", "harm=9", "health=2 elite", "health=3", "harm=0"),
    "keywords": tuple(
        f'health={health} keywords="{keywords}"'
        for health, keywords in (
            (2, "Expire: Harm 1"),
            (9, "Flight"),
            (9, "Aura: Lock; Wound: Drain 1"),
            (2, "Expire: Drain 2"),
            (9, "Protect 1: all"),
            (2, "Expire: Harm 2"),
        )
    ),
}
#: Every Power then has something to work on.
READY = "rule judge-elites off / harm a b c d f pal 1 / set me health=3"
READY += " / tag a c f infected / tag a c d marked / tag b damned"
_CHANGES = (e.HealthChanged, e.FuelChanged, e.ShieldChanged, e.ConditionBegan, e.ConditionEnded)
_CHANGES += (e.Relocated, e.StatusChanged, e.Raised)


def staged(build, field):
    foes = ", ".join(f"{place} {secrets}" for place, secrets in zip(PLACES, FIELDS[field], strict=True))
    thrall = "add Foe close id=t health=3 / kill t / use raise-dead t / harm t 0" if build.startswith("grim") else ""
    return fight(build, foes, f"{READY} / {thrall}", opening="start virulent=none")


class Table:
    """Plays a player's commands both ways, and compares them."""

    def __init__(self, combat, field, rng):
        self.combat, self.field, self.rng = combat, field, rng
        self.rules = combat.system.player_rules()
        self.used = set()

    def act(self, state, command):
        """Returns the state after it, or the same one if the rules do not allow it."""
        known = self.rules.known(state)
        return self._compare(known, command, state, command) or state

    def fall(self, state):
        """The GM fells the Spark, and its player aims the Supernova."""
        asking = answered(self.combat, state, "harm me 99", lambda question: None)[0]
        self.used.update(event.name for event in asking.events if isinstance(event, e.Used))
        if asking.question and (occasion := self.rules.occasion(asking.state, asking.question)):
            known, action = occasion
            self._compare(known, action.command, state, "harm me 99", skip=len(asking.events))

    def _compare(self, known, planned_command, state, command, skip=0):
        given = {}

        def plan(question):
            return given.setdefault(question.id, any_answer(question, self.rng))

        *steps, planned = answered(self.combat, known, planned_command, plan)
        if planned.question or planned.warnings:
            return None
        for step in steps:
            given[step.question.id] = self._lasting(step, given[step.question.id])

        def repeat(question):
            is_computed = getattr(question, "ticked", None) is not None
            return any_answer(question, self.rng) if is_computed or question.id not in given else given[question.id]

        real = answered(self.combat, state, command, repeat)[-1]
        assert real.question is None, (command, real.question)
        self.used.update(event.name for event in real.events if isinstance(event, e.Used))
        happened = effects_of(state, real.events)
        if skip:
            start = happened[skip].before
            happened = effects_of(start, [one for one in real.events[skip:] if not _is_own_fall(one)])
        self._check(known, planned, happened)
        return real.state

    def _lasting(self, step, answer):
        choices = {choice.value: choice for choice in getattr(step.question, "choices", ())}
        if not choices or answer == NONE:
            return answer
        return ",".join(self.rules.lasting_value(step.state, choices[value]) for value in split(answer))

    def _check(self, known, planned, happened):
        lines = players_preview(self.combat, known, planned)
        foreseen = foresee(known, planned.events, replay_of(self.combat, planned))
        about = (str(planned.command), self.field, [line.text for line in lines])
        assert {one.line for one in foreseen} <= set(lines)
        if self.field == "keywords" and KEYWORDS_MAY_CHANGE_IT in lines:
            return
        shown = {one.effect.identity: one for one in foreseen}
        for effect in filter(_befalls_the_squad, happened):
            assert effect.identity in shown, (effect.event, *about)
            promise = shown[effect.identity]
            if getattr(effect.event, "agent", ""):
                assert not promise.certain
                if not effect.event.after:
                    # A fall, with all that follows, comes of Harm that was said to be unknown.
                    return
            elif promise.certain:
                assert _figures(effect.event) == _figures(promise.effect.event), about
            else:
                assert abs(effect.gain) <= abs(promise.effect.gain), (effect.event, *about)
        broken = {one.effect.identity for one in foreseen if one.certain} - {effect.identity for effect in happened}
        assert not broken, about


def _is_own_fall(event):
    return isinstance(event, e.StatusChanged | e.ConditionEnded) and event.unit == "me"


def _befalls_the_squad(effect):
    event = effect.event
    if isinstance(event, e.Offered):
        return not event.offer.target
    return isinstance(event, _CHANGES) and effect.unit.kind in FRIENDS and not getattr(event, "quiet", False)


def _figures(event):
    """The two states name spots differently, and healing beyond the maximum is not shown."""
    if isinstance(event, e.HealthChanged):
        return event.before, event.after
    return evolve(event, spot="") if isinstance(event, e.Relocated) else event


def commands(table, state, only):
    """The Spark's Powers and offers, each with no switch and with each of its switches."""
    for action in table.rules.actions(table.rules.known(state), "me"):
        verb, *words = action.command.split()
        if verb == "use" and not action.blocked and only in ("", words[0]):
            yield action.command
            toggles = answered(table.combat, state, action.command, lambda question: None)[0].toggles
            yield from (f"{action.command} {toggle.flag}" for toggle in toggles)


@pytest.mark.parametrize("name", CLASSES)
def test_whatever_befalls_the_squad_was_shown_or_said_to_be_unknown(name):
    rng, used = Random(name), set()
    for build, only, is_plain in builds(name):
        for field in [rng.choice(list(FIELDS))] if is_plain else FIELDS:
            table = Table(staged(build, field), field, rng)
            state = table.act(table.combat.state, "turn me")
            for command in commands(table, state, only):
                after = table.act(state, command)
                if not is_plain and (only or build == name):
                    table.act(after, "end")
            if not only and (field == "mixed" or is_plain or build == name):
                table.act(table.act(state, "move me toward c"), "end")
                table.act(evolve(state, units={**state.units, "me": evolve(state.units["me"], fuel=0)}), "end")
                table.fall(state)
                table.act(state, "harm me 9")
            used |= table.used
    assert {ability.name for ability in spark_class(name).abilities if ability.kind != "passive"} <= used


@pytest.mark.parametrize(
    ("build", "script", "offer"),
    [
        ("grim mods=enthralling,sewn-sinew", "kill c", "raise-dead"),
        ("scorch", "kill f / gm ! / drops dice=5", "controlled-burn"),
        ("scorch mods=sun-burst", "kill f / drops dice=5 !", "sun-burst"),
        ("pyre", "turn me slash=none / use tracer-round f / next ! / turn me slash=none", "teleport"),
        ("pox mods=vector", "turn me", "vector"),
    ],
)
@pytest.mark.parametrize("field", FIELDS)
def test_so_was_whatever_comes_of_an_offer(build, script, offer, field):
    table = Table(play(script, staged(build, field)), field, Random(offer))
    assert table.act(table.combat.state, f"use {offer} by=me") is not table.combat.state
