"""Answers to the questions that a command does not settle in advance: passives, Supernovas and the like."""

from collections import Counter
from collections.abc import Callable

from nova_tui.core.questions import Choice, Pick
from nova_tui.simulation.bot.foes import Foe, Position
from nova_tui.simulation.bot.survey import Survey
from nova_tui.systems.nova.blocks import BANDS
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.sparks.sanguine import MOBILE_GRAVE
from nova_tui.systems.nova.state import State, Unit

#: The Harm that each passive deals, near enough to choose its target by. Any other is taken to deal 2.
_HARM = {"slash": 1, "retaliate": 1, "firestorm": 5, "ricochet": 3}
_STUNS = ("unstoppable", "stun", "earthquake")
#: The questions that ask the GM whether an enemy fights or flees.
_PANICS = ("fight-or-flight", "adrenal")
#: Offers that the bot declines, unless a Power's estimate has answered them.
_DECLINED = ("courier", "matchmaker", "as", "throw", "place", "target", "escort")


def choose(survey: Callable[[State], Survey], state: State, question: Pick) -> tuple[str, ...]:
    key = question.key
    choices = [choice for choice in question.choices if not (choice.warning or choice.never_default)]
    if not choices or (question.optional and key in _DECLINED):
        return ()
    if key == "disrupt":
        return _to_disrupt(state, question, choices)
    if key in _PANICS:
        return (_panic(survey(state), question, choices),)
    if key == "mobile-grave":
        return _place_to_rise(survey(state), choices)
    if key == "colder":
        spark = _asked_spark(state, question)
        return (max((choice.value for choice in choices), key=lambda name: sheets.attribute(state, spark, name)),)
    if all(choice.value in BANDS for choice in choices):
        return (_fullest_band(survey(state), question, choices),)
    units = [state.units.get(choice.value) for choice in choices]
    no_doubt = len(choices) == 1 and not question.repeats and not state.objectives
    if not no_doubt and all(unit and unit.kind == "enemy" for unit in units):
        return _enemies(survey(state), question, choices)
    if key == "spark":
        return (_nearest_to_the_unescorted(state, choices),)
    return tuple(choice.value for choice in choices[: question.most])


def _enemies(survey: Survey, question: Pick, choices: list[Choice]) -> tuple[str, ...]:
    offered = {choice.value for choice in choices}
    foes = [foe for foe in survey.foes if foe.handle in offered]
    if not foes:
        return (choices[0].value,)
    origin = survey.place(_asked_spark(survey.state, question))

    def value_of(foe: Foe) -> float:
        if question.key in _STUNS:
            return foe.relief + 0.01 * foe.health if survey.can_stun(foe) else 0.0
        if question.key == "marked" and foe.unit.has("marked"):
            return 0.0
        if question.key in ("virulent", "marked") and foe.handle in survey.aims.spared:
            return -1.0
        if question.key == "virulent" and foe.handle in survey.aims.shunned:
            return -1.0
        crowd = len(survey.by_spot[foe.spot]) if question.key == "virulent" and survey.careful else 0
        if question.key == "firestorm":
            return survey.hit(foe, _HARM[question.key], Position(foe.spot, foe.step))
        return survey.hit(foe, _HARM.get(question.key, 2), origin) + crowd

    ranked = sorted(foes, key=value_of, reverse=True)
    # Harm that would lose the objective is withheld, as the rules allow.
    must_live = survey.aims.spared | survey.aims.untouchable | survey.aims.shunned
    ranked = [foe for foe in ranked if foe.handle not in must_live or value_of(foe) >= 0]
    if question.key in ("marked", "virulent"):
        ranked = [foe for foe in ranked if value_of(foe) >= 0]
    if question.repeats:
        hits = [foe.handle for foe in ranked for _ in range(min(question.most, (foe.health + 1) // 2))]
        return tuple(hits[: question.most])
    if question.for_gm and question.subject.unit in survey.state.squad:
        # The GM aims this part of a Spark's Power, and does the squad no favours.
        ranked.reverse()
    return tuple(foe.handle for foe in ranked[: question.most])


def _to_disrupt(state: State, question: Pick, choices: list[Choice]) -> tuple[str, ...]:
    """What an Aura should Disrupt: first the Powers that the Sparks have used, then any Power, then anything else."""
    rank: Counter[str] = Counter()
    for spark in state.sparks:
        for power in spark.sheet.powers:
            rank[power.id] = min(rank[power.id], -1 - state.tally("combat", "used", spark.handle, power.id))
    return tuple(sorted((choice.value for choice in choices), key=rank.__getitem__)[: question.most])


def _panic(survey: Survey, question: Pick, choices: list[Choice]) -> str:
    """The GM's answer to Fight or Flight.

    Its value is an outcome, after the enemy's handle if several are asked about.
    """
    handle = question.subject.target or choices[0].unit
    foe = next((foe for foe in survey.enemies if foe.handle == handle), None)
    outcome = survey.panic(foe)[1] if foe else "fight"
    return next(choice.value for choice in choices if choice.value in (outcome, f"{handle}:{outcome}"))


def _nearest_to_the_unescorted(state: State, choices: list[Choice]) -> str:
    """The Spark for a cue's `escort`, which names none: it is meant to be the one who has just come for the unit."""
    spots = {unit.spot for unit in state.standing("ally", "object") if unit.handle not in state.escorts}
    return max(choices, key=lambda choice: state.units[choice.value].spot in spots).value


def _place_to_rise(survey: Survey, choices: list[Choice]) -> tuple[str, ...]:
    """Where a Sanguine rises: with somebody to Siphon, few to hit back, and least far to go. Empty to stay put."""
    state = survey.state
    able = [spark for spark in state.awake if any(mod.behaviour == MOBILE_GRAVE for mod in spark.sheet.mods)]
    # Of two Sparks that could, the one that has risen already has spent its action.
    spark = min(able, key=lambda one: (state.tally("round", "action-used", one.handle), one.health))

    def value_of(spot: str) -> float:
        place, there = Position(spot, state.spots[spot]), survey.at(spot)
        drained = max((survey.hit(foe, 1, place, spark) for foe in there), default=0.0)
        healed = 1.0 if drained > 0 else 0.0
        return drained + healed - 0.4 * sum(foe.threat for foe in there) - survey.way_left(spark, place)

    best = max([spark.spot, *(choice.value for choice in choices if choice.value in state.spots)], key=value_of)
    return () if best == spark.spot else (best,)


def _fullest_band(survey: Survey, question: Pick, choices: list[Choice]) -> str:
    spark = _asked_spark(survey.state, question)
    values: Counter[int] = Counter()
    for foe in survey.enemies:
        values[foe.steps_from(survey.place(spark))] += round(10 * survey.hit(foe, 2, survey.place(spark)))
    return max(choices, key=lambda choice: values[BANDS[choice.value]]).value


def _asked_spark(state: State, question: Pick) -> Unit:
    return state.viewpoint(question.subject.unit) or state.sparks[0]
