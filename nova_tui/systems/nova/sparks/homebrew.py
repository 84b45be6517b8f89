"""The two behaviours that need no code of their own: a list of basic effects, and leaving it to the GM."""

from nova_tui.core import limits
from nova_tui.core.questions import NONE, Pick
from nova_tui.core.text import listed
from nova_tui.systems.nova.conditions import MEASURED
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.harm import change_fuel
from nova_tui.systems.nova.reducers.hooks import Hook, on, power
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units
from nova_tui.systems.nova.state import Unit


@power("effects")
def effects(cast: Cast) -> None:
    targets, numbers = _aimed_at(cast), cast.ability.numbers
    if "harm" in numbers:
        cast.hit(targets)
    if "heal" in numbers:
        cast.heal((target for target in targets if cast.fight.now(target).health), cast.figures.sum("heal"))
    if "refuel" in numbers:
        for target in targets:
            change_fuel(cast.fight, target, cast.number("refuel"), cast.name)
    for tag in map(typed_condition, cast.ability.tags):
        cast.afflict(targets, tag, cast.this_round, 1 if tag in MEASURED else 0)


@power("manual")
def manual(cast: Cast) -> None:
    """Any targets that are typed are only for the log."""
    words = cast.words()
    question = Pick(cast.key, "", most=limits.UNITS)
    targets = Units(cast.fight, ANY_KIND).pick(question, words) if words else []
    on_whom = f" on {listed((target.label for target in targets), 'and')}" if targets else ""
    cast.fight.remind(f"{cast.name}{on_whom} · {cast.figures.text() or 'the GM resolves it'}", cast.spark)


@on(Hook.TURN_STARTS, "manual")
def manual_passive(cast: Cast) -> None:
    if cast.ability.kind == "passive":
        manual(cast)


def _aimed_at(cast: Cast) -> list[Unit]:
    match cast.ability.aim:
        case "enemy":
            return cast.targets()
        case "enemies":
            return cast.area(cast.in_range())
        case "ally":
            return cast.targets(kinds=("spark", "ally"))
        case "allies":
            return cast.area(filter(cast.reaches, cast.state.standing("spark", "ally")), kinds=("spark", "ally"))
    return [] if cast.typed and cast.fight.args.keyword(NONE) else [cast.spark]
