"""`tag`, `boost` and `untag`: conditions and labels that the GM gives and ends."""

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.run import Asked
from nova_tui.core.text import checked_name, is_number, nearest, one_of, quoted, slug, titled, whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.conditions import FOR_ENEMIES, FOR_SPARKS, KNOWN, MEASURED, SOURCED, SPENT
from nova_tui.systems.nova.effects.words import SHORT_DURATIONS
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.names import ConditionName, typed_condition
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import auras, durations
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units, on_field
from nova_tui.systems.nova.reducers.turns import boundaries
from nova_tui.systems.nova.state import FRIENDS, Condition, State, Unit, Until

_DURATIONS = (
    *(Choice(word, f"For the {word}") for word in ("combat", "round", "turn", "mission", "campaign")),
    Choice("rounds", "For several rounds…"),
    Choice("spark", "Through a Spark's next turn…"),
)


@frozen
class _Duration:
    #: What `until=` names, or empty if the GM gave none.
    word: str
    #: 0 unless the GM gave `rounds=`.
    rounds: int = 0


def tag(fight: Fight) -> None:
    words = fight.args.words
    amount = [words.pop()] if len(words) > 2 and is_number(words[-1]) else []
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=on_field).several("Tag whom?")
    answer = fight.run.text(Text("condition", "Which condition?", suggestions=(*KNOWN,), catalogue=True), typed)
    name = typed_condition(slug(checked_name(answer)))
    _warn_of_near_miss(fight, name)
    number = _amount(fight, name, amount)
    lasts = _duration(fight, asks=fight.on_screen and not typed)
    by = fight.unit_option("by")
    timer = by if by and by.kind == "spark" and lasts.word == "turn" else None
    source, detail = _source(fight, name, by, times_it=timer is not None), _detail(fight, name)
    for unit in units:
        condition = Condition(name, _until(fight.state, name, lasts, timer or unit), number, source, detail=detail)
        if name == "stunned" and sums.shrugs_off_stun(fight.state, unit):
            fight.warn(f"{unit.label} is an Elite, and was stunned in the last GM turn (house rule stun-elites)")
        if name == "disrupted" and unit.kind == "spark":
            durations.disrupt(fight, unit, number or 1, evolve(condition, amount=0))
        elif name in KNOWN:
            durations.afflict(fight, unit, condition)
        else:
            _relabel(fight, unit, condition, lasts)
        _mention_no_effect(fight, unit, name)


def boost(fight: Fight) -> None:
    words = fight.args.words
    amount = [words.pop()] if len(words) > 2 and is_number(words[-1]) else []
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ("spark", "ally", "enemy"), shows=on_field).several("Boost whom?")
    figures = (*ATTRIBUTES, "harm") if typed or all(unit.kind == "spark" for unit in units) else ("harm",)
    figure = fight.run.choose(Pick("figure", "Boost what?", tuple(Choice(one, one.title()) for one in figures)), typed)
    if figure != "harm" and (others := [unit for unit in units if unit.kind != "spark"]):
        raise Refusal(f"{others[0].label} has no {figure.title()}; only its Harm can be boosted")
    asks = fight.on_screen and not typed
    unanswered = not (amount or asks or fight.args.options.peek("amount"))
    number = fight.run.number(Number("amount", "By how much?", low=1), ["1"] if unanswered else amount)
    lasts = _duration(fight, asks, Choice("used", "Until it is used"))
    by = fight.unit_option("by")
    for unit in units:
        until = _until(fight.state, "boosted", lasts, by if by and by.kind == "spark" else unit)
        durations.afflict(
            fight, unit, Condition("boosted", until, number, detail=figure, secret=unit.kind not in FRIENDS)
        )
        _mention_no_effect(fight, unit, "boosted")


def untag(fight: Fight) -> None:
    words = fight.args.words
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=lambda unit: bool(unit.conditions), lenient=True).several("Untag whom?")
    names = dict.fromkeys(condition.name for unit in units for condition in unit.conditions)
    if not names:
        raise Refusal(f"{units[0].label} has no conditions")
    choices = tuple(Choice(name, titled(name)) for name in names)
    name = typed_condition(fight.run.choose(Pick("condition", "Which condition ends?", choices, catalogue=True), typed))
    for unit in units:
        auras.suspend(fight, unit, name)
    boundaries.end(fight, [(unit, condition) for unit in units for condition in unit.held(name)])


def _mention_no_effect(fight: Fight, unit: Unit, name: ConditionName) -> None:
    if unit.status in ("dead", "fled"):
        fight.remind(f"is {unit.status}, so it cannot be {titled(name)}", unit)
    elif (unit.kind == "spark" and name in FOR_ENEMIES) or (unit.kind == "enemy" and name in FOR_SPARKS):
        fight.remind(f"{titled(name)} is only a label on {'a Spark' if unit.kind == 'spark' else 'an enemy'}", unit)


def _amount(fight: Fight, name: ConditionName, words: list[str]) -> int:
    if not (fight.asks("amount") or words):
        return 1 if name in MEASURED else 0
    return fight.run.number(Number("amount", "How much?"), words)


def _duration(fight: Fight, asks: bool, *further: Choice) -> _Duration:
    args = fight.args
    until, rounds = args.option("until"), args.option("rounds")
    if until is None and rounds is None and asks:
        raise Asked(Pick("until", "For how long?", (*_DURATIONS, *further)))
    word = one_of(until, (*SHORT_DURATIONS, "campaign", "used", "rounds", "spark"), "duration") if until else ""
    if rounds is not None:
        if word not in ("", "round", "rounds"):
            raise Refusal(f"give either rounds= or until={word}, not both")
        return _Duration("round", whole_number(rounds, "rounds", low=1))
    if word == "rounds":
        raise Asked(Number("rounds", "For how many rounds, counting this one?", 1, default=2))
    if word == "spark":
        if args.options.peek("by") is None:
            raise Asked(Pick("by", "Through whose next turn?", _sparks(fight.state.sparks)))
        args.keep("until", word := "turn")
    return _Duration(word)


def _until(state: State, name: ConditionName, lasts: _Duration, owner: Unit) -> Until:
    if lasts.word == "round":
        return durations.for_rounds(state, lasts.rounds or 1)
    if name in SPENT and lasts.word in ("", "combat"):
        return durations.USED
    return durations.named(state, lasts.word, owner)


def _relabel(fight: Fight, unit: Unit, label: Condition, lasts: _Duration) -> None:
    """Gives a label.

    With a number or `rounds=` it replaces the earlier label of its name. Otherwise it is added beside that label, so
    the longer of the two holds.
    """
    earlier = [held for held in unit.held(label.name) if not (held.ability or held.detail)]
    if lasts.rounds or any(one.amount for one in (label, *earlier)):
        if earlier and not lasts.word:
            label = evolve(label, until=earlier[-1].until)
        label = evolve(label, secret=any(held.secret for held in earlier))
        durations.lift(fight, unit, earlier, quiet=True)
    durations.afflict(fight, unit, label)


def _sparks(sparks: list[Unit]) -> tuple[Choice, ...]:
    if not sparks:
        raise Refusal("there is no Spark")
    return tuple(Choice(spark.handle, spark.name, unit=spark.handle) for spark in sparks)


def _source(fight: Fight, name: ConditionName, named: Unit | None, times_it: bool) -> str:
    """The handle of the unit behind a known condition.

    A taunt needs a source, so a script gets the first awake Spark.
    """
    state = fight.state
    if named and name not in SOURCED and not times_it:
        fight.remind(f"by={named.handle} changes nothing: no rule asks who gave {titled(name)}")
    source = named or state.units.get(state.active)
    if name == "taunted" and source is None:
        if fight.on_screen and not fight.run.context.again and len(state.awake) > 1:
            raise Asked(Pick("by", "Whom must it attack?", _sparks(state.awake)))
        source = next(iter(state.awake), None)
    return source.handle if source and name in KNOWN else ""


def _warn_of_near_miss(fight: Fight, name: str) -> None:
    if name in KNOWN:
        return
    if name in fight.state.units:
        fight.warn(f"{quoted(name)} is a unit, and would only be a label here")
    elif close := [known for known in KNOWN if len(name) > 2 and known.startswith(name)] or nearest(name, KNOWN, 0.8):
        fight.warn(f"{quoted(name)} would only be a label; did you mean {close[0]}?")


def _detail(fight: Fight, name: str) -> str:
    if name != "weakened":
        return ""
    choices = tuple(Choice(attribute, attribute.title()) for attribute in ATTRIBUTES)
    return fight.run.choose(Pick("attribute", "Weaken which Attribute?", choices))
